package tui

import (
	"context"
	"image"
	"io"
	"time"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"skel/index"
	"skel/tui/internal/paint"
)

// A screen is a view as it was left: the two panes and their cursors. History is a list of copies.
type screen struct {
	view    view
	query   string
	list    list
	pane    pane
	request request // that made the pane's page
	slid    request // that made it instead, once the cursor went past its end
	pinned  bool    // the page was reached by following, so it is not the selected row's
	onPane  bool    // the right pane has the focus
	form    form
}

// A form says how the pane shows each selected row.
type form uint8

const (
	asPreview form = iota // what the row's view finds fitting
	asSource
	asSteps
)

// A mode says where keys go. A binding holds a set of them.
type mode uint8

const (
	browsing mode = 1 << iota
	searching
	commanding
	choosingBase
	finding // in the answer
	helping
)

// model is the root model. Its Update does no I/O: whatever reads or writes is a command.
type model struct {
	ctx           context.Context
	src           *source
	terminal      io.Writer // for what is said to the terminal beside the frames
	profile       termenv.Profile
	theme         *paint.Theme
	askBackground bool

	width, height int
	zoomed        bool
	progress      index.Progress
	problem       error      // why the index cannot follow the files
	notice        paint.Line // in the footer until the next key
	agentCalled   bool       // since the Agent view was last on screen

	screen
	tabs          [tabs]screen
	back, forward []screen

	mode    mode
	field   textinput.Model // of whatever is being typed
	palette palette
	history commandHistory
	sought  string      // the last text that an answer was searched for
	clicked image.Point // a click on a name that gave the answer the focus, and with it more room
	help    pane

	listJob, pageJob, completionJob job
	stale                           bool         // something changed while rows or a page were on their way
	typedAhead                      []tea.KeyMsg // keys about a selection that is still on its way
	waitingSince                    time.Time    // of the first of them
}

func newModel(ctx context.Context, ix *index.Index, terminal io.Writer, profile termenv.Profile, dark bool) *model {
	m := &model{ctx: ctx, src: newSource(ix), terminal: terminal, profile: profile, theme: paint.NewTheme(profile, dark),
		progress: ix.Progress(), mode: searching, field: newField()}
	for _, v := range []view{symbolsView{}, filesView{}, topologyView{}, referencesView{}, agentView{}, changesView{}, resultsView{}} {
		m.tabs[v.tab()].view = v
	}
	m.screen = m.tabs[symbolsTab]
	return m
}

// What happens outside the browser.
type (
	progressedMsg      index.Progress
	filesChangedMsg    struct{ err error }
	sessionsChangedMsg struct{}
	commitsDueMsg      struct{} // nothing watches a repository's commits, so it is time to look
	backgroundMsg      struct{ dark bool }
	noticeMsg          paint.Line
	editorClosedMsg    struct{ err error }
)

func (m *model) Init() tea.Cmd {
	if m.askBackground {
		return tea.Batch(askForBackground(m.terminal), m.loadList(fromTop))
	}
	return m.loadList(fromTop)
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := m.handle(msg)
	m.fit()
	return m, cmd
}

func (m *model) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return m.pressAll(separate(msg))
	case tea.MouseMsg:
		return m.mouse(msg)
	case tea.WindowSizeMsg:
		if m.width, m.height = msg.Width, msg.Height; m.mode == helping {
			m.fit()
			m.help.refresh(m.helpPage())
		}
	case jobDoneMsg:
		return m.finish(msg)
	case progressedMsg:
		m.progress = index.Progress(msg)
	case filesChangedMsg:
		m.problem = msg.err
		return m.refresh()
	case sessionsChangedMsg:
		if m.agentCalled = m.view.tab() != agentTab; !m.agentCalled {
			return m.refreshList()
		}
	case commitsDueMsg:
		if m.view.tab() == changesTab && m.listJob.cancel == nil && m.pageJob.cancel == nil {
			return m.refreshList()
		}
	case backgroundMsg:
		m.theme = paint.NewTheme(m.profile, msg.dark)
	case noticeMsg:
		m.notice = paint.Line(msg)
	case editorClosedMsg:
		if msg.err != nil {
			m.notice = paint.Bad.Line("the editor failed: " + msg.err.Error() + "; set $EDITOR")
		}
		return tea.EnableMouseCellMotion // Bubble Tea takes the terminal back without it
	case tea.ResumeMsg:
		return tea.EnableMouseCellMotion
	}
	return nil
}

// selection is what the keys act on: the link or row under the cursor.
func (m *model) selection() index.Item {
	if m.onPane {
		return m.pane.selected()
	}
	return m.list.selected().item
}

func (m *model) say(text string) tea.Cmd {
	m.notice = paint.Warning.Line(text)
	return nil
}

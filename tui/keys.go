package tui

import (
	"cmp"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"skel/index"
)

// A binding is one row of the key table, which feeds the handlers, the footer and the help screen.
type binding struct {
	keys  []string // as Bubble Tea names them
	modes mode
	topic topic
	help  string // short enough for half a screen
	// run gets the index in keys of the key that was pressed.
	run func(m *model, which int) tea.Cmd
	// hint is the footer's word for it, or "" where it is not worth the room.
	hint func(m *model) string
	// onSelection keys wait for a selection that is on its way, so that typing ahead does what was meant.
	onSelection bool
}

const (
	typing   = searching | commanding | choosingBase
	anywhere = browsing | typing | helping
	farthest = 1 << 30
)

func always(word string) func(*model) string { return func(*model) string { return word } }

func does(action func(*model) tea.Cmd) func(*model, int) tea.Cmd {
	return func(m *model, _ int) tea.Cmd { return action(m) }
}

// acts makes the binding of a key that does something with the selected symbol or path.
func acts(key string, about topic, word, help string, action func(*model, index.Item) tea.Cmd) binding {
	return binding{keys: []string{key}, modes: browsing, topic: about, help: help, onSelection: true,
		run: func(m *model, _ int) tea.Cmd {
			return m.withSelection(func(item index.Item) tea.Cmd { return action(m, item) })
		},
		hint: func(m *model) string { return when(m.selection().Address != "", word) }}
}

func when(condition bool, word string) string {
	if condition {
		return word
	}
	return ""
}

// sign is for keys that come in pairs, the one that goes down first.
func sign(which int) int { return 1 - which%2*2 }

// keyTable is in the order of the footer and of the help screen.
func keyTable() []binding {
	return []binding{
		{keys: []string{"enter"}, modes: browsing | searching, topic: following, help: "follow the name or path at the cursor", onSelection: true,
			run: does((*model).follow), hint: func(m *model) string { return when(len(m.list.rows) > 0 || m.onPane, "open") }},
		{keys: []string{"enter"}, modes: commanding, topic: inField, help: "run the command after :", run: does((*model).runCommand), hint: always("run")},
		{keys: []string{"tab"}, modes: commanding, topic: inField, help: "complete the word after :", onSelection: true, run: does((*model).complete), hint: always("complete")},
		{keys: []string{"enter"}, modes: choosingBase, topic: inField, help: "compare with the base after b", run: does((*model).takeBase), hint: always("compare")},
		{keys: []string{"esc"}, modes: typing, topic: inField, help: "leave the field", run: does((*model).leaveField),
			hint: func(m *model) string { return cmp.Or(when(m.mode == searching, "more keys"), "cancel") }},
		{keys: []string{"esc"}, modes: browsing, topic: following, help: "go back, or clear the filter", run: does((*model).goBack),
			hint: func(m *model) string {
				return cmp.Or(when(m.isFiltered(), "clear the filter"), when(len(m.back) > 0, "back"))
			}},
		{keys: []string{"h", "l", "left", "right"}, modes: browsing, topic: moving, help: "fold, unfold; in an answer, pick a name", onSelection: true,
			run: func(m *model, which int) tea.Cmd { return m.sideways(sign(which) < 0) }, hint: (*model).sidewaysHint},
		{keys: []string{"+", "-"}, modes: browsing, topic: moving, help: "unfold, fold a whole level", onSelection: true,
			run: func(m *model, which int) tea.Cmd { return m.foldLevel(which == 0) },
			hint: func(m *model) string {
				return when(m.view.tab() == referencesTab && !m.onPane && len(m.list.rows) > 1, "all")
			}},
		{keys: []string{"v"}, modes: browsing, topic: viewing, help: "turn to callees, files or sessions", run: does((*model).turnSide), hint: (*model).sideHint},
		{keys: []string{"d"}, modes: browsing, topic: doing, help: "run an agent's call again, and compare", onSelection: true,
			run: does((*model).runAgain), hint: func(m *model) string { return when(m.list.selected().again != nil, "difference") }},
		{keys: []string{"b"}, modes: browsing, topic: viewing, help: "the changes against another base", run: does((*model).askForBase),
			hint: func(m *model) string { return when(m.view.tab() == changesTab, "base") }},
		acts("s", following, "source", "its source, or back to its details", (*model).showSource),
		acts("S", following, "", "its steps: the body, abridged", (*model).showSteps),
		acts("r", following, "references", "its references", (*model).showReferences),
		{keys: []string{"/"}, modes: browsing, topic: viewing, help: "search, filter, or name a folder", run: does((*model).openSearch),
			hint: func(m *model) string {
				return when(m.mode == browsing, [tabs]string{"search", "filter", "folder", "filter", "filter", "filter"}[m.view.tab()])
			}},
		acts("f", following, "file", "its file's skeleton", (*model).showFile),
		acts("F", following, "flow", "the flow from it, or back to it", (*model).showFlow),
		acts("t", following, "topology", "the topology around it", (*model).showTopology),
		acts("e", doing, "edit", "open $EDITOR at the line", (*model).edit),
		acts("y", doing, "copy", "copy the address", (*model).copyAddress),
		{keys: []string{"Y"}, modes: browsing, topic: doing, help: "copy the answer", onSelection: true, run: does((*model).copyAnswer)},
		{keys: []string{":"}, modes: browsing, topic: doing, help: "run any operation", run: does((*model).openPalette), hint: always("run")},
		{keys: []string{"1", "2", "3", "4", "5", "6"}, modes: browsing, topic: viewing, help: "the six views",
			run: func(m *model, which int) tea.Cmd { return m.switchTo(tab(which)) }},
		{keys: []string{"tab", "shift+tab"}, modes: browsing | searching, topic: moving, help: "the other pane", run: does((*model).switchPane)},
		{keys: []string{"j", "k"}, modes: browsing | helping, topic: moving, help: "down, up", onSelection: true, run: moves(func(*model) int { return 1 }),
			hint: func(m *model) string { return when(m.mode == helping, "scroll") }},
		{keys: []string{"down", "up", "ctrl+n", "ctrl+p"}, modes: anywhere, topic: moving, help: "down, up, also while typing", onSelection: true,
			run: moves(func(*model) int { return 1 }), hint: func(m *model) string { return when(m.mode&typing != 0, "choose") }},
		{keys: []string{"ctrl+d", "ctrl+u"}, modes: browsing | helping, topic: moving, help: "half a page down, up", onSelection: true, run: moves(func(m *model) int { return m.focusHeight() / 2 })},
		{keys: []string{"pgdown", "pgup"}, modes: anywhere, topic: moving, help: "a page down, up", onSelection: true, run: moves((*model).focusHeight)},
		{keys: []string{"G", "g", "end", "home"}, modes: browsing | helping, topic: moving, help: "last, first", onSelection: true, run: moves(func(*model) int { return farthest })},
		{keys: []string{"J", "K"}, modes: browsing, topic: moving, help: "scroll the answer",
			run: func(m *model, which int) tea.Cmd { return m.scrollPane(sign(which) * wheelRows) }},
		{keys: []string{"H", "L"}, modes: browsing, topic: following, help: "back and forward in the history", run: func(m *model, which int) tea.Cmd {
			if which == 0 {
				return m.travel(&m.back, &m.forward)
			}
			return m.travel(&m.forward, &m.back)
		}},
		{keys: []string{"z"}, modes: browsing, topic: viewing, help: "zoom the pane", run: func(m *model, _ int) tea.Cmd { m.zoomed = !m.zoomed; return nil },
			hint: func(m *model) string { return when(m.zoomed, "unzoom") }},
		{keys: []string{"esc", "?", "q", "enter"}, modes: helping, run: does((*model).leaveField), hint: always("close")},
		{keys: []string{"?"}, modes: browsing, topic: doing, help: "this help", run: does((*model).openHelp), hint: always("help")},
		{keys: []string{"q"}, modes: browsing, topic: doing, help: "quit", run: func(*model, int) tea.Cmd { return tea.Quit }, hint: always("quit")},
		{keys: []string{"ctrl+c"}, modes: anywhere, topic: doing, help: "quit, also while typing", run: func(*model, int) tea.Cmd { return tea.Quit },
			hint: func(m *model) string { return when(m.mode == searching, "quit") }},
		{keys: []string{"ctrl+z"}, modes: anywhere, topic: doing, help: "suspend", run: func(*model, int) tea.Cmd { return tea.Suspend }},
	}
}

func moves(distance func(*model) int) func(*model, int) tea.Cmd {
	return func(m *model, which int) tea.Cmd { return m.move(sign(which) * max(1, distance(m))) }
}

func (m *model) sidewaysHint() string {
	_, folds := m.view.(folding)
	switch {
	case m.onPane:
		return when(len(m.pane.links()) > 1, "pick a name")
	case m.view.tab() == topologyTab:
		return "wider, narrower"
	default:
		return when(folds && len(m.list.rows) > 1, "fold, unfold")
	}
}

func (m *model) sideHint() string {
	if sided, ok := m.view.(twoSided); ok && len(m.list.rows) > 0 {
		_, name := sided.otherSide()
		return name
	}
	return ""
}

var keySpelling = strings.NewReplacer("ctrl+", "ctrl-", "shift+", "shift-", "pgdown", "pgdn", "down", "↓", "pgup", "pgup", "up", "↑", "left", "←", "right", "→")

// spelled returns the binding's keys as people write them.
func (b binding) spelled() []string {
	return strings.Fields(keySpelling.Replace(strings.Join(b.keys, " ")))
}

// separate undoes Bubble Tea's joining of letters that arrive together.
func separate(key tea.KeyMsg) []tea.KeyMsg {
	if key.Type != tea.KeyRunes || key.Paste {
		return []tea.KeyMsg{key}
	}
	var keys []tea.KeyMsg
	for i, r := range key.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: key.Alt && i == 0})
	}
	return keys
}

func (m *model) pressAll(keys []tea.KeyMsg) tea.Cmd {
	var cmds []tea.Cmd
	for _, key := range keys {
		cmds = append(cmds, m.press(key))
		m.fit()
	}
	return tea.Batch(cmds...)
}

func (m *model) press(key tea.KeyMsg) tea.Cmd {
	// A quick esc and a letter arrive as alt and that letter. Only the field has a use for alt.
	if key.Alt && (m.mode&typing == 0 || key.Type == tea.KeyRunes && !strings.ContainsRune("bfd", key.Runes[0])) {
		key.Alt = false
		return m.pressAll([]tea.KeyMsg{{Type: tea.KeyEsc}, key})
	}
	name, in := key.String(), m.mode
	if m.letsThrough(name) {
		in = browsing
	}
	var pressed binding
	for _, b := range keyTable() {
		if b.modes&in != 0 && slices.Contains(b.keys, name) {
			pressed = b
		}
	}
	if key.Type == tea.KeyCtrlC || !pressed.onSelection && time.Since(m.waitingSince) > patience {
		m.typedAhead = nil
	}
	if pressed.onSelection && m.selectionAwaited() || len(m.typedAhead) > 0 {
		if len(m.typedAhead) == 0 {
			m.waitingSince = time.Now()
		}
		m.typedAhead = append(m.typedAhead, key)
		return nil
	}
	m.notice = nil
	switch {
	case pressed.run != nil:
		return pressed.run(m, slices.Index(pressed.keys, name))
	case m.mode&typing != 0:
		return m.typeKey(key)
	default:
		return nil
	}
}

// letsThrough is true of the keys that act even in the empty field that the browser starts in: no name begins with them.
func (m *model) letsThrough(key string) bool {
	return m.mode == searching && m.query == "" && m.view.tab() == symbolsTab && len(key) == 1 && strings.Contains("123456?:/", key)
}

// patience is how long keys stand in line for slow work. After that, one that needs no selection drops them and acts.
const patience = 500 * time.Millisecond

func (m *model) selectionAwaited() bool {
	if m.mode == commanding {
		return m.progress.Ready && m.completionJob.awaited
	}
	return m.progress.Ready && (m.listJob.awaited || m.onPane && m.pageJob.awaited)
}

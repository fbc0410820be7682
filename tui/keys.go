package tui

import (
	"cmp"
	"strings"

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
	// lasts keeps the hint in a footer that is too narrow for all.
	lasts bool
}

const (
	typing   = searching | commanding | choosingBase | finding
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
		{keys: []string{"enter"}, modes: finding, topic: inField, help: "stay on the match in the answer", run: does((*model).keepFind), hint: always("stay here")},
		{keys: []string{"ctrl+x"}, modes: searching, topic: inField, help: "explore what is typed, as a question", run: does((*model).explore), hint: (*model).exploreHint},
		{keys: []string{"n", "N"}, modes: browsing, topic: moving, help: "next, previous match in the answer", onSelection: true,
			run:  func(m *model, which int) tea.Cmd { return m.findAgain(sign(which)) },
			hint: func(m *model) string { return when(len(m.pane.search.matches) > 1, "match") }},
		{keys: []string{"esc"}, modes: typing, topic: inField, help: "leave the field", run: does((*model).leaveField),
			hint: func(m *model) string { return cmp.Or(when(m.mode == searching, "more keys"), "cancel") }},
		{keys: []string{"esc"}, modes: browsing, topic: following, help: "go back, or clear a filter or search", run: does((*model).goBack),
			hint: func(m *model) string {
				return cmp.Or(when(m.onPane && m.pane.search.text != "", "clear"), when(m.isFiltered(), "clear the filter"), when(len(m.back) > 0, "back"))
			}},
		{keys: []string{"x"}, modes: browsing, topic: following, help: "explore the question typed in Symbols", run: does((*model).explore), hint: (*model).exploreHint},
		{keys: []string{"T"}, modes: browsing, topic: viewing, help: "hide or show tests, in every view", run: does((*model).toggleTests), hint: (*model).testsHint},
		{keys: []string{"S"}, modes: browsing, topic: following, help: "its steps, or its full source", onSelection: true,
			run: does((*model).toggleSteps), hint: (*model).stepsHint},
		{keys: []string{"h", "l", "left", "right"}, modes: browsing, topic: moving, help: "fold, unfold; in an answer, pick a name", onSelection: true,
			run: func(m *model, which int) tea.Cmd { return m.sideways(sign(which) < 0) }, hint: (*model).sidewaysHint},
		{keys: []string{"+", "-"}, modes: browsing, topic: moving, help: "unfold, fold a whole level", onSelection: true,
			run: func(m *model, which int) tea.Cmd { return m.foldLevel(which == 0) },
			hint: func(m *model) string {
				return when(m.view.tab() == referencesTab && !m.onPane && len(m.list.rows) > 1, "all")
			}},
		{keys: []string{"v"}, modes: browsing, topic: viewing, help: "turn to the view's other side", run: does((*model).turnSide), hint: (*model).sideHint},
		{keys: []string{"d"}, modes: browsing, topic: doing, help: "run an agent's call again, and compare", onSelection: true,
			run: does((*model).runAgain), hint: func(m *model) string { return when(m.list.selected().again != nil, "difference") }},
		{keys: []string{"b"}, modes: browsing, topic: viewing, help: "the changes against another base", run: does((*model).askForBase),
			hint: func(m *model) string { return when(m.view.tab() == changesTab, "base") }},
		{keys: []string{"/"}, modes: browsing, topic: viewing, help: "search the list, or the answer", run: does((*model).openSearch),
			hint: func(m *model) string {
				word := [tabs]string{symbolsTab: "search", topologyTab: "folder"}[m.view.tab()]
				return when(m.mode == browsing, cmp.Or(when(m.onPane, "find"), word, "filter"))
			}},
		acts("s", following, "source", "its source, or back to its details", (*model).showSource),
		acts("r", following, "refs", "its references", (*model).showReferences),
		acts("f", following, "file", "its file's skeleton", (*model).showFile),
		acts("F", following, "flow", "the flow from it, or back to it", (*model).showFlow),
		acts("t", following, "topology", "the topology around it", (*model).showTopology),
		{keys: []string{"m"}, modes: browsing, topic: doing, help: "show and copy it as a Mermaid diagram", onSelection: true,
			run: does((*model).drawSelection), hint: func(m *model) string { return when(m.selection().Address != "", "Mermaid") }},
		acts("e", doing, "edit", "open $EDITOR at the line", (*model).edit),
		acts("y", doing, "copy", "copy the address", (*model).copyAddress),
		{keys: []string{"Y"}, modes: browsing, topic: doing, help: "copy the answer", onSelection: true, run: does((*model).copyAnswer)},
		{keys: []string{":"}, modes: browsing, topic: doing, help: "run any operation", run: does((*model).openPalette), hint: always("run")},
		{keys: []string{"1", "2", "3", "4", "5", "6", "7"}, modes: browsing, topic: viewing, help: "the views",
			run: func(m *model, which int) tea.Cmd { return m.switchTo(tab(which)) }},
		{keys: []string{"tab", "shift+tab"}, modes: browsing | searching, topic: moving, help: "the other pane", run: does((*model).switchPane)},
		{keys: []string{"j", "k"}, modes: browsing | helping, topic: moving, help: "down, up", onSelection: true, run: moves(func(*model) int { return 1 }),
			hint: func(m *model) string { return when(m.mode == helping, "scroll") }},
		{keys: []string{"down", "up", "ctrl+n", "ctrl+p"}, modes: anywhere, topic: moving, help: "down, up, also while typing", onSelection: true,
			run: moves(func(*model) int { return 1 }), hint: (*model).arrowsHint},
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
			hint: func(m *model) string { return cmp.Or(when(m.zoomed, "unzoom"), when(m.width < sideBySide, "zoom")) }, lasts: true},
		{keys: []string{"esc", "?", "q", "enter"}, modes: helping, run: does((*model).leaveField), hint: always("close"), lasts: true},
		{keys: []string{"?"}, modes: browsing, topic: doing, help: "this help", run: does((*model).openHelp), hint: always("help"), lasts: true},
		{keys: []string{"q"}, modes: browsing, topic: doing, help: "quit", run: func(*model, int) tea.Cmd { return tea.Quit }, hint: always("quit"), lasts: true},
		{keys: []string{"ctrl+c"}, modes: anywhere, topic: doing, help: "quit, also while typing", run: func(*model, int) tea.Cmd { return tea.Quit },
			hint: func(m *model) string { return when(m.mode == searching, "quit") }, lasts: true},
		{keys: []string{"ctrl+z"}, modes: anywhere, topic: doing, help: "suspend", run: func(*model, int) tea.Cmd { return tea.Suspend }},
	}
}

func moves(distance func(*model) int) func(*model, int) tea.Cmd {
	return func(m *model, which int) tea.Cmd { return m.move(sign(which) * max(1, distance(m))) }
}

func (m *model) sidewaysHint() string {
	isTree := m.list.selected().fold != leaf || m.list.selected().depth > 1
	switch {
	case m.onPane:
		return when(len(m.pane.links()) > 1, "pick")
	case m.view.tab() == topologyTab:
		return "folder"
	default:
		return when(m.mode == browsing && isTree, "fold")
	}
}

func (m *model) arrowsHint() string {
	switch {
	case m.mode == finding:
		return "next, previous"
	case m.mode == commanding && len(m.history.lines) > 0:
		return "choose, earlier commands"
	default:
		return when(m.mode&typing != 0, "choose")
	}
}

// exploreHint shows once the query has several words.
func (m *model) exploreHint() string {
	return when(m.view.tab() == symbolsTab && !m.onPane && len(strings.Fields(m.query)) > 1, "explore")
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

package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skel/index"
	"skel/tui/internal/paint"
)

// A binding is one row of the key table, which feeds the handlers, the footer and the help screen.
type binding struct {
	keys  []string // as Bubble Tea names them
	modes mode
	help  string
	// run gets the index in keys of the key that was pressed.
	run func(m *model, which int) tea.Cmd
	// hint is the footer's word for it, or "" where it is not worth the room.
	hint func(m *model) string
	// onSelection keys wait for a selection that is on its way, so that typing ahead does what was meant.
	onSelection bool
}

const (
	typing   = searching | commanding
	anywhere = browsing | typing | helping
	farthest = 1 << 30
)

func always(word string) func(*model) string { return func(*model) string { return word } }

func does(action func(*model) tea.Cmd) func(*model, int) tea.Cmd {
	return func(m *model, _ int) tea.Cmd { return action(m) }
}

// acts makes the binding of a key that does something with the selected symbol or path.
func acts(key, word, help string, action func(*model, index.Item) tea.Cmd) binding {
	return binding{keys: []string{key}, modes: browsing, help: help, onSelection: true,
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
		{keys: []string{"enter"}, modes: browsing | searching, help: "follow the symbol or path under the cursor", onSelection: true,
			run: does((*model).follow), hint: func(m *model) string { return when(len(m.list.rows) > 0 || m.onPane, "open") }},
		{keys: []string{"enter"}, modes: commanding, help: "run the command", run: does((*model).runCommand), hint: always("run")},
		{keys: []string{"tab"}, modes: commanding, help: "complete the word", onSelection: true, run: does((*model).complete), hint: always("complete")},
		{keys: []string{"esc"}, modes: typing, help: "leave the field", run: does((*model).leaveField),
			hint: func(m *model) string { return "leave the field" + when(m.mode == searching, " for more keys") }},
		{keys: []string{"esc"}, modes: browsing, help: "go back", run: does((*model).goBack),
			hint: func(m *model) string { return when(len(m.back) > 0, "back") }},
		{keys: []string{"h", "l", "left", "right"}, modes: browsing, help: "fold, unfold; on the right, pick a name in the line", onSelection: true,
			run: func(m *model, which int) tea.Cmd { return m.sideways(sign(which) < 0) }, hint: (*model).sidewaysHint},
		{keys: []string{"v"}, modes: browsing, help: "callers or callees; symbols or files; calls or sessions", run: does((*model).turnSide), hint: (*model).sideHint},
		{keys: []string{"d"}, modes: browsing, help: "run an agent's call again and show the difference", onSelection: true,
			run: does((*model).runAgain), hint: func(m *model) string { return when(m.list.selected().again != nil, "difference") }},
		acts("s", "source", "source of the selection, or back to its details", (*model).showSource),
		acts("r", "references", "references of the selection", (*model).showReferences),
		{keys: []string{"/"}, modes: browsing, help: "search or filter; in Topology, name a folder", run: does((*model).openSearch),
			hint: func(m *model) string {
				return [tabs]string{"search", "filter", "folder", "filter", "filter"}[m.view.tab()]
			}},
		acts("f", "file", "skeleton of the selection's file", (*model).showFile),
		acts("t", "topology", "topology around the selection", (*model).showTopology),
		acts("e", "edit", "open $EDITOR at the line", (*model).edit),
		acts("y", "copy", "copy the address", (*model).copyAddress),
		{keys: []string{"Y"}, modes: browsing, help: "copy the answer", onSelection: true, run: does((*model).copyAnswer)},
		{keys: []string{":"}, modes: browsing, help: "run any operation, as on the command line", run: does((*model).openPalette), hint: always("run")},
		{keys: []string{"1", "2", "3", "4", "5"}, modes: browsing, help: "Symbols, Files, Topology, References, Agent",
			run: func(m *model, which int) tea.Cmd { return m.switchTo(tab(which)) }},
		{keys: []string{"tab", "shift+tab"}, modes: browsing | searching, help: "the other pane", run: does((*model).switchPane)},
		{keys: []string{"j", "k"}, modes: browsing | helping, help: "down, up", onSelection: true, run: moves(func(*model) int { return 1 }),
			hint: func(m *model) string { return when(m.mode == helping, "scroll") }},
		{keys: []string{"down", "up", "ctrl+n", "ctrl+p"}, modes: anywhere, help: "down, up, also while typing", onSelection: true,
			run: moves(func(*model) int { return 1 }), hint: func(m *model) string { return when(m.mode&typing != 0, "choose") }},
		{keys: []string{"ctrl+d", "ctrl+u"}, modes: browsing | helping, help: "half a page down, up", run: moves(func(m *model) int { return m.focusHeight() / 2 })},
		{keys: []string{"pgdown", "pgup"}, modes: anywhere, help: "a page down, up", run: moves((*model).focusHeight)},
		{keys: []string{"G", "g", "end", "home"}, modes: browsing | helping, help: "last, first", onSelection: true, run: moves(func(*model) int { return farthest })},
		{keys: []string{"J", "K"}, modes: browsing, help: "scroll the right pane",
			run: func(m *model, which int) tea.Cmd { return m.scrollPane(sign(which) * wheelRows) }},
		{keys: []string{"H", "L"}, modes: browsing, help: "back and forward in the history", run: func(m *model, which int) tea.Cmd {
			if which == 0 {
				return m.travel(&m.back, &m.forward)
			}
			return m.travel(&m.forward, &m.back)
		}},
		{keys: []string{"z"}, modes: browsing, help: "zoom the pane", run: func(m *model, _ int) tea.Cmd { m.zoomed = !m.zoomed; return nil },
			hint: func(m *model) string { return when(m.zoomed, "unzoom") }},
		{keys: []string{"esc", "?", "q", "enter"}, modes: helping, run: does((*model).leaveField), hint: always("close")},
		{keys: []string{"?"}, modes: browsing, help: "this help", run: does((*model).openHelp), hint: always("help")},
		{keys: []string{"q"}, modes: browsing, help: "quit", run: func(*model, int) tea.Cmd { return tea.Quit }, hint: always("quit")},
		{keys: []string{"ctrl+c"}, modes: anywhere, help: "quit, also while typing", run: func(*model, int) tea.Cmd { return tea.Quit },
			hint: func(m *model) string { return when(m.mode == searching, "quit") }},
		{keys: []string{"ctrl+z"}, modes: anywhere, help: "suspend", run: func(*model, int) tea.Cmd { return tea.Suspend }},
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

var keySpelling = strings.NewReplacer("+", "-", "pgdown", "pgdn", "down", "↓", "pgup", "pgup", "up", "↑", "left", "←", "right", "→")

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
	// No symbol's name begins with these, so the empty field that the browser starts in lets them through.
	if in == searching && m.query == "" && m.view.tab() == symbolsTab && len(name) == 1 && strings.Contains("12345?:/", name) {
		in = browsing
	}
	var pressed binding
	for _, b := range keyTable() {
		if b.modes&in != 0 && slices.Contains(b.keys, name) {
			pressed = b
		}
	}
	if pressed.onSelection && m.selectionAwaited() || len(m.typedAhead) > 0 && key.Type != tea.KeyCtrlC {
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

func (m *model) selectionAwaited() bool {
	if m.mode == commanding {
		return m.progress.Ready && m.completionJob.awaited
	}
	return m.progress.Ready && (m.listJob.awaited || m.onPane && m.pageJob.awaited)
}

// hints is the footer: as many keys as fit, and always the last two.
func (m *model) hints(width int) paint.Line {
	var hints []paint.Line
	for _, b := range keyTable() {
		if b.modes&m.mode == 0 || b.hint == nil || b.hint(m) == "" {
			continue
		}
		keys := b.spelled()
		if len(keys) > 1 && b.help != "" {
			keys[0] += " " + keys[1]
		}
		hints = append(hints, paint.Line{paint.Title.Of(keys[0]), paint.Dim.Of(" " + b.hint(m) + "  ")})
	}
	for len(hints) > 2 && slices.Concat(hints...).Width() > width+2 {
		hints = slices.Delete(hints, len(hints)-3, len(hints)-2)
	}
	line, _ := slices.Concat(hints...).Split(width)
	return line
}

func (m *model) openHelp() tea.Cmd {
	const keysWidth = 19
	var lines []paint.Line
	add := func(keys, help string) {
		lines = append(lines, paint.Title.Line(keys).Fit(keysWidth).Then(paint.Plain.Of(help)))
	}
	for _, b := range keyTable() {
		if b.modes&browsing != 0 {
			add(strings.Join(b.spelled(), " "), b.help)
		}
	}
	add("wheel, click", "scroll, select; a second click follows")
	lines = append(lines, nil, paint.Strong.Line("In a field"))
	for _, b := range keyTable() {
		if b.modes&browsing == 0 && b.help != "" {
			add(strings.Join(b.spelled(), " "), b.help+when(b.modes == commanding, " after :"))
		}
	}
	lines = append(lines, nil, paint.Strong.Line("In References"))
	add("[interface]", "reached through an interface or a base class")
	add("[key]", "joined by a string: an event, a route, a method's name")
	add("[guess]", "matched by name alone")
	add("↻ cycle", "already on the way from the top to here")
	m.mode = helping
	m.fit()
	m.help.show(notePage("Keys", lines...))
	return nil
}

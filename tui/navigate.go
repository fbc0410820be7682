package tui

import (
	"context"
	"maps"
	"path"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"skel/index"
)

// maxHistory bounds the screens that are kept, each with its rows.
const maxHistory = 100

// remember makes the present screen the one that esc returns to.
func (m *model) remember() {
	m.back, m.forward = append(m.back[max(0, len(m.back)-maxHistory+1):], m.screen), nil
}

// enter makes next the screen, and keeps the present one for its tab.
func (m *model) enter(next screen) {
	m.listJob.stop()
	m.pageJob.stop()
	m.tabs[m.view.tab()] = m.screen
	m.screen, m.mode = next, browsing
	m.agentCalled = m.agentCalled && m.view.tab() != agentTab
	m.fit()
}

// visit starts a new screen with the cursor on the row with a key.
func (m *model) visit(v view, query, key string) tea.Cmd {
	m.remember()
	m.enter(screen{view: v, query: query})
	return m.loadList(arrival{key: key})
}

// travel takes the last screen of one side of the history, and leaves the present one on the other.
func (m *model) travel(from, to *[]screen) tea.Cmd {
	last := len(*from) - 1
	if last < 0 {
		return nil
	}
	next := (*from)[last]
	*from, *to = (*from)[:last], append(*to, m.screen)
	m.enter(next)
	return m.refresh()
}

// goBack is esc: it undoes the last step, of which a filter is one.
func (m *model) goBack() tea.Cmd {
	switch {
	case m.isFiltered():
		return m.clearFilter()
	case len(m.back) > 0:
		return m.travel(&m.back, &m.forward)
	case m.onPane || m.zoomed:
		m.onPane, m.zoomed = false, false
		return nil
	default:
		return m.setQuery("")
	}
}

// isFiltered is false in Symbols and Topology, where the query is what the screen is about.
func (m *model) isFiltered() bool {
	return m.query != "" && !m.onPane && m.view.tab() != symbolsTab && m.view.tab() != topologyTab
}

// clearFilter keeps the selection.
func (m *model) clearFilter() tea.Cmd {
	key := m.list.selected().key
	if files, ok := m.view.(filesView); ok {
		m.view = files.withFolds(true, slices.Collect(maps.Keys(filesViewOf(key).unfolded))...)
	}
	m.query, m.pinned = "", false
	return m.loadList(arrival{key: key})
}

func (m *model) switchTo(t tab) tea.Cmd {
	if m.mode = browsing; t == m.view.tab() {
		m.onPane = false
		return nil
	}
	if tree, ok := m.tabs[t].view.(referencesView); ok && tree.root.Address == "" && canRefer(m.selection()) {
		return m.withSelection(m.showReferences)
	}
	m.remember()
	m.enter(m.tabs[t])
	return m.refresh()
}

func (m *model) turnSide() tea.Cmd {
	sided, ok := m.view.(twoSided)
	if !ok {
		return nil
	}
	other, _ := sided.otherSide()
	if other.tab() == topologyTab { // its query is the folder
		return m.visit(other, m.query, "")
	}
	return m.visit(other, "", "")
}

func (m *model) setQuery(query string) tea.Cmd {
	if query == m.query && !m.pinned {
		return nil
	}
	m.query, m.pinned = query, false
	return m.loadList(fromTop)
}

// pin shows a page that is no row's preview.
func (m *model) pin(r request) tea.Cmd {
	m.remember()
	m.pinned, m.onPane = true, true
	return m.loadPage(r)
}

// withSelection calls act with the selection, after finding the declaration behind a word in code.
func (m *model) withSelection(act func(index.Item) tea.Cmd) tea.Cmd {
	item := m.selection()
	if item.Address == "" {
		return m.say("there is no symbol or path under the cursor")
	} else if item.Kind != kindWord {
		return act(item)
	}
	return start(m, &m.pageJob, func(ctx context.Context, src *source) meaning { return src.meaningOf(ctx, item) }, func(found meaning) tea.Cmd {
		if found.doubt != "" {
			m.say(found.doubt)
		}
		switch {
		case found.item.Address != "":
			return act(found.item)
		case found.choices.tool != "":
			return m.pin(answerTo(found.choices))
		default:
			return nil
		}
	})
}

// follow is enter.
func (m *model) follow() tea.Cmd {
	narrowing := m.mode == searching && m.view.tab() != symbolsTab && m.view.tab() != filesTab
	m.mode = browsing
	switch selected := m.list.selected(); {
	case narrowing: // the rows that are left are what was wanted
	case m.onPane:
		return m.withSelection(m.followLink)
	case selected.opens != nil:
		return m.visit(selected.opens, "", "")
	case selected.item.Kind == kindFolder && m.query != "":
		return m.visit(filesViewOf(selected.key+"/."), "", selected.key)
	case selected.item.Kind == kindFolder && !selected.heads:
		return m.setFold(selected.fold == folded)
	case len(m.list.rows) > 0:
		m.remember()
		m.onPane = true
	}
	return nil
}

func (m *model) followLink(item index.Item) tea.Cmd {
	tool := m.pane.call.tool
	isUse := tool == toolRefs && item.Link != "" && m.pane.call.arguments["direction"] == nil || tool == toolGrep
	switch {
	case isUse && m.selection().Kind != kindWord && (item.Line > 1 || isSymbol(item)):
		return m.pin(linesAround(item, ""))
	case tool == toolDetails && item.Address == m.pane.subject.Address:
		return m.pin(sourceOf(item))
	case (tool == toolSource || tool == toolRead) && isSymbol(item) && item.Address != m.pane.subject.Address:
		return m.pin(sourceOf(item)) // whoever reads source wants to go on reading
	case tool == toolRead && !isSymbol(item):
		return m.pin(detailsOf(fileItem(item.File)))
	default:
		return m.pin(detailsOf(item))
	}
}

// showSource is s. In the list it holds for the rows that are selected later, until it is pressed again.
func (m *model) showSource(item index.Item) tea.Cmd {
	if !m.onPane {
		m.long = !m.long
		return m.preview()
	}
	if m.pane.call.tool == toolSource && item.Address == m.pane.subject.Address {
		return m.pin(detailsOf(item))
	}
	return m.pin(sourceOf(item))
}

func (m *model) showSteps(item index.Item) tea.Cmd {
	if !isSymbol(item) {
		return m.showSource(item)
	}
	return m.pin(answerTo(call{tool: toolSource}.text("symbolName", item.Address).text("detail", "steps")).about(item))
}

// showFlow traces from an item, and at a second press back to its entry points.
func (m *model) showFlow(item index.Item) tea.Cmd {
	if !canRefer(item) {
		return nil
	}
	c := call{tool: toolTrace}.text("from", item.Address)
	if m.pane.call.tool == toolTrace && m.pane.call.spelled() == c.spelled() {
		c = c.text("direction", "in")
	}
	return m.pin(answerTo(c).about(item))
}

func canRefer(item index.Item) bool { return item.Address != "" && item.Kind != kindFolder }

func (m *model) showReferences(item index.Item) tea.Cmd {
	if !canRefer(item) {
		return m.say("a folder has no references; t ranks what is in it")
	} else if !isSymbol(item) {
		item = fileItem(item.File)
	}
	tree, _ := m.view.(referencesView) // within the tree, the direction holds
	return m.visit(referencesView{root: item, callees: tree.callees}, "", "")
}

func (m *model) showFile(item index.Item) tea.Cmd {
	if item.Origin != "" { // a dependency's file is not in the tree
		return m.pin(answerTo(call{tool: toolSkeleton}.text("filename", item.File)))
	}
	return m.visit(filesViewOf(item.File), "", item.File)
}

func (m *model) showTopology(item index.Item) tea.Cmd {
	if item.Kind == kindFolder {
		return m.visit(topologyView{}, folderQuery(item.File), "")
	} else if !isSymbol(item) {
		item = fileItem(item.File)
	}
	return m.visit(topologyView{files: !isSymbol(item), focus: item}, folderQuery(path.Dir(item.File)), item.Address)
}

func folderQuery(folder string) string {
	if folder == "." {
		return ""
	}
	return folder
}

func (m *model) runAgain() tea.Cmd {
	if again := m.list.selected().again; again != nil {
		m.remember()
		m.pinned = true
		return m.loadPage(again)
	}
	return m.say("d runs an agent's call again; choose one in view 5")
}

package tui

import (
	"context"
	"path"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"skel/index"
)

// withSelection calls act with the selection, after finding the declaration behind a word in code.
func (m *model) withSelection(act func(index.Item) tea.Cmd) tea.Cmd {
	item := m.selection()
	if item.Address == "" {
		return m.say("there is no symbol or path under the cursor")
	} else if item.Kind != kindWord {
		return act(item)
	}
	return start(m, &m.pageJob, func(ctx context.Context, src *source) meaning { return src.meaningOf(ctx, item) },
		func(found meaning) tea.Cmd { return m.withMeaning(found, act) })
}

func (m *model) withMeaning(found meaning, act func(index.Item) tea.Cmd) tea.Cmd {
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
}

// followLine is enter in the answer. Where the user has chosen no name in the line, it takes one that leads somewhere.
func (m *model) followLine() tea.Cmd {
	candidates, cursor := m.pane.candidates(), m.pane.cursor
	if len(candidates) == 0 {
		return m.withSelection(m.followLink)
	}
	var words []index.Item
	for _, link := range candidates {
		words = append(words, m.pane.links()[link])
	}
	type choice struct {
		word int
		meaning
	}
	return start(m, &m.pageJob, func(ctx context.Context, src *source) (c choice) {
		c.word, c.meaning = src.firstThatResolves(ctx, words)
		return c
	}, func(c choice) tea.Cmd {
		if c.word >= 0 && m.pane.cursor == cursor {
			m.pane.cursor.link = candidates[c.word]
		}
		if here := m.selection(); c.word < 0 && here.Kind != kindWord {
			return m.followLink(here)
		}
		return m.withMeaning(c.meaning, m.followLink)
	})
}

// follow is enter.
func (m *model) follow() tea.Cmd {
	narrowing := m.mode == searching && m.view.tab() != symbolsTab && m.view.tab() != filesTab
	m.mode = browsing
	selected := m.list.selected()
	isFolder := selected.item.Kind == kindFolder && m.view.tab() == filesTab
	switch {
	case narrowing: // the rows that are left are what was wanted
	case m.onPane:
		return m.followLine()
	case selected.opens != nil:
		return m.visit(selected.opens, "", "")
	case isFolder && m.query != "":
		return m.visit(filesView{}.showing(selected.key+"/."), "", selected.key)
	case isFolder && !selected.heads:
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
	case m.pane.call.isSteps() && isSymbol(item) && item.Address != m.pane.subject.Address:
		return m.pin(stepsOf(item))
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
		if m.form == asSource {
			m.form = asPreview
		} else {
			m.form = asSource
		}
		return m.preview()
	}
	if m.pane.call.tool == toolSource && !m.pane.call.isSteps() && item.Address == m.pane.subject.Address {
		return m.pin(detailsOf(item))
	}
	return m.pin(sourceOf(item))
}

// toggleSteps is S: it turns source into its steps and back, and shows the steps of anything else.
func (m *model) toggleSteps() tea.Cmd {
	isSteps := m.pane.call.isSteps()
	if !m.onPane || m.pane.call.tool != toolSource {
		return m.withSelection(func(item index.Item) tea.Cmd {
			switch {
			case m.onPane:
				return m.pin(stepsOf(item))
			case m.form == asSteps || m.form == asPreview && isSteps:
				m.form = asSource
			default:
				m.form = asSteps
			}
			return m.preview()
		})
	}
	detail := "steps"
	if isSteps {
		detail = "full"
	}
	other := bodyAt(m.pane.call.text("detail", detail), m.pane.subject, m.pane.lines[m.pane.cursor.line].number)
	if m.pinned { // it is the same page still, so esc passes over its other form
		return m.loadPage(other)
	}
	return m.pin(other)
}

func (m *model) stepsHint() string {
	if m.pane.call.isSteps() {
		return "full"
	}
	return when(m.pane.call.tool == toolSource, "steps")
}

// showFlow traces from an item, and at a second press back to its entry points.
func (m *model) showFlow(item index.Item) tea.Cmd {
	if !canRefer(item) {
		return m.say("a folder has no flow; t ranks what is in it")
	}
	if shown, ok := m.view.(resultsView); ok && shown.call.tool == toolTrace && item.Address == m.list.head().item.Address {
		return m.turnSide()
	}
	return m.showResults(traceFrom(item))
}

// explore is x: it asks what was typed in Symbols as a question.
func (m *model) explore() tea.Cmd {
	question := m.tabs[symbolsTab].query
	if m.view.tab() == symbolsTab || m.mode == searching {
		question = m.query
	}
	if strings.TrimSpace(question) == "" {
		return m.say("type a question in Symbols first")
	}
	return m.showResults(call{tool: toolExplore}.text("question", question))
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
	return m.visit(filesView{}.showing(item.File), "", item.File)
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

package tui

import (
	"cmp"
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"skel/index"
	"skel/tui/internal/paint"
)

// Hiding tests takes rows out of a list, but never lines out of an answer: an operation that has the argument
// tests is called with it, and any other answers as always.

// toggleTests is T.
func (m *model) toggleTests() tea.Cmd {
	next := *m.src
	next.hidesTests = !next.hidesTests
	m.src, m.slid = &next, nil
	if m.view.tab() == agentTab {
		m.say("tests are " + cmp.Or(when(next.hidesTests, "hidden"), "shown") + " in the other views; these answers stay as they were sent")
	}
	return m.refresh()
}

// testsNote says on the screen that tests are hidden.
func (m *model) testsNote() paint.Line {
	switch {
	case !m.src.hidesTests || m.view.tab() == agentTab:
		return nil
	case m.list.hidden > 0:
		return paint.Warning.Line("tests hidden: " + grouped(m.list.hidden))
	default:
		return paint.Warning.Line("tests hidden")
	}
}

// testsHint offers the key where it would change the list.
func (m *model) testsHint() string {
	if m.onPane || m.view.tab() == agentTab {
		return ""
	}
	if m.src.hidesTests {
		return "tests"
	}
	return when(m.list.hasTests, "hide tests")
}

// narrowed leaves the tests out of a call while they are hidden, if its operation can and it does not say otherwise.
func (s *source) narrowed(c call) call {
	if s.hidesTests && c.canExcludeTests() && !c.has("tests") {
		return c.text("tests", "exclude")
	}
	return c
}

// shown returns the items that are not hidden.
func (s *source) shown(items []index.Item) []index.Item {
	if !s.hidesTests {
		return items
	}
	return withoutTests(items)
}

func withoutTests(items []index.Item) []index.Item {
	return slices.DeleteFunc(slices.Clone(items), func(item index.Item) bool { return item.Test })
}

// A batch is the start of a list.
type batch struct {
	items  []index.Item
	more   int // after them
	hidden int // in the whole list, if that is known
}

// listed returns at least want items that are not hidden, if there are that many.
func (s *source) listed(ctx context.Context, c call, want int) (batch, error) {
	if c.canExcludeTests() {
		narrowed := s.narrowed(c)
		items, total, err := s.items(ctx, narrowed, want)
		b := batch{items: items, more: total - len(items)}
		if narrowed.has("tests") != c.has("tests") {
			b.hidden = max(0, s.run(ctx, c.number("limit", 1)).Total-total)
		}
		return b, err
	}
	for ask := want; ; ask *= 4 {
		items, total, err := s.items(ctx, c, ask)
		b := batch{items: s.shown(items), more: total - len(items)}
		if b.more == 0 {
			b.hidden = len(items) - len(b.items)
		}
		if len(b.items) >= want || b.more == 0 || len(items) < ask {
			return b, err
		}
	}
}

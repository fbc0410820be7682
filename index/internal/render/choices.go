package render

import (
	"errors"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
)

const (
	defaultChoices = 10
	choicesInLine  = 5
)

// Choices lists the symbols that a name may mean. Among several targets, that takes one line.
func (w *Writer) Choices(t address.Target) Result {
	a := w.begin()
	if w.targets > 1 {
		addresses := make([]string, len(t.Symbols))
		for i, s := range t.Symbols[:min(len(t.Symbols), choicesInLine)] {
			addresses[i] = address.Of(w.Graph, s)
		}
		a.line(note("%s: %s; pass one of: %s", t.Given, phrase.Count(len(t.Symbols), "definition"), phrase.Some(addresses, choicesInLine)))
		return a.result()
	}
	a.meta.Ambiguous = true
	a.line(heading("%s: %s; pass one by its path:LINE", t.Given, phrase.Count(len(t.Symbols), "definition")))
	if !w.Pages {
		for _, s := range t.Symbols[:min(len(t.Symbols), defaultChoices)] {
			a.placed(s)
		}
		t.PassedOver = len(t.Symbols) - len(a.items)
		a.notePassedOver(t)
		return a.result()
	}
	a.page(w.window(len(t.Symbols), defaultChoices), func(i int) { a.placed(t.Symbols[i]) })
	return a.result()
}

// OrChoices answers an ambiguous path with the list to choose from; any other error stays one.
func (w *Writer) OrChoices(err error) (Result, error) {
	var ambiguous address.AmbiguousPath
	if !errors.As(err, &ambiguous) || w.targets > 1 {
		return Result{}, err
	}
	a := w.begin()
	a.meta.Ambiguous = true
	a.line(heading("%s: %s; pass one", ambiguous.Given, phrase.Count(len(ambiguous.Paths), "match")))
	a.page(w.window(len(ambiguous.Paths), defaultChoices), func(i int) { a.line(pathSpan(a.item(*fileItem(ambiguous.Paths[i], 1)))) })
	return a.result(), nil
}

// notePassedOver keeps the choice of one symbol among namesakes from being a silent one.
func (a *answer) notePassedOver(t address.Target) {
	if t.PassedOver > 0 {
		a.line(note("%d more of this name: %s", t.PassedOver, callOf("search_symbol", strings.TrimSpace(t.Given))))
	}
}

// noteOtherOverloads says that the answer is of one overload, and how a tool gives them all.
func (a *answer) noteOtherOverloads(t address.Target, tool string) {
	if t.Overload != graph.AnyOverload {
		a.line(note("one overload; for all: %s", callOf(tool, address.Of(a.Graph, t.Symbols[0]))))
	}
}

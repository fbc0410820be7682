// Package render writes answers: it fits what a query found into a budget of tokens, as lines of spans.
// Every row costs its reader, so a row holds only what was asked for, and what is left out is counted with
// the call that gets it. It resolves no name and decides nothing about what matters.
package render

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
	"skel/index/internal/phrase"
	"skel/index/internal/tokens"
)

const (
	// listBudget is what a list aims at when no limit is given.
	listBudget = 1000
	// maxBudget and maxCharacters leave room, below the promised 8,000 tokens and 39,000 characters,
	// for the estimate's error and for the first and last line.
	maxBudget     = 7000
	maxCharacters = 35000
	// minBudget is what an answer's first and last lines need.
	minBudget     = 150
	maxLineLength = 400 // of a note that quotes something
	// anyNumber lets the token budget alone end a page.
	anyNumber = 500
)

// Paging is the arguments that every list takes.
type Paging struct {
	Limit  int `arg:"limit" range:"0-500" help:"the most items to show"`
	Offset int `arg:"offset" help:"how many items to skip"`
}

// A Writer writes the answer to one call.
type Writer struct {
	Graph *graph.Graph // nil for the operations on caches
	Names *address.Resolver
	Reads *indexer.ReadCache
	// Call is what is being answered, which a hint repeats with a change.
	Call   Call
	Paging Paging
	Pages  bool // the operation takes Paging

	// Where a call has several targets: how many, and what the answers so far have taken.
	targets int
	before  tally
}

// aim returns this target's part of a budget that the whole call aims at.
func (w *Writer) aim(budget int) int {
	return min(max(budget/max(w.targets, 1), minBudget), w.room())
}

// room returns the most that the answer to this target may take.
func (w *Writer) room() int { return maxBudget - w.before.cost.Tokens() }

// asked returns the budget for a maxTokens argument. The estimate may be a few percent low, and that is a promise.
func (w *Writer) asked(maxTokens, otherwise int) int {
	return w.aim(min(cmp.Or(maxTokens, otherwise), maxBudget)) * 95 / 100
}

// Each answers the addresses in order, under one budget. One that is wrong costs a line.
func (w *Writer) Each(addresses []string, answerOne func(address string) (Result, error)) (Result, error) {
	if len(addresses) == 1 {
		return answerOne(addresses[0])
	}
	whole := w.Call
	all := &answer{Writer: w}
	var mistakes []string
	w.targets = len(addresses)
	for i, one := range addresses {
		w.Call = whole.about(one)
		part, err := answerOne(one)
		if err != nil {
			part = Failure(err)
			mistakes = append(mistakes, part.Text)
		}
		if i > 0 && (w.room() < max(part.Tokens, minBudget) || all.characters+len(part.Text) > maxCharacters) {
			all.line(note("no room for %d more: %s", len(addresses)-i, whole.about(addresses[i:]...)))
			break
		}
		for _, line := range part.Lines {
			all.line(line...)
		}
		all.items, all.total = append(all.items, part.Items...), all.total+part.Total
		all.group = lastPath(part.Lines)
		w.before = all.tally
	}
	if len(mistakes) == len(addresses) {
		return failure(mistakes), nil
	}
	return all.result(), nil
}

// Finish makes a whole call's answer cheaper to read: it states the folder that all its paths share once.
func (w *Writer) Finish(r Result) Result {
	if r.IsError || w.Graph == nil {
		return r
	}
	var paths []*Span
	for _, line := range r.Lines {
		for i := range line {
			if s := &line[i]; s.Role == RolePath && s.Target != nil && s.Target.Origin == "" && strings.HasPrefix(s.Text, s.Target.File) {
				paths = append(paths, s)
			}
		}
	}
	folder := w.sharedFolder(paths)
	statement := Line{note("under %s", folder)}
	// Whole paths are easier to use, so a few tokens are not worth it.
	if tokens.Of(folder)*tokens.Cost(len(paths)) < 2*costOf(statement) {
		return r
	}
	for _, s := range paths {
		s.Text = s.Text[len(folder):]
	}
	a := answer{lines: slices.Insert(r.Lines, 0, statement), items: r.Items, total: r.Total, meta: r.Meta}
	return a.result()
}

// sharedFolder returns the longest folder, with its slash, without which each path still names its file.
func (w *Writer) sharedFolder(paths []*Span) string {
	if len(paths) < 2 {
		return ""
	}
	folder := paths[0].Target.File
	for _, s := range paths {
		for !strings.HasSuffix(folder, "/") && folder != "" || !strings.HasPrefix(s.Target.File, folder) {
			folder = folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1]
		}
	}
	for _, s := range paths {
		file, ok := w.Graph.Find(s.Target.File)
		if !ok || folder == "" {
			return ""
		}
		folder = folder[:min(len(folder), len(s.Target.File)-len(w.Graph.ShortPath(file)))]
	}
	return folder
}

// Sentences is an answer of plain lines, of which the first is its heading.
func (w *Writer) Sentences(first string, rest ...string) Result {
	a := w.begin()
	a.line(heading("%s", first))
	for _, text := range rest {
		a.line(note("%s", phrase.Clip(text, maxLineLength)))
	}
	return a.result()
}

// lastPath returns the file that the last of lines belongs to, if that is a line of its source.
func lastPath(lines []Line) string {
	if last := lines[len(lines)-1]; len(last) > 0 && last[0].Role == RoleNumber && last[0].Target != nil {
		return last[0].Target.File
	}
	return ""
}

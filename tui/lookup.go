package tui

import (
	"context"
	"slices"
	"strings"

	"skel/index"
)

// A meaning is what a word in code refers to: one item, or a call that lists several, or neither.
type meaning struct {
	item    index.Item
	choices call
	doubt   string // to be said, unless the index links the word's line to the item
}

// maxNamesakes bounds the symbols whose uses are searched for one word's line.
const maxNamesakes = 8

func (s *source) meaningOf(ctx context.Context, word index.Item) meaning {
	name, quoted := strings.CutPrefix(word.Name, keyPrefix)
	callees, _ := s.allItems(ctx, referencesOf(word.Address, true)) // without them, the name has to do
	callees = slices.DeleteFunc(slices.Clone(callees), func(callee index.Item) bool {
		return shortName(callee) != name || callee.Link == linkGuess || quoted != (callee.Kind == kindKey)
	})
	if len(callees) == 1 && (quoted || s.isAt(ctx, callees[0], word)) {
		return meaning{item: callees[0]}
	}

	lookup := call{tool: toolDetails}.text("symbolName", word.Name)
	if quoted && len(callees) > 0 {
		lookup = lookup.text("symbolName", callees[0].Name)
	} else if !quoted {
		lookup = lookup.text("filename", word.File)
	}
	result := s.run(ctx, lookup)
	if result.IsError && !quoted { // the file neither declares nor uses it
		lookup = call{tool: toolDetails}.text("symbolName", name)
		result = s.run(ctx, lookup)
	}
	namesakes := result.Items
	if !result.Meta.Ambiguous && !quoted {
		namesakes = namesakes[:min(len(namesakes), 1)] // the rest are its members and callees
	}
	if candidates := slices.Concat(callees, namesakes); !quoted {
		for _, candidate := range candidates[:min(len(candidates), maxNamesakes)] {
			if s.isAt(ctx, candidate, word) {
				return meaning{item: candidate}
			}
		}
	}
	switch {
	case len(namesakes) == 0 && quoted:
		return meaning{doubt: "nothing is registered under " + name + "; :grep finds its text"}
	case len(namesakes) == 0:
		return meaning{doubt: name + " is declared nowhere in the index; it may be a local or a built-in"}
	case len(namesakes) > 1:
		return meaning{choices: lookup}
	case quoted || word.File == "" || namesakes[0].Origin != "":
		return meaning{item: namesakes[0]}
	default:
		return meaning{item: namesakes[0], doubt: name + " was matched by name alone"}
	}
}

// maxWordsTried bounds the look-ups of one enter.
const maxWordsTried = 8

// firstThatResolves returns the first of words that the index links to a declaration of the project, or else to one of a
// dependency, with its meaning. If there is none, it returns -1 and what is known of the first word.
func (s *source) firstThatResolves(ctx context.Context, words []index.Item) (int, meaning) {
	best, found := -1, meaning{}
	for i, word := range words[:min(len(words), maxWordsTried)] {
		m := s.meaningOf(ctx, word)
		resolves := m.item.Address != "" && m.doubt == ""
		switch {
		case resolves && m.item.Origin == "":
			return i, m
		case resolves && best < 0:
			best, found = i, m
		case i == 0:
			found = m
		}
	}
	return best, found
}

// pickCallees makes the cursor arrive, in each line of a body, on a word that names one of its callees in the project.
func (p *page) pickCallees(ctx context.Context, src *source) {
	callees, _ := src.allItems(ctx, referencesOf(p.subject.Address, true)) // without them, the look of a word has to do
	names := map[string]bool{}
	for _, callee := range callees {
		if callee.Origin == "" && callee.Link != linkGuess {
			names[shortName(callee)] = true
		}
	}
	for i := range p.lines {
		line := &p.lines[i]
		at := slices.IndexFunc(line.words, func(link int) bool { return names[line.links[link].Name] })
		if at >= 0 && line.links[line.first].Kind == kindWord {
			line.first = line.words[at]
		}
	}
}

// isAt reports whether symbol is declared or used on the line of word.
func (s *source) isAt(ctx context.Context, symbol, word index.Item) bool {
	here := func(i index.Item) bool { return i.File == word.File && i.Line == word.Line && i.Link != linkGuess }
	if here(symbol) {
		return true
	}
	uses, _ := s.allItems(ctx, referencesOf(symbol.Address, false))
	return slices.ContainsFunc(uses, here)
}

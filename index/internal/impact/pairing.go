package impact

import (
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A pairing is one declaration, or the own symbol of one file, in both states.
type pairing struct{ old, new graph.SymbolID }

// A keyFunc says what must be equal for two declarations to be paired. An empty key pairs with none.
type keyFunc func(*side, graph.SymbolID) string

// pairBy pairs the declarations of equal key in their order, and returns the others.
func (c *comparison) pairBy(gone, come []graph.SymbolID, keyOf keyFunc) (restGone, restCome []graph.SymbolID) {
	pairs, restGone, restCome := c.match(gone, come, keyOf)
	for _, p := range pairs {
		c.pair(p.old, p.new)
	}
	return restGone, restCome
}

func (c *comparison) match(gone, come []graph.SymbolID, keyOf keyFunc) (pairs []pairing, restGone, restCome []graph.SymbolID) {
	if len(gone) == 0 || len(come) == 0 {
		return nil, gone, come
	}
	waiting, taken := map[string][]graph.SymbolID{}, map[graph.SymbolID]bool{}
	for _, s := range come {
		if key := keyOf(&c.new, s); key != "" {
			waiting[key] = append(waiting[key], s)
		}
	}
	for _, s := range gone {
		key := keyOf(&c.old, s)
		if len(waiting[key]) == 0 {
			restGone = append(restGone, s)
			continue
		}
		pairs, taken[waiting[key][0]] = append(pairs, pairing{s, waiting[key][0]}), true
		waiting[key] = waiting[key][1:]
	}
	return pairs, restGone, slices.DeleteFunc(slices.Clone(come), func(s graph.SymbolID) bool { return taken[s] })
}

// pairAcrossFiles finds the top-level declarations that have moved or have another name, and returns the others.
func (c *comparison) pairAcrossFiles() (gone, come []graph.SymbolID) {
	gone, come = c.pairBy(c.gone, c.come, func(s *side, part graph.SymbolID) string { return s.label(part) + "\n" + s.wholeCode(part) })
	gone, come = c.pairRenamed(gone, come)
	// One that has moved and changed is known by its name only if no other has that.
	counts := map[string]int{}
	nameOf := func(s *side, part graph.SymbolID) string {
		return s.label(part) + " " + s.g.KindName(part) + " " + s.g.Files[s.g.FileOf(part)].Language.Name
	}
	for _, s := range gone {
		counts[nameOf(&c.old, s)]++
	}
	for _, s := range come {
		counts[nameOf(&c.new, s)]++
	}
	return c.pairBy(gone, come, func(s *side, part graph.SymbolID) string {
		if name := nameOf(s, part); counts[name] == 2 && s.g.Decl(part).Flags&facts.Exported != 0 {
			return name
		}
		return ""
	})
}

// leastCode is the length below which equal code is no sign of a rename: any two fields of one type have it.
const leastCode = 20

// pairRenamed pairs declarations whose code differs only in their own name: wherever that stands, as in a recursive
// call, or else only where it is declared, since a type may have the same name.
func (c *comparison) pairRenamed(gone, come []graph.SymbolID) (restGone, restCome []graph.SymbolID) {
	for _, times := range [...]int{math.MaxInt, 1} {
		gone, come = c.pairBy(gone, come, func(s *side, symbol graph.SymbolID) string { return s.unnamedCode(symbol, times) })
	}
	return gone, come
}

func (s *side) unnamedCode(symbol graph.SymbolID, times int) string {
	code, d := s.wholeCode(symbol), s.g.Decl(symbol)
	for _, name := range [...]string{s.g.ShortName(symbol), s.g.Files[s.g.FileOf(symbol)].Facts.Str(d.Receiver)} {
		code = withoutWord(code, name, times)
	}
	if len(code) < leastCode {
		return ""
	}
	return s.g.KindName(symbol) + "\n" + code
}

// withoutWord keeps the word where it is a member of something, and so another symbol.
func withoutWord(code, word string, times int) string {
	if word == "" {
		return code
	}
	isLetter := func(c byte) bool { return c == '_' || c >= 0x80 || c-'0' < 10 || c|0x20-'a' < 26 }
	var kept strings.Builder
	for times > 0 {
		before, after, found := strings.Cut(code, word)
		kept.WriteString(before)
		if !found {
			return kept.String()
		}
		if before != "" && isLetter(before[len(before)-1]) || strings.HasSuffix(before, ".") || after != "" && isLetter(after[0]) {
			kept.WriteString(word)
		} else {
			times--
		}
		code = after
	}
	return kept.String() + code
}

// mostNamesakes is how many added files may declare a name before it says nothing of where a file went.
const mostNamesakes = 8

// pairFiles finds the files that have moved: by their code, or else by most of the names that they declare.
func (c *comparison) pairFiles(deleted, added []graph.SymbolID) (moves []pairing, restDeleted, restAdded []graph.SymbolID) {
	for _, keyOf := range [...]keyFunc{
		func(s *side, top graph.SymbolID) string { return path.Base(s.g.Path(top)) + "\n" + s.wholeCode(top) },
		(*side).wholeCode,
	} {
		var found []pairing
		found, deleted, added = c.match(deleted, added, keyOf)
		moves = append(moves, found...)
	}
	declaring := map[string][]graph.SymbolID{}
	for _, top := range added {
		for _, part := range c.new.parts(top) {
			declaring[c.new.label(part)] = append(declaring[c.new.label(part)], top)
		}
	}
	taken := map[graph.SymbolID]bool{}
	for _, top := range deleted {
		if heir, ok := c.heirOf(top, declaring); ok && !taken[heir] {
			moves, taken[heir] = append(moves, pairing{top, heir}), true
		} else {
			restDeleted = append(restDeleted, top)
		}
	}
	return moves, restDeleted, slices.DeleteFunc(added, func(top graph.SymbolID) bool { return taken[top] })
}

// heirOf returns the added file that shares most of its names with a deleted one.
func (c *comparison) heirOf(deleted graph.SymbolID, declaring map[string][]graph.SymbolID) (heir graph.SymbolID, found bool) {
	parts, shared := c.old.parts(deleted), map[graph.SymbolID]int{}
	for _, part := range parts {
		if files := declaring[c.old.label(part)]; len(files) <= mostNamesakes {
			for _, top := range files {
				shared[top]++
			}
		}
	}
	best := 0
	for _, top := range slices.Sorted(maps.Keys(shared)) {
		score := 2 * shared[top]
		if path.Base(c.new.g.Path(top)) == path.Base(c.old.g.Path(deleted)) {
			score++
		}
		if score > best && 2*shared[top] > max(len(parts), len(c.new.parts(top))) {
			heir, best = top, score
		}
	}
	return heir, best > 0
}

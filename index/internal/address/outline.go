package address

import (
	"slices"
	"strings"
	"unicode"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
	"skel/index/internal/search"
)

// outlinesNamed returns the parts of outlines that a name without a path may mean, best first. It is asked only when
// no code has the name, and leaves to the dependencies what may be theirs: an imported name, or one that a manifest lists.
func (r *Resolver) outlinesNamed(name string) []graph.SymbolID {
	g := r.g
	found := g.OutlinesNamed(name)
	found = slices.DeleteFunc(found, func(s graph.SymbolID) bool {
		return g.Decl(s).Kind == facts.KindField && strings.HasSuffix(strings.ToLower(g.ShortName(g.Parent(s))), "dependencies")
	})
	if len(found) > 0 && r.ImportedFromOutside(name) != nil {
		return nil
	}
	found = append(found, r.qualified(name, g.OutlinesNamed)...)
	return search.Ranked(g, found)
}

// inOutline returns the parts of one outline that a name means. A heading may be spelled as in a link.
func (r *Resolver) inOutline(file graph.FileID, name string) []graph.SymbolID {
	g, anchor := r.g, anchorOf(name)
	packageName := g.Files[file].Facts.Str(g.Files[file].Facts.Info.Package)
	for _, matches := range []func(graph.SymbolID) bool{
		func(s graph.SymbolID) bool { return g.Name(s) == name },
		func(s graph.SymbolID) bool { return strings.HasSuffix("."+packageName+"."+g.Name(s), "."+name) },
		func(s graph.SymbolID) bool { return anchor != "" && anchorOf(g.Name(s)) == anchor },
		func(s graph.SymbolID) bool { // "TIMEOUT=<seconds>" or "send(text)" by its first word
			rest, hasPrefix := strings.CutPrefix(g.Name(s), name)
			return hasPrefix && name != "" && g.Decl(s).Kind == facts.KindHeading && strings.IndexAny(rest, "=(:") == 0
		},
	} {
		var found []graph.SymbolID
		for s := g.ID(file, facts.Top); s < g.ID(file+1, facts.Top); s++ {
			if g.IsSymbol(s) && g.Primary(s) == s && matches(s) {
				found = append(found, s)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// anchorOf keeps what all the ways to spell a title in a link have in common.
func anchorOf(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

// cutOutline takes "path#name" apart if the path is that of an outline.
func (r *Resolver) cutOutline(given string) (file graph.FileID, name string, ok bool) {
	hash := r.pathEnd(given)
	if hash <= 0 || indexer.IsSource(given[:hash]) || indexer.LanguageOf(given[:hash]) == nil {
		return 0, "", false
	}
	file, err := r.File(given[:hash])
	return file, given[hash+1:], err == nil && r.g.Files[file].IsOutline()
}

func (r *Resolver) resolveInOutline(given string, file graph.FileID, name string) (Target, error) {
	t := Target{Given: given, Symbols: r.inOutline(file, name)}
	if len(t.Symbols) == 0 {
		return t, r.noSymbol(given, name, search.Scope{From: file, To: file + 1})
	}
	return t, nil
}

// isTitle reports whether words are the name of a part of an outline, rather than several names of code.
func (r *Resolver) isTitle(text string) bool {
	isNoCode := func(word string) bool { return len(r.named(word)) == 0 }
	return len(r.outlinesNamed(text)) > 0 && slices.ContainsFunc(strings.Fields(text), isNoCode)
}

// sharesName reports whether an outline has another part of the same name as s, as two sections or documents may.
func sharesName(g *graph.Graph, s graph.SymbolID) bool {
	if !g.InOutline(s) {
		return false
	}
	file := g.FileOf(s)
	for d := range g.Files[file].Facts.Named(g.ShortName(s)) {
		if other := g.ID(file, d); g.Primary(other) != g.Primary(s) && g.Name(other) == g.Name(s) {
			return true
		}
	}
	return false
}

package query

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/words"
)

// A Suspect is a place where a symbol's name occurs and might be a use, though no edge says so.
type Suspect struct {
	File   graph.FileID
	Line   uint32
	Reason Reason
}

// Reason says why a Suspect is no edge.
type Reason uint8

// The reasons, the likeliest use first.
const (
	NotParsed  Reason = iota // the file is a template, configuration or in another language
	HalfParsed               // the parser lost its way in the file
	Unresolved               // the receiver's type is unknown, or the name is not imported
	Spelled                  // in a string, on a dependency's value, or as a local name
)

// Suspects are those of one symbol.
type Suspects struct {
	Places []Suspect
	// Incomplete says that the name's words are in too many files to read them all.
	Incomplete bool
	// Unsought says that the symbol is a part of an outline, which code uses in ways that are not followed.
	Unsought bool
}

// How many source files are read for a name, with and without known uses.
const filesReadWithUses, filesReadWithout = 24, 600

// A SuspectSearch finds where else a symbol may be used.
type SuspectSearch struct {
	Graph *graph.Graph
	Lines LineReader
	Files Files
}

// Find returns the suspects of s, without those on the lines of listed.
func (q SuspectSearch) Find(s graph.SymbolID, listed []Use) Suspects {
	g, name := q.Graph, q.Graph.ShortName(s)
	isOfCode := func(u Use) bool { return g.Files[u.File].IsSource() }
	found := Suspects{Unsought: g.InOutline(s) && !g.IsRPC(s) && !slices.ContainsFunc(listed, isOfCode)}
	if kind := g.Decl(s).Kind; kind == facts.KindKey || kind == facts.KindTest || kind == facts.KindConstructor || kind == facts.KindHeading {
		return found // which are not used by their names
	}
	known := map[fileLine]bool{}
	for _, u := range listed {
		known[fileLine{u.File, u.Line}] = true
	}
	if g.InOutline(s) { // to code, a key or a column of its name may well be a use
		for _, namesake := range g.OutlinesNamed(name) {
			known[fileLine{g.FileOf(namesake), g.Decl(namesake).Line}] = true
		}
	}
	add := func(file graph.FileID, line uint32, reason Reason) {
		if g.IsRPC(s) && g.IsGenerated(g.ID(file, facts.Top)) {
			return // its stubs
		}
		if at := (fileLine{file, line}); !known[at] && q.Files.keep(g, file) {
			known[at], found.Places = true, append(found.Places, Suspect{file, line, reason})
		}
	}
	for file, line := range g.UnresolvedUses(s) {
		add(file, line, Unresolved)
	}
	// A use from outside the file is impossible for what the file keeps to itself.
	isOwn := g.Decl(s).Flags&facts.Local != 0
	hash := graph.HashOfName(name)
	own := []*lang.Language{g.Files[g.FileOf(s)].Language}
	for _, base := range g.Related(s, facts.RoleOverrides, graph.Out) {
		own = append(own, g.Files[g.FileOf(base)].Language)
	}
	for file := range graph.FileID(len(g.Files)) {
		// A schema's uses of its own kind are resolved, and so are the rpcs of a handler.
		isLinked := slices.Contains(own, g.Files[file].Language) && (g.Files[file].IsSource() || len(g.Files[file].Facts.Uses) > 0)
		if isOwn || isLinked {
			continue
		}
		if _, mayHold := slices.BinarySearch(g.Files[file].Spelled, hash); mayHold {
			q.eachOccurrence(file, name, func(line uint32, at Occurrence) {
				if words.IsDistinctive(name) || at.LooksLikeCode() {
					add(file, line, NotParsed)
				}
			})
		}
	}
	// Only "no uses" is worth a long search.
	isUnused := !slices.ContainsFunc(g.UsesOf(s), func(e graph.Edge) bool { return e.Link != graph.Guess })
	var files []graph.FileID
	files, found.Incomplete = q.sourcesToRead(s, isUnused)
	for _, file := range files {
		isBroken := g.Files[file].Facts.Info.Problem != 0
		q.eachUnexplained(file, s, func(line uint32, at Occurrence) {
			switch {
			case isBroken && line >= g.Files[file].Facts.Info.ProblemLine:
				add(file, line, HalfParsed)
			case isUnused && (words.IsDistinctive(name) || at.LooksLikeCode() || at.IsString()), at.IsMember() || at.IsString():
				add(file, line, Spelled)
			}
		})
	}
	slices.SortStableFunc(found.Places, func(a, b Suspect) int {
		return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(g.Tiers[a.File], g.Tiers[b.File]))
	})
	return found
}

// sourcesToRead returns the source files whose text has all the words of the name of s. Unless the search is thorough,
// those of a common name are only the half-parsed ones.
func (q SuspectSearch) sourcesToRead(s graph.SymbolID, thorough bool) (files []graph.FileID, incomplete bool) {
	g, name := q.Graph, q.Graph.ShortName(s)
	if g.Decl(s).Flags&facts.Local != 0 {
		return []graph.FileID{g.FileOf(s)}, false
	}
	files = g.MaySpell(name)
	if thorough {
		return files[:min(len(files), filesReadWithout)], len(files) > filesReadWithout
	}
	if len(files) > filesReadWithUses || !words.IsDistinctive(name) {
		files = slices.DeleteFunc(files, func(file graph.FileID) bool { return g.Files[file].Facts.Info.Problem == 0 })
	}
	return files[:min(len(files), filesReadWithUses)], false
}

// An Occurrence is the text of a line on either side of a name.
type Occurrence struct{ Before, After string }

// IsMember reports whether the name follows a dot.
func (o Occurrence) IsMember() bool {
	return strings.HasSuffix(o.Before, ".") && !strings.HasSuffix(o.Before, "..")
}

// IsString reports whether the name is all of a string, or the last part of a dotted one.
func (o Occurrence) IsString() bool {
	return o.After != "" && strings.ContainsAny(o.After[:1], "'\"`") && (strings.HasSuffix(o.Before, o.After[:1]) || o.IsMember() || strings.HasSuffix(o.Before, ":"))
}

// LooksLikeCode tells a use of a plain word from prose.
func (o Occurrence) LooksLikeCode() bool {
	isInTemplate := strings.LastIndex(o.Before, "{{") > strings.LastIndex(o.Before, "}}")
	return isInTemplate || o.IsMember() || strings.HasPrefix(o.After, "(") || strings.HasSuffix(o.Before, `="`) && o.IsString()
}

func (q SuspectSearch) eachOccurrence(file graph.FileID, name string, visit func(line uint32, at Occurrence)) {
	lines, _ := q.Lines(&q.Graph.Files[file]) // a file that has just gone has none
	for i, line := range lines {
		if !strings.Contains(line, name) {
			continue
		}
		for start, identifier := range words.Identifiers(line) {
			if identifier == name {
				visit(uint32(i+1), Occurrence{line[:start], line[start+len(name):]})
			}
		}
	}
}

// eachUnexplained visits the occurrences of the name of s that are in no comment, declaration, import or resolved use.
func (q SuspectSearch) eachUnexplained(file graph.FileID, s graph.SymbolID, visit func(line uint32, at Occurrence)) {
	g, f, name := q.Graph, &q.Graph.Files[file], q.Graph.ShortName(s)
	explained, hash := map[uint32]bool{}, facts.Hash(name)
	for d, key := range f.Facts.Names {
		if key.Hash == hash {
			explained[f.Facts.Decls[d].Line] = true
		}
	}
	for _, r := range f.Links.Refs {
		if g.Files[r.To.File].Facts.Names[r.To.Decl].Hash == hash {
			explained[r.Line] = true
		}
	}
	// Where the file imports or exports the name, it is bound, and its bare uses have been resolved.
	isBound := slices.ContainsFunc(f.Facts.Aliases, func(alias facts.Alias) bool { return f.Facts.Str(alias.Name) == name })
	for export := range f.Facts.ExportsNamed(name) {
		isBound, explained[export.Line] = true, true
	}
	for _, written := range f.Facts.Imports {
		explained[written.Line] = explained[written.Line] || written.Flags&facts.Unwritten == 0
	}
	q.eachOccurrence(file, name, func(line uint32, at Occurrence) {
		code := strings.TrimSpace(at.Before)
		isComment := strings.HasPrefix(code, "*") || strings.HasPrefix(code, "/*") || strings.Contains(" "+code, " "+f.Language.LineComment)
		isBare := !at.IsMember() && !at.IsString()
		if !explained[line] && !isComment && (!isBound || !isBare || f.Facts.Info.Problem != 0) && !g.IsSettled(file, line, name) {
			visit(line, at)
		}
	})
}

// ownCode returns a test for the declarations of its file that are s, or functions nested in it.
func ownCode(g *graph.Graph, s graph.SymbolID) func(facts.DeclID) bool {
	f, top, parts := g.Files[g.FileOf(s)].Facts, g.ID(g.FileOf(s), facts.Top), g.Namesakes(s)
	return func(d facts.DeclID) bool {
		for f.Decls[d].Flags&facts.Local != 0 && !slices.Contains(parts, top+graph.SymbolID(d)) {
			d = f.Decls[d].Parent
		}
		return slices.Contains(parts, top+graph.SymbolID(d))
	}
}

// UnfollowedCalls counts the calls in the code of s that lead to no symbol of the project, nor to a dependency's that has a name.
func UnfollowedCalls(g *graph.Graph, s graph.SymbolID) (external, unresolved int) {
	file, isOwn := g.FileOf(s), ownCode(g, s)
	for _, u := range g.Files[file].Links.Unfollowed {
		if isOwn(u.From) {
			external, unresolved = external+int(u.External), unresolved+int(u.Unresolved)
		}
	}
	// A call that a dependency explains was mostly counted as external.
	explained, _ := g.CountFollowed(file, func(use facts.Use, _ string) bool { return use.Role == facts.RoleCall && isOwn(use.From) })
	return max(0, external-explained), max(0, unresolved-max(0, explained-external))
}

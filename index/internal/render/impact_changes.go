package render

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"skel/index/internal/abridge"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/impact"
	"skel/index/internal/phrase"
)

// brokenLineLength is how much of a broken line is shown.
const brokenLineLength = 90

// brokenUses gives every cause a few rows before any gets more.
func (a impactAnswer) brokenUses(most int) {
	if len(a.Breaks) == 0 {
		return
	}
	var byCause [][]int
	for i := range a.Breaks {
		if a.hasOwnCause(i) {
			byCause = append(byCause, nil)
		}
		byCause[len(byCause)-1] = append(byCause[len(byCause)-1], i)
	}
	byCause = byCause[:min(len(byCause), max(most/2, 1))]
	rowsWith := func(each int) (rows int) {
		for _, breaks := range byCause {
			rows += min(len(breaks), each)
		}
		return rows
	}
	each := largest(1, most, func(each int) bool { return rowsWith(each) <= most })
	for _, breaks := range byCause {
		for _, i := range breaks[:min(len(breaks), each)] {
			a.brokenRow(i, false)
		}
	}
	a.noteRestOf("broken", len(a.Breaks)-rowsWith(each))
}

func (a impactAnswer) hasOwnCause(i int) bool {
	return i == 0 || a.Breaks[i-1].Fault != a.Breaks[i].Fault || a.Breaks[i-1].Cause != a.Breaks[i].Cause
}

func (a impactAnswer) brokenRow(i int, isFirst bool) {
	b, g := a.Breaks[i], a.New
	if isFirst || a.hasOwnCause(i) {
		a.section("broken: %s", a.causeOf(b))
	}
	target := a.itemAs("broken", a.siteItem(b.In, int(b.Line)))
	line := Line{plain(" "), a.place(g.FileOf(b.In), target)}
	if g.IsSymbol(b.In) {
		line = append(line, plain(" "), Span{Text: a.nameOrPath(g, b.In), Role: RoleName, Target: target})
	}
	if lines, _ := a.Reads.Lines(&g.Files[g.FileOf(b.In)]); b.Fault != impact.Lacking && b.Line >= 1 && int(b.Line) <= len(lines) {
		line = append(line, plain(": "), Span{Text: phrase.ClipWords(strings.TrimSpace(lines[b.Line-1]), brokenLineLength), Role: RoleCode, Target: target})
	}
	a.line(line...)
}

func (a impactAnswer) causeOf(b impact.Break) string {
	old, g := a.Old, a.New
	switch {
	case b.Fault == impact.Misfit:
		signature, name := g.Signature(b.Cause), g.ShortName(b.Cause)
		parameters := signature[max(nameIndex(signature, name)+len(name), len(name)):]
		return g.Name(b.Cause) + " now takes " + phrase.ClipWords(strings.TrimLeft(abridge.Parameters(parameters, strings.HasPrefix(signature, "func ")), " ="), hitSignature)
	case b.Fault == impact.Lacking:
		return g.Name(b.Cause) + " is not implemented by"
	case b.Heir == 0:
		return a.nameOrPath(old, b.Cause) + " was removed"
	case b.Fault == impact.LostName && old.ShortName(b.Cause) != g.ShortName(b.Heir):
		return old.Name(b.Cause) + " is now " + g.Name(b.Heir)
	case old.Path(b.Cause) != g.Path(b.Heir):
		return a.nameOrPath(old, b.Cause) + " moved to " + g.Path(b.Heir)
	}
	return a.nameOrPath(old, b.Cause) + " can no longer be reached this way"
}

// changedDeclarations names up to most changes, with a row for each file. Of a larger change it names the gravest, and
// counts all by folder. Changed tests only have their files' rows among the tests.
func (a impactAnswer) changedDeclarations(most, folders int) {
	own := a.Changes[:countWhile(a.Changes, func(c impact.Change) bool { g, s := a.Place(c); return g.Tier(s) != graph.Test })]
	if len(own) == 0 {
		return
	}
	shown := own
	if len(own) > most {
		shown = slices.DeleteFunc(slices.Clone(own), func(c impact.Change) bool {
			g, s := a.Place(c)
			return c.Kind > impact.Signature || g.Tier(s) != graph.Main
		})
		shown = shown[:min(len(shown), most/2)]
	}
	a.section("changed")
	for rest := shown; len(rest) > 0; {
		n := countWhile(rest, func(c impact.Change) bool { return a.pathOf(c) == a.pathOf(rest[0]) })
		a.changesOfFile(slices.Clone(rest[:n]))
		rest = rest[n:]
	}
	if len(shown) < len(own) {
		a.changesByFolder(own, folders)
		a.line(note("each of them: %s", a.callFor("changes")))
	}
}

func (a impactAnswer) pathOf(c impact.Change) string {
	g, s := a.Place(c)
	return g.Path(s)
}

func (a impactAnswer) changesOfFile(changes []impact.Change) {
	file := pathSpan(fileItem(a.pathOf(changes[0]), 1))
	if id, exists := a.New.Find(file.Text); exists {
		file.Text = a.mention(id)
	}
	line := Line{file, plain(":")}
	slices.SortStableFunc(changes, func(x, y impact.Change) int { return cmp.Compare(x.Kind, y.Kind) })
	for i, c := range changes {
		switch {
		case i == 0:
			line = append(line, note(" %s", c.Kind))
		case c.Kind != changes[i-1].Kind:
			line = append(line, note("; %s", c.Kind))
		default:
			line = append(line, plain(","))
		}
		line = append(line, a.changeSpans(c)...)
	}
	a.line(line...)
}

// changeSpans spells a change with a space before it. What was removed has no line to go to.
func (a impactAnswer) changeSpans(c impact.Change) Line {
	g, s := a.Place(c)
	target := a.itemAs(c.Kind.String(), (&Writer{Graph: g}).itemOf(s))
	name := Span{Text: a.keyOrName(g, s), Role: RoleName, Target: target}
	switch {
	case !g.IsSymbol(s):
		name.Text = "top-level code"
		return Line{plain(" "), name}
	case c.Kind == impact.Removed:
		return Line{plain(" "), {Text: name.Text, Role: RoleName}}
	case c.Kind == impact.Renamed:
		return Line{number(target.Line, target), plain(a.keyOrName(a.Old, c.Old) + " -> "), name}
	}
	return Line{number(target.Line, target), name}
}

// keyOrName spells a route as a request.
func (a impactAnswer) keyOrName(g *graph.Graph, s graph.SymbolID) string {
	if g.Decl(s).Kind == facts.KindKey {
		return requestOrKey(g.Registration(s))
	}
	return a.nameOrPath(g, s)
}

func (a impactAnswer) changeRow(c impact.Change) {
	a.path(a.pathOf(c))
	a.line(append(a.changeSpans(c), remark("%s", c.Kind))...)
}

// changesByFolder goes up from the deepest folders until there are at most so many.
func (a impactAnswer) changesByFolder(changes []impact.Change, most int) {
	byFolder := map[string][]impact.Change{}
	for _, c := range changes {
		folder := path.Dir(a.pathOf(c))
		byFolder[folder] = append(byFolder[folder], c)
	}
	depthOf := func(folder string) int { return strings.Count(folder, "/") }
	for len(byFolder) > most {
		deepest := slices.MaxFunc(slices.Sorted(maps.Keys(byFolder)), func(x, y string) int {
			return cmp.Or(depthOf(x)-depthOf(y), len(byFolder[y])-len(byFolder[x]))
		})
		if depthOf(deepest) == 0 {
			break
		}
		byFolder[path.Dir(deepest)] = append(byFolder[path.Dir(deepest)], byFolder[deepest]...)
		delete(byFolder, deepest)
	}
	folders := slices.SortedFunc(maps.Keys(byFolder), func(x, y string) int { return cmp.Or(len(byFolder[y])-len(byFolder[x]), strings.Compare(x, y)) })
	for _, folder := range folders[:min(len(folders), most)] {
		kinds, files := map[impact.ChangeKind]int{}, map[string]bool{}
		for _, c := range byFolder[folder] {
			kinds[c.Kind]++
			files[a.pathOf(c)] = true
		}
		var counts []string
		for _, kind := range slices.Sorted(maps.Keys(kinds)) {
			counts = append(counts, fmt.Sprint(kinds[kind], " ", kind))
		}
		a.line(plain(folder+"/"), note(": %s in %s", strings.Join(counts, ", "), phrase.Count(len(files), "file")))
	}
	if len(folders) > most {
		a.line(note("and %s", phrase.Count(len(folders)-most, "more folder")))
	}
}

package impact

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/abridge"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lazy"
)

// Fault is why code that worked against the base no longer does.
type Fault uint8

// The faults.
const (
	LostImport Fault = iota // the file that it imports is gone
	LostName                // what it names was removed or renamed, or cannot be reached that way any more
	Misfit                  // its arguments fitted the old signature, and do not fit the new one
	Lacking                 // a type does not implement a member that it must
)

// A Break is one line of today's code that a change has broken.
type Break struct {
	Fault Fault
	// Cause is a symbol or a file of Diff.Old; for Misfit and Lacking, a symbol of Diff.New.
	Cause graph.SymbolID
	// Heir, if it is not 0, is what the Cause of a LostName or LostImport has become.
	Heir graph.SymbolID
	// In is the declaration of Diff.New that holds the line.
	In   graph.SymbolID
	Line uint32
}

// breaks returns them by cause, and within one with tests last.
func (c *comparison) breaks() []Break {
	all, g := slices.Concat(c.lostUses(), c.misfits(), c.lackingMembers()), c.new.g
	slices.SortFunc(all, func(a, b Break) int {
		return cmp.Or(cmp.Compare(a.Fault, b.Fault), cmp.Compare(a.Cause, b.Cause), cmp.Compare(g.Tier(a.In), g.Tier(b.In)),
			cmp.Compare(g.FileOf(a.In), g.FileOf(b.In)), cmp.Compare(a.Line, b.Line))
	})
	return slices.Compact(all)
}

// current returns what an old symbol is now. One in a file that has not changed is at the same place of it.
func (c *comparison) current(was graph.SymbolID) (graph.SymbolID, bool) {
	old := c.old.g
	if c.differs[old.FileOf(was)] {
		is, ok := c.became[was]
		return is, ok
	}
	file, _ := c.new.g.Find(old.Path(was))
	return c.new.g.ID(file, facts.Top) + was - old.ID(old.FileOf(was), facts.Top), true
}

// lostUses looks at the files that were linked by reading one that differs.
func (c *comparison) lostUses() (found []Break) {
	old := c.old.g
	for file := range graph.FileID(len(old.Files)) {
		f := &old.Files[file]
		if !f.IsSource() || !c.differs[file] && !c.readsDiffering(f) {
			continue
		}
		top, exists := c.current(old.ID(file, facts.Top))
		if !exists {
			continue
		}
		now := c.new.g.FileOf(top)
		imports, lostFiles := c.lostImports(file, now)
		found = append(found, imports...)
		if c.differs[file] {
			found = append(found, c.lostInEdited(file, now, lostFiles)...)
		} else if len(f.Links.Refs) != len(c.new.g.Files[now].Links.Refs) || c.usesRemoved(f) {
			found = append(found, c.lostInUnedited(file, now, lostFiles)...)
		}
		found = append(found, c.lostAliases(file, now, lostFiles)...)
	}
	return found
}

func (c *comparison) readsDiffering(f *graph.File) bool {
	differs := func(file graph.FileID) bool { return c.differs[file] }
	return slices.ContainsFunc(f.Links.Reads, differs) ||
		slices.ContainsFunc(f.Links.Targets, func(targets []graph.FileID) bool { return len(targets) > 0 && differs(targets[0]) })
}

func (c *comparison) usesRemoved(f *graph.File) bool {
	return slices.ContainsFunc(f.Links.Refs, func(r graph.Ref) bool { return c.differs[r.To.File] && c.isGone(c.old.g.At(r.To)) })
}

// isGone reports whether nothing has the name of an old symbol any more, in the place where it was.
func (c *comparison) isGone(was graph.SymbolID) bool {
	if !c.old.isPart(was) {
		return false
	}
	is, exists := c.current(was)
	return !exists || c.old.g.ShortName(was) != c.new.g.ShortName(is)
}

// lostImports returns the imports that are written as before and now lead nowhere, with the files that they led to.
func (c *comparison) lostImports(file, now graph.FileID) (found []Break, lost map[graph.FileID]bool) {
	was, is := &c.old.g.Files[file], &c.new.g.Files[now]
	for i, written := range is.Facts.Imports {
		if is.Links.States[i] == graph.Resolved || written.Flags&(facts.Unwritten|facts.Tentative) != 0 {
			continue
		}
		at := slices.IndexFunc(was.Facts.Imports, func(other facts.Import) bool { return was.Facts.Str(other.Spec) == is.Facts.Str(written.Spec) })
		if at < 0 || len(was.Links.Targets[at]) == 0 {
			continue
		}
		cause := c.old.g.ID(was.Links.Targets[at][0], facts.Top)
		found = append(found, Break{LostImport, cause, c.heir(cause), c.new.g.ID(now, facts.Top), written.Line})
		if lost == nil {
			lost = map[graph.FileID]bool{}
		}
		for _, target := range was.Links.Targets[at] {
			lost[target] = true
		}
	}
	return found, lost
}

func (c *comparison) heir(was graph.SymbolID) graph.SymbolID {
	is, _ := c.current(was)
	return is
}

// mayBeLost reports whether a use of a symbol can break without a change of its own. A member that still exists
// may drop out of the graph only because the type of its receiver is no longer known.
func (c *comparison) mayBeLost(r graph.Ref, lostFiles map[graph.FileID]bool) bool {
	to, d := c.old.g.At(r.To), c.old.g.Decl(c.old.g.At(r.To))
	isUse := r.Role.IsUse() || r.Role == facts.RoleReexport
	return isUse && !lostFiles[r.To.File] && c.old.isPart(to) && (c.isGone(to) || d.Parent == facts.Top && d.Receiver == 0)
}

// A usedName tells apart the symbols that one line uses, which may share their short name.
type usedName struct{ short, qualified string }

func usedNameOf(g *graph.Graph, s graph.SymbolID) usedName {
	return usedName{g.ShortName(s), g.Name(s)}
}

// namesByLine returns the names of the symbols that each line of a file uses.
func namesByLine(g *graph.Graph, file graph.FileID) map[uint32][]usedName {
	names := map[uint32][]usedName{}
	for _, r := range g.Files[file].Links.Refs {
		if r.Role.IsUse() || r.Role == facts.RoleReexport {
			names[r.Line] = append(names[r.Line], usedNameOf(g, g.At(r.To)))
		}
	}
	return names
}

func spells(names []usedName, short string) bool {
	return slices.ContainsFunc(names, func(name usedName) bool { return name.short == short })
}

// hasLost reports whether a line that used some names has lost one of them, and uses nothing else in its place.
func hasLost(name usedName, before, now []usedName) bool {
	return !slices.ContainsFunc(now, func(used usedName) bool {
		return used == name || used.short == name.short && !slices.Contains(before, used) || !spells(before, used.short)
	})
}

func (c *comparison) lostName(cause graph.SymbolID, file graph.FileID, line uint32) Break {
	cause = c.old.g.Primary(cause)
	return Break{LostName, cause, c.heir(cause), c.new.g.Enclosing(file, line), line}
}

func (c *comparison) lostInUnedited(file, now graph.FileID, lostFiles map[graph.FileID]bool) (found []Break) {
	old := c.old.g
	before, after := namesByLine(old, file), namesByLine(c.new.g, now)
	for _, r := range old.Files[file].Links.Refs {
		if to := old.At(r.To); c.mayBeLost(r, lostFiles) && hasLost(usedNameOf(old, to), before[r.Line], after[r.Line]) && !c.isInherited(to) {
			found = append(found, c.lostName(to, now, r.Line))
		}
	}
	return found
}

// isInherited reports whether a removed method may have overridden a dependency's, which its callers now get: it is
// marked as an override, or calls the one that it overrides.
func (c *comparison) isInherited(was graph.SymbolID) bool {
	d := c.old.g.Decl(was)
	if _, hasOwner := c.current(c.old.g.Parent(was)); !hasOwner || d.Kind != facts.KindMethod {
		return false
	}
	lines := c.old.from(c.old.g.FileOf(was), d.Start)
	return slices.ContainsFunc(lines[:min(len(lines), int(d.End-d.Start)+1)], func(l abridge.PlainLine) bool {
		return len(l.NameAt("override"))+len(l.NameAt("Override")) > 0 || len(l.NameAt("super")) > 0 && len(l.NameAt(c.old.g.ShortName(was))) > 0
	})
}

// lostInEdited has no line numbers to go by. A line is broken if it reads like one that used a lost symbol, or if it
// calls that symbol's name and leads nowhere.
func (c *comparison) lostInEdited(file, now graph.FileID, lostFiles map[graph.FileID]bool) (found []Break) {
	old := c.old.g
	before, after := namesByLine(old, file), namesByLine(c.new.g, now)
	lines, byText := c.new.lines(now), map[string][]uint32{}
	for i, line := range lines {
		byText[line.Text] = append(byText[line.Text], uint32(i+1))
	}
	outside, searched := c.newlyExternal(file, now), map[graph.SymbolID]bool{}
	for _, r := range old.Files[file].Links.Refs {
		to := old.At(r.To)
		if !c.mayBeLost(r, lostFiles) || c.isInherited(to) {
			continue
		}
		user, _ := c.current(c.old.partAround(old.ID(file, r.From)))
		var suspects []uint32
		for _, line := range byText[c.old.from(file, r.Line)[0].Text] {
			if c.new.partAround(c.new.g.Enclosing(now, line)) == user && hasLost(usedNameOf(old, to), before[r.Line], after[line]) {
				suspects = append(suspects, line)
			}
		}
		if c.isGone(to) && !searched[to] {
			searched[to] = true
			suspects = append(suspects, c.unresolvedCalls(to, now, after)...)
		}
		for _, line := range suspects {
			if !slices.ContainsFunc(outside, func(name string) bool { return len(lines[line-1].NameAt(name)) > 0 }) {
				found = append(found, c.lostName(to, now, line))
			}
		}
	}
	return found
}

// unresolvedCalls returns the lines of a file that call what has the name of a removed top-level symbol, and lead nowhere.
func (c *comparison) unresolvedCalls(was graph.SymbolID, file graph.FileID, names map[uint32][]usedName) (lines []uint32) {
	d, name, f := c.old.g.Decl(was), c.old.g.ShortName(was), &c.new.g.Files[file]
	if d.Parent != facts.Top || d.Receiver != 0 {
		return nil
	}
	for _, use := range f.Facts.Uses {
		e := f.Facts.Exprs[use.Expr]
		isGlobal := (e.Op == facts.OpGlobal || e.Op == facts.OpBuiltin) && f.Facts.Str(facts.Str(e.A)) == name
		if isGlobal && use.Role == facts.RoleCall && !spells(names[use.Line], name) {
			lines = append(lines, use.Line)
		}
	}
	for _, u := range f.Links.Unresolved {
		if u.Imported && !u.Counted && f.Facts.Str(u.Name) == name {
			lines = append(lines, u.Line)
		}
	}
	return slices.DeleteFunc(lines, func(line uint32) bool { return line < 1 || int(line) > len(c.new.lines(file)) })
}

// importOf returns the number of the import that an alias comes through, or -1.
func importOf(f *facts.File, alias facts.Alias) int {
	e := f.Exprs[alias.Expr]
	for step := 0; step < maxAliasSteps && (e.Op == facts.OpMember || e.Op == facts.OpFirst); step++ {
		e = f.Exprs[e.A]
	}
	if e.Op != facts.OpModule {
		return -1
	}
	return int(e.A)
}

const maxAliasSteps = 8

// newlyExternal returns the names that a file has begun to take from a dependency.
func (c *comparison) newlyExternal(file, now graph.FileID) (names []string) {
	before := externalNames(&c.old.g.Files[file])
	for name := range externalNames(&c.new.g.Files[now]) {
		if before[name] == "" {
			names = append(names, name)
		}
	}
	return names
}

// externalNames returns the import of each name that a file takes from a dependency. A module that is imported
// whole goes by its last word.
func externalNames(f *graph.File) map[string]string {
	specs := map[string]string{}
	for i, written := range f.Facts.Imports {
		if spec := f.Facts.Str(written.Spec); f.Links.States[i] == graph.External && written.Flags&(facts.Tentative|facts.Unwritten) == 0 {
			unversioned := versionSuffix().ReplaceAllString(spec, "")
			specs[unversioned[strings.LastIndexAny(unversioned, "./")+1:]] = spec
		}
	}
	for _, alias := range f.Facts.Aliases {
		if i := importOf(f.Facts, alias); i >= 0 && f.Links.States[i] == graph.External {
			specs[f.Facts.Str(alias.Name)] = f.Facts.Str(f.Facts.Imports[i].Spec)
		}
	}
	return specs
}

var versionSuffix = lazy.Regexp(`[./]v\d+$`)

// lostAliases returns the imports of names that the module no longer has.
func (c *comparison) lostAliases(file, now graph.FileID, lostFiles map[graph.FileID]bool) (found []Break) {
	was, is := &c.old.g.Files[file], &c.new.g.Files[now]
	for i, alias := range is.Facts.Aliases {
		name, written := is.Facts.Str(alias.Name), importOf(is.Facts, alias)
		if is.Links.Aliases[i].Decl != facts.Top || written < 0 || is.Links.States[written] != graph.Resolved || is.Facts.Exprs[alias.Expr].Op == facts.OpModule {
			continue
		}
		at := slices.IndexFunc(was.Facts.Aliases, func(other facts.Alias) bool { return was.Facts.Str(other.Name) == name })
		if at < 0 || was.Links.Aliases[at].Decl == facts.Top || lostFiles[was.Links.Aliases[at].File] {
			continue
		}
		found = append(found, c.lostName(c.old.g.At(was.Links.Aliases[at]), now, c.lineOfAlias(now, is.Facts.Imports[written].Line, name)))
	}
	return found
}

// lineOfAlias returns the line that spells a name, in the statement around the line of an import.
func (c *comparison) lineOfAlias(file graph.FileID, line uint32, name string) uint32 {
	lines := c.new.lines(file)
	from := min(int(line), len(lines)) - 1
	for from > 0 && !lines[from].Starts {
		from--
	}
	for at := max(from, 0); at < len(lines) && (at == from || !lines[at].Starts); at++ {
		if len(lines[at].NameAt(name)) > 0 {
			return uint32(at + 1)
		}
	}
	return line
}

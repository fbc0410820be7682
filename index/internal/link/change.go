package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
)

// Which files must be linked again after a change? Each file's Links list the files that were read for it and the
// names that were looked up. An edited file is always linked again. For the others:
//
//   - If the edit left the file's interface as it was, as a comment or a body's edit does, none is.
//   - If declarations only came or went, those that looked up one of their names are.
//   - Otherwise all that read the file are.
//
// Links that are kept are renumbered where files or declarations have moved.

// gone stands for a file that no longer exists, or that is new.
const gone = ^graph.FileID(0)

// A change is the difference between two states of a project. FileIDs are the new state's unless they are called old.
type change struct {
	Input
	old        []graph.File
	newID      []graph.FileID // by old ID
	oldID      []graph.FileID
	renumbered bool                // some file has another ID
	sameLists  map[[2]listKey]bool // what sameImport has found
	newDecls   [][]facts.DeclID    // by old file; see facts.Revision

	edited   []bool // the file is new, its facts differ, or one of its imports leads elsewhere
	reshaped []bool // whoever read it must be linked again
	// revisions are those of the edited files that are not reshaped.
	revisions map[graph.FileID]facts.Revision
	// exported are the names that some file has begun or ceased to export. A look-up of one need not have read that file.
	exported []graph.NameHash

	resolveAll bool
	linkAll    bool // a name that is visible everywhere, or an rpc, came or went
}

// before returns the earlier state of a file, or nil.
func (c *change) before(file graph.FileID) *graph.File {
	if c.oldID[file] == gone {
		return nil
	}
	return &c.old[c.oldID[file]]
}

// compare pairs the files of the two states by path.
func compare(in Input) *change {
	c := &change{Input: in, edited: make([]bool, len(in.Files)), reshaped: make([]bool, len(in.Files)),
		oldID: slices.Repeat([]graph.FileID{gone}, len(in.Files)), revisions: map[graph.FileID]facts.Revision{},
		sameLists: map[[2]listKey]bool{}}
	if in.Previous != nil {
		c.old = in.Previous.Files
	}
	c.newID, c.renumbered = make([]graph.FileID, len(c.old)), len(in.Files) != len(c.old)
	next := 0
	for old := range c.old {
		f := &c.old[old]
		for next < len(in.Files) && in.Files[next].Path < f.Path {
			next++
		}
		if next < len(in.Files) && in.Files[next].Path == f.Path {
			c.newID[old], c.oldID[next] = graph.FileID(next), graph.FileID(old)
		} else {
			c.newID[old] = gone
			c.noteNames(f.Facts, graph.Plain)
		}
		c.renumbered = c.renumbered || c.newID[old] != graph.FileID(old)
	}
	c.resolveAll = in.Moved || c.renumbered
	for i := range in.Files {
		f, old := &in.Files[i], c.before(graph.FileID(i))
		if old != nil && old.Hash == f.Hash && old.Facts == f.Facts {
			f.Links = old.Links
			continue
		}
		f.Links, c.edited[i] = nil, true
		if old == nil {
			c.noteNames(graph.Plain, f.Facts)
			continue
		}
		exportsChanged := c.noteNames(old.Facts, f.Facts)
		c.resolveAll = c.resolveAll || c.movesImports(old, f, exportsChanged)
	}
	return c
}

// noteNames records the exported and the ambient names that two versions of a file differ in, and reports whether
// the exported ones do.
func (c *change) noteNames(was, now *facts.File) bool {
	if len(c.old) == 0 {
		return true
	}
	c.linkAll = c.linkAll || !slices.Equal(ambientNames(was), ambientNames(now)) || !sameRPCs(was, now)
	names := facts.ExportsOnlyIn(was, now)
	for _, name := range names {
		c.exported = append(c.exported, graph.HashOfName(name))
	}
	return len(names) > 0
}

// movesImports reports whether the edit of a file may change where the imports of others lead.
func (c *change) movesImports(was, now *graph.File, exportsChanged bool) bool {
	if was.Facts.Str(was.Facts.Info.Package) != now.Facts.Str(now.Facts.Info.Package) {
		return true
	}
	return slices.ContainsFunc(c.Languages, func(l *lang.Language) bool {
		return l.IsConfig != nil && l.IsConfig(now.Path) || exportsChanged && l == now.Language && l.ResolvesByExports
	})
}

type ambientName struct {
	name    string
	meaning facts.Meaning
	script  bool
}

func ambientNames(f *facts.File) []ambientName {
	if f.Info.Traits&facts.HasAmbient == 0 {
		return nil
	}
	var names []ambientName
	for d := range f.Decls {
		if decl := &f.Decls[d]; decl.Flags&facts.Ambient != 0 {
			names = append(names, ambientName{f.Str(decl.Name), decl.Meaning, f.Info.Traits&facts.Script != 0})
		}
	}
	return names
}

// findRevisions sorts the edited files into those with a revision and those that are reshaped.
func (c *change) findRevisions() {
	newBarrels := map[graph.FileID]bool{}
	for i := range c.Files {
		file, f := graph.FileID(i), &c.Files[i]
		old := c.before(file)
		if !c.edited[i] || old == nil {
			continue
		}
		revision, ok := facts.Revise(old.Facts, f.Facts, func(was, now int) bool { return c.sameImport(old.Links, was, f.Links, now) })
		if ok {
			c.revisions[file] = revision
		}
		c.reshaped[i] = !ok
		if isBarrel(f.Facts) && !isBarrel(old.Facts) {
			newBarrels[file] = true
		}
	}
	if len(newBarrels) > 0 {
		c.reshapeImporters(newBarrels)
	}
}

// reshapeImporters is for files that have begun to re-export others. A look-up may have passed them by unread, in a
// nameTable, but it has read the file whose import the table is of.
func (c *change) reshapeImporters(barrels map[graph.FileID]bool) {
	for i := range c.Files {
		for _, targets := range c.Files[i].Links.Targets {
			if slices.ContainsFunc(targets, func(target graph.FileID) bool { return barrels[target] }) {
				c.edited[i], c.reshaped[i] = true, true
				delete(c.revisions, graph.FileID(i))
			}
		}
	}
}

// isLinked reports whether a file may refer to anything. Most outlines do not.
func isLinked(f *graph.File) bool { return f.IsSource() || len(f.Facts.Uses)+len(f.Facts.Keys) > 0 }

// stale returns the files whose links may differ from what they hold.
func (c *change) stale() []graph.FileID {
	// By old ID: the files whose readers may be stale, and for those with a revision, the names that decide it.
	matters, names := make([]bool, len(c.old)), map[graph.FileID][]graph.NameHash{}
	anyMatters := false
	for old, file := range c.newID {
		if file != gone && c.edited[file] && !c.reshaped[file] {
			names[graph.FileID(old)] = c.revisedNames(file)
		}
		matters[old] = file == gone || c.reshaped[file] || c.edited[file] && len(names[graph.FileID(old)]) > 0
		anyMatters = anyMatters || matters[old]
	}
	slices.Sort(c.exported)
	c.exported = slices.Compact(c.exported)
	var stale []graph.FileID
	for i := range c.Files {
		if !isLinked(&c.Files[i]) {
			continue
		}
		links := c.Files[i].Links
		isAffectedBy := func(read graph.FileID) bool {
			return matters[read] && (names[read] == nil || links.LookedUpAny(names[read]))
		}
		if c.linkAll || c.edited[i] || links.LookedUpAny(c.exported) ||
			anyMatters && slices.ContainsFunc(links.Reads, isAffectedBy) {
			stale = append(stale, graph.FileID(i))
		}
	}
	return stale
}

// revisedNames returns the names of the declarations that came and went in a file.
func (c *change) revisedNames(file graph.FileID) (names []graph.NameHash) {
	for _, d := range c.revisions[file].Added {
		names = append(names, graph.HashOfName(c.Files[file].Facts.Name(d)))
	}
	for _, d := range c.revisions[file].Dropped {
		names = append(names, graph.HashOfName(c.before(file).Facts.Name(d)))
	}
	return names
}

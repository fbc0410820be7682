package impact

import (
	"cmp"
	"math"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// ChangeKind is how a declaration differs from the base.
type ChangeKind uint8

// The kinds of change, the gravest first.
const (
	Removed ChangeKind = iota
	Renamed
	Signature
	Body
	Added
	Moved // to another file that is not its own under a new name, and else the same
)

func (k ChangeKind) String() string {
	return [...]string{"removed", "renamed", "signature", "body", "added", "moved"}[k]
}

// A Change is one declaration, or the top-level code of a file, that differs.
type Change struct {
	Kind ChangeKind
	Old  graph.SymbolID // in Diff.Old, unless it was added
	New  graph.SymbolID // in Diff.New, unless it was removed
	// Successor, if it is not 0, is what answers in place of a member that was removed: an overload, what it overrode, or a field's owner.
	Successor graph.SymbolID
}

// A Diff is how the working tree differs from the base. It never changes.
type Diff struct {
	Old, New *graph.Graph
	// Changes are in the order of their files, tests last. The members of what was added or removed are left out.
	Changes []Change
	Breaks  []Break
	// Unseen are the files that differ and are not code, or whose base was not read.
	Unseen []File
	// Moved counts the files that have only moved, and Reworded those in which no declaration differs.
	Moved, Reworded int
}

// Place returns the graph and the symbol by which a change is shown.
func (d *Diff) Place(c Change) (*graph.Graph, graph.SymbolID) {
	if c.Kind == Removed {
		return d.Old, c.Old
	}
	return d.New, c.New
}

// A comparison pairs the declarations of the files that differ.
type comparison struct {
	old, new side
	changes  []Change
	// became has, for each part and file of the old side that differs in text, what it is now.
	became  map[graph.SymbolID]graph.SymbolID
	differs map[graph.FileID]bool // by old ID
	rewired map[pairing][]string  // by file: the names that come from another dependency than before
	// These are the top-level declarations that have no partner in their own file.
	gone, come []graph.SymbolID
}

func compare(old, now side, files []File) *Diff {
	c := &comparison{old: old, new: now, became: map[graph.SymbolID]graph.SymbolID{}, differs: map[graph.FileID]bool{}, rewired: map[pairing][]string{}}
	diff := &Diff{Old: old.g, New: now.g}
	var pairs []pairing
	var deleted, added []graph.SymbolID
	for _, f := range files {
		was, wasCode := topOfSource(old.g, f.Path)
		is, isCode := topOfSource(now.g, f.Path)
		if wasCode {
			c.differs[old.g.FileOf(was)] = true
		}
		switch {
		case f.Unread || !wasCode && !isCode:
			diff.Unseen = append(diff.Unseen, f)
		case !isCode:
			deleted = append(deleted, was)
		case !wasCode:
			added = append(added, is)
		default:
			pairs = append(pairs, pairing{was, is})
		}
	}
	moves, deleted, added := c.pairFiles(deleted, added)
	for _, p := range slices.Concat(pairs, moves) {
		c.pair(p.old, p.new)
	}
	c.addUnpairedFiles(deleted, added)
	c.settle(c.pairAcrossFiles())
	c.findSuccessors()
	diff.Changes = c.changes
	slices.SortStableFunc(diff.Changes, diff.inReadingOrder)
	diff.Breaks = c.breaks()
	diff.Moved, diff.Reworded = diff.countUnchanged(moves), diff.countUnchanged(pairs)
	diff.Unseen = withoutMoves(diff, &diff.Moved)
	return diff
}

func topOfSource(g *graph.Graph, path string) (graph.SymbolID, bool) {
	file, ok := g.Find(path)
	if !ok || !g.Files[file].IsSource() {
		return 0, false
	}
	return g.ID(file, facts.Top), true
}

func (d *Diff) inReadingOrder(a, b Change) int {
	ga, x := d.Place(a)
	gb, y := d.Place(b)
	return cmp.Or(cmp.Compare(ga.Tier(x), gb.Tier(y)), cmp.Compare(ga.Path(x), gb.Path(y)), cmp.Compare(ga.Decl(x).Line, gb.Decl(y).Line))
}

func (d *Diff) countUnchanged(pairs []pairing) (count int) {
	changed := map[string]bool{}
	for _, c := range d.Changes {
		g, s := d.Place(c)
		if changed[g.Path(s)] = true; c.Kind == Moved {
			changed[d.Old.Path(c.Old)] = true
		}
	}
	for _, p := range pairs {
		if !changed[d.Old.Path(p.old)] && !changed[d.New.Path(p.new)] {
			count++
		}
	}
	return count
}

// withoutMoves returns the unseen files but for those that have only moved, which it counts.
func withoutMoves(d *Diff, moved *int) []File {
	hashOf := func(g *graph.Graph, f File) (uint64, bool) {
		file, ok := g.Find(f.Path)
		if !ok || f.Unread || f.Status == FileChanged {
			return 0, false
		}
		return g.Files[file].Hash, true
	}
	deleted, isMove := map[uint64]string{}, map[string]bool{}
	for _, f := range d.Unseen {
		if hash, ok := hashOf(d.Old, f); ok {
			deleted[hash] = f.Path
		}
	}
	for _, f := range d.Unseen {
		if hash, ok := hashOf(d.New, f); ok && deleted[hash] != "" {
			isMove[f.Path], isMove[deleted[hash]] = true, true
			delete(deleted, hash)
			*moved++
		}
	}
	return slices.DeleteFunc(d.Unseen, func(f File) bool { return isMove[f.Path] })
}

// addUnpairedFiles takes what deleted and added files declare. Their top-level code counts only if it does something.
func (c *comparison) addUnpairedFiles(deleted, added []graph.SymbolID) {
	for _, top := range deleted {
		c.gone = append(c.gone, c.old.parts(top)...)
		if runsCode(c.old.g, top) {
			c.changes = append(c.changes, Change{Kind: Removed, Old: top})
		}
	}
	for _, top := range added {
		c.come = append(c.come, c.new.parts(top)...)
		if runsCode(c.new.g, top) {
			c.changes = append(c.changes, Change{Kind: Added, New: top})
		}
	}
}

func runsCode(g *graph.Graph, top graph.SymbolID) bool {
	return slices.ContainsFunc(g.Files[g.FileOf(top)].Facts.Uses, func(use facts.Use) bool {
		return use.From == facts.Top && (use.Role == facts.RoleCall || use.Role == facts.RoleWrite)
	})
}

// pair compares two declarations that are taken to be the same one, and then what they hold.
func (c *comparison) pair(was, is graph.SymbolID) {
	c.became[was] = is
	if kind, differs := c.judge(was, is); differs {
		c.changes = append(c.changes, Change{Kind: kind, Old: was, New: is})
	}
	gone, come := c.old.parts(was), c.new.parts(is)
	gone, come = c.pairBy(gone, come, func(s *side, part graph.SymbolID) string { return s.label(part) + "\n" + s.signature(part) })
	gone, come = c.pairBy(gone, come, (*side).label)
	if c.old.g.IsSymbol(was) {
		c.settle(c.pairRenamed(gone, come))
	} else {
		c.gone, c.come = append(c.gone, gone...), append(c.come, come...)
	}
}

func (c *comparison) settle(gone, come []graph.SymbolID) {
	for _, s := range gone {
		c.changes = append(c.changes, Change{Kind: Removed, Old: s})
	}
	for _, s := range come {
		c.changes = append(c.changes, Change{Kind: Added, New: s})
	}
}

func (c *comparison) findSuccessors() {
	old := c.old.g
	for i, change := range c.changes {
		if change.Kind != Removed || !old.IsSymbol(change.Old) {
			continue
		}
		candidates := slices.Concat(old.Namesakes(change.Old), old.Related(change.Old, facts.RoleOverrides, graph.Out))
		if old.Decl(change.Old).Kind == facts.KindField {
			candidates = append(candidates, old.Parent(change.Old))
		}
		for _, was := range slices.Backward(candidates) {
			if is, exists := c.current(was); exists {
				c.changes[i].Successor = is
			}
		}
	}
}

func (c *comparison) judge(was, is graph.SymbolID) (kind ChangeKind, differs bool) {
	d := c.new.g.Decl(is)
	isFile := d.Kind == facts.KindFile
	switch {
	case !isFile && c.old.label(was) != c.new.label(is):
		return Renamed, true
	case !isFile && d.Kind != facts.KindVariable && d.Kind != facts.KindKey && c.old.signature(was) != c.new.signature(is):
		return Signature, true
	}
	if c.old.ownCode(was) != c.new.ownCode(is) && !c.isOnlyRewrapped(was, is) || c.usesOthers(was, is) || c.usesOtherDependency(was, is) {
		return Body, true
	}
	top, _ := c.current(c.old.g.ID(c.old.g.FileOf(was), facts.Top))
	return Moved, !isFile && d.Parent == facts.Top && top != c.new.g.Parent(is)
}

// isOnlyRewrapped is for members that share a line with their owner in one state and not in the other.
func (c *comparison) isOnlyRewrapped(was, is graph.SymbolID) bool {
	for ; c.old.g.IsSymbol(was) && c.new.g.IsSymbol(is); was, is = c.old.g.Parent(was), c.new.g.Parent(is) {
		if c.old.wholeCode(was) == c.new.wholeCode(is) {
			return true
		}
	}
	return false
}

// usesOtherDependency reports whether the same code names something that its file now takes from another dependency.
func (c *comparison) usesOtherDependency(was, is graph.SymbolID) bool {
	files := pairing{c.old.g.ID(c.old.g.FileOf(was), facts.Top), c.new.g.ID(c.new.g.FileOf(is), facts.Top)}
	names, known := c.rewired[files]
	if !known {
		before := externalNames(&c.old.g.Files[c.old.g.FileOf(was)])
		for name, spec := range externalNames(&c.new.g.Files[c.new.g.FileOf(is)]) {
			if before[name] != "" && before[name] != spec {
				names = append(names, name)
			}
		}
		c.rewired[files] = names
	}
	if len(names) == 0 {
		return false
	}
	code := c.new.ownCode(is)
	return slices.ContainsFunc(names, func(name string) bool { return withoutWord(code, name, math.MaxInt) != code })
}

// usesOthers reports whether the same code now means other symbols, since an import was changed to a namesake.
func (c *comparison) usesOthers(was, is graph.SymbolID) bool {
	old, now := c.old.g, c.new.g
	paths := map[string][]string{} // of what was used, by its name
	for _, e := range old.From(was) {
		if e.Link == graph.Direct && e.Role.IsUse() && !c.differs[old.FileOf(e.To)] {
			paths[old.ShortName(e.To)] = append(paths[old.ShortName(e.To)], old.Path(e.To))
		}
	}
	return slices.ContainsFunc(now.From(is), func(e graph.Edge) bool {
		before := paths[now.ShortName(e.To)]
		_, existed := old.Find(now.Path(e.To))
		return e.Link == graph.Direct && e.Role.IsUse() && now.Decl(e.To).Parent == facts.Top && now.Decl(e.To).Receiver == 0 &&
			before != nil && existed && !slices.Contains(before, now.Path(e.To)) && !c.usedBefore(was, now.Path(e.To))
	})
}

func (c *comparison) usedBefore(was graph.SymbolID, path string) bool {
	return slices.ContainsFunc(c.old.g.From(was), func(e graph.Edge) bool { return c.old.g.Path(e.To) == path })
}

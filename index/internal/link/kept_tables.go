package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// keptTables returns those of the previous graph's tables that the change leaves as they are, renumbered.
// Each is kept only if building it anew would give the very same.
func (c *change) keptTables(relinked []graph.FileID) graph.Tables {
	if c.Previous == nil {
		return graph.Tables{}
	}
	sameTypes := !slices.Contains(c.newID, gone)
	sameEdges := !c.renumbered && !c.linkAll // a schema may have lost its routes along with all that is linked
	for _, file := range relinked {
		if !sameTypes {
			break
		}
		sameTypes = c.keepsTypes(file)
		sameEdges = sameEdges && sameTypes && c.keepsRefs(file, func(facts.Role) bool { return true }) && c.keepsKeys(file)
	}
	var edited []graph.FileID
	for file, isEdited := range c.edited {
		if isEdited {
			edited = append(edited, graph.FileID(file))
		}
	}
	return c.Previous.Carry(graph.Carried{Files: c.Files, NewFile: c.newID, NewDecls: c.newDecls, Edited: edited,
		SameFiles: !c.renumbered, SameTypes: sameTypes, SameEdges: sameTypes && sameEdges})
}

// keepsTypes reports whether the types of a file, their methods and their written relations are what they were.
func (c *change) keepsTypes(file graph.FileID) bool {
	f, old := &c.Files[file], c.before(file)
	isOfTypes := func(d facts.Decl) bool {
		return d.Kind == facts.KindMethod || d.Kind == facts.KindClass || d.Kind == facts.KindInterface || d.Kind == facts.KindType
	}
	isRelation := func(role facts.Role) bool {
		return role == facts.RoleInherits || role == facts.RoleOverrides || role == facts.RoleMemberOf
	}
	if old == nil {
		return !slices.ContainsFunc(f.Facts.Decls, isOfTypes) && !slices.ContainsFunc(f.Links.Refs, func(r graph.Ref) bool { return isRelation(r.Role) })
	}
	revision := c.revisions[file]
	return !c.reshaped[file] && len(revision.Dropped) == 0 &&
		slices.EqualFunc(old.Links.Signatures, f.Links.Signatures, func(a, b graph.Signature) bool { return a.Hash == b.Hash }) && c.keepsRefs(file, isRelation) &&
		!slices.ContainsFunc(revision.Added, func(d facts.DeclID) bool { return isOfTypes(f.Facts.Decls[d]) })
}

// keepsRefs reports whether a file that is not new has the same refs of some roles, but for their lines.
func (c *change) keepsRefs(file graph.FileID, counts func(facts.Role) bool) bool {
	of := func(links *graph.Links) []graph.Ref {
		return slices.DeleteFunc(slices.Clone(links.Refs), func(r graph.Ref) bool { return !counts(r.Role) })
	}
	return slices.EqualFunc(of(c.before(file).Links), of(c.Files[file].Links), func(was, now graph.Ref) bool {
		was.To, was.Heir, was.Line = c.move(was.To), c.move(was.Heir), now.Line
		was.From = c.move(graph.Place{File: c.oldID[file], Decl: was.From}).Decl
		return was == now
	})
}

// keepsKeys reports whether a file that is not new has the same key sites, but for their lines.
func (c *change) keepsKeys(file graph.FileID) bool {
	old, f := c.before(file), &c.Files[file]
	if len(old.Facts.Keys) != len(f.Facts.Keys) {
		return false
	}
	sameStr := func(was, now facts.Str) bool { return old.Facts.Str(was) == f.Facts.Str(now) }
	for i, now := range f.Facts.Keys {
		was, wasLink, link := old.Facts.Keys[i], old.Links.Keys[i], f.Links.Keys[i]
		same := was.Kind == now.Kind && was.Side == now.Side && was.Flags == now.Flags && was.Verbs == now.Verbs && wasLink.Verbs == link.Verbs &&
			sameStr(was.Receiver.Name, now.Receiver.Name) && sameStr(was.Mounted.Name, now.Mounted.Name) &&
			c.move(graph.Place{File: c.oldID[file], Decl: was.Decl}).Decl == now.Decl && old.KeyName(i) == f.KeyName(i) &&
			c.move(wasLink.Holder) == link.Holder && c.move(wasLink.Class) == link.Class && c.move(wasLink.Mounted) == link.Mounted &&
			wasLink.Dormant == link.Dormant && wasLink.IfRegistered == link.IfRegistered && sameStr(was.Alias, now.Alias)
		if !same {
			return false
		}
	}
	return true
}

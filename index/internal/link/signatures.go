package link

import (
	"path"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// signatures hashes the types of each method that has a Spelling, unless one of them is not known.
func (l *linker) signatures(f *facts.File) []graph.Signature {
	var signatures []graph.Signature
	for d := range f.Decls {
		spelling := f.List(f.Decls[d].Spelling)
		if len(spelling) == 0 {
			continue
		}
		l.resetBudget()
		if hash, known := l.hashSpelling(f, spelling); known {
			signatures = append(signatures, graph.Signature{Method: facts.DeclID(d), Hash: hash})
		}
	}
	return signatures
}

func (l *linker) hashSpelling(f *facts.File, spelling []uint32) (hash uint32, known bool) {
	const spread = 16777619 // makes the order count
	hash = facts.Hash(f.Str(facts.Str(f.Exprs[spelling[0]].A)))
	for _, named := range spelling[1:] {
		folder, name := l.identity(f, facts.ExprID(named))
		if name == "" {
			return 0, false
		}
		hash = (hash*spread^facts.Hash(folder))*spread ^ facts.Hash(name)
	}
	return hash, true
}

// identity returns the folder and the name of the type that an Instance expression means, through aliases.
// A dependency's type has no folder, because its aliases cannot be seen and mostly keep the name.
func (l *linker) identity(f *facts.File, named facts.ExprID) (folder, name string) {
	if f.Exprs[named].Op != facts.OpInstance {
		return "", ""
	}
	in, reference := scope{file: l.file}, facts.ExprID(f.Exprs[named].A)
	found := l.referLeniently(in, reference, facts.AsType)
	if len(found) == 0 {
		return "", ""
	}
	if !l.isProjectSymbol(found[0].at) {
		return "", f.Str(lastName(f, reference))
	}
	v := l.instantiate(found[:1], callSite{})
	if v == nil || v.form != instance {
		return "", ""
	}
	return path.Dir(l.files[v.file].Path), l.typeName(v)
}

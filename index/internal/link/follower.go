package link

import (
	"slices"
	"strings"
	"sync"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
)

// Followers makes a Follower for each call, and keeps what they share while the graph stays the same.
// Its zero value is ready.
type Followers struct {
	mu      sync.Mutex
	graph   *graph.Graph
	program *program
}

// For returns a follower of the open uses of g. installed may return nil. Nothing is done until a use is followed.
func (fs *Followers) For(g *graph.Graph, installed func(lang.Family) lang.Installed) *Follower {
	return &Follower{files: g.Files, installed: installed, followed: map[followedUse]graph.Followed{}, program: func() *program {
		fs.mu.Lock()
		defer fs.mu.Unlock()
		if fs.graph != g {
			fs.graph, fs.program = g, newProgram(g.Files)
		}
		return fs.program
	}}
}

// A Follower implements graph.Follower. It asks what the imports alone tell first, and loads a dependency only where
// that is not enough.
type Follower struct {
	files         []graph.File
	program       func() *program
	installed     func(lang.Family) lang.Installed
	written, deep *linker
	followed      map[followedUse]graph.Followed
}

type followedUse struct {
	file    graph.FileID
	index   int
	onlyOwn bool
}

func (f *Follower) linkers() (written, deep *linker) {
	if f.written == nil {
		p := f.program()
		f.written, f.deep = newLinker(p), newLinker(p.withUnits(f.installed))
		f.written.leavesTrails, f.deep.leavesTrails = true, true
	}
	return f.written, f.deep
}

// turnTo keeps the linker's memos while it stays with one file.
func (l *linker) turnTo(file graph.FileID) {
	if l.names == nil || l.file != file {
		l.start(file)
	}
	l.resetBudget()
}

// HasInstalled implements graph.Follower.
func (f *Follower) HasInstalled(file graph.FileID) bool {
	return f.installed(f.files[file].Language.Family) != nil
}

// Follow implements graph.Follower.
func (f *Follower) Follow(file graph.FileID, i int, onlyOwn bool) graph.Followed {
	key := followedUse{file, i, onlyOwn}
	followed, known := f.followed[key]
	if !known {
		followed = f.follow(file, i, onlyOwn)
		f.followed[key] = followed
	}
	return followed
}

func (f *Follower) follow(file graph.FileID, i int, onlyOwn bool) graph.Followed {
	written, deep := f.linkers()
	use := written.files[file].Facts.Uses[i]
	plain, t := written.followUse(file, use)
	// A name without a module may come from an import of a whole package.
	isPlain := t != nil && (!t.onValue && t.Module != "" || onlyOwn && !t.mayHoldOwn)
	if isPlain || len(plain.Refs) > 0 || onlyOwn && t == nil && plain.Outside != nil || !f.HasInstalled(file) {
		return plain
	}
	followed, _ := deep.followUse(file, use)
	if followed.Outside == nil && len(followed.Refs) == 0 {
		return plain
	}
	if followed.Outside != nil && plain.Outside != nil {
		followed.Outside.Written = plain.Outside.OutsideName
	}
	return followed
}

// followUse also returns the trail, if the use leads to something that is known only by that.
func (l *linker) followUse(file graph.FileID, use facts.Use) (graph.Followed, *trail) {
	l.turnTo(file)
	f := l.files[file].Facts
	l.refs = l.refs[:0]
	if l.linkUse(f, use); len(l.refs) > 0 || use.Role == facts.RoleSet || f.IsOperator(use) {
		return graph.Followed{Refs: slices.Clone(l.refs)}, nil
	}
	meaning := facts.AsValue
	if use.Role == facts.RoleType {
		meaning = facts.AsType
	}
	l.resetBudget()
	found := l.referLeniently(scope{file: file}, use.Expr, meaning)
	to := l.outside(found)
	if access := f.FirstReading(use.Expr); to != nil && access.Op == facts.OpMember {
		if receiver := l.eval(scope{file: file}, facts.ExprID(access.A)); receiver != nil && receiver.form != module && !isExternal(receiver) {
			to.OnValue = to.OnValue || receiver.form != static
			if (receiver.form == instance || receiver.form == static) && l.isProjectSymbol(receiver.place()) {
				to.Heir = receiver.place()
			}
		}
	}
	return graph.Followed{Outside: to}, trailOf(found)
}

// outside describes the first of some entities that is known not to be the project's, or returns nil.
func (l *linker) outside(found []entity) *graph.Outside {
	if t := trailOf(found); t != nil && !strings.Contains(t.Module+t.Name, "%") {
		return &graph.Outside{OutsideName: t.OutsideName, OnValue: t.onValue, Standard: t.Module == "" || l.isStandard(t.Module)}
	}
	for _, e := range found {
		if e.at.Decl == facts.Top || int(e.at.File) < l.projectFiles || strings.Contains(l.facts(e.at.File).Name(e.at.Decl), "%") {
			continue
		}
		to := &graph.Outside{OutsideName: graph.OutsideName{Name: l.facts(e.at.File).QualifiedName(e.at.Decl)}, Kind: l.decl(e.at).Kind, Standard: true}
		if u := l.unitOf(e.at.File); u != nil {
			to.Module, to.Origin, to.Standard = u.Module, u.Origin, u.Standard
		} else if module, name, isDeclared := strings.Cut(strings.TrimPrefix(to.Name, `"`), `"`); isDeclared {
			to.Module, to.Name = module, strings.TrimPrefix(name, ".")
		}
		return to
	}
	return nil
}

func (l *linker) isStandard(module string) bool {
	isStandard := l.files[l.file].Language.IsStandard
	return isStandard != nil && isStandard(module)
}

// Overridden implements graph.Follower. With nothing installed it has no answer: a base need not have the member.
func (f *Follower) Overridden(at graph.Place) *graph.Outside {
	own := f.files[at.File].Facts
	decl, owner := &own.Decls[at.Decl], graph.Place{File: at.File, Decl: own.Decls[at.Decl].Parent}
	if owner.Decl == facts.Top || decl.Kind != facts.KindMethod && decl.Kind != facts.KindField || decl.Flags&(facts.Local|facts.Private) != 0 {
		return nil
	}
	_, l := f.linkers() // only now, since setting them up takes milliseconds
	l.turnTo(at.File)
	meaning := facts.AsValue | decl.Meaning&facts.AsMethod
	for _, base := range l.evalAll(scope{file: at.File}, own.List(own.Decls[owner.Decl].Supers)) {
		found := l.member(base, own.Name(at.Decl), meaning)
		if leadsOut(found) || len(found) == 0 || !l.canOverride(found[0].at, meaning) {
			continue
		}
		if l.overridesByParameters(own, decl) && !l.hasLikeOverload(base, own.Name(at.Decl), decl.Type) {
			continue
		}
		if to := l.outside(found); to != nil {
			return to
		}
	}
	return nil
}

// hasLikeOverload reports whether base has a method with the parameters of one in the file being linked.
func (l *linker) hasLikeOverload(base *value, name string, method facts.ExprID) bool {
	own := l.newValue(function, scope{file: l.file}, uint32(method))
	_, _, params := l.parts(own)
	return slices.ContainsFunc(l.overloadsIn(base, name, argumentCount{listed: len(params)}), func(c candidate) bool {
		return l.compareParameters(own, c.fn) != different
	})
}

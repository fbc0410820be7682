package rust

import (
	"context"
	"fmt"
	"strings"

	"skel/index/internal/cargo"
	"skel/index/internal/deps"
	"skel/index/internal/deps/internal/unitfile"
	"skel/index/internal/facts"
	language "skel/index/internal/lang/rust"
	"skel/index/internal/link"
)

// A target is a declaration, or a module, that a call has found.
type target struct {
	*call
	explorer *link.Explorer
	link.Declared
}

func (t target) with(d link.Declared) target { return target{t.call, t.explorer, d} }

func (t target) decl() *facts.Decl { return &t.Facts.Decls[t.Decl] }

func (t target) name() string { return t.Facts.Name(t.Decl) }

func (t target) symbol() deps.Symbol {
	s := deps.Symbol{Ref: t.Module, Name: t.Module, Kind: deps.Namespace, Package: t.Module, Origin: t.Origin,
		Signature: "mod " + t.Module, File: t.modules[t.Unit].file}
	unitfile.Describe(&s, t.Facts, t.Decl)
	if t.Decl != facts.Top {
		s.Ref += "::" + s.Name
	}
	return s
}

func (t target) asMember() deps.Member {
	m := unitfile.AsMember(t.symbol(), t.decl().Flags&facts.Abstract != 0)
	m.Static = t.decl().Flags&facts.IsStatic != 0 && t.Facts.Decls[t.decl().Parent].Kind != facts.KindEnum
	return m
}

// isOffered reports whether another crate can use a declaration, if it can reach what holds it.
func (t target) isOffered() bool {
	d := t.decl()
	return d.Flags&(facts.Private|facts.Internal|facts.Local|facts.TestOnly) == 0 && (d.Parent != facts.Top || d.Flags&facts.Exported != 0)
}

// crateNamed returns the crate that one of some packages knows by a name, or else any that their lock files list.
// Where that is not installed, it says so.
func (c *call) crateNamed(from []*dependent, name string) (*crate, error) {
	for _, d := range from {
		if found := c.dependency(d, name); found != nil {
			return found, nil
		}
	}
	var missing error
	for _, d := range from {
		for i := range d.lock {
			locked := &d.lock[i]
			if origin := locked.Name + "@" + locked.Version; locked.FromRegistry() && (cargo.CrateName(locked.Name) == cargo.CrateName(name) || origin == name) {
				if found := c.crate(d.lock, locked); found != nil {
					return found, nil
				}
				missing = fmt.Errorf("%s is in %s, but not in Cargo's registry folder; run cargo fetch", origin, cargo.LockName)
			}
		}
	}
	return nil, missing
}

// lookUp returns what a request names, or else the names that are near it.
func (c *call) lookUp(req deps.Request) (found target, near []string, err error) {
	from := c.dependents(req.From)
	for _, spelling := range unitfile.Spellings(req) {
		names := strings.Split(spelling, ".")
		owner, missing := c.crateNamed(from, names[0])
		if req.Coordinate != "" && owner != nil && !unitfile.IsOrigin(req.Coordinate, owner.origin) {
			owner, missing = c.crateNamed(from, req.Coordinate)
		}
		if owner == nil || owner.root().unit() == nil {
			err = missing
			continue
		}
		root := target{c, link.NewExplorer(), link.Declared{Unit: owner.root().unit()}}
		if found, ok := root.member(names[1:]); ok {
			return found, nil, nil
		}
		if parent, ok := root.member(names[1 : len(names)-1]); ok && near == nil {
			near = unitfile.Near(parent.members(false), names[len(names)-1])
		}
	}
	return target{}, near, err
}

// member follows names from a module. The last may be a macro of its crate.
func (t target) member(names []string) (target, bool) {
	d, ok := t.explorer.Member(t.Unit, names...)
	if ok {
		return t.with(d), true
	}
	// The Ref of a member names the module of its impl block, which need not import the type.
	for i := max(len(names)-2, 0); i >= 0; i-- {
		if home, ok := t.explorer.Member(t.Unit, names[:i]...); ok && home.Decl == facts.Top {
			for id := range home.Facts.Named(names[len(names)-1]) {
				if home.Facts.Decls[id].Kind != facts.KindNote && home.Facts.QualifiedName(id) == strings.Join(names[i:], ".") {
					return t.with(link.Declared{Unit: home.Unit, Decl: id}), true
				}
			}
		}
	}
	key := language.MacroKey(names[len(names)-1])
	for _, u := range t.modules[t.Unit].exporting(key) {
		for export := range u.Facts.ExportsNamed(key) {
			return t.with(link.Declared{Unit: u, Decl: facts.DeclID(u.Facts.Exprs[export.Expr].A)}), true
		}
	}
	return t, false
}

// children returns the declarations directly within t.
func (t target) children() (children []target) {
	for id, d := range t.Facts.Decls {
		if id != 0 && d.Parent == t.Decl && d.Kind != facts.KindNote && d.Flags&(facts.Local|facts.TestOnly) == 0 {
			children = append(children, t.with(link.Declared{Unit: t.Unit, Decl: facts.DeclID(id)}))
		}
	}
	return children
}

// members are what a module offers, or what a type declares in itself and in the impl blocks of its crate.
// A block for a trait is listed by its header, since its members are the trait's.
func (t target) members(private bool) (members []deps.Member) {
	if t.Decl == facts.Top {
		return t.offered(private)
	}
	found := t.children()
	for _, addition := range t.explorer.Additions(t.Declared) {
		if block := t.with(addition); block.decl().Supers == 0 {
			found = append(found, block.children()...)
		} else if block.decl().Flags&facts.TestOnly == 0 {
			found = append(found, block)
		}
	}
	own := t.symbol()
	for _, member := range found {
		if !private && !member.isOffered() {
			continue
		}
		m := member.asMember()
		m.Ref = own.Ref + "." + member.name()
		if member.decl().Kind == facts.KindNote {
			m.Ref, m.Kind = own.Ref, deps.Type
		}
		members = append(members, m)
	}
	return members
}

func (t target) offered(private bool) (members []deps.Member) {
	for _, name := range t.explorer.Exports(t.Unit) {
		if found, ok := t.member([]string{name}); ok {
			m := found.asMember()
			m.Ref = t.Module + "::" + name
			members = append(members, m)
		}
	}
	for _, child := range t.children() {
		if private && !child.isOffered() {
			members = append(members, child.asMember())
		}
	}
	return members
}

// Get describes "crate::module::Name", or a name that the importing file explains.
func (p *Provider) Get(ctx context.Context, req deps.Request) (answer deps.Answer, err error) {
	c := p.open(ctx)
	defer func() { answer.Notes = c.Close() }()
	t, near, err := c.lookUp(req)
	if t.Unit == nil {
		answer.Near = near
		return answer, err
	}
	answer.Details = &deps.Details{Declarations: []deps.Member{t.asMember()}, Members: t.members(req.Private)}
	if t.decl().Kind == facts.KindInterface {
		_, supers := t.explorer.Lineage(t.Declared)
		for _, super := range supers {
			answer.Details.Supertypes = append(answer.Details.Supertypes, t.with(super).symbol().Ref)
		}
	}
	return answer, ctx.Err()
}

// Source gives the text of what Get describes.
func (p *Provider) Source(ctx context.Context, req deps.Request) (sources deps.Sources, err error) {
	c := p.open(ctx)
	defer func() { sources.Notes = c.Close() }()
	t, near, err := c.lookUp(req)
	if t.Unit == nil {
		sources.Near = near
		return sources, err
	}
	if t.Decl == facts.Top {
		return sources, fmt.Errorf("%s is a module; read_symbol_details lists what it declares", t.Module)
	}
	m := c.modules[t.Unit]
	text, err := c.Read(m.absolute(m.file))
	if err != nil {
		return sources, fmt.Errorf("cannot read %s of %s: %w", m.file, m.origin, err)
	}
	sources.Excerpts = []deps.Excerpt{unitfile.Excerpt(t.symbol(), t.decl(), text, "source")}
	return sources, ctx.Err()
}

package npm

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lazy"
)

// A member is an entity as part of another.
type member struct {
	entity
	name   string
	static bool
	// inheritedFrom is the supertype that declares it; its unit is nil for the owner's own.
	inheritedFrom decl
}

// A side says which members of a class or namespace count.
type side uint8

const (
	instanceSide side = 1 << iota
	staticSide
	bothSides = instanceSide | staticSide
)

// A base is an entity whose members another has too.
type base struct {
	entity
	side    side
	filters []filter
}

// A filter is the keys of a Pick or an Omit.
type filter struct {
	keys []string
	keep bool
}

func (b base) admits(name string) bool {
	return !slices.ContainsFunc(b.filters, func(f filter) bool { return slices.Contains(f.keys, name) != f.keep })
}

// isType reports whether e has instances, so that its statics stand apart.
func isType(e entity) bool {
	return slices.ContainsFunc(e.decls, func(d decl) bool {
		kind := d.facts().Kind
		return kind == facts.KindClass || kind == facts.KindInterface || kind == facts.KindType
	})
}

// members returns the members of e, own before inherited. One of a name hides those further up.
func (v *view) members(e entity) []member {
	c := collector{view: v, index: map[memberKey]int{}, visited: map[visit]bool{}}
	c.collect(base{entity: e, side: bothSides}, false, false)
	return c.members
}

type memberKey struct {
	name   string
	static bool
}

type visit struct {
	decl     decl
	side     side
	asStatic bool
}

type collector struct {
	*view
	members []member
	index   map[memberKey]int
	visited map[visit]bool
}

// collect adds the members of b. With asStatic they belong to the value that shares its name with a type.
func (c *collector) collect(b base, inherited, asStatic bool) {
	if !c.descend() {
		return
	}
	defer c.ascend()
	first := len(c.members) // members from here on are of this level, so they merge and do not hide
	if b.module != nil {
		for _, name := range c.exportNames(b.module) {
			if e := c.export(b.module, name); e.exists() {
				c.add(member{entity: e, name: name, static: asStatic}, first)
			}
		}
	}
	decls := slices.DeleteFunc(slices.Clone(b.decls), func(d decl) bool {
		seen := c.visited[visit{d, b.side, asStatic}]
		c.visited[visit{d, b.side, asStatic}] = true
		return seen
	})
	for _, d := range decls {
		for _, m := range c.own(d) {
			if m.static && b.side&staticSide == 0 || !m.static && b.side&instanceSide == 0 || !b.admits(m.name) {
				continue
			}
			if inherited {
				m.inheritedFrom = d
			}
			m.static = m.static || asStatic
			c.add(m, first)
		}
	}
	for _, d := range decls {
		c.collectBases(d, b, inherited, asStatic)
	}
}

func (c *collector) collectBases(d decl, of base, inherited, asStatic bool) {
	var bases []base
	switch kind := d.facts().Kind; kind {
	case facts.KindVariable, facts.KindField:
		if of.side&staticSide != 0 || !isType(of.entity) {
			bases, asStatic = c.bases(d, d.facts().Type), asStatic || isType(of.entity)
		}
	case facts.KindType:
		if of.side&instanceSide != 0 {
			bases, inherited = c.bases(d, d.facts().Type), true
		}
	default:
		bases, inherited = c.supertypes(d), true
		if kind == facts.KindClass { // it gets no member from what it only implements
			bases = slices.DeleteFunc(bases, func(b base) bool { return b.side != bothSides })
		}
		for i := range bases {
			bases[i].side &= of.side
		}
	}
	for _, b := range bases {
		b.filters = append(b.filters, of.filters...)
		c.collect(b, inherited, asStatic)
	}
}

func (c *collector) add(m member, first int) {
	key := memberKey{m.name, m.static}
	if at, known := c.index[key]; !known {
		c.index[key] = len(c.members)
		c.members = append(c.members, m)
	} else if at >= first {
		c.members[at].add(m.entity)
	}
}

// own returns what is declared directly inside d.
func (v *view) own(d decl) []member {
	var members []member
	for _, id := range d.unit.childrenOf(d.id) {
		child := decl{d.unit, id}
		hidden := d.facts().Kind == facts.KindNamespace && !d.unit.file.isTypings() && child.facts().Flags&facts.Exported == 0
		switch {
		case isReachable(child) && !hidden:
			members = append(members, member{entity: entity{decls: []decl{child}}, name: child.name(), static: child.facts().Flags&facts.IsStatic != 0})
		case child.facts().Kind == facts.KindNote:
			members = append(members, v.listedExports(child)...)
		}
	}
	return members
}

func (u *unit) childrenOf(parent facts.DeclID) []facts.DeclID {
	if u.children == nil {
		u.children = make([][]facts.DeclID, len(u.Decls))
		for id := 1; id < len(u.Decls); id++ {
			u.children[u.Decls[id].Parent] = append(u.children[u.Decls[id].Parent], facts.DeclID(id))
		}
	}
	return u.children[parent]
}

// supertypes returns what a class or interface extends or implements.
func (v *view) supertypes(d decl) []base {
	var bases []base
	for _, super := range d.unit.List(d.facts().Supers) {
		bases = append(bases, v.bases(d, facts.ExprID(super))...)
	}
	return bases
}

// keepMembers are the standard library's types that have just the members of their argument.
var keepMembers = []string{"Partial", "Required", "Readonly", "NonNullable"}

// bases returns the entities whose members a value certainly has, given a type that is written in d.
// Unions and computed types have none here, so that no member is ever invented.
func (v *view) bases(d decl, id facts.ExprID) []base {
	u := d.unit
	key := exprKey{u, id}
	if v.evaluating[key] { // "class A extends A.B" asks for the members of A
		return nil
	}
	v.evaluating[key] = true
	defer delete(v.evaluating, key)
	var b base
	switch expr := u.Exprs[id]; expr.Op {
	case facts.OpMerge:
		var parts []base
		for _, part := range u.List(facts.List(expr.B)) {
			parts = append(parts, v.bases(d, facts.ExprID(part))...)
		}
		return parts
	case facts.OpInstance:
		b = base{entity: v.resolve(u, facts.ExprID(expr.A)), side: instanceSide}
		if name, arguments := u.Exprs[expr.A], u.List(facts.List(expr.B)); !b.exists() && name.Op == facts.OpGlobal && len(arguments) > 0 {
			return v.wrapped(d, u.Str(facts.Str(name.A)), facts.ExprID(arguments[0]))
		}
	case facts.OpNew:
		b = base{entity: v.resolve(u, facts.ExprID(expr.A)), side: bothSides}
	default: // typeof
		b = base{entity: v.resolve(u, id), side: staticSide}
	}
	if !b.exists() {
		return nil
	}
	return []base{b}
}

var (
	keyedType = lazy.Regexp(`\b(Pick|Omit)<[\w$.]+(?:<[^<>]*>)?, ((?:[| ]*['"][^'"]*['"])+) ?>`)
	quotedKey = lazy.Regexp(`['"]([^'"]*)['"]`)
)

// wrapped returns the bases of one of the standard library's mapped types. Facts do not keep the keys of
// a Pick or an Omit, so they are read from d's signature where that leaves no doubt.
func (v *view) wrapped(d decl, wrapper string, argument facts.ExprID) []base {
	if slices.Contains(keepMembers, wrapper) {
		return v.bases(d, argument)
	}
	signature := d.unit.Str(d.facts().Signature)
	for _, match := range keyedType().FindAllStringSubmatch(signature, -1) {
		if match[1] != wrapper || strings.Count(signature, wrapper+"<") > 1 {
			continue
		}
		f := filter{keep: wrapper == "Pick"}
		for _, key := range quotedKey().FindAllStringSubmatch(match[2], -1) {
			f.keys = append(f.keys, key[1])
		}
		bases := v.bases(d, argument)
		for i := range bases {
			bases[i].filters = append(bases[i].filters, f)
		}
		return bases
	}
	return nil
}

type exprKey struct {
	unit *unit
	id   facts.ExprID
}

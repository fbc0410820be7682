package python

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/internal/unitfile"
	"skel/index/internal/facts"
	language "skel/index/internal/lang/python"
	"skel/index/internal/link"
)

// A target is a declaration, or a module, that a view has found.
type target struct {
	*view
	explorer *link.Explorer
	link.Declared
	// module stands in for a package that has no file.
	module string
}

func (t target) with(d link.Declared) target {
	return target{view: t.view, explorer: t.explorer, Declared: d}
}

func (t target) decl() *facts.Decl { return &t.Facts.Decls[t.Decl] }

func (t target) isModule() bool { return t.Decl == facts.Top }

func (t target) moduleName() string {
	if t.Unit == nil {
		return t.module
	}
	return t.Unit.Module
}

func (t target) ref() string {
	if t.isModule() {
		return t.moduleName()
	}
	return t.moduleName() + "." + t.Facts.QualifiedName(t.Decl)
}

// lookUp returns what a request names, or else the names that are near it.
func (c *call) lookUp(req deps.Request) (found target, ok bool, near []string) {
	for _, v := range c.views(req.From) {
		for _, name := range unitfile.Spellings(req) {
			owner, rest := v.longestModule(name)
			if owner.moduleName() == "" && v.Problem != "" && language.Language.IsStandard(name) {
				c.Note("%s", v.Problem)
			}
			if owner.moduleName() == "" || req.Coordinate != "" && !unitfile.IsOrigin(req.Coordinate, owner.symbol().Origin) {
				continue
			}
			if found, ok := owner.member(rest); ok {
				return found, true, nil
			}
			if m, _ := v.Module(owner.moduleName()); m.Path == "" && !m.Package {
				c.Note("%s is compiled, and has no stub; those of mypy or pyright are used if one is installed", owner.moduleName())
			}
			if parent, ok := owner.member(rest[:len(rest)-1]); ok && near == nil {
				near = unitfile.Near(parent.members(false), rest[len(rest)-1])
			}
		}
	}
	return target{}, false, near
}

func (v *view) longestModule(name string) (t target, rest []string) {
	parts := strings.Split(name, ".")
	t = target{view: v, explorer: link.NewExplorer()}
	for end := len(parts); end > 0; end-- {
		dotted := strings.Join(parts[:end], ".")
		if _, exists := v.Module(dotted); exists {
			t.module, t.Unit = dotted, v.unit(dotted)
			return t, parts[end:]
		}
	}
	return t, nil
}

func (t target) member(names []string) (target, bool) {
	if len(names) == 0 || t.Unit == nil {
		return t, len(names) == 0
	}
	d, ok := t.explorer.Member(t.Unit, names...)
	return t.with(d), ok
}

func (t target) symbol() deps.Symbol {
	m, _ := t.view.Module(t.moduleName())
	s := deps.Symbol{Ref: t.ref(), Name: t.moduleName(), Kind: deps.Namespace, Package: t.moduleName(), Origin: m.Origin, Signature: "module " + t.moduleName()}
	if t.Unit == nil {
		return s
	}
	s.File = t.shownPath(m.Path, m.Package)
	unitfile.Describe(&s, t.Facts, t.Decl)
	return s
}

// shownPath is relative to the root if the file lies inside, and else to the folder that the module is found in.
func (t target) shownPath(file string, isPackage bool) string {
	if inside, ok := unitfile.Inside(t.config.Root, file); ok {
		return inside
	}
	parts, depth := strings.Split(filepath.ToSlash(file), "/"), strings.Count(t.moduleName(), ".")+1
	if isPackage {
		depth++
	}
	return strings.Join(parts[max(0, len(parts)-depth):], "/")
}

func (t target) asMember() deps.Member {
	return unitfile.AsMember(t.symbol(), !t.isModule() && t.decl().Flags&facts.Abstract != 0)
}

// overloads returns t and its namesakes.
func (t target) overloads() (all []target) {
	if t.isModule() {
		return []target{t}
	}
	for d := range t.Facts.Namesakes(t.Decl) {
		if all == nil || t.Facts.Decls[d].Kind.Callable() {
			all = append(all, t.with(link.Declared{Unit: t.Unit, Decl: d}))
		}
	}
	return all
}

func isHidden(name string) bool {
	return strings.HasPrefix(name, "_") && name != "__init__" && name != "__call__"
}

// members are what a module offers with its submodules, or what a class declares and inherits.
func (t target) members(private bool) (members []deps.Member) {
	if t.isModule() {
		return t.offered(private)
	}
	if t.decl().Kind != facts.KindClass && t.decl().Kind != facts.KindInterface && t.decl().Kind != facts.KindEnum {
		return nil
	}
	lineage, _ := t.explorer.Lineage(t.Declared)
	owners := map[string]link.Declared{} // the first to declare a name hides the others'
	for _, owner := range lineage {
		for id, d := range owner.Facts.Decls {
			name := owner.Facts.Str(d.Name)
			first, isTaken := owners[name]
			if id == 0 || d.Parent != owner.Decl || d.Kind == facts.KindNote || isHidden(name) && !private || isTaken && (first != owner || !d.Kind.Callable()) {
				continue
			}
			m := t.with(link.Declared{Unit: owner.Unit, Decl: facts.DeclID(id)}).asMember()
			if owners[name] = owner; owner != t.Declared {
				m.InheritedFrom = owner.Facts.Name(owner.Decl)
			}
			members = append(members, m)
		}
	}
	return members
}

// offered leaves out what a module only imports from other packages.
func (t target) offered(private bool) (members []deps.Member) {
	top, _, _ := strings.Cut(t.moduleName(), ".")
	var names []string
	if t.Unit != nil {
		names = t.explorer.Exports(t.Unit)
	}
	for _, name := range names {
		found, ok := t.member([]string{name})
		if !ok || found.isModule() || isHidden(name) && !private {
			continue
		}
		if home, _, _ := strings.Cut(found.moduleName(), "."); home == top || t.modules[t.Unit].Package && !found.Standard || home == "_"+top {
			m := found.asMember()
			m.Ref = t.moduleName() + "." + name
			members = append(members, m)
		}
	}
	for _, name := range t.Submodules(t.moduleName()) {
		if private || !isHidden(name) {
			members = append(members, target{view: t.view, module: t.moduleName() + "." + name}.asMember())
		}
	}
	return members
}

// implementation returns the same declaration in the code that a stub stands for, with that file, or else t with its own.
func (t target) implementation() (target, string) {
	m := t.modules[t.Unit]
	if m.Source != "" {
		if f := t.FactsOf(m.Source); f != nil {
			code := *t.Unit
			code.Facts = f
			for d := range f.Named(t.Facts.Name(t.Decl)) {
				if f.QualifiedName(d) == t.Facts.QualifiedName(t.Decl) {
					return t.with(link.Declared{Unit: &code, Decl: d}), m.Source
				}
			}
		}
	}
	return t, m.Path
}

// Get describes "module.Name", or a name that the importing file explains.
func (p *Provider) Get(ctx context.Context, req deps.Request) (answer deps.Answer, err error) {
	c := p.open(ctx)
	defer func() { answer.Notes = c.Close() }()
	t, found, near := c.lookUp(req)
	if !found {
		answer.Near = near
		return answer, ctx.Err()
	}
	answer.Details = &deps.Details{Members: t.members(req.Private)}
	for _, overload := range t.overloads() {
		answer.Details.Declarations = append(answer.Details.Declarations, overload.asMember())
	}
	if t.isModule() {
		return answer, ctx.Err()
	}
	code, _ := t.implementation()
	first := &answer.Details.Declarations[0]
	first.Doc = cmp.Or(first.Doc, code.Facts.Str(code.decl().Doc))
	_, supers := t.explorer.Lineage(t.Declared)
	for _, super := range supers {
		answer.Details.Supertypes = append(answer.Details.Supertypes, t.with(super).ref())
	}
	return answer, ctx.Err()
}

// Source gives the text of what Get describes.
func (p *Provider) Source(ctx context.Context, req deps.Request) (sources deps.Sources, err error) {
	c := p.open(ctx)
	defer func() { sources.Notes = c.Close() }()
	t, found, near := c.lookUp(req)
	if !found {
		sources.Near = near
		return sources, ctx.Err()
	}
	if t.isModule() {
		return sources, fmt.Errorf("%s is a module; read_symbol_details lists what it declares", t.ref())
	}
	code, file := t.implementation()
	text, err := c.Read(file)
	if err != nil {
		return sources, fmt.Errorf("cannot read %s: %w", file, err)
	}
	provenance := "source"
	if filepath.Ext(file) == ".pyi" {
		provenance = "stub"
	}
	for _, overload := range code.overloads() {
		d, s := overload.decl(), overload.symbol()
		s.File = t.shownPath(file, t.modules[t.Unit].Package)
		sources.Excerpts = append(sources.Excerpts, unitfile.Excerpt(s, d, text, provenance))
	}
	return sources, ctx.Err()
}

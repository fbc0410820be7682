package npm

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/facts"
	"skel/index/internal/lazy"
)

// packaging matches the keywords that say how a declaration is shipped rather than what it is.
var packaging = lazy.Regexp(`^(export (default )?)?(declare )?`)

// symbols returns one Symbol for each declaration of t, or one for a module.
func (v *view) symbols(t target) []deps.Symbol {
	common := deps.Symbol{Ref: t.ref(), Name: displayName(t), Package: t.scope.spec}
	if len(t.decls) == 0 {
		common.Kind, common.Signature = deps.Namespace, "namespace "+common.Name
		if len(t.path) == 0 {
			common.Signature = "module " + strconv.Quote(t.scope.spec)
		}
		common.Origin, common.File, common.Line = t.module.pkg().Origin(), v.shownPath(t.module.entry), 1
		return []deps.Symbol{common}
	}
	var symbols []deps.Symbol
	for _, d := range t.decls {
		own, symbol := d.facts(), common
		symbol.Kind, symbol.Doc, symbol.Deprecated = kindOf(d), d.unit.Str(own.Doc), own.Flags&facts.Deprecated != 0
		signature := d.unit.Str(own.Signature)
		symbol.Signature = renamed(signature[len(packaging().FindString(signature)):], d.name(), t.path[len(t.path)-1])
		symbol.Origin, symbol.File, symbol.Line = d.unit.file.pkg.Origin(), v.shownPath(d.unit.file), int(own.Line)
		symbols = append(symbols, symbol)
	}
	return symbols
}

// renamed writes a signature with the name that it is exported under, which is the one that callers must use.
func renamed(signature, declaredAs, exportedAs string) string {
	if declaredAs == exportedAs || exportedAs == "default" {
		return signature
	}
	for _, at := range identifier().FindAllStringIndex(signature, -1) {
		if signature[at[0]:at[1]] == declaredAs {
			return signature[:at[0]] + exportedAs + signature[at[1]:]
		}
	}
	return signature
}

var identifier = lazy.Regexp(`[\pL\w$]+`)

// displayName is the last two names of t's path, with a default export called as it is declared.
func displayName(t target) string {
	if len(t.path) == 0 {
		return t.scope.spec
	}
	names := slices.Clone(t.path[max(0, len(t.path)-2):])
	for i, e := range []entity{t.owner, t.entity}[2-len(names):] {
		if names[i] == "default" && len(e.decls) > 0 {
			names[i] = e.decls[0].name()
		}
	}
	return strings.Join(names, ".")
}

func (v *view) shownPath(f *file) string {
	if dir, inside := v.inRoot(f.pkg); inside && !f.embedded {
		return path.Join(dir, f.name)
	}
	return f.name
}

func kindOf(d decl) deps.Kind {
	switch {
	case d.facts().Kind != facts.KindNote:
		return deps.Kind(d.facts().Kind.String())
	case d.unit.Name(d.id) == facts.NewMember:
		return deps.Constructor
	case d.unit.Name(d.id) == facts.CallMember:
		return deps.Method
	}
	return deps.Field
}

func categoryOf(kind deps.Kind, flags facts.Flags) deps.Category {
	switch kind {
	case deps.Constructor:
		return deps.Constructors
	case deps.Method, deps.Function:
		if flags&facts.Abstract != 0 {
			return deps.AbstractMethods
		}
		return deps.ConcreteMethods
	case deps.Field, deps.Variable:
		return deps.Values
	default:
		return deps.Types
	}
}

func isPrivate(e entity) bool { return len(e.decls) > 0 && e.decls[0].facts().Flags&facts.Private != 0 }

func (v *view) choices(targets []target) []deps.Symbol {
	var symbols []deps.Symbol
	for _, t := range targets {
		symbols = append(symbols, v.summary(t))
	}
	if len(symbols) < 2 {
		return nil
	}
	return symbols
}

// summary stands for all of t's declarations in a list: the first that is neither deprecated nor a namespace.
func (v *view) summary(t target) deps.Symbol {
	symbols := v.symbols(t)
	best := slices.IndexFunc(symbols, func(s deps.Symbol) bool { return !s.Deprecated && s.Kind != deps.Namespace })
	return symbols[max(best, 0)]
}

func (v *view) asMembers(t target, static bool, inheritedFrom string) []deps.Member {
	var members []deps.Member
	for i, symbol := range v.symbols(t) {
		var flags facts.Flags
		if i < len(t.decls) {
			flags = t.decls[i].facts().Flags
		}
		members = append(members, deps.Member{Symbol: symbol, Category: categoryOf(symbol.Kind, flags), Static: static, InheritedFrom: inheritedFrom})
	}
	return members
}

// visibleMembers leaves out what cannot be used through t, and an alias of t itself.
func (v *view) visibleMembers(t target, private bool) []member {
	members := v.members(t.entity)
	return slices.DeleteFunc(members, func(m member) bool {
		if len(m.decls) > 0 && m.decls[0].facts().Kind == facts.KindConstructor && !slices.ContainsFunc(t.decls, isClass) {
			return true
		}
		return same(m.entity, t.entity) || isPrivate(m.entity) && (!private || m.inheritedFrom.unit != nil)
	})
}

func isClass(d decl) bool { return d.facts().Kind == facts.KindClass }

func (v *view) details(t target, private bool) *deps.Details {
	details := &deps.Details{Declarations: v.asMembers(t, false, "")}
	for i := 0; i < len(t.decls) && isType(t.owner); i++ {
		d, shown := t.decls[i], &details.Declarations[i]
		if shown.Static = d.facts().Flags&facts.IsStatic != 0; d.parent().id != facts.Top && !slices.Contains(t.owner.decls, d.parent()) {
			shown.InheritedFrom = d.parent().name()
		}
	}
	for _, m := range v.visibleMembers(t, private) {
		from := ""
		if m.inheritedFrom.unit != nil {
			from = m.inheritedFrom.name()
		}
		details.Members = append(details.Members, v.asMembers(t.child(m.name, m.entity), m.static && isType(t.entity), from)...)
	}
	if slices.ContainsFunc(t.decls, func(d decl) bool { return isClass(d) || d.facts().Kind == facts.KindInterface }) {
		details.Supertypes, details.Subtypes = v.relatives(t)
	}
	return details
}

// relatives returns the Refs of t's direct supertypes, and of its direct subtypes in the package asked.
func (v *view) relatives(t target) (supertypes, subtypes []string) {
	own := v.catalogOf(v.dependency(packageOf(t.scope.spec), t.scope.dir))
	for _, super := range v.supersOf(t.entity) {
		if ref := v.refTo(super, own); !slices.Contains(supertypes, ref) {
			supertypes = append(supertypes, ref)
		}
	}
	identities := identitiesOf(t.entity)
	var seen []string
	for _, e := range own.Entries {
		if slices.ContainsFunc(e.Supers, func(super string) bool { return slices.Contains(identities, super) }) && !slices.Contains(seen, e.Identity) {
			subtypes, seen = append(subtypes, e.Ref), append(seen, e.Identity)
		}
	}
	return supertypes, subtypes
}

func (v *view) supersOf(e entity) []entity {
	var supers []entity
	for _, d := range e.decls {
		for _, b := range v.supertypes(d) {
			if len(b.decls) > 0 && len(b.filters) == 0 {
				supers = append(supers, b.entity)
			}
		}
	}
	return supers
}

// refTo names a declaration as its package exports it, or else by its file.
func (v *view) refTo(e entity, known *catalog) string {
	identities := identitiesOf(e)
	d, alias := e.decls[0], ""
	for _, entry := range known.Entries {
		if slices.Contains(identities, entry.Identity) {
			if entry.word() == d.name() {
				return entry.Ref
			}
			alias = cmp.Or(alias, entry.Ref)
		}
	}
	if alias != "" {
		return alias
	}
	names := pathOf(d)
	if p := d.unit.file.pkg; d.facts().Parent == facts.Top {
		spec := d.unit.ambient
		m := v.ambientModule(p, spec)
		if spec == "" {
			spec, m = p.Name, v.fileModule(p, entryOf(p, ".", asTypes))
		}
		if m != nil && same(e, v.named(scope{spec: spec, module: m}, d.name())) {
			return spec + "#" + d.name()
		}
	}
	return d.unit.file.pkg.Name + "/" + d.unit.file.name + "#" + strings.Join(names, ".")
}

// pathOf returns the names from the top of d's unit down to d.
func pathOf(d decl) []string {
	if d.id == facts.Top {
		return nil
	}
	return append(pathOf(d.parent()), d.name())
}

// identitiesOf names declarations in a way that holds from one call to the next.
func identitiesOf(e entity) []string {
	var identities []string
	for _, d := range e.decls {
		identities = append(identities, d.unit.file.pkg.Name+"/"+d.unit.file.name+":"+strconv.Itoa(int(d.facts().Line))+" "+d.name())
	}
	return identities
}

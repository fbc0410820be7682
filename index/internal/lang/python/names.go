package python

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// A reference is what a name, or a chain of attributes, stands for.
type reference struct {
	expr facts.ExprID
	// origin is the dotted name of what is imported or built in: "os.path", ".models.User", "builtins.list".
	origin string
}

const builtins = "builtins."

// standardName returns the last name of a reference into one of the modules that the prelude describes.
func (r reference) standardName() string {
	switch dot := strings.LastIndexByte(r.origin, '.'); r.origin[:max(dot, 0)] {
	case "builtins", "typing", "typing_extensions", "collections", "collections.abc", "contextlib", "copy", "dataclasses",
		"functools", "weakref", "asyncio", "queue", "contextvars":
		return r.origin[dot+1:]
	}
	return ""
}

// described falls back on the prelude for what the standard library declares.
func (x *extractor) described(r reference) facts.ExprID {
	if name := preludeName(r.standardName()); name != "" && name != r.standardName() {
		return x.b.First(r.expr, x.b.Builtin(name))
	}
	return r.expr
}

// lookUp returns what a name means at a node, and the declarations and imports among that.
func (x *extractor) lookUp(name string, at node) (ref reference, targets []facts.ExprID) {
	v := x.find(name, at)
	switch {
	case v == nil && isScalar(name):
		return reference{facts.External, builtins + name}, nil
	case v == nil && x.imports.siblings[name] && preludeName(name) == "":
		// In a package, importing from a module of its own also binds that module's name.
		return reference{x.moduleNamed("."+name, at, facts.Tentative), "." + name}, nil
	case v == nil && len(x.imports.stars) > 0:
		ref = reference{x.b.Global(name), builtins + name}
		return ref, []facts.ExprID{ref.expr}
	case v == nil:
		return reference{x.b.Builtin(name), builtins + name}, nil
	case v.decl != facts.Top || x.isImported(v):
		if v.used = true; v.decl != facts.Top {
			targets = append(targets, x.b.Named(v.decl))
		}
		for _, s := range v.firstSites() { // one for each system, or a fallback
			if imported := x.imports.bound[s.name].expr; imported != facts.Unknown && !slices.Contains(targets, imported) {
				targets = append(targets, imported)
			} else if s.decl != facts.Top && v.decl == facts.Top {
				targets = append(targets, x.b.Named(s.decl))
			}
		}
		return x.symbol(v), targets
	}
	sites := x.reaching(v, at)
	for _, s := range sites {
		if s.decl != facts.Top {
			targets = append(targets, x.b.Named(s.decl))
		}
	}
	return reference{expr: x.typeFrom(v, sites)}, targets
}

// symbol returns the declaration of v, or else the first of its imports that leads anywhere.
func (x *extractor) symbol(v *variable) (ref reference) {
	if v.decl != facts.Top {
		return reference{expr: x.b.Named(v.decl)}
	}
	for _, s := range v.firstSites() {
		switch imported := x.imports.bound[s.name]; {
		case ref.origin == "" && imported.origin != "":
			ref = reference{x.b.First(ref.expr, imported.expr), imported.origin}
		case imported.origin != "" && imported.expr != ref.expr:
			ref.expr = x.b.First(ref.expr, imported.expr)
		case s.decl != facts.Top:
			ref.expr = x.b.First(ref.expr, x.b.Named(s.decl))
		}
	}
	return ref
}

// attribute returns owner.name. With mayBeModule, an imported owner may be a package that has it as a file.
func (x *extractor) attribute(owner reference, name string, at node, mayBeModule bool) reference {
	if owner.expr == facts.Unknown {
		return reference{}
	}
	if x.b.IsPlain(owner.expr) {
		return reference{expr: facts.External}
	}
	member := reference{expr: x.b.Member(owner.expr, name)}
	if owner.origin == "" || strings.HasPrefix(owner.origin, builtins) || strings.Count(owner.origin, ".") > maxModuleDepth {
		return member
	}
	if member.origin = submodule(owner.origin, name); mayBeModule {
		member.expr = x.b.First(member.expr, x.moduleNamed(member.origin, at, facts.Tentative))
	}
	return member
}

// maxModuleDepth bounds the part of a chain of attributes that may name a module.
const maxModuleDepth = 16

// referenceOf is value that also tells where a name or an attribute comes from.
func (x *extractor) referenceOf(n node) reference {
	switch x.Kind(n) {
	case kName:
		ref, _ := x.lookUp(x.Text(n), n)
		return ref
	case kAttribute:
		object, name := x.Child(n, fObject), x.lastName(n)
		if method, ok := x.receiverOf(object); ok && name == "__class__" {
			return reference{expr: x.b.Static(x.classOf(method).decl)}
		}
		if setting := x.settingOf(n); setting != facts.Unknown {
			return reference{expr: x.b.First(setting, facts.External)}
		}
		owner := reference{expr: x.value(object), origin: x.originOf(object, maxModuleDepth)}
		return x.attribute(owner, name, n, x.Kind(x.Parent(n)) == kAttribute && !isCapitalized(name))
	}
	return reference{expr: x.value(n)}
}

func (x *extractor) originOf(n node, depth int) string {
	if x.Kind(n) == kName {
		if v := x.find(x.Text(n), n); v != nil && v.decl == facts.Top {
			return x.symbol(v).origin
		}
	} else if x.Kind(n) == kAttribute && depth > 0 {
		if owner := x.originOf(x.Child(n, fObject), depth-1); owner != "" {
			return submodule(owner, x.lastName(n))
		}
	}
	return ""
}

// use records what a name refers to, or for an annotation what the names in its strings do.
func (x *extractor) use(n node) {
	if x.Kind(n) == kType {
		if !x.marks[n].inType {
			x.typeOf(n)
		}
		return
	}
	parent, name := x.Parent(n), x.Text(n)
	switch field := x.Nodes[n].Field; {
	case field == fAttribute:
		x.useAttribute(parent, n)
	case field == fName && x.Kind(parent) == kKeyword:
		// Of a class's members only the variables of its body have the meaning of a type: a dataclass's fields.
		if call := x.Parent(x.Parent(parent)); x.Kind(call) == kCall && isCapitalized(x.lastName(call)) {
			x.useMember(x.value(x.First(call)), n, facts.AsType, facts.RoleSet)
		}
	case x.Kind(parent) == kKeywordPattern:
		x.useMember(x.typeOf(x.First(x.Enclosing(n, kClassPattern))), n, facts.AsValue, facts.RoleRead)
	case x.Kind(parent) == kDotted && parent+1 != n:
		owner, _ := x.lookUp(x.Text(parent+1), parent+1)
		for part := parent + 2; part < n; part++ {
			owner = x.attribute(owner, x.Text(part), part, true)
		}
		x.useMember(owner.expr, n, facts.AsValue, facts.RoleRead)
	case x.Kind(parent) != kMemberType:
		_, targets := x.lookUp(name, n)
		role := x.roleOf(n)
		if method, ok := x.receiverOf(n); ok && role == facts.RoleCall && x.takesClass(method.node) {
			targets = append(targets, x.b.Named(x.classOf(method).decl))
		}
		for _, target := range targets {
			x.addUse(target, n, x.Nodes[n].Line, role)
		}
	}
}

func (x *extractor) useMember(owner facts.ExprID, name node, meaning facts.Meaning, role facts.Role) {
	if owner > facts.External {
		x.b.Use(x.b.MemberAs(owner, x.Text(name), meaning), x.marks[name].owner, x.Nodes[name].Line, role)
	}
}

func (x *extractor) useAttribute(n, name node) {
	object, role := x.Child(n, fObject), x.roleOf(n)
	if setting := x.settingOf(n); setting != facts.Unknown {
		x.useIfFound(setting, name, role)
		return
	}
	if method, ok := x.receiverOf(object); ok {
		// The assignment that makes a field uses at most an inherited one.
		if class := x.classOf(method); class.fields[x.Text(name)] != nil && class.fields[x.Text(name)].sites[0].name == n {
			if x.b.Decl(class.decl).Supers != 0 {
				x.useMember(x.b.Super(class.decl), name, facts.AsValue, role)
			}
			return
		}
	}
	if owner := x.value(object); !x.b.IsPlain(owner) {
		x.addUse(x.b.Member(owner, x.Text(name)), n, x.Nodes[name].Line, role)
	}
}

func (x *extractor) roleOf(n node) facts.Role {
	parent := x.Parent(n)
	switch {
	case x.Nodes[n].Field == fFunction, x.Kind(parent) == kDecorator:
		return facts.RoleCall
	case x.Kind(parent) == kAttribute:
		return facts.RoleRead
	case x.marks[n].inType, x.Kind(parent) == kArguments && x.Kind(x.Parent(parent)) == kClass:
		return facts.RoleType
	case x.isWritten(n):
		return facts.RoleWrite
	}
	return facts.RoleRead
}

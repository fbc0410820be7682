package typescript

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/typescript/internal/component"
	"skel/index/internal/lang/typescript/internal/modules"
	"skel/index/internal/syntax"
)

// unwrappedMember is what a template sees of one of Vue's refs.
const unwrappedMember = "%unwrapped"

var runes = []string{"$state", "$derived", "$effect", "$props", "$bindable", "$inspect", "$host"}

func (x *extractor) isInVueTemplate(n node) bool {
	return x.view != nil && !x.view.svelte && n >= x.view.template
}

// viewReference returns what the name at n refers to, if a component's rules decide that rather than JavaScript's.
// b is the name's binding, or nil.
func (x *extractor) viewReference(n node, b *binding) (target facts.ExprID, ok bool) {
	if store := x.storeAt(n, b); store != nil {
		return x.referenceTo(x.Text(n)[1:], store), true
	}
	if !x.isInVueTemplate(n) || x.Kind(n) == kTypeIdentifier {
		return facts.Unknown, false
	}
	v, name := x.view, x.Text(n)
	if v.Tags[x.Nodes[n].Start] {
		return x.tagReference(n, b), true
	}
	// Without <script setup>, a template sees the instance rather than the module.
	hasSetup := slices.ContainsFunc(v.Scripts, func(s component.Script) bool { return s.PerInstance })
	switch {
	case b != nil && (hasSetup || b.From != syntax.Root):
		return facts.Unknown, false
	case v.members[name] != facts.Top:
		return x.b.Named(v.members[name]), true
	case len(v.bases) > 0 || x.declared[v.id].class != none:
		return x.b.First(x.b.Member(x.b.Self(v.id), name), x.referenceTo(name, b)), true
	}
	return facts.Unknown, false
}

// viewValue is to valueOfName what viewReference is to reference.
func (x *extractor) viewValue(n node, b *binding) (value facts.ExprID, ok bool) {
	if store := x.storeAt(n, b); store != nil {
		whole := x.referenceTo(x.Text(n)[1:], store)
		if whole == facts.Unknown {
			whole = x.variableType(store.At)
		}
		return x.b.Param(x.b.Param(x.member(whole, "subscribe"), 0), 0), true
	}
	if !x.isInVueTemplate(n) || b != nil && b.From != syntax.Root {
		return facts.Unknown, false
	}
	value = x.reference(n, x.meaningAt(n))
	// A name that is called is no ref, and its overloads are chosen by the name itself.
	if value == facts.Unknown || x.Nodes[n].Field == fFunction {
		return value, value != facts.Unknown
	}
	return x.b.Unwrap(value, unwrappedMember), true
}

// storeAt returns the binding of the store that Svelte's "$name" at n subscribes to, or nil.
func (x *extractor) storeAt(n node, b *binding) *binding {
	name := x.Text(n)
	if x.view == nil || !x.view.svelte || b != nil || !strings.HasPrefix(name, "$") {
		return nil
	}
	callee := n
	if x.Nodes[n].Field == fObject { // $state.raw(…)
		callee = x.Parent(n)
	}
	if slices.Contains(runes, name) && x.Nodes[callee].Field == fFunction {
		return nil
	}
	return x.scopes.Find(name[1:], n, facts.AsValue)
}

// tagReference returns the component that a tag of a Vue template names: one that the script has, in either case,
// or the file's own, or one that a framework supplies.
func (x *extractor) tagReference(n node, b *binding) facts.ExprID {
	name := x.Text(n)
	if value := x.view.registered[name]; value != none {
		if x.Kind(value) == kArrowFunction { // () => import("./Chart.vue")
			return x.member(x.b.Unwrap(x.b.Call(x.value(value), nil, nil), awaitedMember), "default")
		}
		return x.value(value)
	}
	if b != nil {
		return x.referenceTo(name, b)
	}
	supplied := x.b.First(x.suppliedComponent(name, x.Nodes[n].Line), x.b.Global(name))
	if name == x.view.name {
		return x.b.First(supplied, x.b.Named(x.view.id))
	}
	// <price-tag> may mean priceTag too, but a variable "status" is hardly what <Status> means.
	camel := strings.ToLower(name[:1]) + name[1:]
	if other := x.scopes.Find(camel, n, facts.AsValue); other != nil && other.Imported != facts.Unknown {
		return other.Imported
	}
	return supplied
}

// suppliedComponent refers to the component that a framework knows by name.
func (x *extractor) suppliedComponent(name string, line uint32) facts.ExprID {
	known := len(x.imports)
	target := x.b.Member(x.module(modules.ComponentPrefix+name, line, facts.Unwritten|facts.WholePackage), "default")
	if len(x.imports) > known {
		x.b.Alias(name, target)
	}
	return target
}

// withSupplied adds to target, which is what "import { name } from spec" refers to, the meaning that it has in one of
// the modules that Nuxt makes up.
func (x *extractor) withSupplied(target facts.ExprID, spec, name string, line uint32) facts.ExprID {
	switch spec {
	case modules.Imports:
		return x.b.First(target, x.b.Global(name))
	case modules.Components:
		return x.b.First(x.suppliedComponent(name, line), target)
	}
	return target
}

// suppliedName returns the name under which Nuxt supplies the default export of a file: use-cart.ts is useCart.
func suppliedName(file string) string {
	return component.Camel(strings.NewReplacer("_", "-", ".", "-").Replace(component.OwnName(file)))
}

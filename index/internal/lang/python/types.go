package python

import (
	"regexp"
	"slices"
	"sync"

	"skel/index/internal/facts"
)

// preludeName returns what the prelude calls a type or function of the standard library, if it has it.
func preludeName(name string) string {
	switch name {
	case "list", "List", "Sequence", "MutableSequence", "Collection", "set", "Set", "AbstractSet", "MutableSet",
		"frozenset", "FrozenSet", "deque", "Deque", "WeakSet":
		return "list"
	case "dict", "Dict", "Mapping", "MutableMapping", "OrderedDict", "ChainMap", "WeakKeyDictionary", "WeakValueDictionary":
		return "dict"
	case "Iterable", "Iterator", "Generator", "Reversible", "KeysView", "ValuesView", "AsyncIterable", "AsyncIterator",
		"AsyncGenerator", "ContextManager", "AsyncContextManager", "AbstractContextManager", "AbstractAsyncContextManager":
		return "_Iterator"
	case "defaultdict", "DefaultDict":
		return "_DefaultDict"
	case "Awaitable", "Future", "Task":
		return "_Awaitable"
	case "ContextVar":
		return "_ContextVar"
	case "ref", "ReferenceType":
		return "_Reference"
	case "copy", "deepcopy", "replace", "closing", "proxy", "create_task", "ensure_future", "shield", "wait_for":
		return "_same"
	case "run":
		return "_run"
	}
	return ""
}

// isScalar lists the built-in types and functions whose values have nothing of a project's in them.
func isScalar(name string) bool {
	switch name {
	case "int", "float", "complex", "bool", "str", "bytes", "bytearray", "memoryview", "range", "len", "repr", "isinstance":
		return true
	}
	return false
}

// typeOf lowers an annotation, a base class or the like to a value of that type.
func (x *extractor) typeOf(n node) facts.ExprID {
	if n == none {
		return facts.Unknown
	}
	t, ok := x.types[n]
	if !ok && x.typeDepth < maxTypeDepth {
		x.types[n] = facts.Unknown // for one that is defined by itself
		x.typeDepth++
		p := typeParser{x: x, text: x.Text(n), at: n, line: x.Nodes[n].Line}
		t = p.union()
		x.typeDepth--
		x.types[n] = t
	}
	return t
}

// classOfType is type[T]: it makes a T when called, and has the members of one.
func (x *extractor) classOfType(t facts.ExprID) facts.ExprID {
	if t == facts.Unknown {
		return t
	}
	if x.b.IsPlain(t) {
		return facts.External
	}
	makes := x.b.Func(nil, nil, false, t)
	return x.b.Merge(x.b.Object([]facts.Property{{Name: facts.NewMember, Expr: makes}, {Name: facts.CallMember, Expr: makes}}), t)
}

// importedTypeVar tells by convention which imported names are type variables.
var importedTypeVar = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(_?([TU]|[A-Z]T|T\d)|_[A-Z])(_co|_contra)?$`) })

// typeVariable returns the type parameter that a name stands for, or Unknown.
func (x *extractor) typeVariable(name string, at node) facts.ExprID {
	v := x.find(name, at)
	if v == nil {
		return facts.Unknown
	}
	declared := v.sites[0].name
	call := x.assigned(declared)
	switch {
	case x.Kind(v.scope.node) == kTypeParameters:
		return x.typeParameter(declared)
	case x.Kind(call) == kCall && x.lastName(call) == "TypeVar":
		return x.identity(declared, x.keywordArgument(call, "bound"), func() facts.ExprID {
			return x.typeOf(x.keywordArgument(call, "default"))
		})
	case len(name) <= len("_KT_contra") && x.isImported(v) && importedTypeVar().MatchString(name):
		return x.identity(declared, none, func() facts.ExprID { return facts.Unknown })
	}
	return facts.Unknown
}

// typeParameter returns the T of "[T: Bound]".
func (x *extractor) typeParameter(name node) facts.ExprID {
	bound := none
	if operands := x.Operands(x.Parent(x.Parent(name))); x.Kind(x.Parent(x.Parent(name))) != kTypeParameters && len(operands) == 2 {
		bound = operands[1]
	}
	return x.identity(name, bound, func() facts.ExprID { return x.maskedDefault(name) })
}

// maxDefault bounds the text that is read for a type parameter's default.
const maxDefault = 1000

// maskedDefault reads the D of "[T = D]" from the source, because the tree was made without it.
func (x *extractor) maskedDefault(name node) facts.ExprID {
	parameter := name
	for x.Parent(parameter) != none && x.Kind(x.Parent(parameter)) != kTypeParameters {
		parameter = x.Parent(parameter)
	}
	end := x.Nodes[parameter].End
	text := x.Slice(end, min(end+maxDefault, uint32(len(x.Source))))
	p := typeParser{x: x, text: text, at: name, line: x.EndLine(parameter), masked: true}
	if !p.accept('=') {
		return facts.Unknown
	}
	return p.union()
}

// identity returns the one expression of the type parameter that is declared at name.
func (x *extractor) identity(name, bound node, byDefault func() facts.ExprID) facts.ExprID {
	t, ok := x.typeVars[name]
	if !ok {
		t = x.b.Reserve()
		x.typeVars[name] = t
		x.b.Define(t, x.b.TypeParam(x.typeOf(bound), byDefault()))
	}
	return t
}

func (x *extractor) keywordArgument(call node, name string) node {
	for argument := range x.Children(x.Child(call, fArguments)) {
		if x.Kind(argument) == kKeyword && x.Text(x.First(argument)) == name {
			return x.Child(argument, fValue)
		}
	}
	return none
}

// typeParamsIn returns the type variables that some nodes mention, in order.
func (x *extractor) typeParamsIn(nodes ...node) (params []facts.ExprID) {
	for _, whole := range nodes {
		for n := whole; n != none && n < x.Nodes[whole].After && len(params) < maxSites; n++ {
			if x.Kind(n) != kName && x.Kind(n) != kStringContent || x.Nodes[n].Field == fAttribute {
				continue
			}
			if t := x.typeVariable(x.Text(n), n); t != facts.Unknown && !slices.Contains(params, t) {
				params = append(params, t)
			}
		}
	}
	return params
}

func (x *extractor) classTypeParams(class node) []facts.ExprID {
	bases := x.Child(class, fArguments)
	for _, base := range x.Operands(bases) {
		if name := x.lastName(base); (name == "Generic" || name == "Protocol") && x.Kind(base) == kSubscript {
			bases = base
		}
	}
	return x.typeParamsIn(x.Child(class, fTypeParameters), bases)
}

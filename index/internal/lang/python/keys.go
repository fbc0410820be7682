package python

import (
	"cmp"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/internal/extract"
)

// findKeys shows the file's calls, decorators and the like to package keys. It runs before the uses are lowered,
// since a registration owns the code among its arguments.
func (x *extractor) findKeys() {
	x.finder.Reset()
	for _, d := range x.definitions {
		if d.variable != nil {
			x.b.Decl(d.id).Value = x.finder.Constant(x.unwrapped(x.assigned(d.node)))
		}
		if x.b.Decl(d.id).Kind.Callable() {
			x.b.Decl(d.id).Value = x.b.List(x.finder.Path(x.onlyResult(d), d.id))
		}
	}
	source := keySource{x}
	for n := range node(len(x.Nodes)) {
		owner := x.marks[n].owner
		switch x.Kind(n) {
		case kCall:
			if x.Kind(x.Parent(n)) != kDecorator {
				x.finder.Call(n, owner)
				x.finder.HandOn(n, owner)
			}
		case kDecorator:
			x.finder.Decorator(x.First(n), x.decorated(x.Parent(n), owner))
		case kDictionary:
			x.finder.Object(n, owner, x.marks[n].scope != x.module)
		case kAssignment, kAugmented:
			x.finder.Assignment(x.Child(n, fLeft), x.unwrapped(x.Child(n, fRight)), owner)
		case kClass:
			x.finder.Class(owner, source.bases(n), func(name string) node { return source.fieldValue(n, name) })
		}
	}
	x.finder.Flush()
}

func (x *extractor) decorated(whole node, id facts.DeclID) keys.Declaration[node] {
	decorators := func(whole node) (all []node) {
		for c := range x.Children(whole) {
			if x.Kind(c) == kDecorator {
				all = append(all, x.First(c))
			}
		}
		return all
	}
	d := keys.Declaration[node]{ID: id, Decorators: decorators(whole)}
	if s := x.marks[whole].scope; s != nil && x.isClass(s) {
		d.ClassDecorators = decorators(x.Parent(s.node))
	}
	return d
}

// keySource shows the file's expressions to package keys.
type keySource struct{ *extractor }

func (x keySource) bases(class node) []node {
	bases := x.Operands(x.Child(class, fArguments))
	for i, base := range bases {
		if x.Kind(base) == kSubscript {
			bases[i] = x.First(base)
		}
	}
	return bases
}

func (x keySource) fieldValue(class node, name string) node {
	if s := x.opened[class]; s != nil && s.names[name] != nil {
		return x.unwrapped(x.assigned(s.names[name].sites[0].name))
	}
	return none
}

func (x keySource) Form(n node) keys.Form {
	switch x.Kind(n) {
	case kString:
		for c := range x.Children(n) {
			if x.isInterpolation(c) {
				return keys.Joined
			}
		}
		return keys.Text
	case kStrings:
		return keys.Joined
	case kBinary:
		if x.Has(n, tPlus) || x.Kind(x.Child(n, fLeft)) == kString {
			return keys.Joined
		}
	case kInteger, kScalar, kNone:
		return keys.Plain
	case kName:
		return keys.Name
	case kAttribute:
		return keys.Member
	case kCall:
		if x.formatOf(n) != none {
			return keys.Joined
		}
		return keys.Call
	case kList, kTuple:
		return keys.List
	case kDictionary:
		return keys.Object
	case kLambda:
		return keys.Function
	case kAwait:
		return keys.Awaited
	case kStatement:
		return keys.Statement
	}
	return keys.Other
}

func (x keySource) isInterpolation(n node) bool { return x.Kind(n) == kInterpolation }

// formatOf returns the string of "…".format(…), or none.
func (x keySource) formatOf(call node) node {
	function := x.Child(call, fFunction)
	if format := x.Child(function, fObject); x.Kind(format) == kString && x.lastName(function) == "format" {
		return format
	}
	return none
}

func (x keySource) Name(n node) string {
	if kind := x.Kind(n); kind != kName && kind != kAttribute {
		return ""
	}
	return x.lastName(n)
}

func (x keySource) Inner(n node) node {
	return x.unwrapped(cmp.Or(x.Child(n, fObject), x.Child(n, fFunction)))
}

func (x keySource) Outer(n node) node {
	for n = x.Parent(n); x.Kind(n) == kParentheses || x.Kind(n) == kArguments || x.Kind(n) == kKeyword; {
		n = x.Parent(n)
	}
	return n
}

// Parts gives what is spread in a list as one of its elements.
func (x keySource) Parts(n node) (parts []node) {
	isCall := x.Kind(n) == kCall
	if isCall {
		n = x.Child(n, fArguments)
	}
	if kind := x.Kind(n); kind != kArguments && kind != kList && kind != kTuple {
		return nil
	}
	for c := range x.Children(n) {
		switch kind := x.Kind(c); {
		case kind == kSplat && !isCall:
			parts = append(parts, x.unwrapped(x.First(c)))
		case x.IsOperand(c) && kind != kKeyword && kind != kDoubleSplat:
			parts = append(parts, x.unwrapped(c))
		}
	}
	return parts
}

func (x keySource) Entries(n node) (entries []keys.Entry[node]) {
	if x.Kind(n) == kCall {
		n = x.Child(n, fArguments)
	}
	for c := range x.Children(n) {
		e := keys.Entry[node]{Value: x.unwrapped(x.Child(c, fValue)), Whole: c}
		switch x.Kind(c) {
		case kKeyword:
			e.Key = x.Child(c, fName)
			e.Label = x.Text(e.Key)
		case kPair:
			e.Key = x.Child(c, fLeft)
			e.Label, e.Computed = x.content(e.Key), x.Form(e.Key) != keys.Text
		case kDoubleSplat:
			e.Label, e.Value = keys.SpreadLabel, c
		default:
			continue
		}
		entries = append(entries, e)
	}
	return entries
}

func (x keySource) content(text node) string { return x.Text(x.ChildOfKind(text, kStringContent)) }

func (x keySource) Pieces(n node) (pieces []keys.Piece[node]) {
	switch left, right := x.unwrapped(x.Child(n, fLeft)), x.unwrapped(x.Child(n, fRight)); {
	case x.Kind(n) == kCall:
		return keys.Formatted(x.content(x.formatOf(n)), true, x.Parts(n))
	case x.Has(n, tPlus):
		return []keys.Piece[node]{{Node: left}, {Node: right}}
	case x.Kind(n) == kBinary && x.Kind(right) == kTuple:
		return keys.Formatted(x.content(left), false, x.Parts(right))
	case x.Kind(n) == kBinary:
		return keys.Formatted(x.content(left), false, []node{right})
	}
	for c := range x.Children(n) {
		switch x.Kind(c) {
		case kStringContent:
			text := x.Text(c)
			if x.Has(n, kInterpolation) {
				text = strings.NewReplacer("{{", "{", "}}", "}").Replace(text)
			}
			pieces = append(pieces, keys.Piece[node]{Text: text})
		case kInterpolation:
			pieces = append(pieces, keys.Piece[node]{Node: x.unwrapped(x.First(c))})
		case kString:
			pieces = append(pieces, keys.Piece[node]{Node: c})
		}
	}
	return pieces
}

func (x keySource) Parameters(n node) string {
	if x.Kind(n) != kLambda {
		return ""
	}
	return "(" + extract.Clip(strings.Join(strings.Fields(x.Text(x.Child(n, fParameters))), " "), extract.MaxLiteral) + ")"
}

func (x keySource) Origin(n node) (origin keys.Origin[node]) {
	if x.Kind(n) != kName {
		return origin
	}
	v := x.find(x.Text(n), n)
	if v == nil || x.isImported(v) {
		return origin
	}
	origin.IsLocal, origin.Among = v.decl == facts.Top, x.loopedOver(n)
	sites := v.firstSites()
	if origin.IsLocal {
		sites = x.reaching(v, n)
	}
	if len(sites) != 1 {
		return origin
	}
	name := sites[0].name
	origin.Value, origin.Type = x.unwrapped(x.assigned(name)), x.lastName(x.Child(x.Parent(name), fType))
	for i, parameter := range x.Operands(x.Child(v.scope.node, fParameters)) {
		if x.parameterName(parameter) == name {
			origin.Function, origin.Position = v.scope.node, i
			if x.classOf(v.scope) != nil {
				origin.Position-- // self is not passed
			}
		}
	}
	return origin
}

// loopedOver returns the list that the nearest loop around a name gives it, if that is written out.
func (x keySource) loopedOver(name node) node {
	loop := x.Enclosing(name, kFor)
	if loop == none || x.Text(x.Child(loop, fLeft)) != x.Text(name) {
		return none
	}
	list := x.unwrapped(x.Child(loop, fRight))
	if x.Kind(list) == kName {
		if v := x.find(x.Text(list), list); v != nil && len(v.sites) == 1 {
			list = x.unwrapped(x.assigned(v.sites[0].name))
		}
	}
	if x.Form(list) != keys.List {
		return none
	}
	return list
}

func (x keySource) Target(n node) node {
	holder := x.Outer(n)
	if kind := x.Kind(holder); (kind == kAssignment || kind == kAugmented) && x.Contains(x.Child(holder, fRight), n) {
		return x.Child(holder, fLeft)
	}
	return none
}

func (x keySource) Expr(n node) facts.ExprID {
	if kind := x.Kind(n); kind == kName || kind == kAttribute {
		return x.referenceOf(n).expr
	}
	return x.value(n)
}

func (x keySource) Import(n node, member string) facts.ExprID {
	if x.Name(n) != "" {
		return x.b.Member(x.Expr(n), member)
	}
	if x.content(n) == "" {
		return facts.Unknown
	}
	return x.b.Member(x.moduleNamed(x.content(n), n, facts.Tentative), member)
}

func (x keySource) Declare(d facts.Decl, scope node) facts.DeclID {
	if x.b.Decl(d.Parent).Kind == facts.KindVariable {
		d.Parent = x.b.Decl(d.Parent).Parent // a list of routes is no more than their place
	}
	id := x.b.Declare(d)
	if x.Kind(scope) == kCall {
		scope = x.Child(scope, fArguments)
	}
	extract.HandOver(&x.Tree, scope, id, func(n node) *facts.DeclID { return &x.marks[n].owner })
	return id
}

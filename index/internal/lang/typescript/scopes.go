package typescript

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

type binding = extract.Binding

// bind makes the name at n visible throughout scope.
func (x *extractor) bind(n, scope node, b binding) {
	if n == none {
		return
	}
	x.marks[n].notUse = true
	b.At, b.From, b.To = n, scope, x.Nodes[scope].After
	x.scopes.Add(x.Text(n), b)
}

// eachName visits the names that a pattern binds.
func (x *extractor) eachName(pattern node, visit func(name node)) {
	switch x.Kind(pattern) {
	case kIdentifier, kShorthandPattern:
		visit(pattern)
	case kObjectPattern, kArrayPattern, kRestPattern:
		for c := range x.Children(pattern) {
			x.eachName(c, visit)
		}
	case kPairPattern:
		x.eachName(x.Child(pattern, fValue), visit)
	case kAssignmentPattern, kObjectAssignmentPattern:
		x.eachName(x.Child(pattern, fLeft), visit)
	}
}

func (x *extractor) bindPattern(pattern, scope node) {
	x.eachName(pattern, func(name node) { x.bind(name, scope, binding{Meaning: facts.AsValue}) })
}

// bindOwnName binds the name of a function or class expression, which is a symbol if it was exported under it.
func (x *extractor) bindOwnName(n node, meaning facts.Meaning) {
	name, b := x.Child(n, fName), binding{Meaning: meaning}
	if name == none {
		return
	}
	if holder := x.holderOf(n); x.declared[holder].name == name {
		b.Decl = holder
	}
	x.bind(name, n, b)
}

// A sharedName is an export of any block of the namespace whose first block is given.
type sharedName struct {
	first facts.DeclID
	name  string
}

// shareNamespaces lets the blocks of one namespace see each other's exports.
func (x *extractor) shareNamespaces() {
	first := map[sharedName]facts.DeclID{}
	for _, id := range x.namespaces {
		d := &x.declared[id]
		key := sharedName{x.declared[x.b.Decl(id).Parent].firstBlock, x.Text(d.name)}
		if first[key] == facts.Top {
			first[key] = id
		} else if x.shared == nil {
			x.shared = map[sharedName]facts.DeclID{}
		}
		d.firstBlock = first[key]
	}
	for id := facts.DeclID(1); x.shared != nil && int(id) < len(x.declared); id++ {
		d := x.b.Decl(id)
		if block := x.declared[d.Parent].firstBlock; block != facts.Top && (d.Flags&facts.Exported != 0 || x.typings) && d.Meaning != 0 {
			x.shared[sharedName{block, x.Text(x.declared[id].name)}] = id
		}
	}
}

// sharedAt returns what another block of a namespace around n exports by that name, if that hides b, or Top.
func (x *extractor) sharedAt(n node, b *binding, meaning facts.Meaning) facts.DeclID {
	for at := n; x.shared != nil && at != none && (b == nil || at > b.From); at = x.Parent(at) {
		if x.Kind(at) != kNamespace {
			continue
		}
		if id := x.shared[sharedName{x.declared[x.marks[at].decl].firstBlock, x.Text(n)}]; x.b.Decl(id).Meaning&meaning != 0 {
			return id
		}
	}
	return facts.Top
}

// spansFiles reports whether b is a namespace or interface of a script, which other scripts may add to.
func (x *extractor) spansFiles(b *binding) bool {
	if x.isModule || b == nil {
		return false
	}
	d := x.b.Decl(b.Decl)
	return d.Parent == facts.Top && (d.Kind == facts.KindNamespace || d.Kind == facts.KindInterface)
}

// inScriptNamespaces adds to outer, a name's meaning around the namespaces of n, what other scripts put in them.
func (x *extractor) inScriptNamespaces(n node, outer facts.ExprID) facts.ExprID {
	if x.isModule || len(x.namespaces) == 0 {
		return outer
	}
	var blocks []facts.DeclID
	for at := n; at != none && blocks == nil; at = x.Parent(at) {
		for id := x.marks[at].decl; x.Kind(at) == kNamespace && id != facts.Top; id = x.b.Decl(id).Parent {
			blocks = append(blocks, id)
		}
	}
	namespace := facts.Unknown
	for _, id := range slices.Backward(blocks) {
		switch name := x.declared[id].name; {
		case x.Kind(name) == kString:
			return outer
		case namespace == facts.Unknown:
			namespace = x.b.Global(x.Text(name))
		default:
			namespace = x.b.Member(namespace, x.Text(name))
		}
		outer = x.b.First(x.b.Member(namespace, x.Text(n)), outer)
	}
	return outer
}

package typescript

import (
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

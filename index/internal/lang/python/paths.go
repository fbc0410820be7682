package python

import "skel/index/internal/facts"

// Argument is part of keys.PathSource.
func (x keySource) Argument(call node, position int) node {
	for c := range x.Children(x.Child(call, fArguments)) {
		if !x.IsOperand(c) {
			continue
		}
		if position == 0 {
			return c
		}
		position--
	}
	return none
}

// Parameter is part of keys.PathSource.
func (x keySource) Parameter(n node) (facts.DeclID, int) {
	v := x.find(x.Text(n), n)
	if v == nil || len(v.sites) != 1 || x.Kind(v.scope.node) != kFunction {
		return facts.Top, 0
	}
	position := 0
	for _, parameter := range x.Operands(x.Child(v.scope.node, fParameters)) {
		switch name := x.parameterName(parameter); {
		case name == none, name == x.receiver(v.scope.node):
		case x.Kind(x.Parent(name)) == kSplat || x.Kind(x.Parent(name)) == kDoubleSplat:
			return facts.Top, 0
		case name == v.sites[0].name:
			return v.scope.decl, position
		default:
			position++
		}
	}
	return facts.Top, 0
}

// onlyResult returns the expression that a function consists of besides its docstring, or none.
func (x *extractor) onlyResult(d definition) node {
	s := x.opened[d.node]
	if x.Kind(d.node) != kFunction || s == nil || len(s.returns) != 1 {
		return none
	}
	for statement := range x.Children(x.Child(d.node, fBody)) {
		if x.Contains(statement, s.returns[0]) && x.Parent(s.returns[0]) == statement {
			return x.unwrapped(s.returns[0])
		}
		if x.IsOperand(statement) && x.Kind(x.First(statement)) != kString {
			break
		}
	}
	return none
}

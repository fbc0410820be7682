package byname

import (
	"slices"
	"strings"

	"skel/index/internal/syntax"
)

// find returns the nodes that the first fitting one of some paths leads to; see Table.
func (x *extractor) find(from node, paths string) []node {
	for path := range strings.FieldsSeq(paths) {
		nodes := []node{from}
		for step := range strings.SplitSeq(path, "/") {
			var next []node
			for _, n := range nodes {
				next = x.step(next, n, step)
			}
			nodes = next
		}
		if len(nodes) > 0 {
			return nodes
		}
	}
	return nil
}

func (x *extractor) first(from node, paths string) node {
	if nodes := x.find(from, paths); len(nodes) > 0 {
		return nodes[0]
	}
	return syntax.None
}

func (x *extractor) step(found []node, n node, step string) []node {
	next := syntax.None
	switch {
	case step == ".":
		next = n
	case step == "..":
		next = x.Parent(n)
	case step == "<":
		next = x.Before(n)
	case step == "$":
		for next = range x.Children(n) { //nolint:revive // the last one is wanted
		}
	case step[0] == '*':
		for inner := []node{n}; len(inner) > 0; inner = x.step(nil, next, step[1:]) {
			next = inner[0]
		}
	default:
		kind, field := x.table.kinds[step], x.table.fields[step]
		for child := range x.Children(n) {
			if x.Nodes[child].Kind == kind || x.Nodes[child].Field == field {
				found = append(found, child)
			}
		}
	}
	if next != syntax.None {
		found = append(found, next)
	}
	return found
}

func (x *extractor) holds(n node, conditions string) bool {
	for condition := range strings.FieldsSeq(conditions) {
		condition, isNegated := strings.CutPrefix(condition, "!")
		path, texts, hasTexts := strings.Cut(condition, "=")
		at := x.first(n, path)
		if fits := at != syntax.None && (!hasTexts || slices.Contains(strings.Split(texts, "|"), strings.TrimSpace(x.Text(at)))); fits == isNegated {
			return false
		}
	}
	return true
}

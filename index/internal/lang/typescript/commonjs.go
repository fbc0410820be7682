package typescript

import (
	"skel/index/internal/facts"
	"skel/index/internal/syntax"
)

// isExportsObject reports whether n spells the object that a CommonJS module exports.
func (x *extractor) isExportsObject(n node) bool {
	text := x.Text(n)
	return text == "exports" || text == "module.exports"
}

// finalValue returns c for "a = b = c".
func (x *extractor) finalValue(n node) node {
	for x.Kind(n) == kAssignmentExpression {
		n = x.Child(n, fRight)
	}
	return n
}

// commonJSExport handles "exports.name = value", where left is all that stands before the "=".
func (x *extractor) commonJSExport(n, left node, name string, c context) {
	x.isModule, x.marks[left].notUse = true, true
	switch right := x.Child(n, fRight); {
	case name == "__esModule" || x.Text(x.finalValue(right)) == "void 0": // how compilers start
	case x.Kind(right) == kAssignmentExpression:
		x.exports = append(x.exports, pendingExport{name: name, value: x.Child(right, fLeft)})
	default:
		x.exportValue(n, name, right, c)
	}
}

// exportVariable handles "var app = module.exports = …" and "var a = exports.a = …".
func (x *extractor) exportVariable(name, value node) {
	for ; x.Kind(value) == kAssignmentExpression; value = x.Child(value, fRight) {
		switch left := x.Child(value, fLeft); {
		case x.Text(left) == "module.exports":
			x.exports = append(x.exports, pendingExport{name: facts.WholeModuleName, value: name})
		case x.Kind(left) == kMemberExpression && x.isExportsObject(x.Child(left, fObject)):
			x.exports = append(x.exports, pendingExport{name: x.Text(x.Child(left, fProperty)), value: name})
		default:
			continue
		}
		x.isModule, x.marks[x.Child(value, fLeft)].notUse = true, true
	}
}

// helperCall handles the calls by which JavaScript declares exports, methods and base classes.
func (x *extractor) helperCall(n node, c context) {
	name := x.calleeName(n)
	if c.owner != facts.Top || name != "assign" && name != "defineProperty" && name != "inherits" && name != "setPrototypeOf" {
		return
	}
	target, second := x.argument(n, 0), x.bare(x.argument(n, 1))
	switch class := x.prototypeOwner(target); {
	case name == "inherits":
		x.inherit(x.topLevel[x.Text(target)], second)
	case name == "setPrototypeOf":
		x.inherit(class, x.Child(second, fObject))
	case name == "assign" && x.Kind(second) == kObject && class != facts.Top:
		x.declareProperties(second, declaration{parent: class, meaning: facts.AsValue})
		x.declared[class].expanded = true
	case !x.isExportsObject(target):
	case name == "assign" && x.Kind(second) == kObject:
		x.isModule = true
		for m := range x.Children(second) {
			x.commonJSProperty(m)
		}
	case x.Kind(second) == kString:
		if value := x.describedValue(x.argument(n, 2)); x.isDottedName(value) || x.isLoaded(value) {
			x.isModule, x.marks[value].notUse = true, true
			x.exports = append(x.exports, pendingExport{name: x.nameText(second), value: value})
		}
	}
}

// describedValue returns the value of a property descriptor, or what its getter returns first.
func (x *extractor) describedValue(descriptor node) node {
	getter := max(x.property(descriptor, "get"), x.ChildOfKind(descriptor, kMethodDefinition))
	body := x.Child(getter, fBody)
	if x.Kind(body) == kStatementBlock {
		body = x.operand(x.ChildOfKind(body, kReturnStatement), 0)
	}
	return max(body, x.property(descriptor, "value"))
}

// prototypeOwner returns the A of "A.prototype", or Top.
func (x *extractor) prototypeOwner(n node) facts.DeclID {
	if x.Text(x.Child(n, fProperty)) != "prototype" {
		return facts.Top
	}
	return x.topLevel[x.Text(x.Child(n, fObject))]
}

func (x *extractor) inherit(class facts.DeclID, base node) {
	if class != facts.Top && x.declared[class].class == none {
		x.declared[class].base, x.declared[class].expanded = base, true
	}
}

// exportsObject is the module as its own code sees it, through "exports" or "module.exports".
func (x *extractor) exportsObject() facts.ExprID {
	return x.lowering.Once(syntax.Root, func(node) facts.ExprID {
		var own []facts.Property
		whole := facts.Unknown
		for _, e := range x.exports {
			target := x.b.Named(e.fallback)
			if e.value != none {
				target = x.value(e.value)
			}
			if e.name == facts.WholeModuleName {
				whole = target
			} else {
				own = append(own, facts.Property{Name: e.name, Expr: target, Refers: true})
			}
		}
		if own == nil {
			return whole
		}
		return x.b.Merge(x.b.Object(own), whole)
	})
}

// finishSpreads passes on the modules of "module.exports = { ...a }" where a is bound by require.
func (x *extractor) finishSpreads() {
	for _, name := range x.spreads {
		if b := x.scopes.Find(x.Text(name), name, facts.AsValue); b != nil {
			if spec, ok := x.loadedModule(x.Child(x.Parent(b.At), fValue)); ok {
				x.module(spec, x.Nodes[name].Line, facts.ReexportsAll|facts.Required)
			}
		}
	}
}

package typescript

import (
	"strings"

	"skel/index/internal/facts"
)

// assignment handles what JavaScript declares by assigning: CommonJS exports, prototypes, fields.
func (x *extractor) assignment(n node, c context) {
	left, right := x.Child(n, fLeft), x.Child(n, fRight)
	if x.Has(n, tUsing) {
		x.bindPattern(left, c.block)
		return
	}
	if name, ok := x.stringValue(x.Child(left, fIndex)); ok && c.owner == facts.Top && x.isExportsObject(x.Child(left, fObject)) {
		x.commonJSExport(n, left, name, c)
		return
	}
	if x.Kind(left) != kMemberExpression || x.Kind(x.Child(left, fObject)) == kThis {
		x.assignments = append(x.assignments, pendingUse{n, c.owner})
		return
	}
	object, property := x.Text(x.Child(left, fObject)), x.Child(left, fProperty)
	switch {
	case c.owner != facts.Top:
		x.assignedMember(n, object, c)
	case object == "module" && x.Text(property) == "exports":
		x.isModule = true
		x.commonJSModule(n, right, c)
	case x.isExportsObject(x.Child(left, fObject)):
		x.commonJSExport(n, left, x.Text(property), c)
	default:
		x.assignedMember(n, object, c)
	}
}

func (x *extractor) commonJSModule(n, value node, c context) {
	value = x.finalValue(value) // module.exports = exports = …
	object := x.bare(value)
	if spec, ok := x.loadedModule(object); ok {
		x.b.Export(facts.WholeModuleName, x.module(spec, x.Nodes[n].Line, facts.ReexportsAll|facts.Reexports|facts.Required), x.Nodes[n].Line)
		x.note(n, c)
		return
	}
	if x.Kind(object) != kObject {
		x.exportValue(n, facts.WholeModuleName, value, c)
		return
	}
	x.note(n, c)
	for m := range x.Children(object) {
		x.commonJSProperty(m)
	}
}

func (x *extractor) commonJSProperty(m node) {
	value := x.bare(x.Child(m, fValue))
	d := declaration{at: m, name: x.Child(m, fKey), kind: x.kindOfValue(value, facts.KindFunction, facts.KindVariable),
		meaning: facts.AsEither, flags: facts.Exported}
	switch x.Kind(m) {
	case kSpreadElement:
		if spec, ok := x.loadedModule(x.operand(m, 0)); ok {
			x.module(spec, x.Nodes[m].Line, facts.ReexportsAll|facts.Required)
		} else {
			x.spreads = append(x.spreads, x.operand(m, 0))
		}
		return
	case kShorthand:
		value = m
	case kMethodDefinition:
		d.name, d.kind = x.Child(m, fName), facts.KindFunction
	case kPair:
	default:
		return
	}
	if value == m || x.isDottedName(value) || x.isLoaded(value) {
		x.marks[value].notUse = true
		x.exports = append(x.exports, pendingExport{name: x.memberName(m), value: value})
		return
	}
	x.exportDeclared(x.memberName(m), x.declare(d))
}

// assignedMember declares "A.b = …", "A.prototype.b = …" and "A.prototype = {…}".
func (x *extractor) assignedMember(n node, object string, c context) {
	left, right := x.Child(n, fLeft), x.Child(n, fRight)
	holder, onPrototype := strings.CutSuffix(object, ".prototype")
	d := declaration{at: n, name: x.Child(left, fProperty), parent: x.topLevel[holder], meaning: facts.AsValue,
		kind: x.kindOfValue(right, facts.KindMethod, facts.KindField)}
	switch {
	case c.local && !onPrototype, x.marks[left].notUse:
		return
	case d.parent == facts.Top:
		// The owner is declared elsewhere, so the method can be found but not reached.
		if d.kind == facts.KindMethod && x.isDottedName(left) && len(holder) <= maxNameLength && !strings.ContainsAny(holder, " \n") {
			d.parent, d.meaning = c.owner, 0
			x.b.Decl(x.declare(d)).Receiver = x.b.Intern(holder)
			x.marks[left].notUse = true
		}
		return
	case x.Text(d.name) == "prototype":
		if x.Kind(x.bare(right)) == kObject {
			x.declareProperties(x.bare(right), d)
		} else if x.calleeName(right) == "create" { // Object.create(Base.prototype)
			x.inherit(d.parent, x.Child(x.argument(right, 0), fObject))
		} else {
			x.inherit(d.parent, x.Child(right, fConstructor))
		}
	case d.kind == facts.KindField && !x.javascript:
		return
	default:
		if !onPrototype {
			d.flags = facts.IsStatic
		}
		x.marks[left].notUse = x.javascript
		x.declare(d)
	}
	x.declared[d.parent].expanded = true
}

// finishAssignments gives untyped variables their first value, and declares the fields that JavaScript
// makes with "this.name = …".
func (x *extractor) finishAssignments() {
	type field struct {
		owner facts.DeclID
		name  facts.Str
	}
	var known map[field]facts.DeclID
	for _, a := range x.assignments {
		left, right := x.Child(a.at, fLeft), x.Child(a.at, fRight)
		if x.Kind(left) == kIdentifier {
			if b := x.scopes.Find(x.Text(left), left, facts.AsValue); b != nil && b.Assigned == none && x.Kind(right) != kNull {
				b.Assigned = right
			}
			continue
		}
		if !x.javascript || x.Kind(left) != kMemberExpression {
			continue
		}
		owner, static := x.classOfThis(left)
		if owner == facts.Top || static {
			continue
		}
		if known == nil {
			known = map[field]facts.DeclID{}
			for i := range x.declared {
				d := x.b.Decl(facts.DeclID(i))
				known[field{d.Parent, d.Name}] = facts.DeclID(i)
			}
		}
		name := x.Child(left, fProperty)
		key := field{owner, x.b.Intern(x.Text(name))}
		if first, ok := known[key]; ok {
			// Later assignments may know the type that "this.a = null" does not.
			if at := x.declared[first].at; x.Kind(at) == kAssignmentExpression && x.marks[at].chain == none && x.Kind(right) != kNull {
				x.marks[at].chain = right
			}
			continue
		}
		d := declaration{at: a.at, name: name, parent: owner, meaning: facts.AsValue, kind: x.kindOfValue(right, facts.KindMethod, facts.KindField)}
		if d.kind == facts.KindField {
			d.flags = facts.Implied
		}
		if !x.rebinds(left, right) {
			known[key] = x.declare(d)
			x.declared[owner].expanded = x.declared[owner].class == none
		}
	}
}

// rebinds recognises "this.a = this.a.bind(this)", which declares nothing even if a is inherited.
func (x *extractor) rebinds(left, right node) bool {
	return strings.HasPrefix(x.Text(right), x.Text(left)+".bind(")
}

func (x *extractor) assignedType(assignment node) facts.ExprID {
	return x.orInferred(x.docAnnotation(assignment), x.b.Union(x.value(x.Child(assignment, fRight)), x.value(x.marks[assignment].chain)))
}

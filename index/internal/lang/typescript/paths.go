package typescript

import (
	"cmp"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
)

// Argument is part of keys.PathSource.
func (x keySource) Argument(call node, position int) node { return x.argument(call, position) }

// Parameter is part of keys.PathSource.
func (x keySource) Parameter(n node) (facts.DeclID, int) {
	b := x.scopes.Find(x.Text(n), n, facts.AsValue)
	if b == nil || b.Assigned != none {
		return facts.Top, 0
	}
	function, position := x.Parent(b.At), 0
	if x.Kind(function) == kParameter {
		function, position = x.Parent(x.Parent(function)), x.position(function)
	} else if x.Kind(function) != kArrowFunction {
		return facts.Top, 0
	}
	holder := function
	for x.Kind(x.Parent(holder)) == kArguments && x.wrappedFunction(x.Parent(x.Parent(holder))) == function {
		holder = x.Parent(x.Parent(holder))
	}
	id := cmp.Or(x.marks[function].decl, x.holderOf(holder))
	if kind := x.b.Decl(id).Kind; kind != facts.KindFunction && kind != facts.KindMethod || x.thisParameter(function) != none {
		return facts.Top, 0
	}
	return id, position
}

// returnedPath returns the pieces of the path that a function does nothing but build and return, or none.
func (x *extractor) returnedPath(id facts.DeclID) []facts.ExprID {
	at := x.declared[id].at
	body := x.Child(cmp.Or(x.wrappedFunction(x.Child(at, fValue)), at), fBody)
	if x.Kind(body) != kStatementBlock {
		return x.finder.Path(x.bare(body), id)
	}
	first := x.operand(body, 0)
	if x.Kind(first) == kReturnStatement {
		return x.finder.Path(x.bare(x.operand(first, 0)), id)
	}
	variable := x.ChildOfKind(first, kVariableDeclarator)
	if variable == none {
		return nil
	}
	name := x.Text(x.Child(variable, fName))
	var appendices []keys.Appendix[node]
	for statement := range x.Children(body) {
		if statement == first || !x.IsOperand(statement) {
			continue
		}
		if x.Kind(statement) == kReturnStatement && x.Text(x.operand(statement, 0)) == name {
			return x.finder.Path(x.bare(x.Child(variable, fValue)), id, appendices...)
		}
		appendix, ok := x.appendixTo(name, statement)
		if !ok {
			break
		}
		appendices = append(appendices, appendix)
	}
	return nil
}

// appendixTo reads "url += …", which may stand alone under "if (id)" or "if (id !== null)".
func (x *extractor) appendixTo(variable string, statement node) (appendix keys.Appendix[node], ok bool) {
	if x.Kind(statement) == kIfStatement && x.Child(statement, fAlternative) == none {
		appendix.If = x.testedForValue(x.bare(x.Child(statement, fCondition)))
		statement = x.Child(statement, fConsequence)
		if x.Kind(statement) == kStatementBlock && x.operand(statement, 1) == none {
			statement = x.operand(statement, 0)
		}
		if appendix.If == none {
			return appendix, false
		}
	}
	assignment := x.operand(statement, 0)
	if x.Kind(statement) != kExpressionStatement || x.Kind(assignment) != kAugmentedAssignmentExpression {
		return appendix, false
	}
	appendix.Value = x.bare(x.Child(assignment, fRight))
	return appendix, x.Text(x.Child(assignment, fLeft)) == variable && x.operatorOf(assignment) == "+="
}

// testedForValue returns the parameter of which a condition asks whether it has a value, if it has none by default.
func (x *extractor) testedForValue(condition node) node {
	if x.Kind(condition) == kBinaryExpression && x.Kind(x.Child(condition, fRight)) == kNull && strings.HasPrefix(x.operatorOf(condition), "!=") {
		condition = x.Child(condition, fLeft)
	}
	b := x.scopes.Find(x.Text(condition), condition, facts.AsValue)
	if b == nil {
		return none
	}
	if fallback := x.Child(x.Parent(b.At), fValue); fallback != none && x.Kind(fallback) != kNull {
		return none
	}
	return condition
}

func (x *extractor) operatorOf(n node) string {
	return strings.TrimSpace(x.Slice(x.Nodes[x.Child(n, fLeft)].End, x.Nodes[x.Child(n, fRight)].Start))
}

// inheritedStrings keeps the words that a subclass's constructor assigns to fields, from which its base may build paths.
func (x *extractor) inheritedStrings(constructor node, class facts.DeclID) {
	if x.extendsClause(x.declared[class].class) == none {
		return
	}
	for statement := range x.Children(x.Child(constructor, fBody)) {
		assignment := x.operand(statement, 0)
		field := x.Child(assignment, fLeft)
		if x.Kind(statement) != kExpressionStatement || x.Kind(assignment) != kAssignmentExpression || x.Kind(x.Child(field, fObject)) != kThis {
			continue
		}
		text, _ := x.stringValue(x.bare(x.Child(assignment, fRight)))
		if text == "" || len(text) > maxConstantLength || strings.Contains(text, " ") {
			continue
		}
		line := x.Nodes[assignment].Line
		keySource{x}.Declare(facts.Decl{Name: x.b.Intern(facts.PathPrefix + x.Text(x.Child(field, fProperty))), Parent: class,
			Kind: facts.KindNote, Meaning: facts.AsValue, Flags: facts.Implied, Type: x.b.Tuple(x.b.String(text)), Line: line, Start: line, End: line}, none)
	}
}

// pathInTable returns the pieces of a property's path, if its object is the value of a declaration or lies within that.
func (x *extractor) pathInTable(property node) []facts.ExprID {
	value := x.bare(x.Child(property, fValue))
	if kind := x.Kind(value); x.Kind(property) != kPair || kind != kString && kind != kTemplateString && kind != kBinaryExpression {
		return nil
	}
	holder := property
	for x.Kind(holder) == kPair {
		table := x.dressed(x.Parent(holder))
		if call := x.Parent(x.Parent(table)); x.calleeName(call) == "freeze" {
			table = x.dressed(call)
		}
		holder = x.Parent(table)
	}
	if id := x.marks[holder].decl; id == facts.Top || x.b.Decl(id).Kind.Callable() {
		return nil
	}
	return x.finder.Path(value, facts.Top)
}

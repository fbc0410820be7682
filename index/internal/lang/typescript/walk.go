package typescript

import "skel/index/internal/facts"

// A context is what the walk knows of a node's surroundings.
type context struct {
	owner    facts.DeclID // the innermost declaration
	block    node         // the scope of let, const, classes and types
	function node         // the scope of var, and the owner of return statements
	local    bool         // inside a function, where few declarations are symbols
	global   bool         // inside "declare global"
	inKey    bool         // among the arguments that register a string key
	// testHandle is the parameter of the enclosing test, such as the t of t.test(…), or none.
	testHandle node
}

// visit declares what n declares and notes what it uses, then does the same below it.
func (x *extractor) visit(n node, c context) {
	switch x.Kind(n) {
	case kComment:
		x.docDeclarations(n)
		return
	case kString, kNumber, kLiteral, kPropertyIdentifier, kPredefinedType, kJsxClosingElement, kJsxNamespaceName:
		return
	case kIdentifier, kTypeIdentifier, kShorthand, kShorthandPattern, kPairPattern, kMemberExpression, kNestedTypeIdentifier:
		if mark := &x.marks[n]; mark.decl != facts.Top {
			x.uses = append(x.uses, pendingUse{n, mark.decl})
		} else if !mark.notUse || x.Kind(n) == kShorthandPattern {
			x.uses = append(x.uses, pendingUse{n, c.owner})
		}
	case kImportStatement:
		x.importStatement(n, c)
		return
	case kImportAlias:
		x.importAlias(n, c)
		return
	case kExportStatement:
		if x.exportStatement(n, c) {
			return
		}
	case kCallExpression:
		x.noteTest(n)
		x.declareTest(n, &c)
		x.call(n, c)
	case kSubscriptExpression:
		if x.Kind(x.Child(n, fIndex)) == kString && !x.marks[n].notUse {
			x.uses = append(x.uses, pendingUse{n, c.owner})
		}
	case kLookupType:
		if x.isExportOfModule(n) {
			x.uses = append(x.uses, pendingUse{n, c.owner})
		}
	case kBinaryExpression:
		x.noteTest(n)
	case kNewExpression:
		x.findKeys(n, c)
	case kAssignmentExpression:
		x.assignment(n, c)
	case kObject:
		x.finder.Object(n, c.owner, c.local)
		x.objectMembers(n, c)
		x.uses = append(x.uses, pendingUse{n, c.owner})
	case kJsxOpeningElement:
		x.b.Decl(c.owner).Flags |= facts.Markup
		x.uses = append(x.uses, pendingUse{n, c.owner})
	case kReturnStatement:
		x.marks[n].chain, x.marks[c.function].chain = x.marks[c.function].chain, n
	case kVariableDeclarator:
		x.noteRouter(n, x.Child(n, fName))
		x.variable(n, c)
	case kFunctionDeclaration, kFunctionSignature:
		x.functionDeclaration(n, c)
		x.enterFunction(n, &c)
	case kFunctionExpression:
		x.bindOwnName(n, facts.AsValue)
		x.enterFunction(n, &c)
	case kArrowFunction, kMethodDefinition, kMethodSignature, kCallSignature, kConstructSignature, kFunctionType,
		kConstructorType, kClassStaticBlock:
		x.enterFunction(n, &c)
	case kClassDeclaration, kClass:
		x.class(n, c)
	case kInterfaceDeclaration, kTypeAliasDeclaration, kEnumDeclaration:
		x.typeDeclaration(n, c)
	case kNamespace:
		x.namespace(n, &c)
	case kAmbientDeclaration:
		c.global = c.global || x.Has(n, tGlobal)
	default:
		x.localNames(n, &c)
	}
	if d := x.marks[n].decl; d != facts.Top {
		c.owner = d
		c.inKey = x.b.Decl(d).Kind == facts.KindKey
		if x.isInstanceVariable(d) {
			c.owner, c.local = x.view.id, true
		}
	}
	for child := n + 1; child < x.Nodes[n].After; child = x.Nodes[child].After {
		x.visit(child, c)
	}
}

func (x *extractor) enterFunction(n node, c *context) {
	c.block, c.function, c.local = n, n, true
	x.bindPattern(x.Child(n, fParameter), n)
}

// localNames handles the nodes that open a scope or bind a name that is never a symbol.
func (x *extractor) localNames(n node, c *context) {
	parent := x.Parent(n)
	switch x.Kind(n) {
	case kStatementBlock, kSwitchBody, kForStatement:
		x.noteTest(n)
		if x.Kind(parent) != kAmbientDeclaration {
			c.block = n
			c.local = c.local || x.Kind(parent) != kNamespace
		}
	case kForInStatement:
		c.block, c.local = n, true
		if x.Has(n, tVar) {
			x.bindPattern(x.Child(n, fLeft), c.function)
		} else if x.declaresLoopVariable(n) {
			x.bindPattern(x.Child(n, fLeft), n)
		}
	case kCatchClause:
		x.bindPattern(x.Child(n, fParameter), n)
	case kFieldDefinition:
		x.noteRouter(n, x.Child(n, fName))
	case kParameter:
		x.noteRouter(n, x.Child(n, fPattern))
		x.bindPattern(x.Child(n, fPattern), x.Parent(parent))
		x.marks[x.Child(n, fName)].notUse = true // a tuple's label
	case kTypeParameter:
		x.bind(x.Child(n, fName), x.Parent(parent), binding{Meaning: facts.AsType})
	case kMappedTypeClause:
		x.bind(x.Child(n, fName), parent, binding{Meaning: facts.AsType})
	case kInferType:
		for x.Kind(parent) != kConditionalType && x.Parent(parent) != none {
			parent = x.Parent(parent)
		}
		x.bind(x.ChildOfKind(n, kTypeIdentifier), parent, binding{Meaning: facts.AsType})
	case kIndexSignature:
		x.marks[x.Child(n, fName)].notUse = true
	}
}

// declaresLoopVariable tells "for (const x of …)" from "for (x of …)".
func (x *extractor) declaresLoopVariable(loop node) bool {
	head := x.Slice(x.Nodes[loop].Start, x.Nodes[x.Child(loop, fLeft)].Start)
	for len(head) > 0 && head[len(head)-1] <= ' ' {
		head = head[:len(head)-1]
	}
	return len(head) > 0 && head[len(head)-1] != '('
}

func (x *extractor) call(n node, c context) {
	if spec, ok := x.loadedModule(n); ok {
		x.isModule = x.isModule || x.calleeName(n) == "require"
		module := x.module(spec, x.Nodes[n].Line, x.loadFlags(n))
		// lazy(() => import("./Page")) stands for the page.
		if arrow := x.Parent(n); x.Kind(arrow) == kArrowFunction && x.Kind(x.Parent(arrow)) == kArguments {
			x.b.Use(x.b.Member(module, "default"), c.owner, x.Nodes[n].Line, facts.RoleReexport)
		}
		if x.roleOf(n) == facts.RoleCall { // require("./app")()
			x.b.Use(module, c.owner, x.Nodes[n].Line, facts.RoleCall)
		}
		return
	}
	x.helperCall(n, c)
	x.findKeys(n, c)
}

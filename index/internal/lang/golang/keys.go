package golang

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
)

// Go's names are known only while a declaration is lowered, and package keys looks back and ahead. So lowering takes
// notes, and keys are found afterwards. The uses wait until then, since a registration owns the code among its arguments.
type notes struct {
	uses       []pendingUse
	candidates []candidate // outer ones first
	mentions   []mention
	isSorted   bool    // the mentions, by position
	locals     []local // the first stands for none
	constants  []constant
	fields     map[string]ast.Expr            // the types of the file's fields by name, or nil where two differ
	elided     map[*ast.CompositeLit]ast.Expr // the types of the literals that leave theirs out

	parents map[ast.Node]ast.Node      // filled on demand
	taken   map[facts.DeclID][]keyCode // by the declaration that had the code, in the order of the source
}

type pendingUse struct {
	target facts.ExprID
	owner  facts.DeclID
	at     token.Pos
	role   facts.Role
}

// A candidate is a call, a composite literal or an assignment.
type candidate struct {
	node  ast.Node
	owner facts.DeclID
}

// A mention is what a name, a call or a composite literal was lowered to.
type mention struct {
	at    token.Pos // see lastToken
	expr  facts.ExprID
	local localID
	sort  bindingSort
	value ast.Expr // what a variable was last given
}

type localID int32

// A local is a variable, a constant or a parameter of a function. Those of the package have one too, for their values.
type local struct {
	value, declared ast.Expr
	function        ast.Node // of a parameter
	position        int
	isConstant      bool
	isReassigned    bool
}

type constant struct {
	id    facts.DeclID
	value ast.Expr
}

// keyCode is the code that a registration owns.
type keyCode struct {
	from, to token.Pos
	key      facts.DeclID
}

func (n *notes) reset() {
	*n = notes{uses: n.uses[:0], candidates: n.candidates[:0], mentions: n.mentions[:0], locals: append(n.locals[:0], local{})}
}

func (n *notes) addLocal(l local) localID {
	n.locals = append(n.locals, l)
	return localID(len(n.locals) - 1)
}

func (n *notes) addField(name string, t ast.Expr) {
	if n.fields == nil {
		n.fields = map[string]ast.Expr{}
	}
	if earlier, ok := n.fields[name]; ok && typeName(earlier) != typeName(t) {
		t = nil
	}
	n.fields[name] = t
}

func (n *notes) addElided(literal *ast.CompositeLit, t ast.Expr) {
	if n.elided == nil {
		n.elided = map[*ast.CompositeLit]ast.Expr{}
	}
	n.elided[literal] = t
}

// lastToken returns a position that is e's alone, or none for an expression that is never noted.
func lastToken(e ast.Node) token.Pos {
	switch e := e.(type) {
	case *ast.Ident:
		return e.NamePos
	case *ast.SelectorExpr:
		return e.Sel.NamePos
	case *ast.CallExpr:
		return e.Rparen
	case *ast.CompositeLit:
		return e.Rbrace
	}
	return token.NoPos
}

func (x *extractor) noteCandidate(n ast.Node) {
	if !x.quiet {
		x.notes.candidates = append(x.notes.candidates, candidate{n, x.owner})
	}
}

// mention notes what e is lowered to, and returns that.
func (x *extractor) mention(e ast.Expr, lowered facts.ExprID) facts.ExprID {
	if !x.quiet {
		x.notes.mentions = append(x.notes.mentions, mention{at: lastToken(e), expr: lowered})
	}
	return lowered
}

func (x *extractor) mentionName(name *ast.Ident, b binding, lowered facts.ExprID) {
	if !x.quiet {
		x.notes.mentions = append(x.notes.mentions, mention{name.NamePos, lowered, b.local, b.sort, x.notes.locals[b.local].value})
	}
}

// noteAssigned gives a variable its next value, which may be nil.
func (x *extractor) noteAssigned(target, value ast.Expr) {
	if b := x.bindingOf(target); b.sort == localValue && b.local != 0 {
		l := &x.notes.locals[b.local]
		l.value, l.isReassigned = value, true
	}
}

func (n *notes) mentionOf(e ast.Node) mention {
	if !n.isSorted {
		slices.SortStableFunc(n.mentions, func(a, b mention) int { return cmp.Compare(a.at, b.at) })
		n.isSorted = true
	}
	i, found := slices.BinarySearchFunc(n.mentions, lastToken(e), func(m mention, at token.Pos) int { return cmp.Compare(m.at, at) })
	if !found {
		return mention{}
	}
	return n.mentions[i]
}

// ownerAt returns the innermost registration of owner that has the code at a position, or else owner.
func (n *notes) ownerAt(owner facts.DeclID, at token.Pos) facts.DeclID {
	for {
		i, found := n.codeAt(owner, at)
		if !found {
			return owner
		}
		owner = n.taken[owner][i].key
	}
}

func (n *notes) codeAt(owner facts.DeclID, at token.Pos) (int, bool) {
	return slices.BinarySearchFunc(n.taken[owner], at, func(code keyCode, at token.Pos) int {
		if code.to <= at {
			return -1
		}
		return max(cmp.Compare(code.from, at), 0)
	})
}

// findKeys shows the file's calls, literals and assignments to package keys.
func (x *extractor) findKeys() {
	x.finder.Reset()
	source, hasRouters := keySource{x}, x.finder.HasRouters(x.text)
	for _, c := range x.notes.constants {
		x.b.Decl(c.id).Value = x.finder.Constant(source.unwrapped(c.value))
	}
	for _, c := range x.notes.candidates {
		switch n := c.node.(type) {
		case *ast.CallExpr:
			owner := x.notes.ownerAt(c.owner, n.Lparen)
			x.finder.Call(n, owner)
			if hasRouters {
				x.finder.HandOn(n, owner)
			}
		case *ast.CompositeLit:
			owner := x.notes.ownerAt(c.owner, n.Lbrace)
			x.finder.Object(n, owner, x.b.Decl(c.owner).Kind.Callable())
			if hasRouters {
				for _, e := range source.Entries(n) {
					x.finder.Store(e.Key, e.Value, owner)
				}
			}
		case *ast.AssignStmt:
			owner := x.notes.ownerAt(c.owner, n.TokPos)
			for i, value := range n.Rhs {
				target := source.unwrapped(n.Lhs[i])
				x.finder.Assignment(target, source.unwrapped(value), owner)
				if hasRouters {
					x.finder.Store(target, source.unwrapped(value), owner)
				}
			}
		}
	}
	x.finder.Flush()
}

func (x *extractor) flushUses() {
	for _, u := range x.notes.uses {
		x.b.Use(u.target, x.notes.ownerAt(u.owner, u.at), x.lineOf(u.at), u.role)
	}
}

func (x keySource) Declare(d facts.Decl, scope ast.Node) facts.DeclID {
	id := x.b.Declare(d)
	if scope == nil {
		return id
	}
	code := keyCode{key: id}
	if call, ok := scope.(*ast.CallExpr); ok {
		code.from, code.to = call.Lparen+1, call.Rparen
	} else {
		code.from, code.to = scope.Pos(), scope.End()
	}
	if i, isTaken := x.notes.codeAt(d.Parent, code.from); !isTaken {
		if x.notes.taken == nil {
			x.notes.taken = map[facts.DeclID][]keyCode{}
		}
		x.notes.taken[d.Parent] = slices.Insert(x.notes.taken[d.Parent], i, code)
	}
	return id
}

// Expr gives nothing for a variable that changes, whose type would lead to its first value.
func (x keySource) Expr(n ast.Node) facts.ExprID {
	m := x.notes.mentionOf(n)
	if x.notes.locals[m.local].isReassigned && x.b.Expr(m.expr).Op != facts.OpInstance {
		return facts.Unknown
	}
	return m.expr
}

func (x keySource) Origin(n ast.Node) (origin keys.Origin[ast.Node]) {
	switch n := n.(type) {
	case *ast.SelectorExpr:
		if _, ok := n.X.(*ast.Ident); ok && x.notes.mentionOf(n.X).sort == imported {
			return keys.Origin[ast.Node]{IsConstant: true}
		}
		return keys.Origin[ast.Node]{Type: typeName(x.notes.fields[n.Sel.Name]), Varies: true}
	case *ast.Ident:
		m := x.notes.mentionOf(n)
		l := &x.notes.locals[m.local]
		origin.Value, origin.Type = x.unwrapped(m.value), typeName(l.declared)
		form := x.Form(origin.Value)
		isString := form == keys.Text || form == keys.Joined
		origin.IsLocal = m.sort == localValue
		origin.IsConstant = l.isConstant || m.sort == unbound || m.sort == symbol && isString
		origin.Varies = !origin.IsConstant
		if l.isReassigned && isString {
			origin.Value = nil
		}
		if l.function != nil && m.value == nil {
			origin.Function, origin.Position = l.function, l.position
		}
	}
	return origin
}

// typeName keeps the package, since Go's types have short names that many packages share.
func typeName(t ast.Expr) string {
	switch t, _ := splitIndex(pointee(t)); t := t.(type) {
	case *ast.Ident:
		return t.Name
	case *ast.SelectorExpr:
		if qualifier, ok := t.X.(*ast.Ident); ok {
			return qualifier.Name + "." + t.Sel.Name
		}
	}
	return ""
}

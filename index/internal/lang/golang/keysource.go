package golang

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang/internal/extract"
)

// keySource shows the file's expressions to package keys. The methods that need more than the tree are in keys.go.
type keySource struct{ *extractor }

// unwrapped looks through parentheses, pointers, assertions and the conversions that the file can tell from calls.
func (x keySource) unwrapped(n ast.Node) ast.Node {
	for inner := x.wrappedBy(n); inner != nil; inner = x.wrappedBy(n) {
		n = inner
	}
	return n
}

func (x keySource) wrappedBy(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.ParenExpr:
		return n.X
	case *ast.StarExpr:
		return n.X
	case *ast.TypeAssertExpr:
		return n.X
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return n.X
		}
	case *ast.CallExpr:
		name, _ := n.Fun.(*ast.Ident)
		if len(n.Args) == 1 && (name != nil && name.Name == "string" || x.memberOf("net/http", n.Fun) == "HandlerFunc") {
			return n.Args[0]
		}
	}
	return nil
}

// memberOf returns the name that n selects from the package at a path, or "".
func (x keySource) memberOf(importPath string, n ast.Node) string {
	if selector, ok := n.(*ast.SelectorExpr); ok && x.bindingOf(selector.X).path == importPath {
		return selector.Sel.Name
	}
	return ""
}

// methodNamed returns the value of a constant such as http.MethodGet, or "".
func (x keySource) methodNamed(n ast.Node) string {
	if name, ok := strings.CutPrefix(x.Name(n), "Method"); ok && x.memberOf("net/http", n) != "" {
		return facts.ParseVerb(name).String()
	}
	return ""
}

func (x keySource) Form(n ast.Node) keys.Form {
	switch n := n.(type) {
	case *ast.BasicLit:
		if n.Kind == token.STRING {
			return keys.Text
		}
		return keys.Plain
	case *ast.Ident:
		if n.Name == "nil" || n.Name == "true" || n.Name == "false" {
			return keys.Plain
		}
		return keys.Name
	case *ast.SelectorExpr:
		if x.methodNamed(n) != "" {
			return keys.Text
		}
		return keys.Member
	case *ast.BinaryExpr:
		if isShortSum(n) {
			return keys.Joined
		}
	case *ast.CallExpr:
		if x.isFormat(n) || x.isJoin(n) {
			return keys.Joined
		}
		return keys.Call
	case *ast.CompositeLit:
		if _, isSlice := n.Type.(*ast.ArrayType); isSlice {
			return keys.List
		}
		return keys.Object
	case *ast.FuncLit:
		return keys.Function
	case *ast.AssignStmt, *ast.ValueSpec, *ast.ReturnStmt:
		return keys.Awaited
	case *ast.ExprStmt:
		return keys.Statement
	}
	return keys.Other
}

// maxOperands spares the work on the long sums in which generated code holds its data.
const maxOperands = 16

func isShortSum(sum *ast.BinaryExpr) bool {
	for range maxOperands {
		left, ok := sum.X.(*ast.BinaryExpr)
		if !ok || sum.Op != token.ADD {
			return sum.Op == token.ADD
		}
		sum = left
	}
	return false
}

func (x keySource) isFormat(call *ast.CallExpr) bool {
	return x.Name(call.Fun) == "Sprintf" && len(call.Args) > 0 && x.Form(call.Args[0]) == keys.Text
}

func (x keySource) isJoin(call *ast.CallExpr) bool {
	return x.Name(call.Fun) == "Join" && x.memberOf("path", call.Fun) != ""
}

func (x keySource) Name(n ast.Node) string {
	switch n := n.(type) {
	case *ast.Ident:
		return n.Name
	case *ast.SelectorExpr:
		return n.Sel.Name
	}
	return ""
}

func (x keySource) Text(n ast.Node) string {
	if n == nil {
		return ""
	}
	return string(x.slice(n.Pos(), n.End()))
}

func (x keySource) Lines(n ast.Node) (first, last uint32) {
	if n == nil {
		return 0, 0
	}
	first = x.lineOf(n.Pos())
	return first, max(first, x.lineOf(n.End()-1))
}

// Inner gives the type of a composite literal, which for an element may be written on its slice or map.
func (x keySource) Inner(n ast.Node) ast.Node {
	var inner ast.Expr
	switch n := n.(type) {
	case *ast.SelectorExpr:
		return x.unwrapped(n.X)
	case *ast.CallExpr:
		inner = n.Fun
	case *ast.CompositeLit:
		inner = n.Type
		if inner == nil {
			inner = x.notes.elided[n]
		}
	}
	generic, _ := splitIndex(pointee(inner))
	return generic
}

// parent walks only the declaration that n is in, since few have keys.
func (x keySource) parent(n ast.Node) ast.Node {
	if parent, ok := x.notes.parents[n]; ok || n == nil {
		return parent
	}
	if x.notes.parents == nil {
		x.notes.parents = map[ast.Node]ast.Node{}
	}
	at := n.Pos()
	after := sort.Search(len(x.file.Decls), func(i int) bool { return x.file.Decls[i].Pos() > at })
	ast.PreorderStack(x.file.Decls[max(after-1, 0)], []ast.Node{nil}, func(n ast.Node, stack []ast.Node) bool {
		x.notes.parents[n] = stack[len(stack)-1]
		return true
	})
	return x.notes.parents[n]
}

// holding returns the parent of n and of what wraps it, and its own child on the way there.
func (x keySource) holding(n ast.Node) (parent, child ast.Node) {
	for parent = x.parent(n); n != nil && x.wrappedBy(parent) == n; parent = x.parent(n) {
		n = parent
	}
	return parent, n
}

func (x keySource) Outer(n ast.Node) ast.Node {
	outer, _ := x.holding(n)
	if _, isPair := outer.(*ast.KeyValueExpr); isPair {
		return x.parent(outer)
	}
	return outer
}

func (x keySource) Target(n ast.Node) ast.Node {
	switch holder, child := x.holding(n); holder := holder.(type) {
	case *ast.AssignStmt:
		if i := indexOf(holder.Rhs, child); i >= 0 && i < len(holder.Lhs) {
			return x.unwrapped(holder.Lhs[i])
		}
	case *ast.ValueSpec:
		if i := indexOf(holder.Values, child); i >= 0 && i < len(holder.Names) {
			return holder.Names[i]
		}
	case *ast.KeyValueExpr:
		if field, ok := holder.Key.(*ast.Ident); ok && holder.Value == child {
			return field
		}
	}
	return nil
}

func indexOf(list []ast.Expr, n ast.Node) int {
	return slices.IndexFunc(list, func(e ast.Expr) bool { return e == n })
}

func (x keySource) Parts(n ast.Node) []ast.Node {
	var written []ast.Expr
	switch n := n.(type) {
	case *ast.CallExpr:
		written = n.Args
	case *ast.CompositeLit:
		if x.Form(n) == keys.List {
			written = n.Elts
		}
	}
	parts := make([]ast.Node, len(written))
	for i, e := range written {
		parts[i] = x.unwrapped(e)
	}
	return parts
}

// Entries gives the fields of a struct, or the pairs of a map.
func (x keySource) Entries(n ast.Node) (entries []keys.Entry[ast.Node]) {
	literal, ok := n.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	_, isMap := x.definition(literal.Type).(*ast.MapType)
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		e := keys.Entry[ast.Node]{Key: x.unwrapped(pair.Key), Value: x.unwrapped(pair.Value), Whole: pair}
		if form := x.Form(e.Key); form == keys.Text {
			e.Label = x.content(e.Key)
		} else {
			e.Label, e.Computed = x.Name(e.Key), isMap || form != keys.Name
		}
		entries = append(entries, e)
	}
	return entries
}

func (x keySource) content(text ast.Node) string {
	literal, ok := text.(*ast.BasicLit)
	if !ok {
		return x.methodNamed(text)
	}
	content, _ := strconv.Unquote(literal.Value) // a broken string is empty
	return content
}

func (x keySource) Pieces(n ast.Node) (pieces []keys.Piece[ast.Node]) {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		return []keys.Piece[ast.Node]{{Node: x.unwrapped(n.X)}, {Node: x.unwrapped(n.Y)}}
	case *ast.CallExpr:
		if x.isFormat(n) {
			return keys.Formatted(x.content(n.Args[0]), false, x.Parts(n)[1:])
		}
		for i, part := range x.Parts(n) {
			if i > 0 && !strings.HasPrefix(x.content(part), "/") && !strings.HasSuffix(x.content(n.Args[i-1]), "/") {
				pieces = append(pieces, keys.Piece[ast.Node]{Text: "/"})
			}
			pieces = append(pieces, keys.Piece[ast.Node]{Node: part})
		}
		return pieces
	}
	if text := x.content(n); text != "" {
		return []keys.Piece[ast.Node]{{Text: text}}
	}
	return nil
}

// Parameters leaves out the types, which are the same for all handlers of a framework.
func (x keySource) Parameters(n ast.Node) string {
	for x.Form(n) == keys.Call && len(x.Parts(n)) == 1 {
		n = x.Parts(n)[0]
	}
	function, ok := n.(*ast.FuncLit)
	if !ok {
		return ""
	}
	var names []string
	for _, field := range fieldsOf(function.Type.Params) {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return "(" + extract.Clip(strings.Join(names, ", "), extract.MaxLiteral) + ")"
}

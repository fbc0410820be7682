package golang

import (
	"go/ast"
	"go/token"
	"sort"
	"strings"

	"skel/index/internal/lang/internal/extract"
)

// signature returns the text of n between two positions on one line, without comments and bodies.
func (x *extractor) signature(keyword string, from, to token.Pos, n ast.Node) string {
	x.line = append(x.line[:0], keyword...)
	x.render(from, to, n)
	return extract.Clip(strings.TrimSpace(string(x.line)), extract.MaxSignature)
}

func (x *extractor) valueSignature(keyword token.Token, spec *ast.ValueSpec) string {
	if len(spec.Values) == 0 {
		return x.signature(keyword.String()+" ", spec.Pos(), spec.End(), spec)
	}
	start, limit := spec.Values[0].Pos(), extract.MaxInitializer
	if _, ok := spec.Values[0].(*ast.FuncLit); ok {
		limit = extract.MaxSignature
	}
	head := x.signature(keyword.String()+" ", spec.Pos(), start, spec)
	return head + " " + extract.Clip(x.signature("", start, spec.End(), spec), limit)
}

func (x *extractor) render(from, to token.Pos, n ast.Node) {
	ast.Inspect(n, func(part ast.Node) bool {
		if part == nil || startsAtOrAfter(part, to) || len(x.line) > extract.MaxSignature {
			return false
		}
		start, replacement := x.elision(part)
		if replacement == "" || start < from || part.End() > to {
			return true
		}
		x.write(from, start)
		x.line, from = append(x.line, replacement...), part.End()
		return false
	})
	x.write(from, to)
}

// startsAtOrAfter leaves a node that starts with an operand to that operand: in a long chain such as
// a + b + c, asking each link for its position would walk all the links to its left.
func startsAtOrAfter(n ast.Node, at token.Pos) bool {
	switch n.(type) {
	case *ast.BinaryExpr, *ast.CallExpr, *ast.SelectorExpr, *ast.IndexExpr:
		return false
	}
	return n.Pos() >= at
}

// elision returns what stands in for the end of n from a position on, if that is not shown.
func (x *extractor) elision(n ast.Node) (token.Pos, string) {
	spansLines := func() bool { return x.lineOf(n.Pos()) != x.lineOf(n.End()-1) }
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.Pos(), "{…}"
	case *ast.CompositeLit:
		if n.Rbrace-n.Lbrace > extract.MaxLiteral || spansLines() {
			if x.lineOf(n.Pos()) == x.lineOf(n.Lbrace) {
				return n.Lbrace, "{…}"
			}
			return n.Pos(), "…{…}"
		}
	case *ast.StructType:
		if spansLines() {
			return n.Pos(), "struct{…}"
		}
	case *ast.InterfaceType:
		if spansLines() {
			return n.Pos(), "interface{…}"
		}
	case *ast.BasicLit:
		if n.Kind == token.STRING && len(n.Value) > extract.MaxInitializer {
			return n.Pos(), `"…"`
		}
	}
	return token.NoPos, ""
}

// write appends source without its comments.
func (x *extractor) write(from, to token.Pos) {
	comments := x.file.Comments
	var text []byte
	for i := sort.Search(len(comments), func(i int) bool { return comments[i].Pos() >= from }); i < len(comments) && comments[i].End() <= to; i++ {
		text, from = append(text, x.slice(from, comments[i].Pos())...), comments[i].End()
	}
	x.line.Write(string(append(text, x.slice(from, min(to, from+extract.MaxLine))...)))
}

// docOf returns the first of the comments that says something.
func docOf(comments ...*ast.CommentGroup) string {
	for _, comment := range comments {
		if text := strings.TrimSpace(comment.Text()); text != "" {
			text = strings.ReplaceAll(text, "\n\n", "\n")
			if at := strings.Index(text, "\nDeprecated: "); at > extract.MaxDoc/2 && len(text) > extract.MaxDoc {
				text = extract.Clip(text[:at], extract.MaxDoc/2) + text[at:] // it comes last, and must not be cut off
			}
			return extract.Clip(text, extract.MaxDoc)
		}
	}
	return ""
}

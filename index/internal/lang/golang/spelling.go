package golang

import (
	"cmp"
	"go/ast"
	"strings"

	"skel/index/internal/facts"
)

// A speller writes a method's types so that equal types read the same; see facts.Decl.Spelling.
type speller struct {
	x     *extractor
	text  strings.Builder
	named []facts.ExprID
	// open says that some type is a type parameter or the like, so the method may equal any other.
	open bool
}

// setSpelling gives a method its Spelling, unless its types cannot be compared.
func (x *extractor) setSpelling(method facts.DeclID, t *ast.FuncType) {
	s := speller{x: x}
	s.write(t)
	if !s.open && method != facts.Top {
		x.b.Decl(method).Spelling = x.b.List(append([]facts.ExprID{x.b.String(s.text.String())}, s.named...))
	}
}

// basicAliases holds the predeclared names that mean the same as another spelling.
var basicAliases = map[string]string{"byte": "uint8", "rune": "int32", "any": "interface{}"}

func (s *speller) write(e ast.Expr) {
	switch e := e.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		s.writeName(e)
	case *ast.IndexExpr, *ast.IndexListExpr:
		generic, arguments := splitIndex(e)
		s.write(generic)
		for _, argument := range arguments {
			s.writeAfter("[", argument)
		}
		s.text.WriteString("]")
	case *ast.ParenExpr:
		s.write(e.X)
	case *ast.StarExpr:
		s.writeAfter("*", e.X)
	case *ast.Ellipsis:
		s.writeAfter("...", e.Elt)
	case *ast.ArrayType:
		if e.Len != nil { // the length may be any constant expression, so it is not compared
			s.text.WriteString("array")
		}
		s.writeAfter("[]", e.Elt)
	case *ast.MapType:
		s.writeAfter("map[", e.Key)
		s.writeAfter("]", e.Value)
	case *ast.ChanType:
		s.writeAfter([...]string{ast.SEND: "chan<- ", ast.RECV: "<-chan ", ast.SEND | ast.RECV: "chan "}[e.Dir], e.Value)
	case *ast.FuncType:
		s.writeFields(e.Params)
		s.writeFields(e.Results)
	case *ast.InterfaceType:
		s.open = s.open || len(fieldsOf(e.Methods)) > 0
		s.text.WriteString("interface{}")
	case *ast.StructType:
		s.text.WriteString("struct")
		s.writeFields(e.Fields)
	default:
		s.open = true
	}
}

func (s *speller) writeAfter(prefix string, e ast.Expr) {
	s.text.WriteString(prefix)
	s.write(e)
}

func (s *speller) writeFields(list *ast.FieldList) {
	s.text.WriteString("(")
	for _, field := range fieldsOf(list) {
		for range max(1, len(field.Names)) {
			s.writeAfter(",", field.Type)
		}
	}
	s.text.WriteString(")")
}

func (s *speller) writeName(e ast.Expr) {
	sort := s.x.bindingOf(e).sort
	name, isPlain := e.(*ast.Ident)
	switch {
	case sort == localType || sort == localValue:
		s.open = true
	case isPlain && sort == unbound && isBasicType(name.Name):
		s.text.WriteString(cmp.Or(basicAliases[name.Name], name.Name))
	default:
		s.text.WriteString("_")
		s.named = append(s.named, s.x.quietType(e))
	}
}

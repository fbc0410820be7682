package syntax_test

import (
	"slices"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/typescript/tsx"

	"skel/index/internal/syntax"
)

// TestTreeEqualsTheBindings holds layout.h to what the runtime's own cursor sees. Every prefix of a source
// is parsed, which gives errors and missing tokens of many kinds.
func TestTreeEqualsTheBindings(t *testing.T) {
	long := strings.Repeat("x", 300) // too long for a small leaf
	for source, language := range map[string]*sitter.Language{
		"// é\nexport class A<T> extends B {\n  m(/* b */ {c}: T, d = [1, 2]) {\n\n\n return <p a='" + long + "'>{`x${c.d}`}</p> }\n}\nf(a": tsx.GetLanguage(),
		"@d\nclass A(B):\n  # é\r\n  def m(self, *c: int) -> 'T':\n    return [x for x in c if x not in f'{c}']\nimport a.b as c\n":         python.GetLanguage(),
	} {
		kinds, fields := map[string]syntax.Kind{}, map[string]syntax.Field{}
		for i := range sitter.Symbol(language.SymbolCount()) {
			// Some tokens stay unlisted, and so out of the tree.
			if name := language.SymbolName(i); language.SymbolType(i) != sitter.SymbolTypeAnonymous {
				kinds[name] = syntax.Kind(10 + i%240)
			} else if i%2 == 0 {
				kinds["'"+name+"'"] = syntax.Kind(10 + i%240)
			}
		}
		for i, name := range []string{"name", "body", "left", "right", "value", "type", "parameters", "pattern", "function", "attribute"} {
			fields[name] = syntax.Field(i + 1)
		}
		grammar, parser := syntax.NewGrammar(language, kinds, fields), syntax.NewParser()
		defer parser.Close()
		for end := range len(source) + 1 {
			text := []byte(source[:end])
			got, err := parser.Parse(grammar, text)
			if err != nil {
				t.Fatal(err)
			}
			root, err := sitter.ParseCtx(t.Context(), text, language)
			if err != nil {
				t.Fatal(err)
			}
			want := appendNodes([]syntax.Node{{After: 1}}, sitter.NewTreeCursor(root), 0, kinds, fields)
			if !slices.Equal(got.Nodes, want) || got.HasError != root.HasError() {
				t.Fatalf("%q\ngot  %v\nwant %v", text, got.Nodes, want)
			}
		}
	}
}

func appendNodes(nodes []syntax.Node, c *sitter.TreeCursor, parent int, kinds map[string]syntax.Kind, fields map[string]syntax.Field) []syntax.Node {
	n := c.CurrentNode()
	kind := kinds[n.Type()]
	switch {
	case n.IsMissing():
		kind = syntax.Missing
	case n.IsError():
		kind = syntax.Error
	case !n.IsNamed():
		kind = kinds["'"+n.Type()+"'"]
	}
	if kind == 0 {
		return nodes
	}
	self := len(nodes)
	nodes = append(nodes, syntax.Node{Start: n.StartByte(), End: n.EndByte(), Line: n.StartPoint().Row + 1,
		Parent: syntax.ID(parent), Kind: kind, Field: fields[c.CurrentFieldName()]})
	if c.GoToFirstChild() {
		for more := true; more; more = c.GoToNextSibling() {
			nodes = appendNodes(nodes, c, self, kinds, fields)
		}
		c.GoToParent()
	}
	nodes[self].After = syntax.ID(len(nodes))
	return nodes
}

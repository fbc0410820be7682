package syntax_test

import (
	"strings"
	"testing"

	"skel/tui/internal/paint"
	"skel/tui/internal/syntax"
)

// In want, a token is its style's letter and its text in brackets, with ! if it can be followed.
func TestTokens(t *testing.T) {
	letters := map[paint.Style]string{paint.Keyword: "k", paint.Literal: "s", paint.Number: "n", paint.Type: "t", paint.Call: "c", paint.Comment: "/"}
	for _, c := range []struct{ file, text, want string }{
		{"a.ts", `const x: Money = add(1, rate); // sum`, `k[const] x: t![Money] = c![add](n[1], ![rate]); /[// sum]`},
		{"a.ts", `bus.delete('order.paid', "a \" b")`, `![bus].c![delete](s!['order.paid'], s["a \" b"])`},
		{"a.ts", "/* one\ntwo */ null", "/[/* one]\n/[two */] n[null]"},
		{"a.ts", " * within a comment", "/[ * within a comment]"},
		{"a.ts", "'open\nreturn", "s['open]\nk[return]"},
		{"a.py", "def f(): # 合計", "k[def] c![f](): /[# 合計]"},
		{"a.json", `{"name": true}`, `{s["name"]: n[true]}`},
		{"a.md", "Return if f(x)", "Return if f(x)"},
	} {
		lexer := syntax.For(c.file)
		var lines []string
		for line := range strings.SplitSeq(c.text, "\n") {
			var got strings.Builder
			for _, token := range lexer.Tokens(line) {
				mark := letters[token.Style]
				if token.Name != "" {
					mark += "!"
				}
				if mark != "" {
					token.Text = mark + "[" + token.Text + "]"
				}
				got.WriteString(token.Text)
			}
			lines = append(lines, got.String())
		}
		if got := strings.Join(lines, "\n"); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

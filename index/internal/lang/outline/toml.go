package outline

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var tomlLanguages = dataLanguages(lang.Language{Name: "TOML", Extensions: []string{".toml"}, LineComment: "#"}, scanTOML)

var tomlNotation = notation{lineComment: "#", stringEnd: tomlStringEnd, inWords: ".+-:"}

func tomlStringEnd(text string) int {
	switch {
	case strings.HasPrefix(text, `"""`), strings.HasPrefix(text, "'''"):
		return longStringEnd(text)
	case text[0] == '\'': // in which a backslash is plain
		if end := strings.IndexAny(text[1:], "'\n"); end >= 0 && text[1+end] == '\'' {
			return end + len("''")
		}
		return -1
	default:
		return escapedStringEnd(text)
	}
}

// longStringEnd is a notation's stringEnd for a string between three quotes.
func longStringEnd(text string) int {
	quotes := text[:3]
	for i := len(quotes); i < len(text); i++ {
		if text[i] == '\\' && quotes[0] == '"' {
			i++
		} else if strings.HasPrefix(text[i:], quotes) {
			return len(text) - len(strings.TrimLeft(text[i:], quotes[:1]))
		}
	}
	return -1
}

var withoutQuotes = strings.NewReplacer(`"`, "", "'", "")

// scanTOML takes each table as an upper key under its whole dotted name.
func scanTOML(b *facts.Builder, t *tree, text string) {
	l, table := newLexer(b, &tomlNotation, text), root
	for !l.done() {
		first := l.token
		for !l.done() && l.token.line == first.line && l.token.text != "=" {
			l.next()
		}
		head := l.since(first)
		name := withoutQuotes.Replace(strings.Trim(head, "[] \t"))
		switch {
		case name != "" && first.text == "[" && strings.HasSuffix(head, "]"):
			table = t.add(root, part{name: name, head: head, comment: first.comment, line: first.line})
		case name != "" && l.token.line == first.line && l.accept("="):
			value := l.token
			for !l.done() && l.token.line == l.lastLine {
				l.skip()
			}
			t.add(table, part{name: name, head: head + " =", value: l.since(value), comment: first.comment, line: first.line, end: l.lastLine})
			t.extend(table, l.lastLine)
		default:
			b.Problem(first.line, "syntax error")
			for !l.done() && l.token.line == first.line {
				l.next()
			}
		}
	}
}

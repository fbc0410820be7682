// Package syntax cuts a line of code into tokens to colour. An answer shows signatures and loose
// lines, so it never needs a whole file, and never fails: what it cannot tell is plain.
//
// It stands in for a highlighting library, whose table of languages every command would build at
// start-up, and whose lexers take longer than a frame for one answer.
package syntax

import (
	"path"
	"slices"
	"strings"

	"skel/index"
	"skel/tui/internal/paint"
)

// A Token is a run of a line's text.
type Token struct {
	Text  string
	Style paint.Style
	Name  string // what it may refer to: an identifier, or a string that could be a key
}

func (t Token) isFiller() bool { return t.Style == paint.Plain && t.Name == "" }

type language struct {
	extensions, keywords string // each word between spaces
	comment              string // what starts a comment to the end of the line
}

const (
	constants  = " true false null undefined nil None True False "
	primitives = " string number boolean any unknown never int long float double bool byte char str "
)

// unparsed are the languages that are shown but not indexed.
var unparsed = []language{
	{" .kt .kts .groovy .gradle ", " class def else for fun if import interface object override package private return val var when while ", "//"},
	{" .c .h .cc .cpp .cs .rs .swift ", " break case class const continue else enum fn for if impl let match pub return static struct " +
		"switch typedef use void while ", "//"},
	{" .json .jsonc .css .scss .less ", "", "//"},
	{" .sh .bash .yml .yaml .toml .rb ", "", "#"},
}

func holds(words, word string) bool { return strings.Contains(words, " "+word+" ") }

// A Lexer reads consecutive lines of one file.
type Lexer struct {
	language *language // nil for prose
	closer   string    // what ends the comment or string that the last line left open
}

// For returns a Lexer for the language of a file.
func For(file string) Lexer {
	extension := path.Ext(file)
	if extension == ".class" || extension == ".jar" { // whose declarations are shown as source
		file += ".java"
	}
	if keywords, comment := index.SyntaxOf(file); keywords != nil {
		return Lexer{language: &language{keywords: " " + strings.Join(keywords, " ") + " ", comment: comment}}
	}
	if at := slices.IndexFunc(unparsed, func(l language) bool { return holds(l.extensions, extension) }); at >= 0 {
		return Lexer{language: &unparsed[at]}
	}
	return Lexer{}
}

// Tokens returns tokens whose texts, joined, are line.
func (l *Lexer) Tokens(line string) []Token {
	// An excerpt may begin within a block comment.
	if text := strings.TrimSpace(line) + " "; l.language != nil && l.closer == "" && (text[:1] == "*" && (text[1] == ' ' || text[1] == '/')) {
		return []Token{{Text: line, Style: paint.Comment}}
	}
	var tokens []Token
	for at := 0; at < len(line); {
		length, style := l.next(line[at:], at > 0 && line[at-1] == '.')
		token := Token{Text: line[at : at+length], Style: style}
		token.Name = l.nameIn(token, line[at+length:])
		if last := len(tokens) - 1; last >= 0 && token.isFiller() && tokens[last].isFiller() {
			tokens[last].Text = line[at-len(tokens[last].Text) : at+length]
		} else {
			tokens = append(tokens, token)
		}
		at += length
	}
	return tokens
}

// nameIn leaves out what is being declared or assigned, which is mostly a parameter or a local.
func (l *Lexer) nameIn(t Token, rest string) string {
	if l.language == nil || l.language.keywords == "" {
		return ""
	}
	switch t.Style {
	case paint.Call, paint.Type:
		return t.Text
	case paint.Literal:
		if text := strings.Trim(t.Text, "'\"`"); len(text) > 1 && len(text) == len(t.Text)-2 && !strings.ContainsAny(text, " \\") {
			return text
		}
	case paint.Plain:
		declared := strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "?:") || strings.HasPrefix(rest, " = ")
		if isWordByte(t.Text[0]) && !declared && !holds(primitives, t.Text) {
			return t.Text
		}
	}
	return ""
}

func (l *Lexer) next(text string, afterDot bool) (length int, style paint.Style) {
	switch c := text[0]; {
	case l.language == nil:
		return len(text), paint.Plain
	case l.closer != "":
		return l.until(text, 0, l.closer)
	case strings.HasPrefix(text, l.language.comment):
		return len(text), paint.Comment
	case strings.HasPrefix(text, "/*") && l.language.comment == "//":
		return l.until(text, 2, "*/")
	case strings.HasPrefix(text, `"""`):
		return l.until(text, 3, `"""`)
	case c == '"' || c == '\'' || c == '`':
		length, style = l.until(text, 1, text[:1])
		l.closer = "" // a stray quote, as in a pattern or at an excerpt's start, must not colour all that follows
		return length, style
	case c == '\\' && len(text) > 1 && text[1] < 0x80:
		return 2, paint.Plain
	case !isWordByte(c):
		return 1, paint.Plain
	}
	for length < len(text) && isWordByte(text[length]) {
		length++
	}
	return length, l.styleOf(text[:length], text[length:], afterDot)
}

func (l *Lexer) styleOf(word, rest string, afterDot bool) paint.Style {
	switch {
	case word[0]-'0' < 10 || holds(constants, word):
		return paint.Number
	case l.language.keywords == "":
		return paint.Plain
	case !afterDot && holds(l.language.keywords, word) && !strings.HasPrefix(rest, ":"):
		return paint.Keyword
	case word[0]-'A' < 26:
		return paint.Type
	case strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "?.(") || strings.HasPrefix(rest, "<") && strings.Contains(rest, ">("):
		return paint.Call
	default:
		return paint.Plain
	}
}

// until takes text up to and with closer, looking from an offset on.
func (l *Lexer) until(text string, from int, closer string) (length int, style paint.Style) {
	if style = paint.Literal; closer == "*/" {
		style = paint.Comment
	}
	for at := from; at < len(text); at++ {
		if strings.HasPrefix(text[at:], closer) {
			l.closer = ""
			return at + len(closer), style
		} else if text[at] == '\\' && style == paint.Literal {
			at++
		}
	}
	l.closer = closer
	return len(text), style
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c-'0' < 10 || c|0x20-'a' < 26
}

package tui

import (
	"slices"
	"strconv"
	"strings"

	"skel/index"
	"skel/tui/internal/paint"
	"skel/tui/internal/syntax"
)

var roleStyles = map[index.Role]paint.Style{
	index.RoleHeading: paint.Title, index.RolePath: paint.Path, index.RoleNumber: paint.Dim, index.RoleName: paint.Strong,
	index.RoleDoc: paint.Comment, index.RoleNote: paint.Dim, index.RoleError: paint.Bad,
}

// appealOf says how likely a reader wants the first of some tokens. The cursor picks the first word with the most, if any has some.
func appealOf(tokens []syntax.Token) int {
	switch style := tokens[0].Style; {
	case style == paint.Call, len(tokens) > 1 && strings.HasPrefix(tokens[1].Text, "("):
		return 2
	case style == paint.Type:
		return 1
	default:
		return 0
	}
}

// A colourer turns the lines of one answer into pageLines.
type colourer struct {
	lexer  syntax.Lexer
	file   string
	number int
}

func (c *colourer) line(spans index.Line) pageLine {
	out := pageLine{isDoc: len(spans) == 1 && spans[0].Role == index.RoleDoc}
	name := -1
	var byAppeal [3][]int
	link := func(span paint.Span, target index.Item) {
		out.links = append(out.links, target)
		span.Link = len(out.links)
		out.Line = append(out.Line, span)
	}
	for _, span := range spans {
		styled := roleStyles[span.Role].Of(span.Text)
		switch {
		case span.Role == index.RoleCode:
			tokens := c.tokens(span)
			for i, token := range tokens {
				if span.Target == nil || token.Name == "" {
					out.Line = append(out.Line, token.Style.Of(token.Text))
					continue
				}
				appeal := appealOf(tokens[i:])
				byAppeal[appeal] = append(byAppeal[appeal], len(out.links))
				link(token.Style.Of(token.Text), wordItem(token.Name, token.Style == paint.Literal, *span.Target))
			}
		case span.Target == nil:
			out.Line = append(out.Line, styled)
		case span.Role == index.RoleNumber:
			out.number = span.Target.Line
			if strings.TrimSpace(out.String()) == "" {
				out.digits = len(strconv.Itoa(out.number))
				out.indent = out.Width() + len(span.Text) - len(strings.TrimLeft(span.Text, " "))
			}
			link(styled, *span.Target)
		default:
			if name < 0 {
				name = len(out.links)
			}
			if span.Role == index.RolePath {
				out.paths = append(out.paths, len(out.Line))
			}
			link(styled, *span.Target)
		}
	}
	out.words = slices.Concat(byAppeal[2], byAppeal[1], byAppeal[0])
	if name >= 0 {
		out.first = name
	} else if len(out.words) > len(byAppeal[0]) {
		out.first = out.words[0]
	}
	return out
}

func wordItem(word string, quoted bool, within index.Item) index.Item {
	if quoted {
		word = keyPrefix + word
	}
	if !isSymbol(within) {
		within.Address = within.File + ":" + strconv.Itoa(within.Line)
	}
	return index.Item{Name: word, Kind: kindWord, File: within.File, Line: within.Line, Address: within.Address}
}

// tokens carries an open comment on only from one line of a file to the next.
func (c *colourer) tokens(code index.Span) []syntax.Token {
	if at := code.Target; at != nil {
		if at.File != c.file || at.Line != c.number+1 && !strings.HasPrefix(strings.TrimSpace(code.Text), "*") {
			c.lexer = syntax.For(at.File)
		}
		c.file, c.number = at.File, at.Line
	}
	return c.lexer.Tokens(code.Text)
}

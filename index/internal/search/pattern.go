package search

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Pattern finds lines. It is safe for concurrent use.
type Pattern struct {
	// Every matching line holds literal, so only those lines reach the slower expression.
	literal    literal
	expression *regexp.Regexp
}

// A LineMatch is one matching line.
type LineMatch struct {
	Number int // from 1
	Column int // in bytes, from 0
	Text   []byte
}

var escapes = regexp.MustCompile(`\\[pP]\{[^}]*\}|\\.|\(\?P?<\w+>`)

// NewPattern prepares a literal or an RE2 expression. Case counts only if the pattern has a capital.
func NewPattern(text string, isRegex bool) (*Pattern, error) {
	if strings.Contains(text, "\n") {
		return nil, errors.New("the pattern has a line break, and search_text matches within a line; search for one of its lines")
	}
	source, letters := regexp.QuoteMeta(text), text
	if isRegex {
		source, letters = text, escapes.ReplaceAllString(text, "")
	}
	if strings.IndexFunc(letters, unicode.IsUpper) < 0 {
		source = "(?i)" + source
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		cause := strings.NewReplacer("error parsing regexp: ", "", "(?i)", "").Replace(err.Error())
		return nil, fmt.Errorf("%q is not an RE2 expression: %s; leave out regex to search for it literally", text, cause)
	}
	p := &Pattern{}
	if literal := requiredLiteral(tree); literal != nil {
		p.literal = newLiteral(string(literal.Rune), literal.Flags&syntax.FoldCase != 0)
		if literal == tree {
			return p, nil
		}
	}
	p.expression, err = regexp.Compile(source)
	return p, err
}

// requiredLiteral returns the longest literal that every match holds, or nil.
func requiredLiteral(tree *syntax.Regexp) *syntax.Regexp {
	var longest *syntax.Regexp
	switch tree.Op {
	case syntax.OpLiteral:
		if tree.Flags&syntax.FoldCase == 0 || utf8.RuneCountInString(string(tree.Rune)) == len(string(tree.Rune)) {
			return tree
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range tree.Sub {
			if literal := requiredLiteral(part); literal != nil && (longest == nil || len(literal.Rune) > len(longest.Rune)) {
				longest = literal
			}
		}
	}
	return longest
}

// MayMatch is false only for the bytes of a file that has no match, in any encoding that keeps ASCII as it is.
func (p *Pattern) MayMatch(raw []byte) bool {
	isASCII := utf8.RuneCount(p.literal.text) == len(p.literal.text)
	return !isASCII || p.literal.index(raw) >= 0
}

// Lines returns the matching lines of text, which they share memory with.
func (p *Pattern) Lines(text []byte) []LineMatch {
	var matches []LineMatch
	for from, number := 0, 1; from < len(text); number++ {
		at := p.literal.index(text[from:])
		if at < 0 {
			break
		}
		start := from + bytes.LastIndexByte(text[from:from+at], '\n') + 1
		number += bytes.Count(text[from:start], []byte{'\n'})
		line, _, _ := bytes.Cut(text[start:], []byte{'\n'})
		match := LineMatch{Number: number, Column: from + at - start, Text: bytes.TrimSuffix(line, []byte{'\r'})}
		from = start + len(line) + 1
		if p.expression != nil {
			found := p.expression.FindIndex(match.Text)
			if found == nil {
				continue
			}
			match.Column = found[0]
		}
		matches = append(matches, match)
	}
	return matches
}

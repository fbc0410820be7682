// Package jsonc parses JSON with comments and trailing commas, from files that anyone may have written.
package jsonc

import (
	"bytes"
	"fmt"

	"github.com/tailscale/hujson"
)

// maxDepth keeps the parser, which recurses, from overflowing the stack: that ends the process.
const maxDepth = 1000

// Parse is hujson.Parse with a limit on nesting.
func Parse(text []byte) (hujson.Value, error) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == '[' || rest[0] == '{':
			depth++
		case rest[0] == ']' || rest[0] == '}':
			depth--
		case rest[0] == '"':
			i = endOfString(text, i)
		case bytes.HasPrefix(rest, []byte("//")):
			comment, _, _ := bytes.Cut(rest, []byte("\n"))
			i += len(comment)
		case bytes.HasPrefix(rest, []byte("/*")):
			comment, _, _ := bytes.Cut(rest[2:], []byte("*/"))
			i += len(comment) + len("/**/") - 1
		}
		if depth > maxDepth {
			return hujson.Value{}, fmt.Errorf("line %d: nested over %d levels deep", 1+bytes.Count(text[:i], []byte("\n")), maxDepth)
		}
	}
	return hujson.Parse(text)
}

// endOfString returns the offset of the quote that closes the one at start.
func endOfString(text []byte, start int) int {
	i := start + 1
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

// Standardize returns text as plain JSON. It may change text.
func Standardize(text []byte) ([]byte, error) {
	value, err := Parse(text)
	if err != nil {
		return nil, err
	}
	value.Standardize()
	return value.Pack(), nil
}

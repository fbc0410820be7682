package rust

import (
	"bytes"

	"skel/index/internal/lazy"
)

// unknownSyntax matches valid Rust that the grammar rejects: some recent modifiers, and macros that are named like a
// primitive type. It accepts them without what the groups match. Names are still read from the original.
var unknownSyntax = lazy.Regexp(`\b(unsafe\s+)extern\s*(?:"[\w-]*"\s*)?\{|\b(safe\s+)(?:fn|static)\b|#\[(unsafe)\(|` +
	`\b(?:(s)tr|(c)har|(b)ool|([iuf])(?:8|16|32|64|128|size))![(\[{]`)

// mask returns the source with such syntax blanked out, or nil if it has none.
func mask(source []byte) (masked []byte) {
	for _, match := range unknownSyntax().FindAllSubmatchIndex(source, -1) {
		if masked == nil {
			masked = bytes.Clone(source)
		}
		for group := 2; group < len(match); group += 2 {
			for i := match[group]; i < match[group+1]; i++ {
				if masked[i] != '\n' {
					masked[i] = ' '
				}
			}
		}
	}
	return masked
}

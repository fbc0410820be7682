package abridge

import (
	"cmp"
	"strings"
)

// CompareCalls orders two calls in one line as they run: an argument before what takes it, else from left to right.
// Each is given by its name. The name "" stands for the call that takes the line's first string, as a request does.
func CompareCalls(line, first, second string) int {
	shape := (&lexer{}).line(line).shape
	a, b := placeOfCall(shape, first), placeOfCall(shape, second)
	return cmp.Or(cmp.Compare(a.end, b.end), cmp.Compare(b.arguments, a.arguments))
}

// A callPlace is where a call's arguments start and where it ends. One that goes on or is not found ends with the line.
type callPlace struct{ arguments, end int }

func placeOfCall(shape, name string) callPlace {
	at := wordEnd(shape, name)
	if name == "" {
		at = strings.IndexByte(shape, blank)
	}
	switch {
	case at == none:
		return callPlace{end: len(shape)}
	case name == "":
		return callPlace{at, at + closerOf("("+shape[at:], 0) - 1}
	case strings.HasPrefix(shape[at:], "("):
		return callPlace{at, closerOf(shape, at)}
	case strings.HasPrefix(shape[at:], ")"), strings.HasPrefix(shape[at:], ","): // what takes it runs it
		return callPlace{end: len(shape) + 1}
	default:
		return callPlace{at, at}
	}
}

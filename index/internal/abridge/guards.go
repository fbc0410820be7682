package abridge

import (
	"strings"

	"skel/index/internal/lazy"
)

var (
	// guardStart begins a condition, a loop or another block that decides whether and when its lines run.
	guardStart = lazy.Regexp(`^(\}\s*)?(async )?(if|else|elif|for|while|do|switch|select|match|case|default|catch|except|finally|with|synchronized|defer|go)(\s*[({:]|\s+[^\s=.,]|$)`)
	// guardEnd ends a line that opens a callback, or markup under a condition.
	guardEnd = lazy.Regexp(`(=>|->)\s*[{(]?$|\b(function|func)\b.*\{$|(&&|\?)\s*\($`)
	// laterBranch makes sense only after the branches before it.
	laterBranch = lazy.Regexp(`^(\}\s*)?(else|elif)\b`)
	branch      = lazy.Regexp(`^(\}\s*)?(if|else|elif)\b`)
	condition   = lazy.Regexp(`^(\}\s*)?(if|else|elif|for|while|case|catch|except)\b`)
)

func (b *Body) isGuard(i int) bool {
	shape := b.lines[i].shape
	isProperty := strings.HasSuffix(shape, ",") && !strings.HasPrefix(shape, "case ") // as in "default: 1,"
	return guardStart().MatchString(shape) && !isProperty || opensGuard(shape)
}

// opensGuard reports whether guardEnd matches. The last byte rules out most lines, and costs far less.
func opensGuard(shape string) bool {
	return shape != "" && strings.ContainsAny(shape[len(shape)-1:], ">{(") && guardEnd().MatchString(shape)
}

// branchBefore returns the "if" or "else if" that the branch on line i follows, or none.
func (b *Body) branchBefore(i int) int {
	if !laterBranch().MatchString(b.lines[i].shape) {
		return none
	}
	for at := i - 1; at > b.lines[i].parent; at-- {
		if l := &b.lines[at]; l.code != "" && l.head == at && l.parent == b.lines[i].parent {
			return at
		}
	}
	return none
}

// Condition returns the innermost condition or loop around a line of the file, and the line on which that stands.
// It returns 0 if there is none. An "else" alone comes with the condition that it denies.
func (b *Body) Condition(number int) (text string, line int) {
	i := number - b.first
	if i < 0 || i >= len(b.lines) {
		return "", 0
	}
	for at := b.lines[b.lines[i].head].parent; at != none; at = b.lines[at].parent {
		if !condition().MatchString(b.lines[at].shape) || !b.isGuard(at) {
			continue
		}
		text, last := b.statement(at, nil)
		if i <= last {
			continue // the line is part of the condition itself
		}
		if before := b.branchBefore(at); text == "else" && before != none {
			denied, _ := b.statement(before, nil)
			text = "unless " + strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(denied, "else "), "el"), "if ")
		}
		return b.labelsBefore(at) + text, b.first + at
	}
	return "", 0
}

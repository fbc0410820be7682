package abridge

import (
	"slices"
	"strings"

	"skel/index/internal/lazy"
)

// A line that touches nothing of the project can still decide what a step does, by the value that it leaves in a
// variable. This file finds those lines.

// chosenLength is the longest assignment that counts as a choice. A longer one computes rather than chooses.
const chosenLength = 70

var (
	localSetting = lazy.Regexp(`^(?:const |let |var )?([\w$]+)(?:: [^=]+)? :?= (.*?);?$`)
	plainValue   = lazy.Regexp("^([\"'`]\x00*[\"'`]|-?[\\d.]+|(?i:true|false))$")
	conditional  = lazy.Regexp(` if .* else | \? .* : `)
	// builtUp adds to a collection, or sets a variable to a long expression.
	builtUp = lazy.Regexp(`^([\w$]+)(?:\.(?:add|append|push)\(| = \($)`)
	// unpacking takes functions out of what a step returns, as a hook's users do.
	unpacking = lazy.Regexp(`^(?:const|let|var) \{([^{}]*)\} = `)
)

// keepChoices keeps the lines that pick a variable's value for a later step: the branches that set it, a conditional
// expression, and the plain value that it starts with. It also keeps those that build what is returned. It returns those variables.
func (b *Body) keepChoices(kept []bool, header int) (variables []string) {
	for i := len(b.lines) - 1; i > header; i-- {
		l := &b.lines[i]
		if variable := builtUp().FindStringSubmatch(l.shape); variable != nil && b.isReturned(variable[1], i) && b.isStatement(i) {
			kept[i] = true
		}
		parts := localSetting().FindStringSubmatch(l.shape)
		if parts == nil || len(l.shape) > chosenLength || l.end != i || !b.isStatement(i) {
			continue
		}
		variable, value := parts[1], parts[2]
		isBranch := l.parent > header && branch().MatchString(b.lines[l.parent].shape) && b.isOnlyStatement(i)
		isStart := plainValue().MatchString(value) && slices.Contains(variables, variable)
		narrows := len(b.lines) <= 2*shortBody && strings.HasPrefix(value, variable+".")
		if (isBranch || isStart || narrows || conditional().MatchString(value)) && b.isUsedByStep(variable, i, kept) {
			kept[i], variables = true, append(variables, variable)
		}
	}
	return variables
}

// isReturned reports whether a line after i returns just variable.
func (b *Body) isReturned(variable string, i int) bool {
	return slices.ContainsFunc(b.lines[i:], func(l line) bool { return strings.TrimSuffix(l.shape, ";") == "return "+variable })
}

// isOnlyStatement reports whether line i is all that its block holds.
func (b *Body) isOnlyStatement(i int) bool {
	parent := b.lines[i].parent
	for at := parent + 1; at < len(b.lines) && (b.lines[at].code == "" || b.lines[at].parent >= parent); at++ {
		if at != i && b.lines[at].code != "" && b.lines[at].head == at && b.lines[at].parent == parent {
			return false
		}
	}
	return true
}

// isUsedByStep reports whether a kept statement after line i mentions variable.
func (b *Body) isUsedByStep(variable string, i int, kept []bool) bool {
	for step := i + 1; step < len(b.lines); step++ {
		for at := step; kept[step] && at <= b.lines[step].end && (at == step || !b.isGuard(step)); at++ {
			if end := wordEnd(b.lines[at].shape, variable); end != none && !strings.HasPrefix(b.lines[at].shape[end:], " = ") {
				return true
			}
		}
	}
	return false
}

// nameUnpackedCalls makes steps of the calls of functions that an earlier step has returned, which the index cannot
// follow: in "const { post } = useApi()", post is as much the project's as useApi.
func (b *Body) nameUnpackedCalls(names [][]string) {
	var unpacked []string
	for i, l := range b.lines {
		for _, function := range unpacked {
			if end := wordEnd(l.shape, function); end != none && strings.HasPrefix(l.shape[end:], "(") && len(function) > 1 {
				names[i] = append(names[i], function)
			}
		}
		if parts := unpacking().FindStringSubmatch(l.shape); parts != nil && len(names[i]) > 0 {
			unpacked = append(unpacked, word().FindAllString(parts[1], -1)...)
		}
	}
}

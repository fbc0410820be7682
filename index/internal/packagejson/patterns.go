package packagejson

import "strings"

// Patterns chooses among names that may hold one "*", in a time that does not grow with their number.
// The zero value matches nothing.
type Patterns struct {
	exact    map[string]int
	byPrefix map[string][]wildcard // by the text before the "*"
}

type wildcard struct {
	suffix string
	index  int
}

// NewPatterns prepares a list for Best.
func NewPatterns(patterns []string) Patterns {
	p := Patterns{exact: map[string]int{}, byPrefix: map[string][]wildcard{}}
	for i, pattern := range patterns {
		if prefix, suffix, wild := strings.Cut(pattern, "*"); wild {
			p.byPrefix[prefix] = append(p.byPrefix[prefix], wildcard{suffix, i})
		} else if _, repeated := p.exact[pattern]; !repeated {
			p.exact[pattern] = i
		}
	}
	return p
}

// Best returns the index of the pattern that matches name, or -1, and the text that its "*" stands for.
// An exact match wins, then the longest text before the "*", then the longest pattern.
func (p Patterns) Best(name string) (index int, star string) {
	if i, found := p.exact[name]; found {
		return i, ""
	}
	index = -1
	for end := len(name); end >= 0 && index < 0; end-- {
		for _, w := range p.byPrefix[name[:end]] {
			if middle, fits := strings.CutSuffix(name[end:], w.suffix); fits && (index < 0 || len(middle) < len(star)) {
				index, star = w.index, middle
			}
		}
	}
	return index, star
}

package ast

var closerOf = map[string]string{"(": ")", "[": "]", "{": "}", textOpener: textCloser}

// maxUnclosed is how many open brackets a closing one may pass over to find its partner.
const maxUnclosed = 8

// pairBrackets sets each bracket's partner. If some are left over, the layout decides which.
func pairBrackets(tokens []token) {
	if !pair(tokens, false) {
		pair(tokens, true)
	}
}

func pair(tokens []token, byLayout bool) (balanced bool) {
	var open []int
	balanced = true
	for i := range tokens {
		t := &tokens[i]
		if t.partner = 0; t.class == opener {
			open = append(open, i)
		}
		if t.class != closer {
			continue
		}
		if at := partnerAmong(tokens, open, t, byLayout); at >= 0 {
			t.partner, tokens[open[at]].partner = open[at], i
			balanced, open = balanced && at == len(open)-1, open[:at]
		} else {
			balanced = false
		}
	}
	return balanced && len(open) == 0
}

// partnerAmong returns the place in open of the bracket that t closes, or -1.
func partnerAmong(tokens []token, open []int, t *token, byLayout bool) int {
	nearest := -1
	for at := len(open) - 1; at >= max(0, len(open)-maxUnclosed); at-- {
		candidate := &tokens[open[at]]
		if closerOf[candidate.text] != t.text {
			continue
		}
		if !byLayout || !t.startsLine || candidate.indent == t.indent {
			return at
		}
		nearest = max(nearest, at)
	}
	return nearest
}

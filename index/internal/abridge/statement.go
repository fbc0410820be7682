package abridge

import (
	"slices"
	"strings"

	"skel/index/internal/lazy"
	"skel/index/internal/phrase"
)

const (
	// rowLength is where a row is cut. Past it come arguments, which say little about the flow.
	rowLength = 110
	// logicLength is where a row is cut that compares values, since there the arguments are the point.
	logicLength = 240
	// maxJoined bounds the lines that one row is made of.
	maxJoined = 400
)

var (
	noise = lazy.Regexp(`^(\}\s*|(export )?(const|let|var|final) )`)
	// A statement goes on after a line that is unfinished, and in one that is a continuation.
	unfinished   = lazy.Regexp(` (=|&&|\|\||\?\?)$|[\w)]\.$`)
	continuation = lazy.Regexp(`^(\??\.\w|[?:] |&& |\|\| )`)
	// bracketedCondition is a whole condition in the brackets that some languages ask for.
	bracketedCondition = lazy.Regexp(`^((?:else )?if|while|for|switch|catch) ?\((.*)\)$`)
	// resultType ends the header of a method, before the brace of its body.
	resultType = lazy.Regexp(`\)(: [^=(]+| throws [\w., ]+)$|^\}[>\[\]]+$`)
	spaces     = strings.NewReplacer("( ", "(", ", )", ")", " )", ")", "[ ", "[", ", ]", "]", " ]", "]", "{ ", "{", ", }", "}", " }", "}")
)

// lastLine returns the last line of what starts on line i, short of any block that it opens.
func (b *Body) lastLine(i int) int {
	isGuard, last := b.isGuard(i), i
	for at, end := i, i; at <= end && at < i+maxJoined; at++ {
		l := &b.lines[at]
		if l.code == "" {
			continue
		}
		last = at
		if b.startsBlock(at, isGuard) {
			break
		}
		end = max(end, l.end)
		if at == end && at+1 < len(b.lines) && (unfinished().MatchString(l.shape) || continuation().MatchString(b.lines[at+1].shape)) {
			end++
		}
	}
	return last
}

// statement returns what starts on line i as one short line, and the last line that it took. The names stay in it.
func (b *Body) statement(i int, names []string) (text string, last int) {
	var code, shape strings.Builder
	isGuard, last := b.isGuard(i), b.lastLine(i)
	for at := i; at <= last; at++ {
		l := &b.lines[at]
		if l.code == "" {
			continue
		}
		if at > i && l.shape[0] != '.' && !strings.HasSuffix(shape.String(), ".") {
			code.WriteByte(' ')
			shape.WriteByte(' ')
		}
		code.WriteString(l.code)
		shape.WriteString(l.shape)
	}
	c := condenser{names: slices.Concat(names, b.chosen), short: shortList}
	if isGuard && condition().MatchString(shape.String()) && !strings.Contains(shape.String(), "err != nil") {
		c.short = shortListInCondition
		if len(names) == 0 && len(b.lines) <= 2*shortBody {
			c.short = longListInCondition
		}
	}
	if b.isData[i] || len(b.lines) <= tinyBody || b.focus.isIn(code.String()) || reply().MatchString(shape.String()) {
		c.short = shortListAskedFor
	}
	c.keepsComparisons = len(b.lines) <= 2*shortBody
	if filter().MatchString(shape.String()) && c.keepsComparisons {
		c.short = longListInCondition
	}
	whole := piece{code.String(), shape.String()}
	if call := demand().FindString(whole.shape); call != "" { // its condition is the point, and a message may follow
		whole, c.short = whole.slice(0, min(closerOf(whole.shape, len(call)-1)+1, len(whole.shape))), longListInCondition
	}
	text = spaces.Replace(c.condense(whole))
	text = strings.TrimRight(noise().ReplaceAllString(text, ""), " ;,{")
	if isGuard {
		text = strings.TrimSuffix(text, ":")
		if parts := bracketedCondition().FindStringSubmatch(text); parts != nil && isBalanced(parts[2]) {
			text = parts[1] + " " + parts[2]
		}
	}
	if b.isBuilder(i, last) {
		return withoutChainedArguments(text), last
	}
	if c.keepsComparisons && (comparison().MatchString(text) || filter().MatchString(text)) {
		return cut(text, logicLength, names), last
	}
	return cut(text, rowLength, names), last
}

// startsBlock reports whether the lines after line i are statements or markup, rather than more of its own.
func (b *Body) startsBlock(i int, inGuard bool) bool {
	shape := b.lines[i].shape
	before, opensBrace := strings.CutSuffix(shape, "{")
	before = strings.TrimSpace(before)
	switch {
	case opensGuard(shape):
		return true
	case opensBrace:
		return before == "try" || strings.HasSuffix(before, ")") || resultType().MatchString(before) ||
			inGuard && !strings.HasSuffix(before, "(") && !strings.HasSuffix(before, ",") && !strings.HasSuffix(before, " in")
	default:
		return strings.HasSuffix(shape, "(") && i+1 < len(b.lines) && strings.HasPrefix(b.lines[i+1].shape, "<")
	}
}

func isBalanced(text string) bool {
	depth := 0
	for i := 0; i < len(text) && depth >= 0; i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return depth == 0
}

// cut ends a long row, and names what it would otherwise lose.
func cut(text string, length int, names []string) string {
	const notWorthCutting = 24 // bytes, which the names that are put back would take as well
	if len(text) <= length+notWorthCutting {
		return text
	}
	short := phrase.ClipWords(text, length)
	for _, name := range names {
		if !holds(short, name) && holds(text, name) {
			short += " " + name
		}
	}
	return short
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c-'0' < 10 || c|0x20-'a' < 26
}

// wordEnd returns the place after the first occurrence of name as a whole word, or none.
func wordEnd(text, name string) int {
	for from := 0; name != ""; {
		at := strings.Index(text[from:], name)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(name)
		if (start == 0 || !isWordByte(text[start-1])) && (end == len(text) || !isWordByte(text[end])) {
			return end
		}
		from = start + 1
	}
	return none
}

func holds(text, name string) bool { return wordEnd(text, name) != none }

func holdsAny(text string, names []string) bool {
	for _, name := range names {
		if holds(text, name) {
			return true
		}
	}
	return false
}

// WithValue puts a constant's value behind its first mention in text, if there is one.
func WithValue(text, name, value string) (withValue string, found bool) {
	end := wordEnd(text, name)
	if end == none {
		return text, false
	}
	return text[:end] + "(=" + value + ")" + text[end:], true
}

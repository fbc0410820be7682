package abridge

import (
	"regexp"
	"strings"

	"skel/index/internal/phrase"
)

const (
	// rowLength is where a row is cut. Past it come arguments, which say little about the flow.
	rowLength = 110
	// A longer string or literal loses its inside.
	shortString  = 28
	shortLiteral = 28
	// maxJoined bounds the lines that one row is made of.
	maxJoined = 400
)

var (
	noise = regexp.MustCompile(`^(\}\s*|(export )?(const|let|var|final) )`)
	// bracketedCondition is a whole condition in the brackets that some languages ask for.
	bracketedCondition = regexp.MustCompile(`^((?:else )?if|while|for|switch|catch) ?\((.*)\)$`)
	spaces             = strings.NewReplacer("( ", "(", ", )", ")", " )", ")", "[ ", "[", ", ]", "]", " ]", "]", "{ ", "{", ", }", "}", " }", "}")
)

// statement returns what starts on line i as one short line, and the last line that it took. The names stay in it.
func (b *Body) statement(i int, names []string) (text string, last int) {
	var code, shape strings.Builder
	isGuard := b.isGuard(i)
	last = i
	for at, end := i, i; at <= end && at < i+maxJoined; at++ {
		l := &b.lines[at]
		if l.code == "" {
			continue
		}
		if at > i {
			code.WriteByte(' ')
			shape.WriteByte(' ')
		}
		code.WriteString(l.code)
		shape.WriteString(l.shape)
		last = at
		if b.startsBlock(at, isGuard) {
			break
		}
		end = max(end, l.end)
		if at == end && at+1 < len(b.lines) && isUnfinished(l.shape, isGuard) {
			end++
		}
	}
	text = spaces.Replace(shorten(code.String(), shape.String(), names))
	text = strings.TrimRight(noise.ReplaceAllString(text, ""), " ;,{")
	if isGuard {
		text = strings.TrimSuffix(text, ":")
		if parts := bracketedCondition.FindStringSubmatch(text); parts != nil && isBalanced(parts[2]) {
			text = parts[1] + " " + parts[2]
		}
	}
	return cut(text, names), last
}

// startsBlock reports whether the lines after line i are statements or markup, rather than more of its own.
func (b *Body) startsBlock(i int, inGuard bool) bool {
	shape := b.lines[i].shape
	before, opensBrace := strings.CutSuffix(shape, "{")
	before = strings.TrimSpace(before)
	switch {
	case guardEnd.MatchString(shape):
		return true
	case opensBrace:
		return before == "try" || strings.HasSuffix(before, ")") || inGuard && !strings.HasSuffix(before, "(") && !strings.HasSuffix(before, ",")
	default:
		return strings.HasSuffix(shape, "(") && i+1 < len(b.lines) && strings.HasPrefix(b.lines[i+1].shape, "<")
	}
}

func isUnfinished(shape string, inGuard bool) bool {
	return strings.HasSuffix(shape, " =") || inGuard && (strings.HasSuffix(shape, "&&") || strings.HasSuffix(shape, "||"))
}

func isBalanced(text string) bool {
	depth := 0
	for i := 0; i < len(text) && depth >= 0; i++ {
		if text[i] == '(' {
			depth++
		} else if text[i] == ')' {
			depth--
		}
	}
	return depth == 0
}

// shorten drops the insides of long strings and literals, unless they hold one of names.
func shorten(code, shape string, names []string) string {
	var out strings.Builder
	for i := 0; i < len(code); {
		end, limit := i+1, 0
		switch c := shape[i]; {
		case c == blank:
			end, limit = i+len(shape[i:])-len(strings.TrimLeft(shape[i:], string(blank)+" ")), shortString
		case c == '{', c == '[' && (i == 0 || !isWordByte(shape[i-1])):
			end, limit = closerOf(shape, i), shortLiteral
		}
		inside := code[i:end]
		switch {
		case limit == 0 || len(inside) <= limit || shape[i] == blank && holdsAny(inside, names):
			out.WriteString(inside)
		case shape[i] == blank:
			out.WriteString(strings.TrimSpace(strings.TrimSuffix(phrase.ClipWords(strings.TrimSpace(inside), shortString), "…")) + "…")
		case holdsAny(inside, names) || end == len(code):
			out.WriteByte(code[i])
			end = i + 1
		default:
			out.WriteString(code[i:i+1] + "…")
		}
		i = end
	}
	return out.String()
}

// closerOf returns the place of the bracket that closes the one at i, or the end of shape.
func closerOf(shape string, i int) int {
	depth := 0
	for ; i < len(shape); i++ {
		if isOpener(shape[i]) {
			depth++
		} else if isCloser(shape[i]) {
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return i
}

// cut ends a long row, and names what it would otherwise lose.
func cut(text string, names []string) string {
	short := phrase.ClipWords(text, rowLength)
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

package abridge

import (
	"strings"

	"skel/index/internal/lazy"
	"skel/index/internal/phrase"
)

const (
	// A list of arguments or elements up to this long is cheaper to show than to wonder about.
	shortList = 16
	// A condition is read closely, so it keeps longer lists.
	shortListInCondition = 36
	// Where a short function's condition calls nothing of the project, its lists are all that it says.
	longListInCondition = 160
	// What the reader has asked about, and the data of a short function, is shown nearly whole.
	shortListAskedFor = 80
	// A longer string is cut.
	shortString = 28
)

var (
	// constant is a name in capitals, or a member of an enumeration.
	constant = lazy.Regexp(`\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b|\b[A-Z]\w+\.[A-Z][A-Z0-9]{2,}\b`)
	// namedKey is a first argument that names what a call is about, as Events.Saved does.
	namedKey = lazy.Regexp(`^[A-Z]\w+\.[A-Z]\w+$`)
	// label is the key in front of an element of a literal.
	label = lazy.Regexp(`^[\w$]+(: +|=\b)`)
	// kindMember is a named argument that picks a case of an enumeration.
	kindMember = lazy.Regexp(`^\w*(?i:type|kind|event|status|action|operation)(: |=)[A-Z]\w+\.\w+$`)
	// amount is an argument such as a time-out or a status code.
	amount     = lazy.Regexp(`^([\w$]+(: |=))?\d[\d_]+$`)
	comparison = lazy.Regexp(` (===?|!==?|<=?|>=?) `)
)

// A piece is some code with its shape, in which the insides of strings are blanked.
type piece struct{ code, shape string }

func (p piece) slice(from, to int) piece { return piece{p.code[from:to], p.shape[from:to]} }

func (p piece) trimmed() piece {
	from := len(p.shape) - len(strings.TrimLeft(p.shape, " "))
	return p.slice(from, max(from, len(strings.TrimRight(p.shape, " ,"))))
}

// elements splits a list at its own commas.
func (p piece) elements() []piece {
	var all []piece
	from := 0
	for i := 0; i <= len(p.shape); i++ {
		switch {
		case i == len(p.shape) || p.shape[i] == ',':
			if element := p.slice(from, i).trimmed(); element.code != "" {
				all = append(all, element)
			}
			from = i + 1
		case isOpener(p.shape[i]):
			i = min(closerOf(p.shape, i), len(p.shape)-1)
		}
	}
	return all
}

// isKey reports whether p is a string without spaces, such as an event's name or an error's code.
func (p piece) isKey() bool {
	return len(p.shape) > 2 && strings.Trim(p.shape[1:len(p.shape)-1], string(blank)) == "" && !strings.Contains(p.code, " ")
}

// A condenser shortens a statement to what tells of the flow: what is called, and with which keys and constants.
type condenser struct {
	names []string // which stay, wherever they stand
	short int      // the longest list that stays whole
	// keepsComparisons keeps the arguments that compare values, as those of a query's where do.
	keepsComparisons bool
}

func (c condenser) condense(p piece) string {
	var out strings.Builder
	for i := 0; i < len(p.code); {
		end := i + 1
		switch {
		case p.shape[i] == blank:
			end = i + len(p.shape[i:]) - len(strings.TrimLeft(p.shape[i:], string(blank)+" "))
			out.WriteString(c.text(p.code[i:end]))
		case isOpener(p.shape[i]) && holdsList(p.shape, i) && closerOf(p.shape, i) < len(p.shape):
			end = closerOf(p.shape, i)
			out.WriteString(p.code[i:i+1] + c.list(p.slice(i+1, end).trimmed()))
		default:
			out.WriteByte(p.code[i])
		}
		i = end
	}
	return out.String()
}

// holdsList tells arguments and literals from an index and from brackets that only group.
func holdsList(shape string, i int) bool {
	follows := i > 0 && (isWordByte(shape[i-1]) || strings.IndexByte(")]>.!", shape[i-1]) >= 0 && (shape[i-1] != '!' || i > 1 && isWordByte(shape[i-2])))
	isCondition := strings.HasSuffix(" "+shape[:i], " if") || strings.HasSuffix(" "+shape[:i], " while") || strings.HasSuffix(" "+shape[:i], " for")
	return shape[i] == '{' || shape[i] == '[' && !follows || shape[i] == '(' && follows && !isCondition
}

func (c condenser) text(inside string) string {
	if len(inside) <= shortString || holdsAny(inside, c.names) || len(inside) <= 2*shortString && !strings.Contains(inside, " ") {
		return inside
	}
	return strings.TrimSpace(strings.TrimSuffix(phrase.ClipWords(strings.TrimSpace(inside), shortString), "…")) + "…"
}

// list keeps the elements that tell something. A list that has lost any has at least one mark.
func (c condenser) list(inside piece) string {
	if len(inside.code) <= c.short {
		return inside.code
	}
	var kept []string
	isCut := false
	for i, element := range inside.elements() {
		value := element.slice(len(label().FindString(element.shape)), len(element.code))
		// Of the strings in a literal, only the first is likely to say what the literal is.
		isKey := value.isKey() && (i == 0 || len(value.code) == len(element.code)) || i == 0 && namedKey().MatchString(element.code)
		isAmount := amount().MatchString(element.code)
		isKey = isKey || isAmount || kindMember().MatchString(element.code) || c.keepsComparisons && comparison().MatchString(element.shape)
		if !isKey && !holdsAny(element.code, c.names) && !constant().MatchString(element.shape) {
			isCut = true
			continue
		}
		isCut = false
		if i > 0 && len(kept) == 0 {
			kept = append(kept, "…")
		}
		key := label().FindString(element.shape)
		isNamed := holdsAny(key, c.names) && strings.TrimRight(key, ":= ") != value.code
		if needsLabel := isNamed || isAmount || strings.HasPrefix(value.shape, "{") || value.isKey() && strings.HasSuffix(key, "="); len(key) < len(element.code) && !needsLabel {
			element = element.slice(len(key), len(element.code))
		}
		kept = append(kept, c.condense(element))
	}
	if len(kept) == 0 {
		return "…"
	}
	list := strings.Replace(strings.Join(kept, ", "), "…, ", "… ", 1)
	if isCut && !strings.Contains(list, "…") {
		list += "…"
	}
	return list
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

// longSignature is the length from which parameters lose their types.
const longSignature = 40

var defaultValue = lazy.Regexp(`\s*=[^>].*`)

// Parameters shortens what follows the name in a long signature to the parameters' names, and the result if that is short.
func Parameters(afterName string, namesComeFirst bool) string {
	l := (&lexer{}).line(afterName)
	open := strings.IndexByte(l.shape, '(')
	if len(afterName) <= longSignature || open < 0 || closerOf(l.shape, open) == len(l.shape) {
		return afterName
	}
	end := closerOf(l.shape, open)
	var names []string
	for _, parameter := range (piece{l.code, withoutTypeArguments(l.shape)}).slice(open+1, end).elements() {
		name, _, isTyped := strings.Cut(defaultValue().ReplaceAllString(parameter.code, ""), ":")
		words := strings.Fields(name)
		switch {
		case len(words) == 0, len(names) == 0 && (name == "self" || name == "cls"):
		case isOpener(parameter.shape[0]):
			names = append(names, parameter.code[:1]+"…"+parameter.code[min(closerOf(parameter.shape, 0), len(parameter.code)-1):][:1])
		case namesComeFirst && !isTyped:
			names = append(names, words[0])
		default:
			names = append(names, words[len(words)-1])
		}
	}
	result := l.code[end+1:]
	if len(result) > longSignature {
		result = ""
	}
	return afterName[:len(afterName)-len(strings.TrimLeft(afterName, " "))] + l.code[:open+1] + strings.Join(names, ", ") + ")" + result
}

// withoutTypeArguments hides the commas of Map<K, V>.
func withoutTypeArguments(shape string) string {
	hidden, depth := []byte(shape), 0
	for i, c := range hidden {
		switch {
		case c == '<':
			depth++
		case c == '>' && depth > 0 && hidden[i-1] != '=':
			depth--
		case c == ',' && depth > 0:
			hidden[i] = ' '
		}
	}
	return string(hidden)
}

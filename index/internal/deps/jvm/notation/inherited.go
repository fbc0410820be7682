package notation

import (
	"slices"
	"strings"

	"skel/index/internal/lazy"
)

// This file fills a subclass's type arguments into the signatures that it inherits from Scala source.
// It works on their text, so that a sources jar and a compiler's signature are treated alike.

var scalaToken = lazy.Regexp("\"(?:\\\\.|[^\"\\\\])*\"|`[^`]*`|[\\pL_$][\\pL\\pN_$]*|[-!#%&*+/:<=>?@\\\\^|~]+|(?s:.)")

// tokens are those of a signature, spaces included.
type tokens []string

func tokenize(text string) tokens { return scalaToken().FindAllString(text, -1) }

func (t tokens) String() string { return strings.TrimSpace(strings.Join(t, "")) }

func (t tokens) at(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i]
}

// next is the position of the first token after i that is no space.
func (t tokens) next(i int) int {
	for i++; t.at(i) == " "; {
		i++
	}
	return i
}

// group splits what the bracket at i holds at its commas, and returns the position of the closing bracket.
// A group that is cut short has no items.
func (t tokens) group(i int) (items []tokens, end int) {
	depth, start := 0, i+1
	for end = i; end < len(t); end++ {
		switch t[end] {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			if depth--; depth == 0 {
				return append(items, t[start:end]), end
			}
		case ",":
			if depth == 1 {
				items, start = append(items, t[start:end]), end+1
			}
		}
	}
	return nil, end
}

// outermost lists the positions of the tokens that no bracket holds, with those of the opening brackets.
func (t tokens) outermost() (positions []int) {
	for i := 0; i < len(t); i++ {
		positions = append(positions, i)
		if t[i] == "(" || t[i] == "[" || t[i] == "{" {
			_, i = t.group(i)
		}
	}
	return positions
}

// withoutAnnotations drops each annotation with its arguments.
func (t tokens) withoutAnnotations() (kept tokens) {
	for i := 0; i < len(t); i++ {
		if t[i] != "@" {
			kept = append(kept, t[i])
			continue
		}
		for i++; t.at(i+1) == "."; {
			i += 2
		}
		if t.at(i+1) == "(" {
			_, i = t.group(i + 1)
		}
	}
	return kept
}

// declaredIn names the type parameters of the bracket at i.
func (t tokens) declaredIn(i int) (names []string) {
	items, _ := t.group(i)
	for _, item := range items {
		item = slices.DeleteFunc(item.withoutAnnotations(), func(token string) bool { return token == " " || token == "+" || token == "-" })
		names = append(names, item.at(0))
	}
	return names
}

// A Parent is a supertype as a class's header has it.
type Parent struct {
	// Name has no prefix.
	Name string
	Args []string
}

// ScalaHeader reads the type parameters and the supertypes in the signature of a class or object.
func ScalaHeader(signature string) (params []string, parents []Parent) {
	t := tokenize(signature).withoutAnnotations()
	inParents := false
	for _, i := range t.outermost() {
		switch {
		case t[i] == "extends", t[i] == ":":
			inParents = true
		case t[i] != "[":
		case inParents:
			parent := Parent{Name: t.at(i - 1)}
			items, _ := t.group(i)
			for _, item := range items {
				parent.Args = append(parent.Args, item.String())
			}
			parents = append(parents, parent)
		case t.at(i-1) != "private" && t.at(i-1) != "protected":
			params = t.declaredIn(i)
		}
	}
	return params, parents
}

// TypeArguments give the text that each type parameter of a class stands for.
type TypeArguments map[string]string

// maxFilledLength stops types that grow with each supertype.
const maxFilledLength = 2000

var definingWords = []string{"def", "val", "var", "type", "given"}

// Member fills in a member's signature. Its own type parameters hide the class's,
// and are renamed where an argument uses the same letter.
func (a TypeArguments) Member(signature string) string {
	if len(a) == 0 {
		return signature
	}
	t := tokenize(signature)
	var own []string
	for _, i := range t.outermost() {
		if t[i] == "[" && (t.at(i-2) == "extension" || slices.Contains(definingWords, t.at(i-3)) && t.at(i-2) == " ") {
			own = append(own, t.declaredIn(i)...)
		}
	}
	filled, used := TypeArguments{}, tokens{}
	for name, arg := range a {
		if slices.Contains(t, name) && !slices.Contains(own, name) {
			filled[name], used = arg, append(used, tokenize(arg)...)
		}
	}
	for _, name := range own {
		if name == "_" || !slices.Contains(used, name) {
			continue
		}
		renamed := name + "1"
		for slices.Contains(used, renamed) || slices.Contains(t, renamed) {
			renamed += "1"
		}
		filled[name] = renamed
	}
	return filled.Type(signature)
}

// Type fills in the text of a type.
func (a TypeArguments) Type(text string) string {
	if filled := a.fill(tokenize(text)); len(filled) <= maxFilledLength {
		return filled
	}
	return text
}

func (a TypeArguments) fill(t tokens) string {
	var out strings.Builder
	var open tokens
	for i := 0; i < len(t) && out.Len() <= maxFilledLength; i++ {
		switch t[i] {
		case "(", "[", "{":
			open = append(open, t[i])
		case ")", "]", "}":
			open = open[:max(0, len(open)-1)]
		}
		arg, bound := a[t[i]]
		before, after := t.at(i-1), t.at(t.next(i))
		isTerm := after == "." || after == ":" && open.at(len(open)-1) == "(" || before == " " && slices.Contains(definingWords, t.at(i-2))
		switch {
		case !bound || isTerm || before == "." || before == "#":
			out.WriteString(t[i])
		case after == "[" && strings.Contains(arg, "*"):
			items, end := t.group(t.next(i))
			out.WriteString(a.applyStarred(tokenize(arg), items))
			i = end
		case needsParentheses(tokenize(arg), after):
			out.WriteString("(" + arg + ")")
		default:
			out.WriteString(arg)
		}
	}
	return out.String()
}

// applyStarred gives Either[E, A] for Either[E, *] applied to A.
func (a TypeArguments) applyStarred(lambda tokens, args []tokens) string {
	for i, token := range lambda {
		if token == "*" && len(args) > 0 {
			lambda[i], args = strings.TrimSpace(a.fill(args[0])), args[1:]
		}
	}
	return lambda.String()
}

// needsParentheses reports whether a type would fall apart before the token that follows it.
func needsParentheses(arg tokens, after string) bool {
	if arg.at(0) == "(" && after == "=>" {
		return true // a tuple would read as several parameters
	}
	loose := slices.ContainsFunc(arg.outermost(), func(i int) bool { return arg[i] == " " })
	return loose && !slices.Contains([]string{"", ",", ")", "]", "}", "=", ";"}, after)
}

package repair

import "strings"

// maskTypeScript applies masks that are right wherever their pattern occurs, so none needs to know where the
// parser failed.
func (m *masker) maskTypeScript() {
	for i := 1; i < len(m.tokens); i++ {
		switch m.kind(i) {
		case word:
			if hidden := m.masked[m.tokens[i].start] == ' '; !hidden && !m.is(i-1, ".", "?.") {
				m.maskWord(i)
			}
		case punctuation:
			m.maskPunctuation(i)
		case jsxText:
			m.maskJSXText(m.tokens[i])
		case templateText:
			m.maskEscapes(m.tokens[i])
		}
	}
}

func (m *masker) maskPunctuation(i int) {
	switch {
	case m.is(i, "<"):
		m.maskAngled(i)
	case m.is(i, "@") && m.is(i+1, "("): // @(decorator)
		m.blank(i+1, i+1)
		m.blank(m.partner(i+1), m.partner(i+1))
	case m.is(i, "?.") && m.is(i-1, ">") && m.is(i+1, "("): // f<T>?.()
		m.blank(i, i)
	case m.is(i, "?") && m.is(i-1, "]", "-", "+") && m.is(i+1, ":"): // { [K in T] -? : V } allows no space
		m.blank(i, i)
		if !m.is(i-1, "]") {
			m.blank(i-1, i-1)
		}
	}
}

func (m *masker) maskWord(i int) {
	text := m.text(i)
	// A member called "in" would continue the line before it.
	if contextualKeywords[text] && m.isPlainName(i) || readsAsOperator(text) && m.is(i+1, ":", "?") {
		m.asName(i, i)
		return
	}
	switch text {
	case "import":
		m.maskImport(i)
	case "export": // export a from "b"
		if m.kind(i+1) == word && m.is(i+2, "from") && m.kind(i+3) == quoted {
			m.replace(i, "import")
			m.asName(i+1, i+1)
		}
	case "abstract": // export default abstract class {
		if m.is(i-1, "default") && m.is(i+1, "class") && m.is(i+2, "{", "<", "extends", "implements") {
			m.blank(i, i)
		}
	case "type": // export type * from, import type from "a"
		if m.is(i-1, "export") && m.is(i+1, "*") {
			m.blank(i, i)
		} else if m.is(i+1, "from") && m.kind(i+2) == quoted {
			m.asName(i, i)
		}
	case "with", "assert": // from "x" with { type: "json" }
		if m.kind(i-1) == quoted && m.is(i-2, "from", "import") && m.is(i+1, "{") {
			m.blank(i, m.partner(i+1))
		}
	case "in", "out": // <in out T>
		if m.isVariance(i) {
			m.blank(i, i)
		}
	case "function":
		if m.is(i-1, "default") && m.is(i+1, "(", "<") {
			m.maskAnonymousSignature(i)
		}
	case "using": // for (await using x of y)
		if m.is(i+2, "of") && m.is(i-1, "(", "await") {
			if m.replace(i, "const"); m.is(i-1, "await") {
				m.blank(i-1, i-1)
			}
		}
	case "static": // static [key: string]: T
		if m.is(i+1, "[") && m.is(i+3, ":") {
			m.blank(i, i)
		}
	case "override", "accessor", "declare": // the grammar knows few of the orders that modifiers come in
		if (modifiers[m.text(i-1)] || modifiers[m.text(i+1)]) && !m.token(i+1).startsLine && (m.kind(i+1) == word || m.is(i+1, "[", "*")) {
			m.blank(i, i)
		}
	case "readonly": // keyof readonly T[]
		if m.is(i-1, "keyof") {
			m.blank(i, i)
		}
	case "global": // declare module "x" { global { … } }
		if m.is(i+1, "{") && (m.is(i-1, "{", "}", ";") || m.token(i).startsLine && m.kind(i-1) == quoted) && m.partner(i+1) > i+1 {
			m.blank(i, i+1)
			m.blank(m.partner(i+1), m.partner(i+1))
		}
	}
}

// readsAsOperator includes "in2", since the grammar's scanner ends a word at the first byte that is no letter.
func readsAsOperator(name string) bool {
	rest, ok := strings.CutPrefix(name, "in")
	rest = strings.TrimPrefix(rest, "stanceof")
	return ok && (rest == "" || rest[0]|0x20-'a' >= 26)
}

var (
	// contextualKeywords are ordinary names that the grammar takes for keywords in some places.
	contextualKeywords = setOf(`abstract accessor as asserts declare infer is keyof module namespace override readonly
		satisfies type unique using`)
	modifiers = setOf("abstract accessor declare override readonly static")
	afterName = setOf(". ?. : ? , ; ) ] } = == => && ?? > + / % ! ++ --")
)

func (m *masker) isVariance(i int) bool {
	before, name := i-1, i+1
	if m.is(i, "out") && m.is(before, "in") {
		before--
	} else if m.is(i, "in") && m.is(name, "out") && m.kind(name+1) == word {
		name++
	}
	return m.is(before, "<", ",", "const") && m.kind(name) == word && m.is(name+1, ",", ">", "=", "extends")
}

// isPlainName reports whether the contextual keyword at i is used as a name.
func (m *masker) isPlainName(i int) bool {
	switch {
	case m.is(i, "as", "is", "satisfies") && m.endsOperand(i-1) && m.is(i+1, "?", "(", "<", "["):
		return false
	case afterName[m.text(i+1)]:
		return true
	case m.is(i, "infer", "keyof", "readonly"): // operators on types, which may start with a bracket
		return false
	case m.is(i+1, "["): // "override [key]() {}" is a member
		return !m.endsOperand(i-1) && !m.is(i-1, "{", ";", ",")
	}
	return m.is(i+1, "(", "<")
}

func (m *masker) maskImport(i int) {
	switch {
	case m.is(i+1, "defer") && m.is(i+2, "*"), m.is(i+1, "source") && m.kind(i+2) == word && m.is(i+3, "from"):
		m.blank(i+1, i+1)
	case m.is(i-1, "export") && m.is(i+2, "=") && m.is(i+3, "require"):
		m.replace(i, "const")
	case m.is(i-1, "export") && m.is(i+1, "type") && m.is(i+3, "="):
		m.replace(i, "const")
		m.blank(i+1, i+1)
	case m.is(i+1, ".") && m.is(i+2, "defer", "source") && m.is(i+3, "("):
		m.blank(i+1, i+2)
	case m.is(i+1, "(") && m.kind(i+2) == quoted && m.partner(i+1) > i+1:
		// Nothing that is useful on a promise looks like any of these.
		last := m.partner(i + 1)
		if m.is(i-1, "typeof", "keyof", "extends", "<") || m.is(last+1, ">", "<") || m.is(last+1, "[") && !m.token(last+1).startsLine ||
			m.is(last+1, ".") && !m.is(last+2, "then", "catch", "finally") {
			m.asName(i, last)
		}
	}
}

// maskAnonymousSignature turns "export default function (a: A): B;" into "export default 0 as (a: A)=>B;".
func (m *masker) maskAnonymousSignature(i int) {
	open := i + 1
	if m.is(open, "<") {
		open = m.closingAngle(open) + 1
	}
	colon := m.after(open)
	end := colon + 1
	for ; end < colon+maxAngled && m.kind(end) != nothing && !m.is(end, ";", "export"); end = m.after(end) {
		if m.is(end, "{") && m.endsOperand(end-1) {
			return // it has a body
		}
	}
	if at := m.token(colon).start; m.is(colon, ":") && strings.HasPrefix(m.source[at:], ": ") {
		m.replace(i, "0 as")
		copy(m.masked[at:], "=>")
	}
}

func (m *masker) maskAngled(i int) {
	if !m.endsOperand(i - 1) {
		return
	}
	switch closing := m.closingAngle(i); {
	case closing == 0:
	case m.is(closing+1, "`") && m.partner(closing+1) > closing+1:
		m.templateAsCall(closing + 1)
	case m.token(i).startsLine && m.is(closing+1, "(") && m.is(m.after(closing+1), ":") && !m.is(i-2, "function"):
		// A generic call signature would be read as type arguments of the line before.
		m.separate(i)
	}
}

// templateAsCall turns `a ${b} c` into (b,), for the grammar allows type arguments only before a "(".
func (m *masker) templateAsCall(open int) {
	closing := m.partner(open)
	for i := open + 1; i < closing; i = m.after(i) {
		if m.blank(i, i); m.partner(i) > i {
			m.replace(m.partner(i), ",")
		}
	}
	m.replace(open, "(")
	m.replace(closing, ")")
}

// maskJSXText hides what the grammar would take for a character reference or a comment.
func (m *masker) maskJSXText(t token) {
	for at := t.start; at < t.end; at++ {
		if c := m.masked[at]; c == '&' || c == '/' {
			m.masked[at] = '_'
		}
	}
}

// maskEscapes hides a template's escapes, which the grammar does not expect in a template literal type.
func (m *masker) maskEscapes(t token) {
	for at := t.start; at < t.end; at++ {
		if c := m.masked[at]; c == '\\' || c == '`' || c == '$' {
			m.masked[at] = '_'
		}
	}
}

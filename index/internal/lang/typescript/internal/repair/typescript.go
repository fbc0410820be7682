package repair

// maskTypeScript applies masks that are right wherever their pattern occurs, so none needs to know where the
// parser failed.
func (m *masker) maskTypeScript() {
	for i := 1; i < len(m.tokens); i++ {
		switch m.kind(i) {
		case word:
			if !m.is(i-1, ".", "?.") {
				m.maskWord(i)
			}
		case punctuation:
			if m.is(i, "<") {
				m.maskAngled(i)
			}
		case jsxText:
			m.maskAmpersands(m.tokens[i])
		}
	}
}

func (m *masker) maskWord(i int) {
	text := m.text(i)
	if contextualKeywords[text] && m.isPlainName(i) {
		m.asName(i, i)
		return
	}
	switch text {
	case "import":
		m.maskImport(i)
	case "type": // export type * from
		if m.is(i-1, "export") && m.is(i+1, "*") {
			m.blank(i, i)
		}
	case "with", "assert": // from "x" with { type: "json" }
		if m.kind(i-1) == quoted && m.is(i-2, "from", "import") && m.is(i+1, "{") {
			m.blank(i, m.partner(i+1))
		}
	case "in", "out": // <in out T>
		if m.kind(i+1) == word && !m.is(i+1, "extends", "in", "of", "as", "satisfies", "instanceof") &&
			(m.is(i-1, "<", ",", "const") || text == "out" && m.is(i-1, "in") && m.is(i-2, "<", ",", "const")) &&
			m.is(i+2, ",", ">", "=", "extends") || text == "in" && m.is(i-1, "<", ",", "const") && m.is(i+1, "out") {
			m.blank(i, i)
		}
	case "override", "accessor": // the grammar knows few of the orders that modifiers come in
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

var (
	// contextualKeywords are ordinary names that the grammar takes for keywords in some places.
	contextualKeywords = setOf(`abstract accessor asserts declare infer is keyof module namespace override readonly
		satisfies unique using`)
	modifiers = setOf("abstract accessor declare override readonly static")
	afterName = setOf(". ?. : ? , ; ) ] } = == => && ?? > + / % ! ++ --")
)

// isPlainName reports whether the contextual keyword at i is used as a name.
func (m *masker) isPlainName(i int) bool {
	switch {
	case m.is(i, "is", "satisfies") && m.endsOperand(i-1) && !m.token(i).startsLine:
		return false
	case afterName[m.text(i+1)]:
		return true
	case m.is(i, "infer", "keyof", "readonly"): // operators on types, which may start with a bracket
		return false
	case m.is(i+1, "["): // "override [key]() {}" is a member
		return m.kind(i-1) == punctuation && !m.is(i-1, "{", "}", ";", ")", ",")
	}
	return m.is(i+1, "(", "<")
}

func (m *masker) maskImport(i int) {
	switch {
	case m.is(i+1, "defer") && m.is(i+2, "*"), m.is(i+1, "source") && m.kind(i+2) == word && m.is(i+3, "from"):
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

// maskAmpersands hides each "&" in JSX, where the grammar wants it to start a character reference.
func (m *masker) maskAmpersands(t token) {
	for at := t.start; at < t.end; at++ {
		if m.masked[at] == '&' {
			m.masked[at] = '_'
		}
	}
}

package outline

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lazy"
)

var sql = outlineOf(lang.Language{Name: "SQL", Extensions: []string{".sql", ".ddl"}, LineComment: "--"}, readSQL)

var sqlKinds = map[string]facts.Kind{
	"TABLE": facts.KindTable, "VIEW": facts.KindTable, "INDEX": facts.KindVariable, "SEQUENCE": facts.KindVariable,
	"FUNCTION": facts.KindFunction, "PROCEDURE": facts.KindFunction, "PROC": facts.KindFunction, "TRIGGER": facts.KindFunction,
	"TYPE": facts.KindType, "DOMAIN": facts.KindType,
}

// An sqlReader declares what is created. A column that a migration adds is a member of its table, declared outside
// it; other changes and removals are lines of the skeleton. Queries and rows are passed over.
type sqlReader struct {
	lexer
	last facts.DeclID
}

func readSQL(b *facts.Builder, text string) {
	r := sqlReader{lexer: newLexer(b, notationOfSQL(text), text)}
	for atStart := true; !r.done() && !r.isFull(r.last); {
		atStart = atStart || r.token.line > r.lastLine
		switch first := r.token; {
		case atStart && r.acceptWord("CREATE"):
			r.create(first)
		case atStart && r.acceptWord("ALTER"):
			r.alter(first)
		case atStart && r.acceptWord("DROP"):
			r.remark(facts.Top, first, r.passStatement)
		case r.is("STDIN"):
			r.passRows()
		default:
			atStart = r.next().text == ";"
		}
	}
}

func (r *sqlReader) is(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, r.token.text) })
}

func (r *sqlReader) acceptWord(words ...string) bool {
	if !r.is(words...) {
		return false
	}
	r.next()
	return true
}

// atEnd reports whether a statement ends here. Not every dialect asks for a semicolon.
func (r *sqlReader) atEnd() bool {
	startsLine := r.token.start > 0 && r.source[r.token.start-1] == '\n'
	return r.done() || r.token.text == ";" || startsLine && (r.is("GO", "CREATE", "DELIMITER", "/") || nextStatement().MatchString(r.source[r.token.start:]))
}

var nextStatement = lazy.Regexp(`^(?i:(?:alter|drop)\s+table|insert\s+into)\b`)

func (r *sqlReader) passStatement() {
	for !r.atEnd() {
		r.skip()
	}
}

// passElement moves to the end of a column, a constraint or a change.
func (r *sqlReader) passElement() {
	for !r.atEnd() && r.token.text != "," && r.token.text != ")" {
		r.skip()
	}
}

// passRows passes the rows after "COPY … FROM stdin", which are not quoted.
func (r *sqlReader) passRows() {
	if end := strings.Index(r.source[r.at:], "\n\\."); end >= 0 {
		r.advance(end)
	} else {
		r.advance(len(r.source) - r.at)
	}
	r.next()
}

// remark makes a line of the skeleton of all from first to where pass stops.
func (r *sqlReader) remark(parent facts.DeclID, first token, pass func()) {
	pass()
	r.last = note(r.b, parent, first.line, oneLine(r.since(first), maxSignature))
}

// name reads a name and returns its last part, without the schema.
func (r *sqlReader) name() string {
	for r.acceptWord("CONCURRENTLY", "IF", "NOT", "EXISTS", "ONLY") {
	}
	for !r.atEnd() && !r.is("ON") {
		name := unquotedName(r.token)
		if name == "" {
			break
		}
		r.next()
		if !r.accept(".") {
			return name
		}
	}
	return ""
}

// mostModifiers is how many tokens may stand between CREATE and what it creates, as MySQL's DEFINER does.
const mostModifiers = 16

func (r *sqlReader) create(first token) {
	kind, isKnown := sqlKinds[strings.ToUpper(r.token.text)]
	for i := 0; !isKnown && i < mostModifiers && !r.atEnd() && !r.is("ON", "AS", "FOR"); i++ {
		r.next()
		kind, isKnown = sqlKinds[strings.ToUpper(r.token.text)]
	}
	name, isTable := "", r.is("TABLE")
	if isKnown {
		r.next()
		name = r.name()
	}
	d := facts.Decl{Kind: kind, Flags: facts.Exported}
	switch {
	case name == "":
		r.remark(facts.Top, first, r.passStatement)
		return
	case kind == facts.KindFunction:
		for !r.atEnd() && !r.is("AS", "IS", "BEGIN", "LANGUAGE", "RETURN") && !strings.HasPrefix(r.token.text, "$") {
			r.skip()
		}
	case kind != facts.KindTable:
		r.passStatement()
	}
	r.last = r.declare(d, first, name)
	created := r.last
	if isTable && r.token.text == "(" {
		r.columns(created)
	}
	if kind == facts.KindFunction {
		r.passRoutine()
	} else {
		r.passStatement()
	}
	r.accept(";")
	r.extend(created)
}

// passRoutine passes a body, in whose blocks a semicolon ends nothing.
func (r *sqlReader) passRoutine() {
	opened := r.lastLine
	for depth := 0; depth > 0 || !r.atEnd(); {
		switch {
		case r.done():
			r.b.Problem(opened, "BEGIN without END")
			return
		case r.acceptWord("BEGIN"):
			if !r.is(";", "TRAN", "TRANSACTION") {
				depth++
			}
		case r.acceptWord("CASE"):
			depth++
		case r.acceptWord("END"):
			if !r.acceptWord("IF", "LOOP", "WHILE", "REPEAT") {
				r.acceptWord("CASE")
				depth--
			}
		default:
			r.next()
		}
	}
}

// constraint tells a key or an index from a column that is named "key" or "index".
var constraint = lazy.Regexp(`^(?i:(?:constraint|primary|foreign|unique|check|exclude|like|fulltext|spatial)\b|(?:key|index)\b\s*[^\s(]*\s*\(\s*[^\d\s])`)

func (r *sqlReader) atColumn() bool {
	ahead := r.source[r.token.start:min(r.token.start+maxSignature, len(r.source))]
	return unquotedName(r.token) != "" && !constraint().MatchString(ahead)
}

func (r *sqlReader) columns(table facts.DeclID) {
	opened := r.next().line
	for !r.accept(")") && r.last < mostDeclarations {
		switch first := r.token; {
		case r.atEnd():
			r.b.Problem(opened, "unclosed bracket")
			return
		case r.accept(","):
		case strings.HasPrefix(first.text, "#"):
			r.next()
		case r.atColumn():
			r.passElement()
			r.last = r.declare(facts.Decl{Kind: facts.KindField, Parent: table}, first, unquotedName(first))
		default:
			r.remark(table, first, r.passElement)
		}
	}
}

func (r *sqlReader) alter(first token) {
	if !r.acceptWord("TABLE") {
		r.remark(facts.Top, first, r.passStatement)
		return
	}
	table := oneLine(r.name(), maxName)
	head := oneLine(r.since(first), maxSignature)
	for start := first; !r.atEnd() && r.last < mostDeclarations; start = r.token {
		change, column := r.token, ""
		if r.acceptWord("ADD") && (r.acceptWord("COLUMN") || r.atColumn()) {
			column = r.name()
		}
		r.passElement()
		signature := oneLine(head+" "+r.since(change), maxSignature)
		if column == "" || table == "" {
			r.last = note(r.b, facts.Top, start.line, signature)
		} else {
			r.last = r.declareAs(facts.Decl{Kind: facts.KindField, Receiver: r.b.Intern(table)}, start, column, signature)
		}
		if !r.atEnd() {
			r.next()
		}
	}
}

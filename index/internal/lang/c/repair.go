package c

import (
	"slices"
	"strings"
)

// A level is what a pair of braces holds.
type level uint8

const (
	fileLevel level = iota
	fieldLevel
	listLevel // of an enum or an initializer
	codeLevel
)

// A repairer masks what only a preprocessor could make into C.
type repairer struct {
	*unit
	tokens  []token
	closers []int // by the token that opens a parenthesis; 0 if none closes it
	levels  []level
	// statement is the first token of the statement or declaration being read.
	statement int
}

func (u *unit) repair(tokens []token) {
	r := &repairer{unit: u, tokens: tokens, closers: make([]int, len(tokens)), levels: []level{fileLevel}}
	var open []int
	for i, t := range tokens {
		if t.text == "(" {
			open = append(open, i)
		} else if t.text == ")" && len(open) > 0 {
			r.closers[open[len(open)-1]], open = i, open[:len(open)-1]
		}
	}
	for i := 0; i < len(tokens); {
		i = r.step(i)
	}
}

func (r *repairer) at(i int) token {
	if i < 0 || i >= len(r.tokens) {
		return token{}
	}
	return r.tokens[i]
}

func (r *repairer) is(i int, texts ...string) bool { return slices.Contains(texts, r.at(i).text) }

func (r *repairer) level() level { return r.levels[len(r.levels)-1] }

// afterArguments returns the token after a name and its parenthesis, if it has one.
func (r *repairer) afterArguments(name int) int {
	if r.is(name+1, "(") && r.closers[name+1] > 0 {
		return r.closers[name+1] + 1
	}
	return name + 1
}

// step returns the token to go on from.
func (r *repairer) step(i int) int {
	switch t := r.tokens[i]; {
	case t.text == "{":
		r.levels, r.statement = append(r.levels, r.levelOpenedAt(i)), i+1
	case t.text == "}":
		r.levels, r.statement = r.levels[:max(1, len(r.levels)-1)], i+1
	case t.text == ";" || t.text == ":" && r.level() == codeLevel && (r.is(r.statement, "case", "default") || r.statement == i-1):
		r.statement = i + 1
	case t.text == "(" && (r.level() == codeLevel || r.at(i-1).isCapitals()) && r.at(i-1).isName():
		r.repairArguments(i)
	case t.text[0] == '"':
		r.repairString(i)
	case t.isWord():
		if next := r.repairLoneMacro(i); next > i {
			return next
		}
		if !r.at(i-1).isWord() && !r.is(i-1, "*") || i == r.statement {
			return r.repairSpecifiers(i)
		}
	}
	return i + 1
}

func (r *repairer) levelOpenedAt(brace int) level {
	for i := brace - 1; i >= max(r.statement, brace-3) && r.at(i).isWord(); i-- {
		if r.is(i, "enum") {
			return listLevel
		} else if r.is(i, "struct", "union") {
			return fieldLevel
		}
	}
	switch {
	case r.is(brace-2, "extern"):
		return fileLevel
	case r.is(brace-1, "=") || r.level() == listLevel:
		return listLevel
	}
	return codeLevel
}

// repairLoneMacro is for a macro that stands for whole declarations or statements, or for the head of a loop or a
// function. It returns i if there is none.
func (r *repairer) repairLoneMacro(i int) int {
	name, after := r.tokens[i], r.afterArguments(i)
	isFirst := i == r.statement || i == r.statement+1 && r.is(i-1, "static") && after > i+1 && r.level() == fileLevel ||
		r.level() == listLevel && r.is(i-1, ",") || r.level() == codeLevel && (r.is(i-1, "else") || r.is(i-1, ")") && name.startsLine)
	if !isFirst || !name.isName() {
		return i
	}
	next := r.at(after)
	endsLine := next.startsLine && (next.isWord() || next.text == "}" || next.text == "*" && r.level() == codeLevel) || next.text == ""
	switch {
	case after > i+1 && r.level() == fileLevel && name.isCapitals() && r.is(after-2, ")") && r.at(i+2).isWord() && r.at(i+3).isWord():
		// It wraps the head of a function, as in UNUSED(static void run(void)).
		r.hide(r.tokens, i, i+2)
		r.hide(r.tokens, after-1, after)
		r.statement = i + 2
		return i + 2
	case after > i+1 && r.level() == fileLevel && next.text == "{":
		r.nameAsFunction(i, after)
		return after
	case after > i+1 && r.level() == codeLevel && (next.text == "{" || endsLine):
		return r.endStatement(i, after)
	case !name.isCapitals():
		return i
	case r.level() == fieldLevel && after == i+1 && (endsLine && !r.declaresName(after) || next.text == ";"):
		r.fieldLists = append(r.fieldLists, name)
	case after > i+1 && r.level() != codeLevel && (endsLine || next.text == ";" && r.level() != listLevel):
	case after == i+1 && endsLine && (r.level() != fileLevel || next.isCapitals() && r.is(after+1, "(") && !r.is(r.afterArguments(after), "{", ";")) && !r.declaresName(after) && (r.level() != listLevel || next.text != "}"):
	default:
		return i
	}
	if next.text == ";" {
		after++
	}
	if r.level() != codeLevel {
		i = min(i, max(r.statement, i-1))
		if !r.is(i, "static") && !r.tokens[i].isWord() {
			i++
		}
	}
	r.hide(r.tokens, i, after)
	r.statement = after
	return after
}

// declaresName reports whether a token is the name in a declaration whose type stands on the line before.
func (r *repairer) declaresName(i int) bool { return r.at(i).isName() && r.is(i+1, ";", "=", ",", "[") }

// nameAsFunction makes "TEST(title)" read as "int title()", with the title where it stands.
func (r *repairer) nameAsFunction(name, after int) {
	title, closing := r.at(after-2), r.tokens[after-1]
	if !title.isName() || !r.tokens[name].isCapitals() {
		return // a function of old whose type is implied
	}
	r.hide(r.tokens, name, name+1)
	r.blank(r.tokens[name].start, title.start)
	r.code[r.tokens[name].start] = 'T'
	if brace := r.tokens[after]; brace.start > closing.end() && r.code[closing.end()] != '\n' {
		r.code[closing.start], r.code[closing.end()] = '(', ')'
	} else {
		r.blank(closing.start, closing.end())
	}
	r.tests[title.start] = true
}

// endStatement puts a semicolon after a call, or where there is no room for one, hides the call.
func (r *repairer) endStatement(name, after int) int {
	end := r.tokens[after-1].end()
	limit := len(r.code)
	if after < len(r.tokens) {
		limit = r.tokens[after].start
	}
	r.statement = after
	for at := end; at < limit && r.code[at] <= ' '; at++ {
		if r.code[at] == ' ' || r.code[at] == '\t' {
			r.code[at] = ';'
			return name + 1
		}
	}
	r.hide(r.tokens, name, after)
	return after
}

// repairArguments makes values of the types, operators and gaps that a macro is given.
func (r *repairer) repairArguments(open int) {
	from := open + 1
	for i := from; i <= r.closers[open]; i++ {
		if r.is(i, "(") && r.closers[i] > 0 {
			i = r.closers[i]
		} else if r.is(i, ",") || i == r.closers[open] {
			r.repairArgument(from, i)
			from = i + 1
		}
	}
}

func (r *repairer) repairArgument(from, to int) {
	if from == to {
		if r.is(from-1, ",") && r.is(to, ",", ")") {
			r.blank(r.tokens[from-1].start, r.tokens[from-1].end())
		}
		return
	}
	first, last := r.tokens[from], r.tokens[to-1]
	kind := keywords[first.text]
	isOperator := to-from <= 2 && strings.Contains("<>=!&|+-", first.text) && strings.Contains("<>=&|+-", last.text)
	isStatement := kind == otherKeyword && !r.is(from, "sizeof", "offsetof", "_Alignof", "__alignof__", "_Generic") || first.text == "{" || last.text == ";"
	isType := kind == basicType || kind == tagKeyword || kind == qualifier || last.text == "*"
	// A prototype inside a function has parameters there.
	isPrototype := r.level() != codeLevel && !r.is(from-2, r.at(r.statement).text) || keywords[r.at(r.statement).text] == basicType && r.at(from-3).isWord() ||
		r.is(r.statement, "extern")
	if !isPrototype && (isOperator || isType || isStatement) {
		r.hide(r.tokens, from, to)
		r.code[first.start] = '0'
	}
}

// repairString hides the macros between the parts of a string.
func (r *repairer) repairString(i int) {
	if next := r.at(i + 1); next.isName() && r.code[next.start] != ' ' {
		r.hide(r.tokens, i+1, r.afterArguments(i+1))
	}
	if r.is(i-1, ")") && i > 3 {
		for open := i - 2; open > max(0, i-12); open-- {
			if r.closers[open] == i-1 && r.at(open-1).isCapitals() && r.code[r.tokens[open].start] != ' ' {
				r.hide(r.tokens, open-1, i)
			}
		}
	} else if before := r.at(i - 1); before.isCapitals() && before.end() < r.tokens[i].start && r.code[before.start] != ' ' {
		r.hide(r.tokens, i-1, i)
	}
}

// repairSpecifiers hides the macros that stand for attributes among the words that start a declaration, such as
// API in "API int run(void)". It returns the token after those words.
func (r *repairer) repairSpecifiers(from int) int {
	var names []int
	hasType, isAdjacent, end := false, false, from
	for ; r.at(end).isWord() && keywords[r.at(end).text] != otherKeyword || r.is(end, "*"); end++ {
		switch t := r.tokens[end]; {
		case keywords[t.text] == basicType:
			hasType = true
		case keywords[t.text] == tagKeyword && r.at(end+1).isName():
			hasType, end = true, end+1
		case t.isName():
			names = append(names, end)
		}
		isAdjacent = isAdjacent || r.at(end).isWord() && r.at(end+1).isWord()
	}
	switch {
	case end == from:
		return from + 1
	case r.is(from-1, "(") && r.is(from+1, "*") && r.is(end, ")") && r.is(end+1, "(") && end == from+3 && r.tokens[from].isName():
		r.hide(r.tokens, from, from+1) // a calling convention, as in (WINAPI *name)(…)
		return end
	case !isAdjacent || len(names) == 0 && !r.is(end, "("):
		return end
	}
	// The last name is the declared one, unless that follows in a parenthesis, or an attribute follows it.
	if !r.is(end, "(") || !r.is(end+1, "*") && !r.is(r.afterArguments(end-1), "(") {
		names = r.withoutDeclared(names, end)
	}
	if !hasType && len(names) > 0 {
		typeName := max(0, slices.IndexFunc(names, func(i int) bool { return !r.tokens[i].isCapitals() && !strings.HasPrefix(r.tokens[i].text, "__") }))
		names = slices.Delete(names, typeName, typeName+1)
	}
	for _, i := range names {
		r.hide(r.tokens, i, i+1)
	}
	r.repairAttributes(end)
	return end
}

func (r *repairer) withoutDeclared(names []int, end int) []int {
	last := len(names) - 1
	if last < 0 || names[last] != end-1 {
		return names
	}
	if r.tokens[names[last]].isCapitals() && last > 0 && names[last-1] == end-2 && !r.tokens[end-2].isCapitals() && !r.is(end, "(") &&
		(last > 1 || keywords[r.at(end-3).text] == basicType || r.is(end-3, "*")) {
		return slices.Delete(names, last-1, last)
	}
	return names[:last]
}

// repairAttributes hides the macros after a function's parameters.
func (r *repairer) repairAttributes(open int) {
	if !r.is(open, "(") || r.closers[open] == 0 || r.level() == codeLevel {
		return
	}
	from := r.closers[open] + 1
	end := from
	for r.at(end).isCapitals() || r.at(end).isName() && strings.HasPrefix(r.at(end).text, "__") {
		end = r.afterArguments(end)
	}
	if end > from && r.is(end, ";", "{") {
		r.hide(r.tokens, from, end)
	}
}

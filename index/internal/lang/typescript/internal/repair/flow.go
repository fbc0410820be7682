package repair

// maskFlow makes Flow's types read as TypeScript's. This file finds where types start; flowtypes.go reads them.
func (m *masker) maskFlow() {
	f := flow{masker: m}
	f.code(1, len(m.tokens), inBlock)
}

type flow struct {
	*masker
	nesting int
}

// A place is the kind of bracket around some code, which decides what a ":" means there.
type place uint8

const (
	inBlock place = iota // or an object or array literal
	inParentheses
	inClass
)

// code walks the tokens from i up to end.
func (f *flow) code(i, end int, where place) {
	if f.nesting >= maxNesting {
		return
	}
	f.nesting++
	defer func() { f.nesting-- }()
	awaitedColons, nextBraces := 0, inBlock // of conditionals and cases
	afterAngled, beforeAngled := 0, 0       // around the latest type parameters
	for i < end {
		next := i + 1
		switch text := f.text(i); {
		case f.is(i-1, ".", "?.") && f.kind(i) == word:
		case text == "(":
			next = f.group(i, inParentheses)
		case text == "{":
			next, nextBraces = f.group(i, nextBraces), inBlock
		case text == "[" || text == "${":
			next = f.group(i, inBlock)
		case text == "?" && !f.is(i+1, ":", ",", ")", "="), text == "case" && !f.is(i+1, ":", "("):
			awaitedColons++
		case text == ":" && awaitedColons > 0:
			awaitedColons--
		case text == ":" && f.is(i-1, ")"):
			// In "(x): T => x" the arrow is the function's; after a name, it can only be the type's.
			name := f.partner(i-1) - 1
			if name+1 == afterAngled {
				name = beforeAngled
			}
			next = f.result(i+1, f.kind(name) == word && f.endsOperand(name) && !f.is(name, "async") || f.is(name, "]"))
		case text == ":" && (where != inBlock || f.endsBinding(i-1)):
			next = f.union(i+1, true)
		case text == "<" && f.startsTypes(i):
			next = f.angled(i)
			beforeAngled, afterAngled = i-1, next
		case (text == "+" || text == "-") && where == inClass && f.startsProperty(i+1):
			f.blank(i, i)
		case text == "class" && !f.is(i+1, ":", "("):
			nextBraces = inClass
		case f.kind(i) == word:
			next = f.declaration(i)
		}
		i = max(next, i+1)
	}
}

func (f *flow) group(open int, where place) int {
	f.code(open+1, f.partner(open), where)
	return f.after(open)
}

// endsBinding reports whether token i ends the name or pattern of a variable declaration.
func (f *flow) endsBinding(i int) bool { return f.is(min(i, f.partner(i))-1, "const", "let", "var") }

func (f *flow) startsProperty(i int) bool {
	return f.is(f.after(i), ":") || f.is(f.after(i), "?") && f.is(f.after(i)+1, ":")
}

// startsTypes reports whether the "<" at i opens type parameters or arguments, and does not compare.
func (f *flow) startsTypes(i int) bool {
	closing := f.closingAngle(i)
	return closing != 0 && (f.is(closing+1, "(", "{", "extends", "implements") || f.is(i-2, "new"))
}

// declaration reads what the word at i starts, if that is particular to Flow.
func (f *flow) declaration(i int) int {
	if f.is(i, "typeof") && f.is(i-1, "{", ",", "import") && f.isImported(i) {
		f.replace(i, "type")
	}
	if f.kind(i+1) != word || f.token(i+1).startsLine {
		return i + 1
	}
	switch f.text(i) {
	case "opaque":
		if f.is(i+1, "type") {
			f.blank(i, i)
		}
	case "type":
		if f.is(i-1, "opaque") && !f.is(i+2, "=", "<", ":") {
			f.replace(i, "var") // an alias of nothing
		} else if f.is(i+2, "=", "<", ":") {
			return f.alias(i + 2)
		}
	case "component":
		if f.is(i+2, "(", "<") {
			f.component(i)
		}
	case "interface":
		return f.typeBody(i + 2)
	case "declare":
		return f.ambient(i)
	case "enum":
		f.enum(i + 2)
	}
	return i + 1
}

// isImported reports whether the "typeof" at i stands in an import declaration.
func (f *flow) isImported(i int) bool {
	for steps := 0; steps < maxAngled && (f.kind(i) == word || f.is(i, ",", "{")); i, steps = i-1, steps+1 {
		if f.is(i, "import") {
			return true
		}
	}
	return false
}

// alias reads a type alias from after its name: "<T>: Supertype = Type".
func (f *flow) alias(i int) int {
	if f.is(i, "<") {
		i = f.angled(i)
	}
	return f.boundAndValue(i)
}

// typeBody reads an interface or a declared class from after its name.
func (f *flow) typeBody(i int) int {
	if f.is(i, "<") {
		i = f.angled(i)
	}
	for f.is(i, "extends", "implements", "mixins", ",") {
		if f.is(i, "mixins") {
			end := f.primary(i+1, false)
			f.blank(i, end-1)
			i = end
			continue
		}
		i = f.primary(i+1, false)
	}
	if f.is(i, "{") {
		return f.object(i)
	}
	return i
}

// ambient reads what follows the "declare" at i.
func (f *flow) ambient(i int) int {
	next := i + 1
	if f.is(next, "export") {
		f.blank(i, i)
		if next++; f.is(next, "default") {
			if next++; !f.is(next, "class", "function") {
				f.replace(next-2, "let _:") // TypeScript cannot export a type as a value
				f.blank(next-1, next-1)
				return f.union(next, true)
			}
		}
	}
	switch {
	case f.is(next, "class"):
		return f.classOfTypes(next)
	case f.is(next, "function"):
		return f.method(next + 2)
	case f.is(next, "module") && f.is(next+1, ".") && f.is(next+3, ":"):
		f.replace(i, "let")
		f.asName(next, next+2)
		return f.union(next+4, true)
	}
	return next
}

// classOfTypes reads a declared class, whose members may end in commas.
func (f *flow) classOfTypes(i int) int {
	end := f.typeBody(i + 2)
	if f.is(end-1, "}") {
		for at := f.partner(end-1) + 1; at < end; at = f.after(at) {
			if f.is(at, "<") {
				at = max(at, f.closingAngle(at))
			} else if f.is(at, ",") && f.masked[f.token(at).start] == ',' {
				f.replace(at, ";")
			}
		}
	}
	return end
}

// component reads "component Name(props) renders Other {" as a function.
func (f *flow) component(i int) {
	f.replace(i, "function")
	if i += 2; f.is(i, "<") {
		i = f.closingAngle(i) + 1
	}
	for at := i + 1; at < f.partner(i); at = f.after(at) {
		if f.is(at, "as") && f.is(at-2, "(", ",") { // 'data-id' as id
			f.blank(at-1, at)
		}
	}
	if renders := f.after(i); f.is(renders, "renders") {
		f.replace(renders, ":")
		if f.is(renders+1, "?", "*") {
			f.blank(renders+1, renders+1)
		}
	}
}

// enum reads "of string { A, ... }".
func (f *flow) enum(i int) {
	if f.is(i, "of") {
		f.blank(i, i+1)
		i += 2
	}
	if last := f.partner(i) - 1; f.is(i, "{") && f.is(last, "...") {
		f.blank(last, last)
	}
}

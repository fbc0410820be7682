package repair

// Each reader here takes the index of a construct's first token and returns the index after its last.

// union reads a whole type. Where arrows is false, a "=>" is not the type's own.
func (f *flow) union(i int, arrows bool) int {
	if f.nesting >= maxNesting {
		return f.after(i)
	}
	f.nesting++
	defer func() { f.nesting-- }()
	if f.is(i, "|", "&") {
		i++
	}
	for {
		i = f.primary(i, arrows)
		switch {
		case arrows && f.is(i, "=>"): // string => void
			f.replace(i, "|")
			return f.joined(i+1, arrows)
		case f.is(i, "|", "&") && !f.is(i+1, "}"), f.is(i, "is"):
			i++
		case f.is(i, "extends") && !f.token(i).startsLine:
			if i = f.union(i+1, arrows); f.is(i, "?") {
				if i = f.union(i+1, arrows); f.is(i, ":") {
					i = f.union(i+1, arrows)
				}
			}
			return i
		default:
			return i
		}
	}
}

// joined reads a type that a mask has put behind a "|", where it cannot have a leading one of its own.
func (f *flow) joined(i int, arrows bool) int {
	if f.is(i, "|") {
		f.blank(i, i)
	}
	return f.union(i, arrows)
}

// result reads a return type.
func (f *flow) result(i int, arrows bool) int {
	if f.is(i, "implies") && f.is(i+2, "is") {
		f.blank(i, i)
		i++
	}
	start := i
	if i = f.union(i, arrows); f.is(i, "%") && f.is(i+1, "checks") {
		if i == start {
			f.blank(i-1, i-1)
		}
		f.blank(i, i+1)
		i += 2
	}
	return i
}

func (f *flow) primary(i int, arrows bool) int {
	for ; f.is(i, "?", "??", "-", "typeof", "keyof", "readonly", "infer") || f.is(i, "interface") && f.is(i+1, "{"); i++ {
		if f.is(i, "?", "??", "interface") {
			f.blank(i, i)
		}
	}
	switch {
	case f.is(i, "{"):
		i = f.object(i)
	case f.is(i, "["):
		i = f.list(i)
	case f.is(i, "(", "<"):
		i = f.function(i, arrows)
	case f.is(i, "*"):
		f.asName(i, i)
		i++
	case f.kind(i) == word || f.kind(i) == quoted || f.kind(i) == literal:
		for i++; f.is(i, "."); {
			i += 2
		}
		if f.is(i, "<") {
			i = f.angled(i)
		}
	default:
		return i
	}
	for f.is(i, "[") && !f.token(i).startsLine || f.is(i, "?.") && f.is(i+1, "[") {
		if f.is(i, "?.") {
			f.blank(i, i)
			i++
		}
		i = f.list(i)
	}
	return i
}

// angled reads type arguments or type parameters.
func (f *flow) angled(open int) int {
	if f.is(open+1, ">") {
		f.blank(open, open+1)
		return open + 2
	}
	for i := open + 1; ; i++ {
		if f.is(i, "const") {
			i++
		}
		if f.is(i, "+", "-") && f.kind(i+1) == word {
			f.blank(i, i)
			i++
		}
		if i = f.boundAndValue(f.union(i, true)); f.is(i, ">") {
			return i + 1
		}
		if !f.is(i, ",") {
			return i
		}
	}
}

// boundAndValue reads ": Bound = Type", where either may be absent, as "= Bound | Type".
func (f *flow) boundAndValue(i int) int {
	if f.is(i, ":") {
		f.replace(i, "=")
		if i = f.union(i+1, true); f.is(i, "=") {
			f.replace(i, "|")
			return f.joined(i+1, true)
		}
	} else if f.is(i, "=") {
		return f.union(i+1, true)
	}
	return i
}

// list reads parameters or a tuple's elements, with or without names.
func (f *flow) list(open int) int {
	for i := open + 1; i < f.partner(open); i = f.after(i) {
		if f.is(i, "...") {
			i++
		}
		if f.is(i, "+", "-") && f.startsProperty(i+1) {
			f.blank(i, i)
			i++
		}
		if f.isNamed(i) {
			for !f.is(i, ":") {
				i++
			}
			i++
		}
		i = f.union(i, true)
	}
	return f.after(open)
}

func (f *flow) isNamed(i int) bool { return f.kind(i) == word && f.startsProperty(i) }

// unnamed returns the first and last token of each parameter that has no name.
func (f *flow) unnamed(open int) (spans [][2]int) {
	for i := open + 1; i < f.partner(open); i++ {
		if f.is(i, "...") {
			i++
		}
		first := i
		for ; i < f.partner(open) && !f.is(i, ","); i = f.after(i) {
			if f.is(i, "<") {
				i = max(i, f.closingAngle(i))
			}
		}
		if first < i && !f.isNamed(first) {
			spans = append(spans, [2]int{first, i - 1})
		}
	}
	return spans
}

// function reads a function type or a type in parentheses. "(A, B) => C" becomes "[A, B] | C".
func (f *flow) function(start int, arrows bool) int {
	open := start
	if f.is(start, "<") {
		if open = f.angled(start); !f.is(open, "(") {
			return open
		}
	}
	arrow := f.list(open)
	unnamed := f.unnamed(open)
	if !f.is(arrow, "=>") || !arrows && open == start && len(unnamed) == 1 && unnamed[0] == [2]int{open + 1, arrow - 2} {
		return arrow
	}
	if len(unnamed) > 0 && open == start {
		f.replace(open, "[")
		f.replace(arrow-1, "]")
		f.replace(arrow, "|")
		return f.joined(arrow+1, arrows)
	}
	f.name(unnamed)
	return f.result(arrow+1, arrows)
}

// name turns unnamed parameters into bare names, where the parentheses must stay.
func (f *flow) name(unnamed [][2]int) {
	for _, span := range unnamed {
		f.asName(span[0], span[1])
	}
}

// method reads a signature from after its name.
func (f *flow) method(i int) int {
	if f.is(i, "<") {
		i = f.angled(i)
	}
	if !f.is(i, "(") {
		return i
	}
	end := f.list(i)
	if f.name(f.unnamed(i)); f.is(end, ":") {
		return f.result(end+1, true)
	}
	return end
}

func (f *flow) object(open int) int {
	closing := f.partner(open)
	if f.is(open+1, "|") && f.is(closing-1, "|") {
		f.blank(open+1, open+1)
		f.blank(closing-1, closing-1)
	}
	for i := open + 1; i < closing; {
		i = max(f.member(i), i+1)
	}
	return f.after(open)
}

// member reads one part of an object type's member.
func (f *flow) member(i int) int {
	switch f.text(i) {
	case "+", "-":
		f.blank(i, i)
	case "@": // @@iterator
		f.asName(i, i)
	case "...":
		switch {
		case f.is(i+1, ",", ";"):
			f.blank(i, i+1)
		case f.is(i+1, "}") || f.is(i+1, "|") && f.is(i+2, "}"):
			f.blank(i, i)
		default:
			f.replace(i, "():")
			return f.union(i+1, true)
		}
	case "[":
		end := f.list(i)
		if !f.isNamed(i+1) && !f.is(i+2, "]", ".", "in") && end > i+2 {
			f.replace(i, "(") // an indexer whose key has no name
			f.asName(i+1, end-2)
			f.replace(end-1, ")")
		}
		return end
	case "(", "<":
		return f.method(i)
	case ":":
		return f.union(i+1, true)
	}
	return i + 1
}

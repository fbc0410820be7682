package component

import (
	"slices"
	"strings"
)

// svelteTag reads what stands in braces between elements.
func (r *reader) svelteTag() {
	start := r.at
	rest := r.rest().from(1).trimmed()
	if len(rest.text) > 1 && rest.text[0] == '/' && isLetter(rest.text[1]) {
		name := leadingWord(rest.from(1))
		r.at = name.at + len(name.text)
		r.leave("#"+name.text, start)
		return
	}
	content := r.braces()
	r.cover(start)
	if content.text == "" {
		return
	}
	keyword := leadingWord(content)
	if strings.IndexByte("#:@", content.text[0]) >= 0 {
		keyword = content.to(1 + len(leadingWord(content.from(1)).text))
	}
	operand := content.from(len(keyword.text)).trimmed()
	switch keyword.text {
	case "#if", "#each", "#await", "#key", "#snippet":
		r.enter(scope{name: keyword.text, at: start, closer: r.startBlock(keyword.text, operand)})
	case ":else", ":then", ":catch":
		r.nextBranch(keyword, operand)
	case "@const", "const", "let":
		r.wrap("const", operand, ";")
	case "@html", "@render", "@debug":
		r.read(operand)
	default:
		r.read(content)
	}
}

func leadingWord(s span) span {
	length := 0
	for length < len(s.text) && isNamePart(s.text[length]) {
		length++
	}
	return s.to(length)
}

// awaited is the variable that holds the promise of an {#await}, for its {:then}.
const awaited = "$$promise"

// startBlock opens a block, and returns the code that ends it. That starts with the brace of the present branch.
func (r *reader) startBlock(keyword string, operand span) (closer string) {
	switch keyword {
	case "#if":
		r.wrap("if (", operand, ") {")
	case "#each":
		r.eachBlock(operand)
	case "#await":
		branch := ":then"
		promise, pattern, found := operand.cut("then")
		if !found {
			branch = ":catch"
			promise, pattern, _ = operand.cut("catch")
		}
		r.wrap("{ const "+awaited+" = (", promise, ");")
		r.settledBranch(branch, pattern)
		return "}}"
	case "#snippet":
		r.wrap("function", operand, "{")
	default:
		r.read(operand)
		r.write("{")
	}
	return "}"
}

// eachBlock opens the loop of {#each list as item, index (key)}.
func (r *reader) eachBlock(header span) {
	list, patterns, found := header.cut("as")
	if !found { // {#each list, index}
		list, index, _ := header.cut(",")
		r.loop(header.to(0), list)
		r.wrap("const [", index, "] = [];")
		return
	}
	// All but the last "as" are TypeScript's.
	for range maxCasts {
		cast, rest, isCast := patterns.cut("as")
		if !isCast {
			break
		}
		list, patterns = header.to(cast.at+len(cast.text)-header.at), rest
	}
	names, _, hasKey := patterns.cut("(")
	r.loop(names, list)
	if hasKey {
		r.read(patterns.from(len(names.text)).trimmed())
	}
}

const maxCasts = 4

func (r *reader) settledBranch(keyword string, pattern span) {
	if keyword == ":then" {
		r.wrap("{ const", pattern, "= await "+awaited+";")
	} else {
		r.wrap("{ const [", pattern, "] = [];")
	}
}

// nextBranch ends one branch of the innermost block and opens the next.
func (r *reader) nextBranch(keyword, operand span) {
	block := -1
	for i, s := range slices.Backward(r.open) {
		if strings.HasPrefix(s.name, "#") {
			block = i
			break
		}
	}
	if block < 0 {
		r.problem(keyword.at, "{"+keyword.text+"} is outside a block")
		return
	}
	r.closeDownTo(block + 1)
	r.place("}", keyword.at)
	switch {
	case keyword.text != ":else":
		r.settledBranch(keyword.text, operand)
	case leadingWord(operand).text == "if":
		r.wrap("if (", operand.from(len("if")).trimmed(), ") {")
	default:
		r.write("{")
	}
}

// svelteElement writes what a start tag uses, and returns the code that ends the scope of its children.
func (r *reader) svelteElement(t tag) (closer string) {
	var name span
	if first := t.name.text[0]; first >= 'A' && first <= 'Z' || strings.Contains(t.name.text, ".") {
		name = t.name
	}
	var props []prop
	var locals []span
	for _, a := range t.attributes {
		kind, target, isDirective := strings.Cut(a.name.text, ":")
		target, _, _ = strings.Cut(target, "|")
		var value span
		for _, expression := range a.expressions {
			r.read(value) // of "a {b} {c}" only the last counts as the value
			value = expression
		}
		if isDirective && a.value.text == "" && isPath(target) && slices.Contains([]string{"bind", "class", "style", "let"}, kind) {
			value = span{target, a.name.at}
		}
		switch {
		case a.name.text == "":
			props = append(props, r.bareAttribute(value)...)
		case !isDirective && (name.text != "" || !strings.HasPrefix(kind, "on")):
			props = append(props, prop{a.name, value})
		case !isDirective || kind == "on":
			r.call(value)
		case kind == "let":
			locals = append(locals, value)
		case kind == "bind":
			props = append(props, prop{name: span{target, a.name.at}})
			r.update(value)
		case slices.Contains([]string{"use", "transition", "in", "out", "animate"}, kind) && isPath(target):
			r.call(span{target, a.name.at})
			r.read(value)
		default:
			r.read(value)
		}
	}
	r.render(name, props)
	if name.text == "" && len(locals) == 0 && !t.has("slot") && t.name.text != "svelte:fragment" {
		return ""
	}
	r.write("{")
	for _, pattern := range locals {
		r.wrap("const [", pattern, "] = [];")
	}
	return "}"
}

// bareAttribute reads {name}, {...props} or {@attach action}, and returns the prop that it passes, if any.
func (r *reader) bareAttribute(content span) []prop {
	switch {
	case strings.HasPrefix(content.text, "..."):
		return []prop{{value: content.from(len("..."))}}
	case strings.HasPrefix(content.text, "@attach"):
		r.call(content.from(len("@attach")).trimmed())
	case isPath(content.text):
		return []prop{{content, content}}
	default:
		r.read(content)
	}
	return nil
}

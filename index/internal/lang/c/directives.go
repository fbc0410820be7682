package c

import (
	"bytes"
	"slices"
	"strings"
)

// A unit is a file as the scanner leaves it.
type unit struct {
	source []byte
	// code is what the grammar gets: as long as source and with the same lines, but without directives, and with masks.
	code     []byte
	includes []include
	macros   []macro
	// hidden are the names that code lacks, but that are uses all the same.
	hidden []mention
	// fieldLists are the macros that stand among the fields of a struct.
	fieldLists []token
	// tests holds where the titles start of the functions that a macro defines, as in TEST(title) { … }.
	tests map[int]bool
}

type include struct {
	spec string
	line uint32
}

type macro struct {
	name       token
	start      int // of the directive
	parameters []token
	isFunction bool
	body       []token
}

// A mention is a name among tokens that are not parsed.
type mention struct {
	token
	tag    bool // it follows struct, union or enum
	isCall bool
}

// A branch is the part of a conditional that is being read.
type branch struct {
	from    int  // its first token among those kept
	dropped bool // and so are the conditionals within it
	// unbalanced says that an earlier branch opened or closed a bracket, so that no other can stand beside it.
	unbalanced bool
}

func scan(source []byte) *unit {
	u := &unit{source: source, code: bytes.Clone(source), tests: map[int]bool{}}
	all := tokenize(source)
	kept := make([]token, 0, len(all))
	var open []branch
	for i := 0; i < len(all); {
		if t := all[i]; t.text != "#" || !t.startsLine {
			if len(open) > 0 && open[len(open)-1].dropped {
				u.hide(all, i, i+1)
			} else {
				kept = append(kept, t)
			}
			i++
			continue
		}
		end := i + 1
		for end < len(all) && !all[end].startsLine {
			end++
		}
		u.blank(all[i].start, all[end-1].end())
		open = u.directive(all[i:end], open, kept)
		i = end
	}
	u.repair(kept)
	return u
}

func (u *unit) blank(from, to int) {
	for i := from; i < to; i++ {
		if u.code[i] != '\n' {
			u.code[i] = ' '
		}
	}
}

// hide blanks some tokens, and keeps their names.
func (u *unit) hide(tokens []token, from, to int) {
	u.blank(tokens[from].start, tokens[to-1].end())
	u.hidden = appendMentions(u.hidden, tokens, from, to)
}

// appendMentions leaves out members, whose owners are unknown, and the pieces that "##" pastes together.
func appendMentions(found []mention, tokens []token, from, to int) []mention {
	text := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i].text
	}
	for i := from; i < to; i++ {
		isMember := text(i-1) == "." || text(i-1) == ">" && text(i-2) == "-"
		if tokens[i].isName() && !isMember && text(i-1) != "#" && text(i+1) != "#" {
			found = append(found, mention{tokens[i], keywords[text(i-1)] == tagKeyword, text(i+1) == "("})
		}
	}
	return found
}

// directive reads one, and returns the conditionals that are open after it.
func (u *unit) directive(tokens []token, open []branch, kept []token) []branch {
	if len(tokens) < 2 {
		return open
	}
	last := len(open) - 1
	switch word := tokens[1].text; word {
	case "if", "ifdef", "ifndef":
		isNever := len(tokens) == 3 && tokens[2].text == "0"
		open = append(open, branch{from: len(kept), dropped: isNever || last >= 0 && open[last].dropped})
		u.hidden = appendMentions(u.hidden, tokens, 2, len(tokens))
	case "else", "elif", "elifdef", "elifndef":
		if last >= 0 {
			unbalanced := open[last].unbalanced || !standsAlone(kept[open[last].from:])
			open[last] = branch{from: len(kept), unbalanced: unbalanced, dropped: unbalanced || last > 0 && open[last-1].dropped}
		}
		u.hidden = appendMentions(u.hidden, tokens, 2, len(tokens))
	case "endif":
		return open[:max(last, 0)]
	case "include", "import":
		written := string(u.source[tokens[1].end():tokens[len(tokens)-1].end()])
		if spec := strings.Trim(written, "\" \t"); len(tokens) > 2 && !tokens[2].isWord() {
			u.includes = append(u.includes, include{spec, tokens[0].line})
		}
	case "define":
		if len(tokens) > 2 && tokens[2].isWord() {
			u.macros = append(u.macros, macroOf(tokens))
		}
	}
	return open
}

// standsAlone reports whether a branch is whole statements or elements, after which those of another can follow.
func standsAlone(tokens []token) bool {
	depth := 0
	for _, t := range tokens {
		depth += strings.Count("{(", t.text) - strings.Count("})", t.text)
	}
	if len(tokens) == 0 || depth != 0 {
		return depth == 0
	}
	first, last := tokens[0], tokens[len(tokens)-1]
	return first.text != "else" && (strings.Contains(";},:", last.text) && first.text != "{" || last.isCapitals() && last.startsLine || last.text == ")" && first.isCapitals())
}

func macroOf(tokens []token) macro {
	m := macro{name: tokens[2], start: tokens[0].start, body: tokens[3:]}
	if len(m.body) > 0 && m.body[0].text == "(" && m.body[0].start == m.name.end() {
		end := slices.IndexFunc(m.body, func(t token) bool { return t.text == ")" }) + 1
		m.isFunction, m.parameters, m.body = true, m.body[:end], m.body[end:]
	}
	return m
}

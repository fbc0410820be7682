package plaintext

import (
	"bytes"
	"iter"
	"strings"

	"skel/index/internal/lazy"
)

var (
	localLine = lazy.Regexp(`^[ \t]+(?:const|let) ([\w$]+)[ :]`)
	// A call with a string, blanked, and then a function, as in on("paid", () => …).
	registrationLine = lazy.Regexp(`\(  +,.*(?:=>|function)`)
)

// readCalls gives up on a name that the function also mentions without calling it, as a parameter or local would be.
// It stops at a registered handler, whose calls are made for whoever triggers it.
func (f *file) readCalls(caller *Declaration) {
	lines, doubted := map[*Declaration]int{}, map[*Declaration]bool{}
	for i := caller.first; i <= caller.last && !registrationLine().MatchString(f.code[i]); i++ {
		for m := range mentions(f.code[i]) {
			switch callee := f.visible[m.name]; {
			case callee == nil || callee == caller || m.isMember():
			case !m.isCall():
				doubted[callee] = true
			case lines[callee] == 0:
				lines[callee] = i + 1
			}
		}
	}
	for callee, line := range lines {
		if !doubted[callee] {
			callee.Calls = append(callee.Calls, Call{From: caller, Line: line})
		}
	}
}

// readLocals takes a local's block to end where the indentation drops below its own.
func (p *Program) readLocals(f *file) {
	for i, line := range f.code {
		match := localLine().FindStringSubmatch(line)
		if match == nil || len(p.Named[match[1]]) == 0 {
			continue
		}
		name := match[1]
		local := Local{File: f.path, Line: i + 1, Namesake: f.visible[name], Hides: f.visible[name] != nil}
		if !local.Hides {
			local.Namesake = p.Named[name][0]
		}
		for n := i + 1; n < len(f.code) && (strings.TrimSpace(f.code[n]) == "" || indentation(f.code[n]) >= indentation(line)); n++ {
			if usesOnlyAsVariable(f.code[n], name) {
				local.Uses = append(local.Uses, n+1)
			}
		}
		// A local that is filled from a module may well be the namesake itself.
		statement := strings.Join(f.code[i:min(i+2, len(f.code))], "")
		if len(local.Uses) > 0 && !strings.Contains(statement, "require(") && !strings.Contains(statement, "import(") {
			p.Locals = append(p.Locals, local)
		}
	}
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func usesOnlyAsVariable(line, name string) bool {
	used := false
	for m := range mentions(line) {
		if m.name == name {
			if m.isMember() {
				return false
			}
			used = true
		}
	}
	return used
}

// A mention is a name with the rest of its line.
type mention struct{ before, name, after string }

func (m mention) isMember() bool {
	return strings.HasSuffix(m.before, ".") && !strings.HasSuffix(m.before, "...") || strings.HasSuffix(m.before, "#")
}

// isCall is false for what may declare a function or a method.
func (m mention) isCall() bool {
	before, after := strings.TrimSpace(m.before), strings.TrimSpace(m.after)
	mayDeclare := strings.HasSuffix(before, "function") ||
		(before == "" || before == "async") && !strings.HasSuffix(after, ");")
	return strings.HasPrefix(m.after, "(") && !mayDeclare
}

func mentions(line string) iter.Seq[mention] {
	inName := func(c byte) bool { return c == '_' || c == '$' || c >= 0x80 || c-'0' < 10 || c|0x20-'a' < 26 }
	return func(yield func(mention) bool) {
		for end := 0; end < len(line); end++ {
			start := end
			for end < len(line) && inName(line[end]) {
				end++
			}
			if end > start && !yield(mention{line[:start], line[start:end], line[end:]}) {
				return
			}
		}
	}
}

// blanked returns text with spaces for its comments, strings and templates. Offsets and lines stay.
func blanked(text []byte) string {
	code := bytes.Clone(text)
	for i := 0; i < len(code); i++ {
		var opener, closer string
		switch rest := code[i:]; {
		case rest[0] == '\\': // in a regular expression
			i++
			continue
		case bytes.HasPrefix(rest, []byte("//")):
			opener, closer = "//", "\n"
		case bytes.HasPrefix(rest, []byte("/*")):
			opener, closer = "/*", "*/"
		case rest[0] == '"' || rest[0] == '\'' || rest[0] == '`':
			opener, closer = string(rest[:1]), string(rest[:1])
		default:
			continue
		}
		end := closing(code, i+len(opener), closer)
		for ; i < end; i++ {
			if code[i] != '\n' {
				code[i] = ' '
			}
		}
		i--
	}
	return string(code)
}

// closing returns the offset after closer. A quotation that its line does not close, such as an apostrophe in JSX, ends there.
func closing(code []byte, from int, closer string) int {
	isComment, isQuotation := closer == "\n" || closer == "*/", closer == `"` || closer == "'"
	for i := from; i < len(code); i++ {
		switch {
		case bytes.HasPrefix(code[i:], []byte(closer)):
			return i + len(closer)
		case code[i] == '\n' && isQuotation:
			return i
		case code[i] == '\\' && !isComment:
			i++
		}
	}
	return len(code)
}

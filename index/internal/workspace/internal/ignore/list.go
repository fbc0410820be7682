package ignore

import "strings"

// A list holds the rules of one ignore file, over those of the lists that it
// overrides. It never changes once parsed.
type list struct {
	outer    *list
	dirLen   int  // of the absolute folder, with its final slash, to which the rules are relative
	foldCase bool // the rules are in lower case
	rules    []rule
	// A path can match rules[i] only if lastBytes[i] is 0 or the path's last
	// byte. Scanning this dismisses most rules without touching them.
	lastBytes []byte
}

type rule struct {
	glob     glob
	contains string // part of every match
	negated  bool
	dirOnly  bool
	nameOnly bool // matches the last name of a path, at any depth
}

// extend returns l overridden by the rules of text, which are relative to dir.
// A nil list has no rules.
func (l *list) extend(dir, text string, foldCase bool) *list {
	if foldCase {
		text = lowerASCII(text)
	}
	next := &list{outer: l, dirLen: len(dir), foldCase: foldCase}
	for line := range strings.SplitSeq(strings.TrimPrefix(text, "\ufeff"), "\n") {
		if r, ok := parseRule(line); ok {
			var lastByte byte
			r.contains, lastByte = r.glob.hints()
			next.rules = append(next.rules, r)
			next.lastBytes = append(next.lastBytes, lastByte)
		}
	}
	if len(next.rules) == 0 {
		return l
	}
	return next
}

func parseRule(line string) (r rule, ok bool) {
	line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
	line = trimUnescapedSpaces(line)
	if line == "" || line[0] == '#' {
		return r, false
	}
	line, r.negated = strings.CutPrefix(line, "!")
	line, r.dirOnly = strings.CutSuffix(line, "/")
	r.nameOnly = !strings.Contains(line, "/")
	r.glob = compile(strings.TrimPrefix(line, "/"))
	if len(r.glob) == 2 && r.glob[0].anyDepth {
		r.glob, r.nameOnly = r.glob[1:], true
	}
	return r, r.glob != nil
}

func trimUnescapedSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	return line[:min(len(line), len(trimmed)+backslashes%2)]
}

func lowerASCII(s string) string {
	lower := []byte(s)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] = b + 'a' - 'A'
		}
	}
	return string(lower)
}

// ignores gives the verdict of the last rule that matches an absolute path.
func (l *list) ignores(path string, isDir bool) bool {
	if l != nil && l.foldCase { // the lists of one chain agree on this
		path = lowerASCII(path)
	}
	name := path[strings.LastIndexByte(path, '/')+1:]
	lastByte := path[len(path)-1]
	for ; l != nil; l = l.outer {
		for i := len(l.lastBytes) - 1; i >= 0; i-- {
			if want := l.lastBytes[i]; want != 0 && want != lastByte {
				continue
			}
			r, subject := &l.rules[i], name
			if !r.nameOnly {
				subject = path[l.dirLen:]
			}
			if (isDir || !r.dirOnly) && strings.Contains(subject, r.contains) && r.glob.matches(subject) {
				return !r.negated
			}
		}
	}
	return false
}

package route

import "strings"

// FromRegexp spells a path that is written as a regular expression. A named group becomes "<name>", and any other
// part that is not fixed becomes "<…>". What is optional is shown as if it were there.
func FromRegexp(pattern string) string {
	var path strings.Builder
	pattern = strings.TrimPrefix(pattern, "^")
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '(':
			end := closing(pattern, i)
			path.WriteString(groupName(pattern[i+1 : end]))
			i = end
		case c == '[':
			i += max(strings.IndexByte(pattern[i:], ']'), 0)
			path.WriteString(unnamed)
		case c == '\\' && i+1 < len(pattern):
			i++
			if strings.IndexByte("dwsDWS", pattern[i]) >= 0 {
				path.WriteString(unnamed)
			} else if pattern[i] != 'Z' {
				path.WriteByte(pattern[i])
			}
		case c == '.' && i+1 < len(pattern) && strings.IndexByte("*+", pattern[i+1]) >= 0:
			path.WriteString(unnamed)
		case c == '{':
			i += max(strings.IndexByte(pattern[i:], '}'), 0)
		case strings.IndexByte("$?*+", c) < 0:
			path.WriteByte(c)
		}
	}
	return path.String()
}

const unnamed = "<…>"

func groupName(inside string) string {
	if rest, ok := strings.CutPrefix(inside, "?:"); ok && !strings.Contains(rest, "|") {
		return FromRegexp(rest)
	}
	if rest, ok := strings.CutPrefix(inside, "?P<"); ok {
		name, _, _ := strings.Cut(rest, ">")
		return "<" + name + ">"
	}
	if strings.HasPrefix(inside, "?!") || strings.HasPrefix(inside, "?=") {
		return ""
	}
	return unnamed
}

// closing returns the place of the bracket that closes the one at open, or the end of the pattern.
func closing(pattern string, open int) int {
	depth := 0
	for i := open; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(pattern)
}

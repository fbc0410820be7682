package route

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Table finds the route that a request's path means. A server or a client may add a prefix that the
// other does not spell, so the two are matched from their ends. It is keyed by the last fixed segment, in lower case:
// some servers ignore case, so a path that differs only in that matches if none is closer.
type Table map[string][]entry

type entry struct {
	name     string
	segments []string // "" is a parameter
	written  int      // how many of the last segments a request must spell
	unknown  int      // how many of the first segments are a prefix that is not known, and so may be empty
}

// root is the key of the routes that have no segments, or only an unknown prefix.
const root = "/"

func split(path string) []string {
	var segments []string
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		segment, action := cutAction(segment)
		if segment[0] == ':' || strings.ContainsAny(segment, "{[*<") || strings.Contains(segment, Parameter) {
			segment = ""
		}
		segments = append(segments, segment)
		if action != "" {
			segments = append(segments, action)
		}
	}
	return segments
}

// cutAction takes "{id}:archive" apart. Its end is fixed, and tells the route from that of "{id}" alone.
func cutAction(segment string) (resource, action string) {
	at := strings.LastIndexByte(segment, ':')
	if at <= 0 || segment[at:] == Parameter || strings.ContainsAny(segment[at:], "}>])") || strings.ContainsAny(segment[at-1:at], "-.") {
		return segment, ""
	}
	return segment[:at], segment[at:]
}

// withPrefixApart makes a segment of the unknown prefix in "{?}login", which is empty or ends in the slash.
func withPrefixApart(path string) string {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(path, "/"), Unknown)
	if first, _ := utf8.DecodeRuneInString(rest); ok && unicode.IsLetter(first) {
		return "/" + Unknown + "/" + rest
	}
	return path
}

// Add makes the route of a name known at a path, of which its own call spells the end that is written.
func (t Table) Add(name, path, written string) {
	path, written = withPrefixApart(path), withPrefixApart(written)
	segments, unknown := split(path), 0
	for rest := Rooted(path) + "/"; strings.HasPrefix(rest, "/"+Unknown+"/"); rest = rest[len(Unknown)+1:] {
		unknown++
	}
	if unknown == len(segments) && !slices.ContainsFunc(t[root], func(e entry) bool { return e.name == name }) {
		t[root] = append(t[root], entry{name: name})
	}
	for i := len(segments) - 1; i >= 0; i-- {
		if fixed := segments[i]; fixed != "" {
			fixed = strings.ToLower(fixed)
			t[fixed] = append(t[fixed], entry{name, segments, min(len(split(written)), len(segments)-unknown), unknown})
			return
		}
	}
}

// Match returns the route that spells most of path, or "" if none does or only their prefixes tell two apart.
func (t Table) Match(path string) string {
	if path == root && len(t[root]) == 1 {
		return t[root][0].name
	}
	segments := split(path)
	best, bestScore, tied := "", 0, false
	for _, segment := range segments {
		for _, r := range t[strings.ToLower(segment)] {
			if score := r.score(segments); score > bestScore || score == bestScore && r.name == path {
				best, bestScore, tied = r.name, score, false
			} else if score == bestScore && r.name != best && len(r.segments) > len(segments) {
				tied = true
			}
		}
	}
	if tied {
		return ""
	}
	return best
}

func (r entry) score(path []string) int {
	if r.written > len(path) {
		return 0
	}
	score, shared := 0, min(len(path), len(r.segments))
	for i, segment := range path[len(path)-shared:] {
		switch own := r.segments[len(r.segments)-shared+i]; {
		case own == segment:
			score += 2
			if segment != "" {
				score++
			}
		case own == "":
			score++
		case strings.EqualFold(own, segment):
			score += 2
		default:
			return 0
		}
	}
	score *= 3
	if shared == len(r.segments) {
		score += 2
	} else if shared >= len(r.segments)-r.unknown {
		score++
	}
	return score
}

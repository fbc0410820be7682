package graph

import "strings"

// A routeTable finds the route that a request's path means. A server or a client may add a prefix that the
// other does not spell, so the two are matched from their ends. It is keyed by the last fixed segment.
type routeTable map[string][]route

type route struct {
	name     string
	segments []string // "" is a parameter
	written  int      // how many of the last segments a request must spell
}

func splitRoute(path string) []string {
	var segments []string
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		if strings.ContainsRune(":{[*<", rune(segment[0])) {
			segment = ""
		}
		segments = append(segments, segment)
	}
	return segments
}

func (t routeTable) add(name, path, written string) {
	segments := splitRoute(path)
	for i := len(segments) - 1; i >= 0; i-- {
		if fixed := segments[i]; fixed != "" {
			t[fixed] = append(t[fixed], route{name, segments, len(splitRoute(written))})
			return
		}
	}
}

// match returns the route that spells most of path, or "" if none does or only their prefixes tell two apart.
func (t routeTable) match(path string) string {
	segments := splitRoute(path)
	best, bestScore, tied := "", 0, false
	for _, segment := range segments {
		for _, r := range t[segment] {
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

func (r route) score(path []string) int {
	if r.written > len(path) {
		return 0
	}
	score, shared := 0, min(len(path), len(r.segments))
	for i, segment := range path[len(path)-shared:] {
		switch r.segments[len(r.segments)-shared+i] {
		case segment:
			score += 2
			if segment != "" {
				score++
			}
		case "":
			score++
		default:
			return 0
		}
	}
	if score *= 2; shared == len(r.segments) {
		score++
	}
	return score
}

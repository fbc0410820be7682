package graph

import "strings"

// A routeTable finds the route that a request's path means. Routers are mounted under prefixes that the
// route does not spell, so a route matches the end of a path. It is keyed by the last fixed segment.
type routeTable map[string][]route

type route struct {
	name     string
	segments []string // "" is a parameter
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

func (t routeTable) add(name string) {
	segments := splitRoute(name)
	for i := len(segments) - 1; i >= 0; i-- {
		if fixed := segments[i]; fixed != "" {
			t[fixed] = append(t[fixed], route{name, segments})
			return
		}
	}
}

// match returns the route that spells most of path, or "".
func (t routeTable) match(path string) string {
	segments := splitRoute(path)
	best, bestScore := "", 0
	for _, segment := range segments {
		for _, r := range t[segment] {
			if score := r.score(segments); score > bestScore || score == bestScore && r.name == path {
				best, bestScore = r.name, score
			}
		}
	}
	return best
}

func (r route) score(path []string) int {
	if len(r.segments) > len(path) {
		return 0
	}
	score := 0
	for i, segment := range path[len(path)-len(r.segments):] {
		switch r.segments[i] {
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
	return score
}

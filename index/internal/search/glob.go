package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skel/index/internal/graph"
)

// maxWildcards bounds the backtracking of a glob.
const maxWildcards = 12

// IsGlob tells a glob from a plain path.
func IsGlob(text string) bool {
	return strings.ContainsAny(text, "*?[{") || strings.HasPrefix(text, "!")
}

// parseGlob makes a glob match in any folder, unless it starts with a slash.
func parseGlob(text string) (string, error) {
	if strings.Count(text, "*")+strings.Count(text, "{") > maxWildcards || !doublestar.ValidatePattern(text) {
		return "", fmt.Errorf("%q is not a glob: close every [ and {, and use at most %d wildcards", text, maxWildcards)
	}
	if glob, anchored := strings.CutPrefix(text, "/"); anchored {
		return glob, nil
	}
	return "**/" + strings.TrimPrefix(text, "./"), nil
}

// Globs returns a test for the files that match any of the globs in text, which has spaces between them, and none
// of those that start with "!". A glob that matches a folder matches all that is in it.
func Globs(g *graph.Graph, text string) (func(graph.FileID) bool, error) {
	var wanted, unwanted []string
	for word := range strings.FieldsSeq(text) {
		word, negated := strings.CutPrefix(word, "!")
		glob, err := parseGlob(strings.TrimSuffix(word, "/"))
		switch {
		case err != nil:
			return nil, err
		case negated:
			unwanted = append(unwanted, glob, glob+"/**")
		default:
			wanted = append(wanted, glob, glob+"/**")
		}
	}
	return func(file graph.FileID) bool {
		matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, g.Files[file].Path) }
		return (len(wanted) == 0 || slices.ContainsFunc(wanted, matches)) && !slices.ContainsFunc(unwanted, matches)
	}, nil
}

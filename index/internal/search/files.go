package search

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/sahilm/fuzzy"

	"skel/index/internal/graph"
)

// Files returns the files that match a glob, or whose paths hold every word of text, best first.
// Only if there are none does it fall back on near matches, and says so.
func Files(g *graph.Graph, text string) (files []graph.FileID, near bool, err error) {
	text = strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(text), `\`, "/"), "./")
	lower := strings.ToLower(text)
	fragments := strings.Fields(lower)
	if files = best(g, func(file graph.FileID) int { return fragmentScore(g.LowerPath(file), lower, fragments) }); len(files) > 0 {
		return files, false, nil
	}
	if !IsGlob(text) {
		return nearFiles(g, text), true, nil
	}
	glob, err := parseGlob(text)
	if err != nil {
		return nil, false, err
	}
	return best(g, func(file graph.FileID) int {
		if doublestar.MatchUnvalidated(glob, g.Files[file].Path) {
			return 1
		}
		return 0
	}), false, nil
}

// best returns the files with a score above 0, by score, tier and path.
func best(g *graph.Graph, score func(graph.FileID) int) []graph.FileID {
	var files []graph.FileID
	scores := make([]int, len(g.Files))
	for file := range g.Files {
		if scores[file] = score(graph.FileID(file)); scores[file] > 0 {
			files = append(files, graph.FileID(file))
		}
	}
	slices.SortFunc(files, func(a, b graph.FileID) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(g.Tiers[a], g.Tiers[b]), cmp.Compare(a, b))
	})
	return files
}

func fragmentScore(file, whole string, fragments []string) int {
	for _, fragment := range fragments {
		if !strings.Contains(file, fragment) {
			return 0
		}
	}
	endsWith := func(text string) bool {
		before, ok := strings.CutSuffix(text, whole)
		return ok && (before == "" || strings.HasSuffix(before, "/"))
	}
	switch base := path.Base(file); {
	case file == whole:
		return 5
	case endsWith(file) || endsWith(strings.TrimSuffix(file, path.Ext(file))):
		return 4
	case strings.HasPrefix(base, whole):
		return 3
	case slices.ContainsFunc(fragments, func(fragment string) bool { return strings.Contains(base, path.Base(fragment)) }):
		return 2
	default:
		return 1
	}
}

// nearFiles forgives typos and gaps in a file's name, and wrong folders.
func nearFiles(g *graph.Graph, text string) []graph.FileID {
	folders, base := path.Split(strings.TrimSuffix(text, "/"))
	m := newNameMatcher(strings.TrimSuffix(base, path.Ext(base)))
	squeezed := strings.ReplaceAll(text, " ", "")
	return best(g, func(id graph.FileID) int {
		file, score := g.Files[id].Path, 0
		name := strings.TrimSuffix(path.Base(file), path.Ext(file))
		if match, ok := m.match(name, m.letters); ok {
			score = int(100 * match.similarity)
		} else if isSubsequence(squeezed, file) {
			for _, match := range fuzzy.FindNoSort(squeezed, []string{file}) {
				spread := match.MatchedIndexes[len(match.MatchedIndexes)-1] - match.MatchedIndexes[0] + 1
				if spread <= 4*len(squeezed) && fuzzySimilarity(match) > 0 {
					score = 60 * len(squeezed) / spread
				}
			}
		}
		for folder := range strings.SplitSeq(folders, "/") {
			if score > 0 && folder != "" && strings.Contains(file, folder+"/") {
				score += 5
			}
		}
		return score
	})
}

package eval

import (
	"context"
	"fmt"
	"math"
	"slices"

	"skel/index"
	"skel/index/internal/history"
)

// hitsForFiles is how many hits a search for files looks through, since several may lie in one file.
const hitsForFiles = 20

// An outcome is how one search went.
type outcome struct {
	rank int // of the first right answer, from 1, or 0
	ndcg float64
}

func (c *scorecard) scoreSearches(ctx context.Context, ix *index.Index, searches []keyEntry) {
	var kinds []string
	outcomes := map[string][]outcome{}
	for _, search := range searches {
		limit, wantsFiles := deepestRank, search.Expect[0].Name == ""
		if wantsFiles {
			limit = hitsForFiles
		}
		result := call(ctx, ix, "search_symbol", arguments{Query: search.Query, Limit: limit})
		o := outcome{rankOf(result, search.Expect...), ndcg(result, search.Expect)}
		if wantsFiles {
			o.rank = filesAmong(result.Items[:o.rank])
		}
		if outcomes[search.Kind] == nil {
			kinds = append(kinds, search.Kind)
		}
		outcomes[search.Kind] = append(outcomes[search.Kind], o)
		if o.rank == 0 || o.rank > firstPage {
			c.Misses = append(c.Misses, miss{search.Kind, search.Query, search.Expect[0].String(), gist(result)})
		}
	}
	for _, kind := range kinds {
		c.Searches = append(c.Searches, scoreOf(kind, outcomes[kind]))
	}
}

func filesAmong(items []index.Item) int {
	files := map[string]bool{}
	for _, item := range items {
		files[item.File] = true
	}
	return len(files)
}

// ndcg counts each of wanted at its first hit, beside what the best order would reach.
func ndcg(result index.Result, wanted []declaration) float64 {
	gainAt := func(rank int) float64 {
		if rank == 0 || rank > deepestRank {
			return 0
		}
		return 1 / math.Log2(float64(rank+1))
	}
	var gain, best float64
	for i, d := range wanted {
		gain, best = gain+gainAt(rankOf(result, d)), best+gainAt(i+1)
	}
	return gain / best
}

func scoreOf(kind string, outcomes []outcome) searchScore {
	mean := func(worth func(outcome) float64) (sum float64) {
		for _, o := range outcomes {
			if o.rank > 0 && o.rank <= deepestRank {
				sum += worth(o)
			}
		}
		return sum / float64(len(outcomes))
	}
	recall := func(deepest int) float64 {
		missed := func(o outcome) bool { return o.rank == 0 || o.rank > deepest }
		return float64(len(slices.DeleteFunc(slices.Clone(outcomes), missed))) / float64(len(outcomes))
	}
	return searchScore{Kind: kind, Cases: len(outcomes), RecallAt1: recall(1), RecallAt5: recall(firstPage), RecallAt10: recall(deepestRank),
		MRR: mean(func(o outcome) float64 { return 1 / float64(o.rank) }), NDCG: new(mean(func(o outcome) float64 { return o.ndcg }))}
}

// titlesOfCommits makes a search of each of the n newest commits that have one subject.
func titlesOfCommits(ctx context.Context, root string, files []index.File, n int) (*AnswerKey, error) {
	changes, err := history.Changes(ctx, root, n, func(path string) bool { return hasPath(files, path) })
	if err != nil {
		return nil, fmt.Errorf("--history needs the repository's commits: %w", err)
	}
	if len(changes) == 0 {
		return nil, fmt.Errorf("no recent commit of %s has a title of four words and changes one to three source files that still exist", root)
	}
	key := &AnswerKey{}
	for _, change := range changes {
		search := keyEntry{Query: change.Title, Kind: "commit title"}
		for _, file := range change.Files {
			search.Expect = append(search.Expect, declaration{File: file})
		}
		key.searches = append(key.searches, search)
	}
	return key, nil
}

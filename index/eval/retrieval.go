package eval

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"skel/index"
)

var scoresStamp = stamp{Format: "skel-eval", Version: 1}

// RetrievalOptions say what Retrieval scores.
type RetrievalOptions struct {
	Suite *AnswerKey // if nil, cases are derived from the repository
	Seed  uint64     // chooses the derived cases
	// History, if above 0, takes so many of the newest commits as the cases instead.
	History  int
	Baseline string // the path of earlier Scores to compare with, if any
}

// Scores tell how well an index finds what is asked for. docs/measuring.md describes their JSON.
type Scores struct{ card scorecard }

// MarshalJSON writes the form that RetrievalOptions.Baseline reads.
func (s Scores) MarshalJSON() ([]byte, error) { return json.Marshal(s.card) }

type scorecard struct {
	stamp
	Suite   string `json:"suite"` // empty for derived cases
	Seed    uint64 `json:"seed"`
	History bool   `json:"history,omitempty"`
	// Fingerprint is equal for equal cases.
	Fingerprint string          `json:"fingerprint"`
	Searches    []searchScore   `json:"searches"`
	Questions   []questionScore `json:"questions"`
	Checks      []checkScore    `json:"checks"`
	Misses      []miss          `json:"misses"`
	AbsentFiles []string        `json:"absentFiles,omitempty"`
	Change      *change         `json:"change,omitempty"`
}

type searchScore struct {
	Kind       string   `json:"kind"`
	Cases      int      `json:"cases"`
	RecallAt1  float64  `json:"recallAt1"`
	RecallAt5  float64  `json:"recallAt5"`
	RecallAt10 float64  `json:"recallAt10"`
	MRR        float64  `json:"mrr"`
	NDCG       *float64 `json:"ndcg,omitempty"` // which older scores lack
}

type questionScore struct {
	Question string  `json:"question"`
	Expected int     `json:"expected"`
	Found    int     `json:"found"`
	Coverage float64 `json:"coverage"`
	Tokens   int     `json:"tokens"`
}

type checkScore struct {
	Kind   string  `json:"kind"`
	Cases  int     `json:"cases"`
	Passed int     `json:"passed"`
	Share  float64 `json:"share"`
}

// A miss is a search without an answer on its first page, a declaration that explore left out, or a failed check.
type miss struct {
	Kind  string `json:"kind"`
	Asked string `json:"asked"`
	Want  string `json:"want"`
	Got   string `json:"got,omitempty"`
}

// A check is a derived case that passes or fails.
type check struct {
	kind, asked, want string
	// run returns what came instead of want, or "".
	run func(context.Context, *index.Index) string
}

const (
	deepestRank = 10
	firstPage   = 5 // what search_symbol shows unless asked for more
)

// Retrieval asks ix each case as an agent would. Equal files, options and ranking give equal Scores.
func Retrieval(ctx context.Context, ix *index.Index, options RetrievalOptions) (Scores, error) {
	baseline, err := readBaseline(options.Baseline)
	if err != nil {
		return Scores{}, err
	}
	files, err := ix.Files(ctx)
	if err != nil {
		return Scores{}, err
	}
	card := scorecard{stamp: scoresStamp, Searches: []searchScore{}, Questions: []questionScore{}, Checks: []checkScore{}, Misses: []miss{}}
	suite := options.Suite
	var checks []check
	switch {
	case options.History > 0:
		card.History = true
		suite, err = titlesOfCommits(ctx, ix.Root(), files, options.History)
	case suite == nil:
		card.Seed = options.Seed
		suite, checks, err = derive(ctx, ix, files, options.Seed)
	default:
		card.Suite = suite.name
		card.AbsentFiles, err = suite.absentFiles(ix.Root(), files)
	}
	if err != nil {
		return Scores{}, err
	}
	card.Fingerprint = fingerprint(suite, checks)
	card.scoreSearches(ctx, ix, suite.searches)
	card.scoreQuestions(ctx, ix, suite.questions)
	card.scoreChecks(ctx, ix, checks)
	if baseline != nil {
		card.Change = card.changeSince(baseline)
	}
	return Scores{card}, ctx.Err()
}

// absentFiles lists the expected files that the root lacks. If it lacks all, it is the wrong root.
func (key *AnswerKey) absentFiles(root string, files []index.File) ([]string, error) {
	var absent []string
	anyPresent := false
	for _, entry := range slices.Concat(key.searches, key.questions) {
		for _, d := range entry.Expect {
			if hasPath(files, d.File) {
				anyPresent = true
			} else if !slices.Contains(absent, d.File) {
				absent = append(absent, d.File)
			}
		}
	}
	if !anyPresent {
		return nil, fmt.Errorf("%s expects files such as %s, and %s has none of them; name the suite's repository with --root", key.name, absent[0], root)
	}
	return absent, nil
}

func hasPath(files []index.File, path string) bool {
	_, found := slices.BinarySearchFunc(files, path, func(f index.File, path string) int { return strings.Compare(f.Path, path) })
	return found
}

func fingerprint(suite *AnswerKey, checks []check) string {
	var lines []string
	for _, e := range slices.Concat(suite.searches, suite.questions) {
		for _, d := range e.Expect {
			lines = append(lines, strings.Join([]string{e.Kind, e.Query, e.Question, d.String()}, "\t"))
		}
	}
	for _, c := range checks {
		lines = append(lines, strings.Join([]string{c.kind, c.asked, c.want}, "\t"))
	}
	slices.Sort(lines)
	return fmt.Sprintf("%016x", xxh3.HashString(strings.Join(lines, "\n")))
}

// rankOf returns the place, from 1, of the first item that is one of wanted, or 0.
// An agent sees only the text, so an item that the text does not name does not count.
func rankOf(result index.Result, wanted ...declaration) int {
	return 1 + slices.IndexFunc(result.Items, func(item index.Item) bool {
		return slices.ContainsFunc(wanted, func(d declaration) bool { return d.matches(item) }) &&
			strings.Contains(result.Text, lastName(item.Name))
	})
}

func (c *scorecard) scoreQuestions(ctx context.Context, ix *index.Index, questions []keyEntry) {
	for _, q := range questions {
		result := call(ctx, ix, "explore", arguments{Question: q.Question})
		score := questionScore{Question: q.Question, Expected: len(q.Expect), Tokens: result.Tokens}
		for _, d := range q.Expect {
			if rankOf(result, d) > 0 {
				score.Found++
			} else {
				c.Misses = append(c.Misses, miss{Kind: "question", Asked: q.Question, Want: d.String()})
			}
		}
		score.Coverage = float64(score.Found) / float64(score.Expected)
		c.Questions = append(c.Questions, score)
	}
}

// scoreChecks needs checks of one kind to be neighbours.
func (c *scorecard) scoreChecks(ctx context.Context, ix *index.Index, checks []check) {
	for i, ch := range checks {
		if i == 0 || checks[i-1].kind != ch.kind {
			c.Checks = append(c.Checks, checkScore{Kind: ch.kind})
		}
		score := &c.Checks[len(c.Checks)-1]
		score.Cases++
		if got := ch.run(ctx, ix); got == "" {
			score.Passed++
		} else {
			c.Misses = append(c.Misses, miss{ch.kind, ch.asked, ch.want, got})
		}
		score.Share = float64(score.Passed) / float64(score.Cases)
	}
}

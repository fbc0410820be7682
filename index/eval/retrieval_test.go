package eval

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"skel/index"
)

const sampleRoot = "../../testdata/sample"

func succeed[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func openRoot(t *testing.T, root string) *index.Index {
	t.Setenv("SKEL_CACHE_DIR", t.TempDir())
	ix := succeed(index.Open(root, index.Options{}))(t)
	t.Cleanup(func() { ix.Close() })
	return ix
}

func saved(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// The floors lie a case or two below today's figures, so that ranking may change but not decay.
func TestRankingOnTheSample(t *testing.T) {
	ix := openRoot(t, sampleRoot)
	for name, c := range map[string]struct {
		suite  *AnswerKey
		floors map[cell]float64
	}{
		"suite": {succeed(ReadAnswerKey(sampleRoot + "-suite.json"))(t), map[cell]float64{
			{"search", "name", "recall@1"}:      0.8,
			{"search", "name", "recall@5"}:      1,
			{"search", "typo", "recall@1"}:      1,
			{"search", "ambiguous", "recall@5"}: 1,
			{"search", "concept", "recall@5"}:   0.9,
			{"search", "(all)", "MRR"}:          0.8,
			{"question", "(mean)", "coverage"}:  0.65,
		}},
		"derived": {nil, map[cell]float64{
			{"search", "exact name", "recall@1"}:        0.97,
			{"search", "name and file", "recall@5"}:     0.97,
			{"search", "name as words", "recall@5"}:     0.9,
			{"search", "mistyped name", "recall@5"}:     0.95,
			{"check", "reference at depth 1", "passed"}: 1,
		}},
	} {
		scores := succeed(Retrieval(t.Context(), ix, RetrievalOptions{Suite: c.suite, Seed: 1}))(t)
		figures := map[cell]float64{}
		scores.card.eachFigure(func(at cell, figure float64) { figures[at] = figure })
		for at, floor := range c.floors {
			if figures[at] < floor {
				t.Errorf("%s: %v is %.2f, below %.2f\n%s", name, at, figures[at], floor, scores.Text(true))
			}
		}
		for _, q := range scores.card.Questions {
			if q.Tokens > 3000 {
				t.Errorf("%q took %d tokens", q.Question, q.Tokens)
			}
		}
		if absent := scores.card.AbsentFiles; len(absent) > 0 {
			t.Errorf("the sample lacks %v", absent)
		}
	}
}

func TestScoreOfRanks(t *testing.T) {
	got := scoreOf("name", []outcome{{1, 1}, {2, 0.5}, {8, 0.25}, {0, 0}})
	if want := (searchScore{"name", 4, 0.25, 0.5, 0.75, (1 + 0.5 + 0.125) / 4, new(1.75 / 4)}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestNDCGCountsAFileAtItsFirstHit(t *testing.T) {
	result := index.Result{Text: "one two three", Items: []index.Item{{File: "a.ts", Name: "one"}, {File: "a.ts", Name: "two"}, {File: "b.ts", Name: "three"}}}
	got := ndcg(result, []declaration{{File: "b.ts"}, {File: "a.ts"}})
	if want := (1 + 0.5) / (1 + 1/math.Log2(3)); math.Abs(got-want) > 1e-9 {
		t.Errorf("got %f, want %f", got, want)
	}
}

func TestAnItemCountsOnlyIfTheTextNamesIt(t *testing.T) {
	result := index.Result{Text: "a.ts\n 1 pay", Items: []index.Item{{File: "a.ts", Name: "hidden"}, {File: "a.ts", Name: "Cart.pay"}}}
	for wanted, rank := range map[declaration]int{
		{"a.ts", "Cart.pay"}: 2, {"", "pay"}: 2, {"a.ts", "hidden"}: 0, {"b.ts", "Cart.pay"}: 0, {"a.ts", "pay"}: 0, {"", "ay"}: 0,
	} {
		if got := rankOf(result, wanted); got != rank {
			t.Errorf("%v has rank %d, want %d", wanted, got, rank)
		}
	}
}

func TestTheSeedAloneChoosesTheCases(t *testing.T) {
	with := func(seed uint64) scorecard {
		return succeed(Retrieval(t.Context(), openRoot(t, sampleRoot), RetrievalOptions{Seed: seed}))(t).card
	}
	first := with(1)
	if !reflect.DeepEqual(first, with(1)) {
		t.Error("two runs with one seed differ")
	}
	if first.Fingerprint == with(2).Fingerprint {
		t.Error("two seeds give the same cases")
	}
}

// Each check passes on the repository that it came from, and fails on one where the right answer is another.
func TestDerivedChecksCanFail(t *testing.T) {
	const app = "import { send } from './mail';\n" +
		"export function one() {\n  send();\n}\nexport function two() {\n  one();\n}\nexport function three() {\n  two();\n}\n" +
		"export function other() {\n  const one = 1;\n  return one;\n}\n"
	repository := func(app string) *index.Index {
		root, send := t.TempDir(), "export function send() {}\n"
		for name, text := range map[string]string{"app.ts": app, "mail.ts": send, "chat.ts": send} {
			if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		return openRoot(t, root)
	}
	origin := repository(app)
	altered := repository(strings.NewReplacer("./mail", "./chat", "const one", "const uno", "  one();", "", "  two();", "").Replace(app))
	_, checks, err := derive(t.Context(), origin, succeed(origin.Files(t.Context()))(t), 1)
	if err != nil {
		t.Fatal(err)
	}
	var kinds []string
	for _, c := range checks {
		kinds = append(kinds, c.kind)
		if got := c.run(t.Context(), origin); got != "" {
			t.Errorf("%s: got %s, want %s", c.asked, got, c.want)
		}
		if c.run(t.Context(), altered) == "" {
			t.Errorf("%s, wanting %s, passes on a wrong answer", c.asked, c.want)
		}
	}
	want := []string{"same name, by import", "shadowing local", "reference at depth 1", "reference at depth 2", "reference at depth 3"}
	if kinds = slices.Compact(kinds); !slices.Equal(kinds, want) {
		t.Errorf("kinds are %q, want %q", kinds, want)
	}
}

// The fixture is version 1 of the scores. It must stay readable as it is, and its fields must still be written.
func TestChangeSinceAVersion1Baseline(t *testing.T) {
	const path = "testdata/scores-v1.json"
	baseline := succeed(readBaseline(path))(t)
	if got, want := string(succeed(json.Marshal(Scores{*baseline}))(t)), string(succeed(os.ReadFile(path))(t)); got != strings.NewReplacer("\n ", "", "\n", "").Replace(want) {
		t.Errorf("the fixture is written back as %s", got)
	}
	now := succeed(readBaseline(path))(t)
	now.Searches[0].RecallAt5, now.Questions[0].Tokens, now.Checks[0].Share = 0.75, 800, 0
	now.Misses = append(now.Misses, miss{"name", "ship", "a.ts#ship", "b.ts#shop"})
	now.Change = now.changeSince(baseline)
	const want = `suite suite.json

search  cases  recall@1  recall@5      recall@10  MRR
name    4      0.25      0.75 (+0.25)  0.75       0.40

question               needs  coverage  tokens
How is an order paid?  4      0.25      800 (-100)

check            cases  passed
shadowing local  2      0.00 (-0.50)

missed now, but not in the baseline
name: ship
  want a.ts#ship
  got  b.ts#shop

the suite expects 1 file that the root lacks, such as gone.ts
2 missed; --misses lists them
`
	if got := (Scores{*now}).Text(false); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSuitesAsPeopleSaveThem(t *testing.T) {
	const plain = `{"searches": [{"query": "café", "kind": "name", "expect": [{"file": "src/a.ts", "name": "A.b"}]}]}`
	want := succeed(parseSuite([]byte(plain)))(t).searches
	for name, text := range map[string]string{
		"byte order mark": "\ufeff" + plain,
		"UTF-16":          succeed(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain))(t),
		"comments":        "// ours\r\n" + strings.Replace(plain, "}]}]", "},]},]", 1) + " // end",
		"Windows path":    strings.Replace(plain, "src/a.ts", `.\\src\\a.ts`, 1),
		"padded kind":     strings.Replace(plain, `"name",`, `" Name ",`, 1),
		"answer repeated": strings.Replace(plain, `"expect": [`, `"expect": [{"file": "./src/a.ts", "name": "A.b "}, `, 1),
	} {
		if got := succeed(ReadAnswerKey(saved(t, text)))(t).searches; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestABadSuiteIsNamedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "it is empty",
		"{}":                                    "no searches and no questions",
		"{\"searches\": [\n{":                   "line 3",
		"{\n\"searches\": {}}":                  "line 2: searches has a JSON object where a list belongs",
		`{"searches": [], "searches": []}`:      `"searches" is given twice`,
		`{"searches": [{"question": "a"}]}`:     `search 1 has no "query"`,
		`{"questions": [{"question": "a"}]}`:    `question 1 ("a") has nothing under "expect"`,
		`{"version": 2}`:                        "version 2",
		"{\"searches\": [{\"query\": \"\xe9\"}": "not UTF-8",
		`{"searches": [{"query": "a", "expect": [{"name": "b"}]}]}`: `both a "file" and a "name"`,
	} {
		path := saved(t, text)
		if _, err := ReadAnswerKey(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestABaselineWithoutAFigureIsRefused(t *testing.T) {
	text := strings.Replace(string(succeed(os.ReadFile("testdata/scores-v1.json"))(t)), "0.25", "null", 1)
	if _, err := readBaseline(saved(t, text)); err == nil || !strings.Contains(err.Error(), `a null in "searches"`) {
		t.Errorf("got %v", err)
	}
}

package eval

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"skel/index"
	"skel/index/session"
)

// played logs calls to a copy of the sample, one a second, and reads the log back. Each is "TOOL JSON", or
// "write PATH: TEXT", or "shell COMMAND" for the client's own tool.
func played(t *testing.T, calls ...string) Report {
	t.Helper()
	root := t.TempDir()
	t.Setenv("SKEL_CACHE_DIR", t.TempDir())
	t.Setenv("SKEL_STATE_DIR", t.TempDir())
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.CopyFS(root, os.DirFS("../../testdata/sample")))
	ix, err := index.Open(root, index.Options{})
	check(err)
	defer ix.Close()
	log, err := session.NewWriter(root)
	check(err)
	turn := session.Turn{Time: time.Unix(1000, 0)}
	for i, line := range calls {
		at := turn.Time.Add(time.Duration(i+1) * time.Second)
		switch tool, rest, _ := strings.Cut(line, " "); tool {
		case "write":
			path, text, _ := strings.Cut(rest, ": ")
			check(os.WriteFile(filepath.Join(root, path), []byte(text), 0o644))
		case "shell":
			use := session.ToolUse{Name: "run_shell_command", Provider: session.ProviderBuiltIn, Arguments: json.RawMessage(`{"command":"` + rest + `"}`)}
			turn.Steps = append(turn.Steps, session.Step{Time: at, Tools: []session.ToolUse{use}})
		default:
			r := ix.Call(t.Context(), tool, json.RawMessage(rest))
			check(log.AppendCall(session.Call{Time: at, Tool: tool, Arguments: json.RawMessage(rest), Text: r.Text, Items: r.Items,
				Tokens: r.Tokens, IsError: r.IsError, Ambiguous: r.Meta.Ambiguous, Duration: time.Millisecond}))
		}
	}
	check(log.AppendTurn(turn))
	check(log.Close())
	s, err := session.Read(log.Path())
	check(err)
	return NewReport(s, nil)
}

func TestOutcomesOfTodaysCalls(t *testing.T) {
	const twins = "write src/twins.ts: export class A { twin() {} }\nexport class B { twin() {} }"
	for name, c := range map[string]struct {
		calls    []string
		outcomes string // of each call, with "|" between two
		metric   func(ReportMetrics) Share
		count    int
		of       int
	}{
		"any of several targets follows a trace": {
			[]string{`trace_flow {"from":"POST /orders"}`, `get_symbol_source {"symbolName":"sendReceipt reserveStock"}`, `audit_structure {}`},
			"used||", func(m ReportMetrics) Share { return m.FollowThrough }, 1, 2},
		"a trace opens a route or an event": {
			[]string{`search_symbol {"query":"order.paid","kind":"event"}`, `search_symbol {"query":"/products","kind":"route"}`,
				`trace_flow {"from":"order.paid GET /products/:query"}`},
			"used, opened rank 1|used, opened rank 1|", func(m ReportMetrics) Share { return m.Recall.At1 }, 2, 2},
		"the best placed of several targets gives the rank": {
			[]string{twins, `search_symbol {"query":"twin"}`, `get_symbol_source {"symbolName":"B.twin A.twin"}`},
			"used, opened rank 1|", func(m ReportMetrics) Share { return m.ShadowInterference }, 0, 1},
		"a range of lines opens its file": {
			[]string{`search_symbol {"query":"reserveStock"}`, `read_file {"path":"cart.ts:1-3 inventory.ts:10-20"}`,
				`read_file {"path":"inventory.ts:21-30 cart.ts:1-3"}`},
			"used, opened rank 1|used|repeats 1 of 2 targets", func(m ReportMetrics) Share { return m.RepeatedTargets }, 1, 4},
		"a target in other words is a repeat, and no use": {
			[]string{`get_symbol_source {"symbolName":"Cart.total, findCoupon"}`,
				`get_symbol_source {"symbolName":"src/cart.ts:40 noSuchName","detail":"full"}`},
			"|repeats 1 of 2 targets", func(m ReportMetrics) Share { return m.RepeatedTargets }, 1, 4},
		"a path with a space is one target": {
			[]string{"write src/my notes.ts: export const a = 1", `get_file_skeleton {"filename":"my notes.ts cart.ts"}`,
				`get_file_skeleton {"filename":"my notes.ts"}`},
			"|repeats 1 of 1 target", func(m ReportMetrics) Share { return m.RepeatedTargets }, 1, 3},
		"the full source after the steps is no repeat": {
			[]string{`get_symbol_source {"symbolName":"Cart.total reserveStock","detail":"steps"}`,
				`get_symbol_source {"symbolName":"placeOrder","focus":"save"}`, `get_symbol_source {"symbolName":"reserveStock"}`},
			"used||", func(m ReportMetrics) Share { return m.AbridgedSufficed }, 2, 3},
		"reading the file after the steps is a fuller read": {
			[]string{`get_symbol_source {"symbolName":"Cart.total reserveStock","detail":"steps"}`, `read_file {"path":"cart.ts:40-44"}`},
			"used|", func(m ReportMetrics) Share { return m.AbridgedSufficed }, 1, 2},
		"one ambiguous name among several needs a retry": {
			[]string{twins, `get_symbol_source {"symbolName":"findCoupon twin"}`, `get_symbol_source {"symbolName":"A.twin"}`},
			"|", func(m ReportMetrics) Share { return m.AmbiguityResolution }, 0, 1},
		"running a test uses an impact": {
			[]string{`get_change_impact {"targets":"Cart.total"}`, "shell npx vitest run test/cart.test.ts"},
			"used", func(m ReportMetrics) Share { return m.FollowThrough }, 1, 1},
		"an audit after an edit is no repeat": {
			[]string{`audit_structure {}`, "write src/dead.ts: function dead() {}", `audit_structure {}`, `audit_structure {}`},
			"||repeats call 2", func(m ReportMetrics) Share { return m.RepeatCallRate }, 1, 3},
		"a call tree is no ranking": {
			[]string{`explore {"question":"how is an order placed"}`, `get_symbol_source {"symbolName":"reserveStock"}`},
			"used|", func(m ReportMetrics) Share { return m.Recall.At10 }, 0, 0},
		"an overview is no ranking": {
			[]string{`explore {"question":"an overview"}`, `get_symbol_source {"symbolName":"reserveStock"}`},
			"used|", func(m ReportMetrics) Share { return m.Recall.At10 }, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := played(t, c.calls...)
			var outcomes []string
			for _, call := range r.Turns[0].SkelCalls {
				outcomes = append(outcomes, call.outcome())
			}
			if got := strings.Join(outcomes, "|"); got != c.outcomes {
				t.Errorf("the outcomes are %q, want %q", got, c.outcomes)
			}
			if got := c.metric(r.Metrics); got.Count != c.count || got.Of != c.of {
				t.Errorf("the metric is %d of %d, want %d of %d", got.Count, got.Of, c.count, c.of)
			}
			if r.Summary.UnpricedFiles > 0 {
				t.Errorf("%d files have no price", r.Summary.UnpricedFiles)
			}
		})
	}
}

func TestOnlyWhatStandsInForReadingSavesTokens(t *testing.T) {
	for call, files := range map[string]int{
		`explore {"question":"an overview"}`:                                        0,
		`audit_structure {}`:                                                        0,
		`get_change_impact {"targets":"Cart.total"}`:                                3, // its callers, but not its tests
		`get_symbol_source {"symbolName":"Cart.total findCoupon","detail":"steps"}`: 2,
		`read_file {"path":"cart.ts:1-3 money.ts:1-3"}`:                             2,
	} {
		if got := played(t, call).Summary.Files; got != files {
			t.Errorf("%s stands in for %d files, want %d", call, got, files)
		}
	}
}

func TestEveryMetricIsExplainedAndDefined(t *testing.T) {
	manual, err := os.ReadFile("../../docs/sessions.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range NewReport(session.Session{}, nil).MetricLines() {
		if line.Meaning == "" || !strings.Contains(string(manual), "\n| "+line.Name+" | ") {
			t.Errorf("%s has no meaning, or no row in docs/sessions.md", line.Name)
		}
	}
}

package eval

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestBenchReadsWhatExplorePointsTo(t *testing.T) {
	ix := openRoot(t, sampleRoot)
	run := succeed(Bench(t.Context(), BenchOptions{Root: sampleRoot, Folder: "./src/orders/", Question: "How is an order paid?"}))(t).run
	naive, spent := 0, 0
	for _, f := range succeed(ix.Files(t.Context()))(t) {
		if strings.HasPrefix(f.Path, "src/orders/") {
			naive += f.Tokens
		}
	}
	var read []string
	for _, step := range run.Steps[1:] { // the outline's line about the cache differs by now
		if want := call(t.Context(), ix, step.Tool, step.Arguments).Tokens; step.Tokens != want {
			t.Errorf("%+v: the call costs %d", step, want)
		}
		spent += step.Tokens
		read = append(read, step.Arguments.SymbolName)
	}
	if len(read) != 2 || !strings.Contains(read[1], "payOrder") || run.Steps[2].Arguments.Detail != "steps" {
		t.Errorf("it read %q", read)
	}
	if run.NaiveTokens != naive || run.SpentTokens != run.Steps[0].Tokens+spent || run.Cache != (benchCache{false, "none"}) {
		t.Errorf("got %+v, want %d naive tokens and a cold cache", run, naive)
	}
}

func runsIn(t *testing.T, path string) []benchRun {
	var history struct{ Runs []benchRun }
	succeed(decodeJSON(succeed(readText(path))(t), &history))(t)
	return history.Runs
}

// The fixture is version 1 of the history. It must stay open to new runs, which keep its fields.
func TestAppendingKeepsEveryByte(t *testing.T) {
	const fixture = "testdata/runs-v1.json"
	v1 := string(succeed(os.ReadFile(fixture))(t))
	line := strings.Split(v1, "\n")[1]
	edited := "// ours\n" + strings.NewReplacer(`"runs"`, `"owner": {"id": 12345678901234567890.0}, "runs"`, `"files"`, `"note":"é","files"`).Replace(v1)
	for _, before := range []string{v1, edited} {
		path := saved(t, before)
		if err := (BenchRun{runsIn(t, fixture)[0]}).AppendTo(path); err != nil {
			t.Fatal(err)
		}
		if got, want := string(succeed(os.ReadFile(path))(t)), strings.Replace(before, "\n]}", ",\n"+line+"\n]}", 1); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestSimultaneousRunsAreAllKept(t *testing.T) {
	const runs = 8
	path := filepath.Join(t.TempDir(), "runs.json")
	var group sync.WaitGroup
	for i := range runs {
		group.Go(func() {
			if err := (BenchRun{benchRun{Files: i}}).AppendTo(path); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := len(runsIn(t, path)); got != runs || !json.Valid(succeed(os.ReadFile(path))(t)) {
		t.Errorf("%d of %d runs are kept, or not as JSON", got, runs)
	}
}

func TestAnotherFileIsLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		`{"name": "shop", "version": 1, "runs": []}`:                   `lacks "format"`,
		`{"format": "skel-bench", "version": 2, "runs": {}}`:           "a newer skel",
		`{"format": "skel-bench", "version": 1, "runs": 3}`:            `no list "runs"`,
		`{"format": "skel-bench", "version": 1, "runs": [{"files": 1}`: "unexpected EOF",
		`[]`: "where an object belongs",
	} {
		path := saved(t, text)
		if err := (BenchRun{}).AppendTo(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
		if string(succeed(os.ReadFile(path))(t)) != text || len(succeed(os.ReadDir(filepath.Dir(path)))(t)) != 1 {
			t.Errorf("%s: the file has changed, or the lock is left", text)
		}
	}
}

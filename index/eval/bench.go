package eval

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"skel/index"
	"skel/index/internal/tokens"
)

// outlineBudget is small: the outline only has to orient, since explore follows with the question.
const outlineBudget = 300

// BenchOptions say what Bench runs.
type BenchOptions struct {
	Root     string
	Index    index.Options
	Folder   string // within Root; empty for all of it
	Question string // empty asks for an overview
	// Server is the command line of an MCP server on Root. Without one, calls stay in this process.
	Server []string
}

// A BenchRun is what answering one question cost. docs/measuring.md describes its JSON.
type BenchRun struct{ run benchRun }

// MarshalJSON writes the run with the version of its format.
func (b BenchRun) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Version int `json:"version"`
		benchRun
	}{historyStamp.Version, b.run})
}

type benchRun struct {
	Time        time.Time     `json:"time"`
	Repository  string        `json:"repository"`
	Folder      string        `json:"folder"`
	Question    string        `json:"question"`
	Mode        string        `json:"mode"`
	Cache       benchCache    `json:"cache"`
	Steps       []benchStep   `json:"steps"`
	Files       int           `json:"files"`
	NaiveTokens int           `json:"naiveTokens"`
	SpentTokens int           `json:"spentTokens"`
	Ratio       float64       `json:"ratio"`
	Duration    time.Duration `json:"durationNs"`
}

type benchCache struct {
	Hit   bool   `json:"hit"`
	Layer string `json:"layer"`
}

type benchStep struct {
	Tool      string    `json:"tool"`
	Arguments arguments `json:"arguments"`
	Tokens    int       `json:"tokens"`
}

// An asker returns an answer's text and meta. It fails only if there is no answer.
type asker func(tool string, args arguments) (index.Result, error)

// Bench outlines a folder, explores a question in it, and reads the steps that explore points to.
func Bench(ctx context.Context, options BenchOptions) (BenchRun, error) {
	start := time.Now()
	ix, err := index.Open(options.Root, options.Index)
	if err != nil {
		return BenchRun{}, err
	}
	defer ix.Close()
	run := benchRun{Time: start.UTC().Truncate(time.Second), Repository: filepath.Base(ix.Root()), Mode: "direct",
		Question: cmp.Or(strings.TrimSpace(options.Question), "Give me an overview")}
	if run.Folder, err = folderWithin(ix.Root(), options.Folder); err != nil {
		return BenchRun{}, err
	}
	if len(options.Server) > 0 {
		run.Mode = "mcp"
		err = withServer(ctx, options.Server, run.work)
	} else {
		err = run.work(func(tool string, args arguments) (index.Result, error) {
			return call(ctx, ix, tool, args), nil
		})
	}
	if err != nil {
		return BenchRun{}, err
	}
	run.Duration = time.Since(start)
	// Only now, or it would have warmed the cache whose state the run reports.
	files, err := ix.Files(ctx)
	if err != nil {
		return BenchRun{}, err
	}
	for _, f := range files {
		if isSource(f) && (run.Folder == "." || strings.HasPrefix(f.Path, run.Folder+"/")) {
			run.Files++
			run.NaiveTokens += f.Tokens
		}
	}
	if run.Files == 0 {
		return BenchRun{}, fmt.Errorf("%s holds no source that skel indexes; skel top --kind file shows where it is", filepath.Join(ix.Root(), run.Folder))
	}
	run.Ratio = float64(run.NaiveTokens) / float64(run.SpentTokens)
	return BenchRun{run}, nil
}

// folderWithin spells folder as the index spells paths, with "." for the root.
func folderWithin(root, folder string) (string, error) {
	full := folder
	if !filepath.IsAbs(folder) {
		full = filepath.Join(root, folder)
	}
	if info, err := os.Stat(full); err == nil && info.IsDir() {
		// Where a link cannot be followed the path is empty, and Rel refuses it.
		realRoot, _ := filepath.EvalSymlinks(root)
		realFolder, _ := filepath.EvalSymlinks(full)
		if relative, err := filepath.Rel(realRoot, realFolder); err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative), nil
		}
	}
	return "", fmt.Errorf("%q is not a folder within %s; name one that is, or another repository with --root", folder, root)
}

func (r *benchRun) work(ask asker) error {
	step := func(tool string, args arguments) (index.Meta, error) {
		result, err := ask(tool, args)
		if err == nil && result.IsError {
			err = fmt.Errorf("%s: %s", tool, result.Text)
		}
		r.Steps = append(r.Steps, benchStep{tool, args, tokens.Estimate(result.Text)})
		r.SpentTokens += r.Steps[len(r.Steps)-1].Tokens
		return result.Meta, err
	}
	outline, err := step("repo_index", arguments{TargetDir: r.Folder, MaxTokens: outlineBudget})
	if err != nil {
		return err
	}
	if outline.Cache == nil {
		return fmt.Errorf("repo_index did not outline %s; skel outline shows what it answers", r.Folder)
	}
	r.Cache = benchCache{Hit: outline.Cache.Hit, Layer: outline.Cache.Layer}
	explored, err := step("explore", arguments{Question: r.Question, Scope: r.Folder})
	if err == nil && explored.Next != "" {
		_, err = step("get_symbol_source", arguments{SymbolName: explored.Next, Detail: "steps"})
	}
	return err
}

// Text lists the calls and compares their cost with that of reading every file.
func (b BenchRun) Text() string {
	var out strings.Builder
	r := b.run
	cache := "miss"
	if r.Cache.Hit {
		cache = "hit, " + r.Cache.Layer
	}
	fmt.Fprintf(&out, "%s: %s\nmode: %s; cache: %s; %.2f s\n\n", oneLine(r.Folder), oneLine(r.Question), r.Mode, cache, r.Duration.Seconds())
	w := tabwriter.NewWriter(&out, 0, 0, 0, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "tokens\t")
	for _, s := range r.Steps {
		fmt.Fprintf(w, "%d\t  %s %s\n", s.Tokens, s.Tool, oneLine(cmp.Or(s.Arguments.SymbolName, s.Arguments.Question, s.Arguments.TargetDir)))
	}
	fmt.Fprintf(w, "%d\t  spent\n%d\t  to read %s whole\n", r.SpentTokens, r.NaiveTokens, counted(r.Files, "source file"))
	w.Flush()
	if r.Ratio > 1 {
		fmt.Fprintf(&out, "\n%.1f times fewer tokens (%.1f%% saved)\n", r.Ratio, 100-100/r.Ratio)
	} else {
		fmt.Fprintln(&out, "\nno saving: a folder this small is cheaper to read whole")
	}
	if r.Steps[len(r.Steps)-1].Arguments.SymbolName == "" {
		fmt.Fprintln(&out, "explore pointed to no source, so none was read")
	}
	return out.String()
}

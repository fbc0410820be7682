package op

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"

	"skel/index/internal/graph"
	"skel/index/internal/indexer"
)

type readArgs struct {
	Path        string    `arg:"path,required" help:"a text file in the root"`
	BaseDir     string    `arg:"baseDir" help:"the folder that path starts from"`
	LineRange   lineRange `arg:"lineRange" help:"the first and last line, as FROM-TO" hint:"[from, to]"`
	MaxLines    int       `arg:"maxLines" range:"1-" help:"the most lines to show (default 300)"`
	SymbolsOnly bool      `arg:"symbolsOnly" help:"show the skeleton instead"`
}

var readOperation = declare(Operation{
	Name: "read_file", Command: "read", ReadOnly: true, Example: "read src/cart.ts --line-range 10-40",
	Description: "Numbered lines of any text file. Last resort for code: give a lineRange.",
}, runRead)

const defaultLines = 300

func runRead(_ context.Context, env *Env, args readArgs) (Result, error) {
	given := args.Path
	if place := lineSuffix.FindStringSubmatch(given); place != nil && args.LineRange[0] == 0 {
		if _, exists := env.g.Find(given); !exists { // path:LINE, as other answers print it
			given = place[1]
			_, _ = fmt.Sscan(place[2], &args.LineRange[0])
		}
	}
	if args.BaseDir != "" {
		base, err := env.locate(args.BaseDir)
		if err != nil {
			return Result{}, err
		}
		if !filepath.IsAbs(given) {
			given = path.Join(base, given)
		}
	}
	f, file, err := env.readable(given)
	if err != nil {
		return orChoices(err, paging{})
	}
	if args.SymbolsOnly && f.Facts != nil {
		return env.skeleton(file, skeletonArgs{})
	}
	lines, err := env.Indexer.Reads.Lines(f)
	if err != nil {
		return Result{}, err
	}
	from, last := max(1, args.LineRange[0]), min(cmp.Or(args.LineRange[1], len(lines)), len(lines))
	if from > max(1, len(lines)) {
		return Result{}, fmt.Errorf("%s has %s; lineRange starts at %d", f.Path, count(len(lines), "line"), from)
	}
	var a answer
	target := a.item(*fileItem(f.Path, from))
	stop := a.numbered(lines, from, min(last, from+cmp.Or(args.MaxLines, defaultLines)-1), *target)
	span := note(" lines %d-%d of %d", from, stop-1, len(lines))
	if len(lines) == 0 {
		span = note(" is empty")
	}
	a.title(Span{Text: f.Path, Role: RolePath, Target: target}, span)
	if stop <= last {
		a.line(note("%s: lineRange=[%d,%d]", count(last-stop+1, "more line"), stop, last))
	}
	return a.result(), nil
}

// readable is like file, but takes minified files too; those have no Facts.
func (env *Env) readable(given string) (*graph.File, graph.FileID, error) {
	file, err := env.file(given)
	if err == nil {
		return &env.g.Files[file], file, nil
	}
	if found, _ := env.locate(given); env.Skipped(found) == indexer.SkippedMinified {
		return &graph.File{Path: found}, 0, nil
	}
	return nil, 0, err
}

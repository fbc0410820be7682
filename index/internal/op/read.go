package op

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"

	"skel/index/internal/phrase"
)

type readArgs struct {
	Path        string    `arg:"path,required,words" help:"text files in the root, each whole or as path:FROM-TO" hint:"path or path:10-40"`
	BaseDir     string    `arg:"baseDir" help:"the folder that path starts from"`
	LineRange   lineRange `arg:"lineRange" help:"the first and last line, as FROM-TO" hint:"[from, to]"`
	MaxLines    int       `arg:"maxLines" range:"1-" help:"the most lines to show (default 300)"`
	SymbolsOnly bool      `arg:"symbolsOnly" help:"show the skeleton instead"`
}

var readOperation = declare(Operation{
	Name: "read_file", Command: "read", ReadOnly: true, Example: "read src/cart.ts:10-40",
	Description: "Numbered lines of any text files. Last resort for code: give ranges.",
}, runRead)

const defaultLines = 300

func runRead(_ context.Context, env *Env, args readArgs) (Result, error) {
	base := ""
	if args.BaseDir != "" {
		var err error
		if base, err = env.names.Locate(args.BaseDir); err != nil {
			return Result{}, err
		}
	}
	return env.write.Each(env.names.Split(args.Path), func(given string) (Result, error) { return env.read(base, given, args) })
}

func (env *Env) read(base, given string, args readArgs) (Result, error) {
	if base != "" && !filepath.IsAbs(given) {
		given = path.Join(base, given)
	}
	given, from, to, err := env.names.CutLines(given)
	if err != nil {
		return Result{}, err
	}
	if to == 0 && args.LineRange != (lineRange{}) {
		from, to = args.LineRange[0], args.LineRange[1]
	}
	f, file, err := env.names.Readable(given)
	if err != nil {
		return env.write.OrChoices(err)
	}
	if args.SymbolsOnly && f.Facts != nil {
		return env.skeleton(file, false)
	}
	lines, err := env.Indexer.Reads.Verbatim(f)
	if err != nil {
		return Result{}, err
	}
	from, to = max(1, from), min(cmp.Or(to, len(lines)), len(lines))
	if from > max(1, len(lines)) {
		return Result{}, fmt.Errorf("%s has %s; the range starts at %d", f.Path, phrase.Count(len(lines), "line"), from)
	}
	return env.write.Lines(f.Path, lines, from, to, cmp.Or(args.MaxLines, defaultLines)), nil
}

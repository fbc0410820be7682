package op

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/parallel"
	"skel/index/internal/search"
)

type grepArgs struct {
	Pattern string `arg:"pattern,required" help:"the text to find; a capital letter makes case count"`
	Regex   bool   `arg:"regex" help:"read the pattern as an RE2 expression"`
	Scope   string `arg:"scope" help:"a folder or file"`
	paging
}

var grepOperation = declare(Operation{
	Name: "search_text", Command: "grep", ReadOnly: true, Example: `grep "TODO|FIXME" --regex --scope src`,
	Description: "Lines that hold a literal or RE2 pattern (smart case) in all text files, by enclosing declaration. For strings, comments and config.",
}, runGrep)

const grepTextLength = 160

func runGrep(ctx context.Context, env *Env, args grepArgs) (Result, error) {
	g := env.g
	pattern, err := search.NewPattern(args.Pattern, args.Regex)
	if err != nil {
		return Result{}, err
	}
	_, scope, err := env.folder(args.Scope)
	if err != nil {
		return orChoices(err, args.paging)
	}
	// Only counts are kept for all files; the few files on the page are matched again.
	counts := make([]int, scope.To)
	parallel.Workers(int(scope.To-scope.From), func(jobs iter.Seq[int]) {
		var buffer []byte
		for i := range jobs {
			if file := scope.From + graph.FileID(i); ctx.Err() == nil {
				counts[file] = len(env.matchesIn(file, pattern, &buffer))
			}
		}
	})
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	var files []graph.FileID
	total := 0
	for file, n := range counts {
		if total += n; n > 0 {
			files = append(files, graph.FileID(file))
		}
	}
	isData := func(file graph.FileID) int { return 1 - min(1, len(g.Files[file].Language)) }
	slices.SortStableFunc(files, func(a, b graph.FileID) int {
		return cmp.Or(cmp.Compare(g.Tiers[a], g.Tiers[b]), cmp.Compare(isData(a), isData(b)))
	})

	var a answer
	a.line(heading("%s: %s in %s", clip(strings.Join(strings.Fields(args.Pattern), " "), 80), count(total, "line"), count(len(files), "file")))
	var matches []search.LineMatch
	var enclosing graph.SymbolID
	first := 0 // the number of the first match in files[0]
	a.page(args.window(total, anyNumber), func(i int) {
		for ; i >= first+counts[files[0]]; matches = nil {
			first, files = first+counts[files[0]], files[1:]
		}
		if matches == nil {
			matches = env.matchesIn(files[0], pattern, new([]byte))
		}
		if i-first < len(matches) { // unless the file has just changed
			enclosing = a.matchingLine(env, files[0], matches[i-first], enclosing)
		}
	})
	if total == 0 && !args.Regex && strings.ContainsAny(args.Pattern, `|\^$*+`) {
		a.line(note("the pattern was taken literally; regex=true reads it as RE2"))
	}
	return a.result(), nil
}

func (env *Env) matchesIn(file graph.FileID, pattern *search.Pattern, buffer *[]byte) []search.LineMatch {
	text, _ := env.Indexer.Workspace().Glance(env.g.Files[file].Path, buffer) // a file that has just gone has no matches
	return pattern.Lines(text)
}

// matchingLine writes one match, naming its declaration unless that is the previous one, which it returns.
func (a *answer) matchingLine(env *Env, file graph.FileID, m search.LineMatch, previous graph.SymbolID) graph.SymbolID {
	s := env.g.Enclosing(file, uint32(m.Number))
	item := env.siteItem(s, m.Number)
	item.Kind = "line"
	a.path(item.File)
	target := a.item(item)
	indent := ""
	if env.g.IsSymbol(s) {
		if indent = " "; s != previous {
			a.line(plain(" "), env.nameSpan(s))
		}
	}
	text, lead := m.Text, ""
	if m.Column > grepTextLength*2/3 && len(text) > grepTextLength {
		text, lead = text[m.Column-grepTextLength/3:], "…"
	}
	shown := clip(strings.ToValidUTF8(string(bytes.TrimSpace(text[:min(len(text), 4*grepTextLength)])), ""), grepTextLength)
	a.line(plain(indent), number(m.Number, target), Span{Text: lead + shown, Role: RoleCode, Target: target})
	return s
}

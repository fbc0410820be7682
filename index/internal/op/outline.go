package op

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
	"skel/index/internal/search"
	"skel/index/internal/tokens"
)

type outlineArgs struct {
	TargetDir    string `arg:"targetDir" help:"a folder (default: the root)"`
	ForceRefresh bool   `arg:"forceRefresh" help:"parse the folder again, whatever the caches hold"`
	MaxTokens    int    `arg:"maxTokens" range:"1-" help:"the budget (default 2000)"`
	paging
}

var outlineOperation = declare(Operation{
	Name: "repo_index", Command: "outline", ReadOnly: true, Example: "outline src/server --max-tokens 1000",
	Description: "Outline of a folder: its exported signatures, the most important first, fitted to maxTokens.",
}, runOutline)

const (
	outlineSignature = 120
	minBudget        = 150 // what an answer's first and last lines need
	maxFoldersNamed  = 12
)

func runOutline(ctx context.Context, env *Env, args outlineArgs) (Result, error) {
	folder, scope, err := env.folder(args.TargetDir)
	if err == nil && args.ForceRefresh {
		if _, err = env.Indexer.Invalidate(ctx, folder); err == nil {
			err = env.refresh(ctx)
		}
		if err == nil {
			_, scope, err = env.folder(folder)
		}
	}
	if err != nil {
		return orChoices(err, args.paging)
	}
	g := env.g
	symbols := env.byRank(narrowed(scope, func(s graph.SymbolID) bool {
		d := g.Decl(s)
		return d.Kind != facts.KindField && d.Kind != facts.KindConstructor && d.Flags&facts.Protected == 0 && env.isPublic(s)
	}))
	slices.SortStableFunc(symbols, func(a, b graph.SymbolID) int { return cmp.Compare(g.Tier(a), g.Tier(b)) })
	w := args.window(len(symbols), anyNumber)
	w.budget = min(max(cmp.Or(args.MaxTokens, w.budget), minBudget), maxBudget)
	cache, purpose := env.cacheMeta(scope), env.folderDoc(folder)
	// The closing lines depend on what is shown, so the choice shrinks until everything fits.
	for chosen := env.fitting(symbols[w.from:w.to], w.budget, outlineSignature); ; chosen = chosen[:len(chosen)-1] {
		a := answer{total: len(symbols), meta: Meta{Cache: cache}}
		a.line(heading("%s: %d of %s, %s", folderName(folder), len(chosen), count(len(symbols), "exported symbol"), count(int(scope.To-scope.From), "file")))
		a.line(note("cache: %s", cacheText(cache)))
		a.purpose(purpose)
		a.byFile(env, chosen, outlineSignature)
		if next := w.from + len(chosen); next < len(symbols) {
			a.meta.NextOffset = next
			a.line(note("%d more: offset=%d", len(symbols)-next, next))
		}
		a.foldersLeftOut(env, folder, scope, chosen, min(maxFoldersNamed, w.budget/60))
		if a.cost.Tokens() <= w.budget || len(chosen) <= 1 {
			return a.result(), nil
		}
	}
}

// fitting returns as many of symbols as byFile can show within budget.
func (env *Env) fitting(symbols []graph.SymbolID, budget, signature int) []graph.SymbolID {
	var cost tokens.Cost
	named := map[graph.FileID]bool{}
	for i, s := range symbols {
		var a answer
		if named[env.g.FileOf(s)] {
			a.group = env.g.Path(s)
		}
		a.symbol(env, s, signature)
		if cost += a.cost; cost.Tokens() > budget && i > 0 {
			return symbols[:i]
		}
		named[env.g.FileOf(s)] = true
	}
	return symbols
}

// byFile lists symbols under their files: the files in the order of their first symbol, each by line.
func (a *answer) byFile(env *Env, symbols []graph.SymbolID, signature int) {
	g := env.g
	order := map[graph.FileID]int{}
	for i, s := range slices.Backward(symbols) {
		order[g.FileOf(s)] = i
	}
	for _, s := range slices.SortedStableFunc(slices.Values(symbols), func(x, y graph.SymbolID) int {
		return cmp.Or(cmp.Compare(order[g.FileOf(x)], order[g.FileOf(y)]), cmp.Compare(g.Decl(x).Line, g.Decl(y).Line))
	}) {
		a.symbol(env, s, signature)
	}
}

// foldersLeftOut names the subfolders with source of which nothing is shown, the largest first.
func (a *answer) foldersLeftOut(env *Env, folder string, scope search.Scope, shown []graph.SymbolID, most int) {
	subfolder := func(file graph.FileID) string {
		name, _, below := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(env.g.Files[file].Path, folder), "/"), "/")
		if !below {
			return ""
		}
		return name
	}
	sizes := map[string]int{}
	for file := scope.From; file < scope.To; file++ {
		if name := subfolder(file); name != "" && env.g.Files[file].Language != "" {
			sizes[name]++
		}
	}
	for _, s := range shown {
		delete(sizes, subfolder(env.g.FileOf(s)))
	}
	names := slices.SortedFunc(maps.Keys(sizes), func(x, y string) int { return cmp.Or(sizes[y]-sizes[x], strings.Compare(x, y)) })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s/ (%d)", name, sizes[name])
	}
	if len(names) > 0 {
		a.line(note("subfolders left out (files): %s", some(names, most)))
	}
}

func (env *Env) cacheMeta(scope search.Scope) *CacheMeta {
	sum := xxh3.New()
	for _, f := range env.g.Files[scope.From:scope.To] {
		_, _ = sum.Write(binary.LittleEndian.AppendUint64([]byte(f.Path), f.Hash)) // never fails
	}
	return &CacheMeta{Enabled: env.Indexer.DiskWorks(), Hit: env.layer != indexer.LayerNone, Layer: string(env.layer),
		CacheFile: env.Indexer.CacheFile(), Fingerprint: fmt.Sprintf("%016x", sum.Sum64())}
}

func cacheText(cache *CacheMeta) string {
	if cache.Hit {
		return "hit, " + cache.Layer
	}
	return "miss"
}

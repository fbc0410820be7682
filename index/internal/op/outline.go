package op

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/zeebo/xxh3"

	"skel/index/internal/indexer"
	"skel/index/internal/query"
	"skel/index/internal/render"
	"skel/index/internal/search"
)

type outlineArgs struct {
	TargetDir    string `arg:"targetDir" help:"a folder (default: the root)"`
	Visibility   string `arg:"visibility" enum:"all public" help:"all ranks unexported names with the rest; public shows none"`
	ForceRefresh bool   `arg:"forceRefresh" help:"parse the folder again, whatever the caches hold"`
	MaxTokens    int    `arg:"maxTokens" range:"1-" help:"the budget (default 2000)"`
	render.Paging
}

var outlineOperation = declare(Operation{
	Name: "repo_index", Command: "outline", ReadOnly: true, Example: "outline src/server --max-tokens 1000",
	Description: "A folder's signatures, the exported and most important first, fitted to maxTokens.",
}, runOutline)

func runOutline(ctx context.Context, env *Env, args outlineArgs) (Result, error) {
	folder, scope, err := env.names.Folder(args.TargetDir)
	if err == nil && args.ForceRefresh {
		scope, err = env.parseAgain(ctx, folder)
	}
	if err != nil {
		return env.write.OrChoices(err)
	}
	g := env.Graph
	outline := render.Outline{Folder: folder, Scope: scope, Noun: "exported symbol", Cache: env.cacheMeta(scope)}
	if args.Visibility == "all" {
		outline.Noun = "symbol"
	}
	for _, s := range query.Outline(g, scope) {
		if args.Visibility == "all" || query.IsExported(g, s) {
			outline.Symbols = append(outline.Symbols, s)
		} else if args.Visibility != "public" {
			outline.Filler = append(outline.Filler, s)
		}
	}
	if len(outline.Symbols)+len(outline.Filler) == 0 {
		if parts := query.UpperParts(g, scope); len(parts) > 0 {
			outline.Symbols, outline.Noun = parts, "part"
		}
	}
	return env.write.Outline(outline, args.MaxTokens), nil
}

func (env *Env) parseAgain(ctx context.Context, folder string) (search.Scope, error) {
	if _, err := env.Indexer.Invalidate(ctx, folder); err != nil {
		return search.Scope{}, err
	}
	if err := env.refresh(ctx); err != nil {
		return search.Scope{}, err
	}
	_, scope, err := env.names.Folder(folder)
	return scope, err
}

func (env *Env) cacheMeta(scope search.Scope) *render.CacheMeta {
	sum := xxh3.New()
	for _, f := range env.Graph.Files[scope.From:scope.To] {
		_, _ = sum.Write(binary.LittleEndian.AppendUint64([]byte(f.Path), f.Hash)) // never fails
	}
	return &render.CacheMeta{Enabled: env.Indexer.DiskWorks(), Hit: env.layer != indexer.LayerNone, Layer: string(env.layer),
		CacheFile: env.Indexer.CacheFile(), Fingerprint: fmt.Sprintf("%016x", sum.Sum64())}
}

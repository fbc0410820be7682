package op

import (
	"cmp"
	"context"

	"skel/index/internal/phrase"
)

type cacheStatsArgs struct {
	TargetDir string `arg:"targetDir" help:"count only this folder's entries in memory"`
}

var cacheStatsOperation = declare(Operation{
	Name: "index_cache_stats", Command: "cache stats", ReadOnly: true, Example: "cache stats", unindexed: true,
	Description: "Entries, bytes, hits and misses of the memory, disk and read caches.",
}, runCacheStats)

func runCacheStats(ctx context.Context, env *Env, args cacheStatsArgs) (Result, error) {
	caches, err := env.Indexer.Caches(ctx, args.TargetDir)
	if err != nil {
		return Result{}, err
	}
	return env.write.Caches(caches, env.Indexer.CacheFile()), nil
}

type cacheClearArgs struct {
	TargetDir          string `arg:"targetDir" help:"drop only this folder from memory"`
	ClearReadFileCache bool   `arg:"clearReadFileCache" help:"also drop the texts that were read"`
}

var cacheClearOperation = declare(Operation{
	Name: "index_cache_invalidate", Command: "cache clear", Example: "cache clear", unindexed: true,
	Description: "Drop cached index data; the next call rebuilds it. Not needed after edits.",
}, runCacheClear)

func runCacheClear(ctx context.Context, env *Env, args cacheClearArgs) (Result, error) {
	folder, err := env.Indexer.Invalidate(ctx, args.TargetDir)
	if err != nil {
		return Result{}, err
	}
	for _, provider := range env.Providers {
		provider.Forget()
	}
	var also []string
	if args.ClearReadFileCache {
		also = append(also, "dropped "+phrase.Count(env.Indexer.Reads.Clear(folder), "entry")+" of the read cache")
	}
	return env.write.Sentences("dropped the index of "+cmp.Or(folder, ".")+" and the cache file; the next call rebuilds them", also...), nil
}

package op

import (
	"context"
	"fmt"

	"skel/index/internal/indexer"
	"skel/index/internal/store"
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
	var a answer
	layer := func(name string, u indexer.Usage) {
		a.line(heading("%s: ", name), plain(fmt.Sprintf("%s, %s, %s, %s", count(u.Entries, "entry"), byteSize(u.Bytes),
			count(int(u.Hits), "hit"), count(int(u.Misses), "miss"))))
	}
	layer("memory", caches.Memory)
	layer("disk", caches.Disk)
	if file := env.Indexer.CacheFile(); file != "" {
		a.line(note(" %s", file))
		a.line(note(" all roots: %s, %s of at most %s; deleted after %d days unused",
			count(caches.AllRoots.Entries, "file"), byteSize(caches.AllRoots.Bytes), byteSize(store.MaxBytes), int(store.MaxAge.Hours()/24)))
	}
	if caches.DiskProblem != "" {
		a.line(note(" %s", caches.DiskProblem))
	}
	layer("reads", caches.Reads)
	return a.result(), nil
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
	env.forgetDependencies()
	var a answer
	a.line(heading("dropped the index of %s and the cache file; the next call rebuilds them", folderName(folder)))
	if args.ClearReadFileCache {
		a.line(plain("dropped " + count(env.Indexer.Reads.Clear(folder), "entry") + " of the read cache"))
	}
	return a.result(), nil
}

package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap may grow by the larger of these before the next garbage collection. Go's default lets it double. That
// collects a small heap too often, and wastes memory on a large one, which is mostly tables without pointers and so
// is cheap to collect.
const (
	leastGrowthBytes   = 32 << 20 // a command that is answered from the cache never gets this far
	leastGrowthPercent = 50
)

// smallestHeap is what the runtime takes the heap for until it is larger.
const smallestHeap = 4 << 20

// paceCollector sets the collector's target now and after each collection, unless GOGC does.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		setGrowth(0)
	}
}

func setGrowth(liveBytes uint64) {
	debug.SetGCPercent(growthPercent(liveBytes))
	// An object that nothing holds is cleaned up after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) { setGrowth(liveHeap()) }, struct{}{})
}

func growthPercent(liveBytes uint64) int {
	return int(max(leastGrowthPercent, 100*leastGrowthBytes/max(liveBytes, smallestHeap)))
}

func liveHeap() uint64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64()
}

package main

import (
	"runtime"
	"testing"
)

func TestTheHeapGrowsByHalfButAtLeast32MB(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 800, 16: 200, 64: 50, 4096: 50} {
		if got := growthPercent(megabytes << 20); got != want {
			t.Errorf("a heap of %d MB may grow by %d%%, want %d%%", megabytes, got, want)
		}
	}
	runtime.GC()
	if liveHeap() == 0 {
		t.Error("the live heap is not known after a collection")
	}
}

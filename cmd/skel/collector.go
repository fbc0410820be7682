package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The garbage collector's targets, as GOGC would give them. The first collection is due at 4 MB times
// firstGrowth/100, which a command that is answered from the cache never reaches.
const (
	firstGrowth = 800
	laterGrowth = 100
)

// putOffFirstCollection spares a short command the several collections of a heap that starts from nothing.
func putOffFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstGrowth)
	runtime.AddCleanup(new(*byte), func(growth int) { debug.SetGCPercent(growth) }, laterGrowth)
}

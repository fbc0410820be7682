// Package parallel spreads numbered jobs over all cores. Callers write each result to its own slot,
// so the outcome does not depend on the scheduling.
package parallel

import (
	"iter"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// cores is read before main adds its spare processor.
var cores = runtime.GOMAXPROCS(0)

// Workers runs work once per core. Each ranges over its share of the numbers below count, which lets it
// keep state between jobs. A worker's panic is raised again in the caller.
func Workers(count int, work func(jobs iter.Seq[int])) {
	var next atomic.Int64
	jobs := func(yield func(int) bool) {
		for {
			if i := int(next.Add(1)) - 1; i >= count || !yield(i) {
				return
			}
		}
	}
	var all sync.WaitGroup
	var once sync.Once
	raise := func() {}
	for range min(count, cores) {
		all.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					once.Do(func() { raise = func() { panic(cause) } })
				}
			}()
			debug.SetPanicOnFault(true) // it may read a mapped file; see store.Mapping
			work(jobs)
		})
	}
	all.Wait()
	raise()
}

// For calls job with every number below count.
func For(count int, job func(i int)) {
	Workers(count, func(jobs iter.Seq[int]) {
		for i := range jobs {
			job(i)
		}
	})
}

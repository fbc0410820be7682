package indexer

import "sync/atomic"

// Progress tells how far the latest refresh has come.
type Progress struct {
	Done, Total int  // source files; Total is 0 while they are being listed
	Parsed      int  // of Done, those that no cache had
	Ready       bool // the first index is complete
}

type progress struct {
	done, total, parsed atomic.Int64
	ready               atomic.Bool
}

func (p *progress) start(total, done int) {
	p.parsed.Store(0)
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

func (p *progress) step(parsed bool) {
	if p.done.Add(1); parsed {
		p.parsed.Add(1)
	}
}

// Progress never waits.
func (ix *Indexer) Progress() Progress {
	p := &ix.progress
	return Progress{Ready: p.ready.Load(), Done: int(p.done.Load()), Total: int(p.total.Load()), Parsed: int(p.parsed.Load())}
}

package graph

import (
	"slices"
	"sync"

	"skel/index/internal/facts"
	"skel/index/internal/words"
)

// A Holder is a source file that holds some word.
type Holder struct {
	File             FileID
	Lines            uint32
	InName, InFolder bool // of its path
	Postings         []facts.Posting
}

// recentWords remembers Holders, laid out side by side: the words that cost most are those that come again.
type recentWords struct {
	mu      sync.Mutex
	holders map[words.Word][]Holder
	size    int // in Holders
}

// maxRemembered bounds recentWords to about 10 MB.
const maxRemembered = 200_000

// Holders returns the source files whose path or text holds word, in order.
func (g *Graph) Holders(word words.Word) []Holder {
	r := &g.recent
	r.mu.Lock()
	holders, ok := r.holders[word]
	r.mu.Unlock()
	if ok {
		return holders
	}
	holders = g.findHolders(word)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.size += 1 + len(holders); r.holders == nil || r.size > maxRemembered {
		r.holders, r.size = map[words.Word][]Holder{}, 1+len(holders)
	}
	r.holders[word] = holders
	return holders
}

func (g *Graph) findHolders(word words.Word) []Holder {
	var holders []Holder
	count := 0
	for file := range g.mayHold(word) {
		f := &g.Files[file]
		h := Holder{File: file, Lines: f.Facts.Info.Lines, Postings: words.Postings(f.Facts, word)}
		if at := slices.Index(f.PathWords, word); at >= 0 {
			h.InFolder = slices.Contains(f.PathWords[:at], words.None)
			h.InName = !h.InFolder
		}
		if h.InName || h.InFolder || len(h.Postings) > 0 {
			holders, count = append(holders, h), count+len(h.Postings)
		}
	}
	packed := make([]facts.Posting, 0, count)
	for i := range holders {
		packed = append(packed, holders[i].Postings...)
		holders[i].Postings = packed[len(packed)-len(holders[i].Postings):]
	}
	return holders
}

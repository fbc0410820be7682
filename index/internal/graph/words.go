package graph

import (
	"math"
	"slices"
	"sync"

	"skel/index/internal/facts"
	"skel/index/internal/words"
)

// A WordInFile says how a file holds some word.
type WordInFile struct {
	File             FileID
	Length           uint32 // of the file, in words
	Count            uint16 // of the word in the file's text, capped
	Decls            uint16 // that hold the word, capped
	InName, InFolder bool   // of its path
	Declared         bool   // some declaration's name has the word
}

// recentWords remembers what FilesWith found: the words that cost most are those that come again.
type recentWords struct {
	mu      sync.Mutex
	holders map[wordKey][]WordInFile
	size    int // in WordInFiles
}

// maxRemembered bounds recentWords to about 10 MB.
const maxRemembered = 600_000

// FilesWith returns the source files whose path or text holds word, in order.
func (g *Graph) FilesWith(word words.Word) []WordInFile { return g.filesWith(wordKey{word, false}) }

// OutlinesWith is FilesWith for outlines.
func (g *Graph) OutlinesWith(word words.Word) []WordInFile { return g.filesWith(wordKey{word, true}) }

type wordKey struct {
	word       words.Word
	inOutlines bool
}

func (g *Graph) filesWith(key wordKey) []WordInFile {
	r := &g.recent
	r.mu.Lock()
	holders, ok := r.holders[key]
	r.mu.Unlock()
	if ok {
		return holders
	}
	holders = g.findFilesWith(key)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.size += 1 + len(holders); r.holders == nil || r.size > maxRemembered {
		r.holders, r.size = map[wordKey][]WordInFile{}, 1+len(holders)
	}
	r.holders[key] = holders
	return holders
}

func (g *Graph) findFilesWith(key wordKey) []WordInFile {
	word := key.word
	var holders []WordInFile
	for file := range g.mayHold(word) {
		f := &g.Files[file]
		if !f.IsParsed() || f.IsOutline() != key.inOutlines {
			continue
		}
		postings, count := words.Postings(f.Facts, word), 0
		h := WordInFile{File: file, Length: f.Facts.Info.Words, Decls: uint16(min(len(postings), math.MaxUint16))}
		for _, p := range postings {
			count += p.BodyCount()
			h.Declared = h.Declared || p.In(facts.InName)
		}
		h.Count = uint16(min(count, math.MaxUint16))
		if at := slices.Index(f.PathWords, word); at >= 0 {
			h.InFolder = slices.Contains(f.PathWords[:at], words.None)
			h.InName = !h.InFolder
		}
		if h.InName || h.InFolder || len(postings) > 0 {
			holders = append(holders, h)
		}
	}
	return holders
}

// MaySpell returns the source files that have all the words of a name, each beside the next.
func (g *Graph) MaySpell(name string) (files []FileID) {
	var parts []words.Word
	for part := range words.Split(name) {
		if word := words.Of(part); word != words.None {
			parts = append(parts, word)
		}
	}
	for file := range g.mayHold(parts...) {
		f := g.Files[file].Facts
		spells := g.Files[file].IsSource()
		for i := 1; i < len(parts) && spells; i++ {
			spells = parts[i-1] == parts[i] || words.PairOf(parts[i-1], parts[i]).InFile(f)
		}
		for i := 0; i < len(parts) && spells; i++ {
			spells = len(words.Postings(f, parts[i])) > 0
		}
		if spells {
			files = append(files, file)
		}
	}
	return files
}

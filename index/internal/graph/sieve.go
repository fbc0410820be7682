package graph

import (
	"iter"
	"math/bits"
)

// A sieve has a row of bits, one per file, for each bucket of words. Looking a word up in every file costs a
// cache miss apiece; a row rules out nine files in ten at once, and is cheap enough to build after each edit.
type sieve struct {
	rows  []uint64
	width int // of a row
}

const bucketBits = 11

func (s *sieve) row(word uint32) []uint64 {
	bucket := int(word * 2654435761 >> (32 - bucketBits))
	return s.rows[bucket*s.width:][:s.width]
}

func (g *Graph) buildSieve() *sieve {
	s := &sieve{width: (len(g.Files) + 63) / 64}
	s.rows = make([]uint64, s.width<<bucketBits)
	for file := range g.Files {
		f := &g.Files[file]
		if f.Language == "" {
			continue
		}
		for _, words := range [...][]uint32{f.PathWords, f.Facts.Words} {
			for _, word := range words {
				s.row(word)[file/64] |= 1 << (file % 64)
			}
		}
	}
	return s
}

// mayHold yields, in order, every source file whose path or text holds word, and some that do not.
func (g *Graph) mayHold(word uint32) iter.Seq[FileID] {
	return func(yield func(FileID) bool) {
		for i, set := range g.sieve().row(word) {
			for ; set != 0; set &= set - 1 {
				if !yield(FileID(i*64 + bits.TrailingZeros64(set))) {
					return
				}
			}
		}
	}
}

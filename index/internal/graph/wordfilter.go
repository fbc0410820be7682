package graph

import (
	"iter"
	"math/bits"
	"slices"

	"skel/index/internal/parallel"
)

// A wordFilter has a row of bits, one per file, for each bucket of words. Looking a word up in every file costs a
// cache miss apiece; two rows rule out nearly all the others at once.
type wordFilter struct {
	rows  []uint64
	width int // of a row
	// edited is a row of the files that have changed since the others were filled, and so may hold any word.
	edited []uint64
}

const bucketBits = 11

// bucketsOf returns two buckets, in the rows of both of which a file that holds the word has its bit.
func bucketsOf(word uint32) (first, second int) {
	const mask = 1<<bucketBits - 1
	mixed := word * 2654435761
	return int(mixed >> (32 - bucketBits) & mask), int(mixed >> (32 - 2*bucketBits) & mask)
}

func (s *wordFilter) row(bucket int) []uint64 { return s.rows[bucket*s.width:][:s.width] }

// buildWordFilter takes 64 files at a time. Their column is small enough for the processor's nearest cache.
func (g *Graph) buildWordFilter() *wordFilter {
	s := &wordFilter{width: (len(g.Files) + 63) / 64}
	s.edited = make([]uint64, s.width)
	s.rows = make([]uint64, s.width<<bucketBits)
	parallel.For(s.width, func(at int) {
		for bucket, files := range columnOf(g.Files[at*64 : min(at*64+64, len(g.Files))]) {
			s.rows[bucket*s.width+at] = files
		}
	})
	return s
}

// columnOf returns, for each bucket, which of up to 64 files have a word in it.
func columnOf(files []File) (column [1 << bucketBits]uint64) {
	for i := range files {
		f := &files[i]
		if !f.IsParsed() {
			continue
		}
		for _, words := range [...][]uint32{f.PathWords, f.Facts.Words} {
			for _, word := range words {
				first, second := bucketsOf(word)
				column[first] |= 1 << i
				column[second] |= 1 << i
			}
		}
	}
	return column
}

// with returns the filter for after some files were edited.
func (s *wordFilter) with(edited []FileID) *wordFilter {
	next := &wordFilter{s.rows, s.width, slices.Clone(s.edited)}
	for _, file := range edited {
		next.edited[file/64] |= 1 << (file % 64)
	}
	return next
}

// mayHold yields, in order, every parsed file whose path or text holds all of some words, and some other files.
func (g *Graph) mayHold(words ...uint32) iter.Seq[FileID] {
	return func(yield func(FileID) bool) {
		filter := g.words.get()
		sets := slices.Repeat([]uint64{^uint64(0)}, filter.width)
		for _, word := range words {
			firstBucket, secondBucket := bucketsOf(word)
			first, second := filter.row(firstBucket), filter.row(secondBucket)
			for i := range sets {
				sets[i] &= first[i]&second[i] | filter.edited[i]
			}
		}
		for i, set := range sets {
			for ; set != 0; set &= set - 1 {
				if file := i*64 + bits.TrailingZeros64(set); file >= len(g.Files) || !yield(FileID(file)) {
					return
				}
			}
		}
	}
}

package words

import "skel/index/internal/facts"

// A Pair is two words that stand side by side, in either order.
type Pair uint64

// PairOf joins two words. Their -ing forms count as the words themselves.
func PairOf(a, b Word) Pair {
	a, b = a&^1, b&^1
	return Pair(min(a, b))<<32 | Pair(max(a, b))
}

// A file's Pairs are a Bloom filter, since positions would take several times the room of its postings.
// With so many pairs to each 64 bits, and repeats among them, about one absent pair in fifty seems present.
const pairsPerBlock = 8

// wholeFile stands for any declaration.
const wholeFile = ^facts.DeclID(0)

// bitsOf returns the block, of n, and the bits in it that stand for a pair in one declaration.
func (p Pair) bitsOf(d facts.DeclID, n int) (block int, bits uint64) {
	h := (uint64(p) + uint64(d)*0xD6E8FEB86659FD93) * 0x9E3779B97F4A7C15
	h = (h ^ h>>32) * 0xD6E8FEB86659FD93
	return int((h >> 32) * uint64(n) >> 32), 1<<(h>>8&63) | 1<<(h>>14&63) | 1<<(h>>20&63)
}

// InDecl reports whether the pair is likely to stand in the lines of a declaration.
func (p Pair) InDecl(f *facts.File, d facts.DeclID) bool {
	block, bits := p.bitsOf(d, len(f.Pairs))
	return len(f.Pairs) > 0 && f.Pairs[block]&bits == bits
}

// InFile reports whether the pair is likely to stand anywhere in f.
func (p Pair) InFile(f *facts.File) bool { return p.InDecl(f, wholeFile) }

type pairInDecl struct {
	pair Pair
	decl facts.DeclID
}

func filterOf(pairs []pairInDecl) []uint64 {
	filter := make([]uint64, (len(pairs)+pairsPerBlock-1)/pairsPerBlock)
	for _, p := range pairs {
		for _, d := range [...]facts.DeclID{p.decl, wholeFile} {
			block, bits := p.pair.bitsOf(d, len(filter))
			filter[block] |= bits
		}
	}
	return filter
}

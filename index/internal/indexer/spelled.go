package indexer

import (
	"math"
	"math/bits"

	"skel/index/internal/graph"
	"skel/index/internal/words"
)

// spelledIn returns the graph.File.Spelled of a file that is not source.
func spelledIn(file string, text []byte) (hashes []graph.NameHash) {
	if !words.MayUseNames(file, len(text)) {
		return nil
	}
	var seen [(math.MaxUint16 + 1) / 64]uint64
	for _, identifier := range words.Identifiers(string(text)) {
		hash := graph.HashOfName(identifier)
		seen[hash/64] |= 1 << (hash % 64)
	}
	for i, set := range seen {
		for ; set != 0; set &= set - 1 {
			hashes = append(hashes, graph.NameHash(i*64+bits.TrailingZeros64(set)))
		}
	}
	return hashes
}

package store

import (
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/klauspost/compress/s2"
	"github.com/zeebo/xxh3"

	"skel/index/internal/parallel"
)

// A cache file is: magic, a checksum of the rest, the version, then State.Settings and State.Surroundings,
// then blocks, each its length and the compressed entries. Blocks are packed and unpacked on all cores.
const (
	magic           = "skelidx\n"
	headerSize      = len(magic) + 4*8
	entriesPerBlock = 128
	// No block is packed tighter than this, so a larger claim is damage and must not be allocated.
	maxCompression = 1000
)

var (
	errDamaged = errors.New("damaged")
	errVersion = errors.New("written by another version")
)

func encode(w io.Writer, version uint64, state *State) error {
	blocks := make([][]byte, (len(state.Entries)+entriesPerBlock-1)/entriesPerBlock)
	parallel.Workers(len(blocks), func(jobs iter.Seq[int]) {
		var c codec
		var packed []byte
		for i := range jobs {
			c.data = c.data[:0]
			for e := i * entriesPerBlock; e < min((i+1)*entriesPerBlock, len(state.Entries)); e++ {
				c.entry(&state.Entries[e])
			}
			packed = s2.Encode(packed[:cap(packed)], c.data) //nolint:staticcheck // its successor limits a block to 8 MB
			blocks[i] = append(binary.LittleEndian.AppendUint32(make([]byte, 0, 4+len(packed)), uint32(len(packed))), packed...)
		}
	})
	var header []byte
	for _, field := range [...]uint64{version, state.Settings, state.Surroundings} {
		header = binary.LittleEndian.AppendUint64(header, field)
	}
	parts, sum := append([][]byte{header}, blocks...), xxh3.New()
	for _, part := range parts {
		_, _ = sum.Write(part) // never fails
	}
	for _, part := range append([][]byte{binary.LittleEndian.AppendUint64([]byte(magic), sum.Sum64())}, parts...) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func decode(data []byte, version uint64) (*State, error) {
	if len(data) < headerSize || string(data[:len(magic)]) != magic {
		return nil, errDamaged
	}
	field := func(i int) uint64 { return binary.LittleEndian.Uint64(data[len(magic)+8*i:]) }
	if field(1) != version {
		return nil, errVersion
	}
	if field(0) != xxh3.Hash(data[len(magic)+8:]) {
		return nil, errDamaged
	}
	entries, err := decodeBlocks(data[headerSize:])
	if err != nil {
		return nil, err
	}
	return &State{Settings: field(2), Surroundings: field(3), Entries: entries}, nil
}

func decodeBlocks(data []byte) ([]Entry, error) {
	var blocks [][]byte
	starts := []int{0} // of each block, unpacked
	for len(data) > 0 {
		if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
			return nil, errDamaged
		}
		block := data[4 : 4+int(binary.LittleEndian.Uint32(data))]
		size, err := s2.DecodedLen(block)
		if err != nil || size/maxCompression > len(block) || size%alignment != 0 {
			return nil, errDamaged
		}
		blocks, starts, data = append(blocks, block), append(starts, starts[len(blocks)]+size), data[4+len(block):]
	}
	unpacked, entries := largeBuffer(starts[len(blocks)]), make([][]Entry, len(blocks))
	var failed atomic.Bool
	parallel.For(len(blocks), func(i int) {
		raw, err := s2.Decode(unpacked[starts[i]:starts[i+1]:starts[i+1]], blocks[i])
		if err == nil {
			entries[i], err = decodeEntries(raw)
		}
		if err != nil {
			failed.Store(true)
		}
	})
	if failed.Load() {
		return nil, errDamaged
	}
	return slices.Concat(entries...), nil
}

func decodeEntries(raw []byte) ([]Entry, error) {
	c := codec{data: raw, reading: true}
	entries := make([]Entry, 0, entriesPerBlock)
	for len(c.data) > 0 && !c.failed {
		entries = append(entries, Entry{})
		c.entry(&entries[len(entries)-1])
	}
	if c.failed {
		return nil, errDamaged
	}
	return entries, nil
}

package store

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/zeebo/xxh3"

	"skel/index/internal/lang"
	"skel/index/internal/parallel"
)

// A cache file is a header of 64-bit words (magic, version, State.Settings, State.Surroundings, and the length of each
// section), then the sections, each padded to 8 bytes, and last a checksum of all before it. Nothing is compressed,
// so the file can be used where it lies. The checksum is the hash of the hashes of its chunks, so that all cores can
// work on it.
const (
	magic      = "skelidx\n"
	wordSize   = 8
	fixedWords = 4
	chunkSize  = 1 << 20
)

var (
	errDamaged = errors.New("damaged")
	errVersion = errors.New("written by another version")
)

// A build is the program that a file belongs to.
type build struct {
	version   uint64
	languages []*lang.Language
}

func padding(length int) int { return -length & (wordSize - 1) }

// A chunkWriter writes whole chunks, and keeps their hashes.
type chunkWriter struct {
	to            io.Writer
	chunk, hashes []byte
	err           error
}

func (w *chunkWriter) write(data []byte) {
	for len(data) > 0 {
		n := min(len(data), chunkSize-len(w.chunk))
		w.chunk, data = append(w.chunk, data[:n]...), data[n:]
		if len(w.chunk) == chunkSize {
			w.flush()
		}
	}
}

func (w *chunkWriter) flush() {
	if len(w.chunk) > 0 && w.err == nil {
		w.hashes = binary.LittleEndian.AppendUint64(w.hashes, xxh3.Hash(w.chunk))
		_, w.err = w.to.Write(w.chunk)
	}
	w.chunk = w.chunk[:0]
}

func (b build) encode(to io.Writer, state *State) error {
	sections := sectionsOf(state, b.languages)
	header, lengths := []byte(magic), make([]int, len(sections))
	for _, word := range [...]uint64{b.version, state.Settings, state.Surroundings} {
		header = binary.LittleEndian.AppendUint64(header, word)
	}
	for i, section := range sections {
		for part := range section {
			lengths[i] += len(part)
		}
		header = binary.LittleEndian.AppendUint64(header, uint64(lengths[i]))
	}
	w := chunkWriter{to: to, chunk: make([]byte, 0, chunkSize)}
	w.write(header)
	for i, section := range sections {
		for part := range section {
			w.write(part)
		}
		w.write(make([]byte, padding(lengths[i])))
	}
	w.flush()
	if w.err == nil {
		_, w.err = to.Write(binary.LittleEndian.AppendUint64(nil, xxh3.Hash(w.hashes)))
	}
	return w.err
}

// checksumOf hashes all of a file but its last word. done is told of each chunk that has been read.
func checksumOf(data []byte, done func(chunk []byte)) uint64 {
	data = data[:max(0, len(data)-wordSize)]
	hashes := make([]byte, (len(data)+chunkSize-1)/chunkSize*wordSize)
	parallel.For(len(hashes)/wordSize, func(i int) {
		chunk := data[i*chunkSize : min((i+1)*chunkSize, len(data))]
		binary.LittleEndian.PutUint64(hashes[i*wordSize:], xxh3.Hash(chunk))
		done(chunk)
	})
	return xxh3.Hash(hashes)
}

func wordAt(data []byte, i int) uint64 { return binary.LittleEndian.Uint64(data[i*wordSize:]) }

// checkHeader tells a file that is not worth reading any further.
func (b build) checkHeader(data []byte) error {
	switch {
	case len(data) < fixedWords*wordSize || string(data[:len(magic)]) != magic:
		return errDamaged
	case wordAt(data, 1) != b.version:
		return errVersion
	case len(data) <= (fixedWords+firstColumn+len(columns))*wordSize || len(data)%wordSize != 0:
		return errDamaged
	}
	return nil
}

func storedChecksum(data []byte) uint64 { return wordAt(data, len(data)/wordSize-1) }

// decode returns a state that lies in data, whose header has been checked.
func (b build) decode(data []byte) (state *State, err error) {
	defer func() {
		if recover() != nil { // a length that leads beyond its section
			state, err = nil, errDamaged
		}
	}()
	sections := make([][]byte, firstColumn+len(columns))
	rest := data[(fixedWords+len(sections))*wordSize : len(data) : len(data)]
	for i := range sections {
		length := int(wordAt(data, fixedWords+i))
		sections[i], rest = rest[:length:length], rest[length+padding(length):]
	}
	state = stateIn(sections, b.languages)
	state.Settings, state.Surroundings = wordAt(data, 2), wordAt(data, 3)
	return state, nil
}

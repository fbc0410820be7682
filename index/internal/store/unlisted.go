package store

import "encoding/binary"

// Unlisted is a file outside the listing that the links depend on. It need not exist.
type Unlisted struct {
	Path string
	Hash uint64
}

// unlistedBytes writes each file as its hash, the length of its path, and the path.
func unlistedBytes(files []Unlisted) []byte {
	var data []byte
	for _, f := range files {
		data = binary.LittleEndian.AppendUint64(data, f.Hash)
		data = binary.LittleEndian.AppendUint32(data, uint32(len(f.Path)))
		data = append(data, f.Path...)
	}
	return data
}

func unlistedIn(data []byte) []Unlisted {
	var files []Unlisted
	for c := (cursor[byte]{data}); len(c.rest) > 0; {
		hash := binary.LittleEndian.Uint64(c.take(8))
		length := binary.LittleEndian.Uint32(c.take(4))
		files = append(files, Unlisted{string(c.take(length)), hash})
	}
	return files
}

// Package cachefile keeps one value in a file of the cache folder: the format's name, a checksum, then
// the value. Whatever goes wrong is a miss, since without a cache the next process is only slower.
package cachefile

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"skel/index/internal/deps/jvm/archive"
)

// A Folder holds values of one format. With an empty Dir it holds nothing.
type Folder[T any] struct{ Dir, Format string }

func (f Folder[T]) path(key string) string {
	return filepath.Join(f.Dir, fmt.Sprintf("%016x.catalog", xxh3.HashString(key)))
}

// Read returns nil unless the file is there and intact.
func (f Folder[T]) Read(key string) *T {
	if f.Dir == "" {
		return nil
	}
	data, _ := os.ReadFile(f.path(key))
	data, ok := bytes.CutPrefix(data, []byte(f.Format))
	const checksumSize = 8
	if !ok || len(data) < checksumSize || binary.LittleEndian.Uint64(data) != xxh3.Hash(data[checksumSize:]) {
		return nil
	}
	value := new(T)
	if gob.NewDecoder(bytes.NewReader(data[checksumSize:])).Decode(value) != nil {
		return nil
	}
	return value
}

// Write replaces the file, if it can.
func (f Folder[T]) Write(key string, value *T) {
	var encoded bytes.Buffer
	if f.Dir == "" || gob.NewEncoder(&encoded).Encode(value) != nil {
		return
	}
	header := binary.LittleEndian.AppendUint64([]byte(f.Format), xxh3.Hash(encoded.Bytes()))
	_ = archive.Replace(f.path(key), append(header, encoded.Bytes()...))
}

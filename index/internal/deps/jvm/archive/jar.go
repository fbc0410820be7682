package archive

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/zeebo/xxh3"
)

// OpenJar reads the directory of a jar, a zip of sources or a jmod.
func OpenJar(path string) (*Archive, error) {
	file, err := newLazyFile(path)
	if err != nil {
		return nil, err
	}
	defer file.release()
	directory, err := zip.NewReader(file, file.size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // names are only ever keys here
		return nil, errors.New("not a valid zip file")
	}
	if len(directory.File) > maxFiles {
		return nil, fmt.Errorf("its %d files are over the limit of %d", len(directory.File), maxFiles)
	}
	prefix := ""
	if strings.HasSuffix(path, ".jmod") {
		prefix = "classes/"
	}
	a := &Archive{file: file, position: make(map[string]int, len(directory.File))}
	var entries []*zip.File
	var summary []byte
	for _, entry := range directory.File {
		if name, ok := strings.CutPrefix(entry.Name, prefix); ok && !strings.HasSuffix(name, "/") && a.add(name) {
			entries = append(entries, entry)
			summary = binary.LittleEndian.AppendUint32(append(summary, name...), entry.CRC32)
		}
	}
	a.Fingerprint = xxh3.Hash(summary)
	a.read = func(i int, buffer []byte) ([]byte, error) { return readEntry(file, entries[i], buffer) }
	return a, nil
}

// An inflater unpacks from memory, which the library does much faster than from a stream.
type inflater struct {
	packed []byte
	input  bytes.Reader
	output io.Reader
}

var inflaters = sync.Pool{New: func() any {
	z := &inflater{}
	z.output = flate.NewReader(&z.input)
	return z
}}

func readEntry(file *lazyFile, entry *zip.File, buffer []byte) ([]byte, error) {
	content, err := sized(buffer, entry.UncompressedSize64)
	if err != nil {
		return nil, err
	}
	offset, err := entry.DataOffset()
	if err != nil {
		return nil, err
	}
	switch entry.Method {
	case zip.Store:
		_, err = file.ReadAt(content, offset)
	case zip.Deflate:
		err = inflate(content, file, offset, entry.CompressedSize64)
	default:
		err = zip.ErrAlgorithm
	}
	if err == nil && crc32.ChecksumIEEE(content) != entry.CRC32 {
		err = zip.ErrChecksum
	}
	return content, err
}

func inflate(content []byte, file *lazyFile, offset int64, packedSize uint64) error {
	z, _ := inflaters.Get().(*inflater)
	defer inflaters.Put(z)
	packed, err := sized(z.packed, packedSize)
	if err != nil {
		return err
	}
	z.packed = packed
	if _, err := file.ReadAt(packed, offset); err != nil {
		return err
	}
	z.input.Reset(packed)
	if resetter, ok := z.output.(flate.Resetter); ok {
		if err := resetter.Reset(&z.input, nil); err != nil {
			return err
		}
	}
	_, err = io.ReadFull(z.output, content)
	return err
}

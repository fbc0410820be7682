package archive

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/zeebo/xxh3"
)

const (
	manifestName   = "META-INF/MANIFEST.MF"
	versionsFolder = "META-INF/versions/"
	// firstVersioned is the release that brought multi-release jars.
	firstVersioned = 9

	stored, deflated = 0, 8
)

// OpenJar reads the directory of a jar, a zip of sources or a jmod, with every file under its own name.
func OpenJar(path string) (*Archive, error) { return OpenJarFor(path, 0) }

// OpenJarFor reads a jar as a release of Java does. If it is a multi-release jar, a file of META-INF/versions/N
// takes the place of the plain one, for the highest N up to the release.
func OpenJarFor(path string, release int) (*Archive, error) {
	file, err := newLazyFile(path)
	if err != nil {
		return nil, err
	}
	defer file.release()
	entries, err := readDirectory(file)
	if err != nil {
		return nil, err
	}
	if release >= firstVersioned && isMultiRelease(file, entries) {
		entries = forRelease(entries, release)
	}
	prefix := ""
	if strings.HasSuffix(path, ".jmod") {
		prefix = "classes/"
	}
	a := &Archive{file: file, Names: make([]string, 0, len(entries)), position: make(map[string]int, len(entries))}
	kept, sum := entries[:0], xxh3.New()
	var unpacked uint64
	var summary []byte
	for _, entry := range entries {
		if name, ok := strings.CutPrefix(entry.name, prefix); ok && !strings.HasSuffix(name, "/") && a.add(name) {
			kept = append(kept, entry)
			unpacked += min(entry.size, maxFileSize)
			summary = little.AppendUint32(append(summary[:0], name...), entry.checksum)
			_, _ = sum.Write(summary) // it cannot fail
		}
	}
	if unpacked > maxUnpacked {
		return nil, errUnpacksTooLarge
	}
	a.Fingerprint = sum.Sum64()
	a.read = func(i int, buffer []byte) ([]byte, error) { return readEntry(file, &kept[i], buffer) }
	return a, nil
}

func isMultiRelease(file *lazyFile, entries []zipEntry) bool {
	if !slices.ContainsFunc(entries, func(e zipEntry) bool { return strings.HasPrefix(e.name, versionsFolder) }) {
		return false
	}
	at := slices.IndexFunc(entries, func(e zipEntry) bool { return strings.EqualFold(e.name, manifestName) })
	if at < 0 {
		return false
	}
	manifest, err := readEntry(file, &entries[at], nil)
	if err != nil {
		return false
	}
	for line := range strings.Lines(string(manifest)) {
		line = strings.TrimRight(line, "\r\n")
		if line == "" {
			break // the sections that follow are about single files
		}
		if strings.EqualFold(line, "Multi-Release: true") {
			return true
		}
	}
	return false
}

// forRelease gives the versioned files their plain names, and puts those that win first.
func forRelease(entries []zipEntry, release int) []zipEntry {
	byVersion := map[int][]zipEntry{}
	for _, entry := range entries {
		version := 0
		if rest, versioned := strings.CutPrefix(entry.name, versionsFolder); versioned {
			var folder string
			folder, entry.name, _ = strings.Cut(rest, "/")
			version, _ = strconv.Atoi(folder)
			if version < firstVersioned || version > release || entry.name == "" || strings.HasPrefix(entry.name, "META-INF/") {
				continue
			}
		}
		byVersion[version] = append(byVersion[version], entry)
	}
	entries = entries[:0]
	for _, version := range slices.Backward(slices.Sorted(maps.Keys(byVersion))) {
		entries = append(entries, byVersion[version]...)
	}
	return entries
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

func readEntry(file *lazyFile, entry *zipEntry, buffer []byte) ([]byte, error) {
	content, err := sized(buffer, entry.size)
	if err != nil {
		return nil, err
	}
	offset, err := entry.dataOffset(file)
	if err != nil {
		return nil, err
	}
	switch entry.method {
	case stored:
		_, err = file.ReadAt(content, offset)
	case deflated:
		err = inflate(content, file, offset, entry.packedSize)
	default:
		err = fmt.Errorf("it is packed by method %d, which Java does not read", entry.method)
	}
	if err == nil && crc32.ChecksumIEEE(content) != entry.checksum {
		err = errors.New("its checksum is wrong")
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

package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
)

// The marks and the fixed sizes of a zip file's records.
const (
	endMark, endSize         = "PK\x05\x06", 22
	end64Mark, end64Size     = "PK\x06\x06", 56
	locatorMark, locatorSize = "PK\x06\x07", 20
	entryMark, entrySize     = "PK\x01\x02", 46
	headerMark, headerSize   = "PK\x03\x04", 30

	maxComment = 1<<16 - 1
	// inExtra stands for a size or offset that is in the entry's zip64 field.
	inExtra = 1<<32 - 1
	// maxDirectory allows each of maxFiles a name of 200 bytes.
	maxDirectory = 128 << 20
)

var (
	errNotAZip   = errors.New("not a valid zip file")
	errTruncated = errors.New("it is cut short")

	little = binary.LittleEndian
)

// A zipEntry is one file of a zip's directory.
type zipEntry struct {
	name                     string
	header, packedSize, size uint64
	checksum                 uint32
	method                   uint16
}

// readDirectory lists a zip. Unlike archive/zip it checks the limits before it allocates, and cuts
// every name out of one string, which matters for the 60,000 files of a usual classpath.
func readDirectory(file *lazyFile) ([]zipEntry, error) {
	start, size, prefix, err := findDirectory(file)
	if err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if _, err := file.ReadAt(data, int64(start)); err != nil {
		return nil, err
	}
	text := string(data)
	entries := make([]zipEntry, 0, min(strings.Count(text, entryMark), maxFiles))
	for at := 0; at < len(data); {
		record := data[at:]
		if len(record) < entrySize || !bytes.HasPrefix(record, []byte(entryMark)) {
			return nil, errNotAZip
		}
		nameEnd := entrySize + int(little.Uint16(record[28:]))
		extraEnd := nameEnd + int(little.Uint16(record[30:]))
		if extraEnd > len(record) {
			return nil, errNotAZip
		}
		if len(entries) == maxFiles {
			return nil, errTooManyFiles
		}
		entry := zipEntry{
			name: text[at+entrySize : at+nameEnd], method: little.Uint16(record[10:]), checksum: little.Uint32(record[16:]),
			packedSize: uint64(little.Uint32(record[20:])), size: uint64(little.Uint32(record[24:])), header: uint64(little.Uint32(record[42:])),
		}
		entry.widen(record[nameEnd:extraEnd])
		entry.header += prefix
		entries = append(entries, entry)
		at += extraEnd + int(little.Uint16(record[32:]))
	}
	return entries, nil
}

// widen reads the numbers that a zip64 writer put into the extra field.
func (e *zipEntry) widen(extra []byte) {
	const zip64 = 1
	for len(extra) >= 4 {
		end := min(4+int(little.Uint16(extra[2:])), len(extra))
		if field := extra[4:end]; little.Uint16(extra) == zip64 {
			for _, number := range []*uint64{&e.size, &e.packedSize, &e.header} {
				if *number == inExtra && len(field) >= 8 {
					*number, field = little.Uint64(field), field[8:]
				}
			}
		}
		extra = extra[end:]
	}
}

// findDirectory also returns the length of what stands before the zip, as a launch script or a jmod's mark does.
func findDirectory(file *lazyFile) (start, size, prefix uint64, err error) {
	const zip64Size = end64Size + locatorSize
	// Few jars have a comment, so a short read comes first.
	for _, comment := range []int64{256, maxComment} {
		from := max(0, file.size-comment-endSize-zip64Size)
		tail := make([]byte, file.size-from)
		if _, err := file.ReadAt(tail, from); err != nil && !errors.Is(err, io.EOF) {
			return 0, 0, 0, err
		}
		at := bytes.LastIndex(tail[:max(0, len(tail)-endSize+len(endMark))], []byte(endMark))
		if at < 0 || at < zip64Size && from > 0 {
			continue
		}
		size, offset := uint64(little.Uint32(tail[at+12:])), uint64(little.Uint32(tail[at+16:]))
		if at >= zip64Size && bytes.HasPrefix(tail[at-locatorSize:], []byte(locatorMark)) && bytes.HasPrefix(tail[at-zip64Size:], []byte(end64Mark)) {
			at -= zip64Size
			size, offset = little.Uint64(tail[at+40:]), little.Uint64(tail[at+48:])
		}
		end := uint64(from) + uint64(at)
		switch {
		case size > end || offset > end-size:
			return 0, 0, 0, errNotAZip
		case size > maxDirectory:
			return 0, 0, 0, fmt.Errorf("its list of files is over the limit of %d MB", maxDirectory>>20)
		}
		return end - size, size, end - size - offset, nil
	}
	mark := make([]byte, len(headerMark))
	if _, err := file.ReadAt(mark, 0); err == nil && string(mark) == headerMark {
		return 0, 0, 0, errTruncated
	}
	return 0, 0, 0, errNotAZip
}

// dataOffset reads the header that stands before an entry's data.
func (e *zipEntry) dataOffset(file *lazyFile) (int64, error) {
	var header [headerSize]byte
	if e.header > uint64(file.size) {
		return 0, errNotAZip
	}
	if _, err := file.ReadAt(header[:], int64(e.header)); err != nil {
		return 0, err
	}
	if string(header[:len(headerMark)]) != headerMark {
		return 0, errNotAZip
	}
	return int64(e.header) + headerSize + int64(little.Uint16(header[26:])) + int64(little.Uint16(header[28:])), nil
}

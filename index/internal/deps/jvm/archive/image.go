package archive

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/zeebo/xxh3"
)

const (
	imageMagic      = 0xCAFEDADA
	imageHeaderSize = 28
	packedMagic     = 0xCAFEFAFA
	// A packed resource starts with its magic, two sizes, its method's name and two settings.
	packedHeaderSize = 29
	packedMethodAt   = 20
	moduleInfo       = "module-info.class"
)

// The attributes of a resource's location.
const (
	atModule = iota + 1
	atParent
	atBase
	atExtension
	atOffset
	atPackedSize
	atSize
	attributeCount
)

var errNotAnImage = errors.New("not a valid JDK image")

type image struct {
	file  *lazyFile
	order binary.ByteOrder
	texts string
	// dataStart is what the resources' offsets count from.
	dataStart int64
	resources []resource
}

type resource struct{ offset, packedSize, size uint64 }

// OpenImage lists the classes of a JDK's lib/modules. A module's descriptor is
// named "<module>/module-info.class"; the other classes go by their package alone.
func OpenImage(path string) (*Archive, error) {
	file, err := newLazyFile(path)
	if err != nil {
		return nil, err
	}
	defer file.release()
	img := &image{file: file}
	offsets, locations, err := img.readIndex()
	if err != nil {
		return nil, err
	}
	a := &Archive{file: file, read: img.read, position: make(map[string]int, len(offsets)/4), Fingerprint: xxh3.Hash(locations)}
	data, unpacked := uint64(file.size-img.dataStart), uint64(0)
	// Walking the offset table lists everything, and saves implementing the image's hash.
	for ; len(offsets) > 0; offsets = offsets[4:] {
		location := decodeLocation(locations, img.order.Uint32(offsets))
		module, parent := img.text(location[atModule]), img.text(location[atParent])
		if img.text(location[atExtension]) != "class" || module == "modules" || module == "packages" {
			continue
		}
		if at := location[atOffset]; at > data || cmp.Or(location[atPackedSize], location[atSize]) > data-at {
			return nil, errTruncated
		}
		unpacked += min(location[atSize], maxFileSize)
		if parent == "" {
			parent = module
		}
		if a.add(parent + "/" + img.text(location[atBase]) + ClassSuffix) {
			a.modules = append(a.modules, module)
			img.resources = append(img.resources, resource{location[atOffset], location[atPackedSize], location[atSize]})
		}
	}
	if unpacked > maxUnpacked {
		return nil, errUnpacksTooLarge
	}
	return a, nil
}

func (img *image) readIndex() (offsets, locations []byte, err error) {
	header := make([]byte, imageHeaderSize)
	if _, err := img.file.ReadAt(header, 0); err != nil {
		return nil, nil, errNotAnImage
	}
	img.order = binary.LittleEndian
	if img.order.Uint32(header) != imageMagic {
		img.order = binary.BigEndian
	}
	word := func(i int) int64 { return int64(img.order.Uint32(header[4*i:])) }
	table, locationsSize, textsSize := 4*word(4), word(5), word(6)
	img.dataStart = imageHeaderSize + 2*table + locationsSize + textsSize
	switch {
	case word(0) != imageMagic || word(1)>>16 != 1 || locationsSize+textsSize > maxDirectory:
		return nil, nil, errNotAnImage
	case word(4) > maxFiles:
		return nil, nil, errTooManyFiles
	case img.dataStart > img.file.size:
		return nil, nil, errTruncated
	}
	index := make([]byte, table+locationsSize+textsSize)
	if _, err := img.file.ReadAt(index, imageHeaderSize+table); err != nil {
		return nil, nil, err
	}
	img.texts = string(index[table+locationsSize:])
	return index[:table], index[table : table+locationsSize], nil
}

func decodeLocation(locations []byte, offset uint32) (location [attributeCount]uint64) {
	rest := locations[min(uint64(offset), uint64(len(locations))):]
	for range attributeCount {
		if len(rest) == 0 {
			break
		}
		kind, length := rest[0]>>3, int(rest[0]&7)+1
		if kind == 0 || kind >= attributeCount || length >= len(rest) {
			break
		}
		for _, b := range rest[1 : 1+length] {
			location[kind] = location[kind]<<8 | uint64(b)
		}
		rest = rest[1+length:]
	}
	return location
}

func (img *image) text(offset uint64) string {
	const longest = 256 // of a package, a class or a module; a damaged image may lack the ends
	rest := img.texts[min(offset, uint64(len(img.texts))):]
	text, _, _ := strings.Cut(rest[:min(longest, len(rest))], "\x00")
	return text
}

func (img *image) read(i int, buffer []byte) ([]byte, error) {
	r := img.resources[i]
	content, err := sized(buffer, r.size)
	if err != nil {
		return nil, err
	}
	if r.packedSize == 0 {
		_, err = img.file.ReadAt(content, img.dataStart+int64(r.offset))
		return content, err
	}
	packed, err := sized(nil, r.packedSize)
	if err != nil {
		return nil, err
	}
	if _, err := img.file.ReadAt(packed, img.dataStart+int64(r.offset)); err != nil {
		return nil, err
	}
	return content, img.unpack(content, packed)
}

func (img *image) unpack(content, packed []byte) error {
	if len(packed) < packedHeaderSize || img.order.Uint32(packed) != packedMagic {
		return errNotAnImage
	}
	if method := img.text(uint64(img.order.Uint32(packed[packedMethodAt:]))); method != "zip" {
		return fmt.Errorf("the image is compressed with %q; set JAVA_HOME to a full JDK", method)
	}
	unpacked, err := zlib.NewReader(bytes.NewReader(packed[packedHeaderSize:]))
	if err == nil {
		_, err = io.ReadFull(unpacked, content)
	}
	return err
}

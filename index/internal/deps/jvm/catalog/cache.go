package catalog

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/archive"
)

// format starts a cache file. Change its number with the layout, or with what Build keeps.
const format = "skel jvm catalog 1\n"

const (
	checksumSize     = 8
	typicalClassSize = 400
)

// kinds are stored by their place here.
var kinds = []deps.Kind{deps.Class, deps.Interface, deps.Enum, deps.Constructor, deps.Method, deps.Field}

// Load gives the catalog of the archive at path, from dir if it is there and intact, else built
// and saved there. One path has one file, so a rebuilt jar replaces its old catalog.
func Load(ctx context.Context, dir, path string, files *archive.Archive) (*Catalog, error) {
	if dir == "" {
		return Build(ctx, files)
	}
	cacheFile := filepath.Join(dir, fmt.Sprintf("%016x.catalog", xxh3.HashString(path)))
	header := fmt.Sprintf("%s%016x", format, files.Fingerprint)
	if data, err := os.ReadFile(cacheFile); err == nil {
		if catalog, ok := decode(data, header); ok {
			return catalog, nil
		}
	}
	catalog, err := Build(ctx, files)
	if err == nil && catalog.Problem == "" { // a failure to read may pass, with the fingerprint unchanged
		_ = archive.Replace(cacheFile, catalog.encode(header)) // without a cache the next process is only slower
	}
	return catalog, err
}

func (c *Catalog) encode(header string) []byte {
	out := append(make([]byte, 0, len(c.Classes)*typicalClassSize), header...)
	number := func(n int) { out = binary.AppendUvarint(out, uint64(n)) }
	text := func(s string) { number(len(s)); out = append(out, s...) }
	symbol := func(s Symbol) { text(s.Word); number(slices.Index(kinds, s.Kind)) }
	number(len(c.Classes))
	for _, class := range c.Classes {
		text(class.Name)
		symbol(class.Symbol)
		number(len(class.Supertypes))
		for _, name := range class.Supertypes {
			text(name)
		}
		number(len(class.Members))
		for _, member := range class.Members {
			symbol(member)
		}
	}
	return binary.LittleEndian.AppendUint64(out, xxh3.Hash(out))
}

func decode(data []byte, header string) (*Catalog, bool) {
	end := len(data) - checksumSize
	if end < len(header) || string(data[:len(header)]) != header || binary.LittleEndian.Uint64(data[end:]) != xxh3.Hash(data[:end]) {
		return nil, false
	}
	d := decoder{data: data[:end], whole: string(data[:end]), at: len(header)}
	catalog := &Catalog{Classes: make([]Class, d.count())}
	for i := range catalog.Classes {
		class := &catalog.Classes[i]
		class.Name, class.Symbol = d.text(), d.symbol()
		class.Supertypes = make([]string, d.count())
		for j := range class.Supertypes {
			class.Supertypes[j] = d.text()
		}
		class.Members = make([]Symbol, d.count())
		for j := range class.Members {
			class.Members[j] = d.symbol()
		}
	}
	return catalog, !d.failed && d.at == end
}

// A decoder cuts every text out of one string, so that it allocates none.
type decoder struct {
	data   []byte
	whole  string
	at     int
	failed bool
}

func (d *decoder) below(limit int) int {
	n, size := binary.Uvarint(d.data[d.at:])
	if d.failed || size <= 0 || n >= uint64(limit) {
		d.failed = true
		return 0
	}
	d.at += size
	return int(n)
}

// count reads a number of things that each take at least a byte.
func (d *decoder) count() int { return d.below(len(d.data) - d.at) }

func (d *decoder) text() string {
	size := d.count()
	end := min(d.at+size, len(d.data))
	text := d.whole[d.at:end]
	d.at = end
	return text
}

func (d *decoder) symbol() Symbol { return Symbol{d.text(), kinds[d.below(len(kinds))]} }

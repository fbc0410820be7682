package store

import (
	"encoding/binary"
	"unsafe"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A codec writes or reads entries. One list of fields serves both ways, so the two cannot drift apart.
// Tables are the machine's own bytes: the file's version covers the layout and the byte order.
type codec struct {
	data    []byte
	reading bool
	failed  bool
}

const alignment = 4 // of every table's records

// table copies a slice of pointer-free records to the data, or points it into the data.
func table[T any](c *codec, records *[]T) {
	var zero T
	size := int(unsafe.Sizeof(zero))
	if !c.reading {
		c.data = binary.NativeEndian.AppendUint32(c.data, uint32(len(*records)))
		c.data = append(c.data, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*records))), len(*records)*size)...)
		for len(c.data)%alignment != 0 {
			c.data = append(c.data, 0)
		}
		return
	}
	if len(c.data) < alignment {
		c.failed = true
		return
	}
	count := uint64(binary.NativeEndian.Uint32(c.data))
	padded := (count*uint64(size) + alignment - 1) &^ (alignment - 1)
	if c.data = c.data[alignment:]; padded > uint64(len(c.data)) {
		c.failed = true
		return
	}
	if *records = nil; count > 0 {
		*records = unsafe.Slice((*T)(unsafe.Pointer(&c.data[0])), count)
	}
	c.data = c.data[padded:]
}

// record copies one pointer-free value, which may need more alignment than the data has.
func record[T any](c *codec, value *T) {
	own := unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
	stored := own
	if table(c, &stored); c.reading {
		c.failed = c.failed || len(stored) != len(own)
		copy(own, stored)
	}
}

func (c *codec) text(s *string) {
	bytes := unsafe.Slice(unsafe.StringData(*s), len(*s))
	if table(c, &bytes); c.reading {
		*s = unsafe.String(unsafe.SliceData(bytes), len(bytes))
	}
}

func (c *codec) entry(e *Entry) {
	c.text(&e.Path)
	c.text(&e.Skipped)
	record(c, &e.Stamp)
	record(c, &e.Young)
	if e.Skipped != "" {
		return
	}
	c.text(&e.Language)
	record(c, &e.Size)
	record(c, &e.Hash)
	table(c, &e.PathWords)
	if c.reading {
		e.Facts, e.Links = graph.Plain, &graph.Links{}
	}
	if e.Language == "" {
		return
	}
	if c.reading {
		e.Facts = &facts.File{}
	}
	c.facts(e.Facts)
	c.links(e.Links)
}

func (c *codec) facts(f *facts.File) {
	record(c, &f.Info)
	c.text(&f.Text)
	table(c, &f.Bounds)
	table(c, &f.Decls)
	table(c, &f.Imports)
	table(c, &f.Aliases)
	table(c, &f.Exports)
	table(c, &f.Exprs)
	table(c, &f.Lists)
	table(c, &f.Uses)
	table(c, &f.Keys)
	table(c, &f.Names)
	table(c, &f.ByName)
	table(c, &f.Words)
	table(c, &f.WordStart)
	table(c, &f.Postings)
	table(c, &f.Pairs)
}

func (c *codec) links(l *graph.Links) {
	table(c, &l.TargetStart)
	table(c, &l.Targets)
	table(c, &l.States)
	table(c, &l.Aliases)
	table(c, &l.Refs)
	table(c, &l.Unresolved)
	table(c, &l.Signatures)
	table(c, &l.Keys)
	table(c, &l.Reads)
	record(c, &l.Faulted)
}

// SizeOf returns about how many bytes an entry takes in memory.
func SizeOf(e *Entry) int64 {
	var c codec
	c.entry(e)
	return int64(len(c.data))
}

package store

import (
	"iter"
	"slices"
	"unsafe"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/workspace"
)

// A column is one table of every source file, back to back. Tables of one sort lie together, so that a query
// which reads only declarations brings nothing else into memory.
//
// Records are the machine's own bytes and hold no pointers: the file's version covers the layout and the byte order.
type column struct {
	size int // of a record
	// bytes returns a file's table, and attach makes a file's table lie in the given bytes.
	bytes  func(*graph.File) []byte
	attach func(*graph.File, []byte)
}

func columnOf[T any](table func(*graph.File) *[]T) column {
	var zero T
	return column{
		size:   int(unsafe.Sizeof(zero)),
		bytes:  func(f *graph.File) []byte { return bytesOf(*table(f)) },
		attach: func(f *graph.File, data []byte) { *table(f) = recordsIn[T](data) },
	}
}

// columns serve both writing and reading, so the two cannot drift apart.
var columns = []column{
	{size: 1, bytes: func(f *graph.File) []byte { return bytesOfText(f.Facts.Text) },
		attach: func(f *graph.File, data []byte) { f.Facts.Text = textIn(data) }},
	columnOf(func(f *graph.File) *[]uint32 { return &f.Facts.Bounds }),
	columnOf(func(f *graph.File) *[]facts.Decl { return &f.Facts.Decls }),
	columnOf(func(f *graph.File) *[]facts.Import { return &f.Facts.Imports }),
	columnOf(func(f *graph.File) *[]facts.Alias { return &f.Facts.Aliases }),
	columnOf(func(f *graph.File) *[]facts.Export { return &f.Facts.Exports }),
	columnOf(func(f *graph.File) *[]facts.Expr { return &f.Facts.Exprs }),
	columnOf(func(f *graph.File) *[]uint32 { return &f.Facts.Lists }),
	columnOf(func(f *graph.File) *[]facts.Use { return &f.Facts.Uses }),
	columnOf(func(f *graph.File) *[]facts.KeySite { return &f.Facts.Keys }),
	columnOf(func(f *graph.File) *[]facts.NameKey { return &f.Facts.Names }),
	columnOf(func(f *graph.File) *[]facts.DeclID { return &f.Facts.ByName }),
	columnOf(func(f *graph.File) *[]uint32 { return &f.Facts.Words }),
	columnOf(func(f *graph.File) *[]uint32 { return &f.Facts.WordStart }),
	columnOf(func(f *graph.File) *[]facts.Posting { return &f.Facts.Postings }),
	columnOf(func(f *graph.File) *[]uint64 { return &f.Facts.Pairs }),
	columnOf(func(f *graph.File) *[]graph.ImportState { return &f.Links.States }),
	columnOf(func(f *graph.File) *[]graph.Place { return &f.Links.Aliases }),
	columnOf(func(f *graph.File) *[]graph.Ref { return &f.Links.Refs }),
	columnOf(func(f *graph.File) *[]uint32 { return &f.Links.ByTarget }),
	columnOf(func(f *graph.File) *[]graph.Unresolved { return &f.Links.Unresolved }),
	columnOf(func(f *graph.File) *[]graph.Unfollowed { return &f.Links.Unfollowed }),
	columnOf(func(f *graph.File) *[]graph.KeyLink { return &f.Links.Keys }),
	{size: 1, bytes: func(f *graph.File) []byte { return bytesOfText(f.Links.KeyNames) },
		attach: func(f *graph.File, data []byte) { f.Links.KeyNames = textIn(data) }},
	columnOf(func(f *graph.File) *[]graph.FileID { return &f.Links.Reads }),
	columnOf(func(f *graph.File) *[]graph.NameHash { return &f.Links.Names }),
	columnOf(func(f *graph.File) *[]graph.Signature { return &f.Links.Signatures }),
}

// An entryRecord is what an Entry holds besides its tables. The lengths are those of its parts in the sections.
type entryRecord struct {
	stamp                                         workspace.Stamp
	size                                          int64
	hash                                          uint64
	info                                          facts.Info
	pathLength, skippedLength, pathWords, spelled uint32
	language                                      uint8 // its place among the languages, plus one
	tier                                          graph.Tier
	young, faulted                                bool
}

// A span is one import's list, within the lists section.
type span struct{ start, length uint32 }

// The sections that come before the columns.
const (
	entriesSection    = iota // an entryRecord each
	textSection              // each entry's path and reason for skipping
	pathWordsSection         // each entry's PathWords
	spelledSection           // each entry's Spelled
	countsSection            // for each source file, the records that it has in each column
	spansSection             // a span for each import of each source file
	listsSection             // the lists of files that imports lead to, each shared one once
	rankSection              // graph.Tables
	structuralSection        // the same
	unlistedSection          // State.Unlisted
	firstColumn
)

// sectionsOf returns each section as its parts, which are not copied.
func sectionsOf(state *State, languages []*lang.Language) []iter.Seq[[]byte] {
	var text []byte
	var pathWords, counts []uint32
	var spelled []graph.NameHash
	var spans []span
	var lists []graph.FileID
	var sources []*graph.File
	records, shared := make([]entryRecord, len(state.Entries)), map[graph.ListKey]span{}
	for i := range state.Entries {
		e := &state.Entries[i]
		records[i] = entryRecord{stamp: e.Stamp, size: e.Size, hash: e.Hash, tier: e.Tier, young: e.Young, pathWords: uint32(len(e.PathWords)),
			spelled: uint32(len(e.Spelled)), pathLength: uint32(len(e.Path)), skippedLength: uint32(len(e.Skipped))}
		text, pathWords = append(append(text, e.Path...), e.Skipped...), append(pathWords, e.PathWords...)
		spelled = append(spelled, e.Spelled...)
		if !e.IsParsed() {
			continue
		}
		records[i].language = uint8(1 + slices.Index(languages, e.Language))
		records[i].info, records[i].faulted, sources = e.Facts.Info, e.Links.Faulted, append(sources, &e.File)
		for _, c := range columns {
			counts = append(counts, uint32(len(c.bytes(&e.File))/c.size))
		}
		for _, list := range e.Links.Targets {
			at, isShared := span{uint32(len(lists)), uint32(len(list))}, false
			if len(list) > 1 {
				if _, isShared = shared[graph.KeyOfList(list)]; !isShared {
					shared[graph.KeyOfList(list)] = at
				}
				at = shared[graph.KeyOfList(list)]
			}
			if !isShared {
				lists = append(lists, list...)
			}
			spans = append(spans, at)
		}
	}
	var sections []iter.Seq[[]byte]
	for _, whole := range [firstColumn][]byte{bytesOf(records), text, bytesOf(pathWords), bytesOf(spelled), bytesOf(counts), bytesOf(spans), bytesOf(lists),
		bytesOf(state.Tables.Rank), bytesOf(state.Tables.Structural), unlistedBytes(state.Unlisted)} {
		sections = append(sections, func(yield func([]byte) bool) { yield(whole) })
	}
	for _, c := range columns {
		sections = append(sections, func(yield func([]byte) bool) {
			for _, f := range sources {
				if !yield(c.bytes(f)) {
					return
				}
			}
		})
	}
	return sections
}

// A cursor hands out the parts of a section in turn. It panics beyond the end.
type cursor[T any] struct{ rest []T }

func (c *cursor[T]) take(n uint32) []T {
	part := c.rest[:len(c.rest):len(c.rest)][:n:n]
	c.rest = c.rest[n:]
	return part
}

// stateIn returns a state whose tables lie in sections. Paths are copied, since they are handed to everyone.
func stateIn(sections [][]byte, languages []*lang.Language) *State {
	records, lists := recordsIn[entryRecord](sections[entriesSection]), recordsIn[graph.FileID](sections[listsSection])
	text, pathWords := cursor[byte]{slices.Clone(sections[textSection])}, cursor[uint32]{recordsIn[uint32](sections[pathWordsSection])}
	counts, spans := cursor[uint32]{recordsIn[uint32](sections[countsSection])}, cursor[span]{recordsIn[span](sections[spansSection])}
	spelled := cursor[graph.NameHash]{recordsIn[graph.NameHash](sections[spelledSection])}
	tables := make([]cursor[byte], len(columns))
	for c := range columns {
		tables[c].rest = sections[firstColumn+c]
	}
	type source struct {
		facts facts.File
		links graph.Links
	}
	sources, targets := cursor[source]{make([]source, len(counts.rest)/len(columns))}, cursor[[]graph.FileID]{make([][]graph.FileID, len(spans.rest))}
	state := &State{Entries: make([]Entry, len(records)), Tables: graph.Tables{Rank: recordsIn[float32](sections[rankSection]),
		Structural: append([]graph.Edge{}, recordsIn[graph.Edge](sections[structuralSection])...)}}
	state.Unlisted = unlistedIn(sections[unlistedSection])
	noLinks := &graph.Links{}
	for i, r := range records {
		e := &state.Entries[i]
		e.Path, e.Skipped = textIn(text.take(r.pathLength)), textIn(text.take(r.skippedLength))
		e.Stamp, e.Young, e.Size, e.Hash, e.Tier, e.PathWords = r.stamp, r.young, r.size, r.hash, r.tier, pathWords.take(r.pathWords)
		e.Spelled = spelled.take(r.spelled)
		if e.Skipped == "" {
			e.Facts, e.Links = graph.Plain, noLinks
		}
		if r.language == 0 {
			continue
		}
		e.Language = languages[r.language-1]
		own := &sources.take(1)[0]
		e.Facts, e.Links, own.facts.Info, own.links.Faulted = &own.facts, &own.links, r.info, r.faulted
		for c, count := range counts.take(uint32(len(columns))) {
			columns[c].attach(&e.File, tables[c].take(count*uint32(columns[c].size)))
		}
		e.Links.Targets = targets.take(uint32(len(e.Links.States)))
		for n, at := range spans.take(uint32(len(e.Links.States))) {
			e.Links.Targets[n] = lists[at.start:][:at.length:at.length]
		}
	}
	return state
}

func bytesOf[T any](records []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(unsafe.Sizeof(zero)))
}

// recordsIn needs data to be aligned for T.
func recordsIn[T any](data []byte) []T {
	var zero T
	if len(data) < int(unsafe.Sizeof(zero)) {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&data[0])), len(data)/int(unsafe.Sizeof(zero)))
}

func bytesOfText(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

func textIn(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// SizeOf returns about how many bytes a source file's tables take.
func SizeOf(e *Entry) (size int64) {
	for _, c := range columns {
		size += int64(len(c.bytes(&e.File)))
	}
	return size
}

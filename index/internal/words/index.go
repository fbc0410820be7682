package words

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unsafe"

	"skel/index/internal/facts"
)

// An Indexer fills in the words of one file after another. It serves one goroutine.
type Indexer struct {
	// An occurrence is a word in the high half, and a posting with at most one place in the low half.
	occurrences []uint64
	owners      []facts.DeclID // by line
	pairs       []pairInDecl
}

// OfPath returns the words of a file's name, then None, then those of its folders.
func OfPath(file string) []Word {
	folders, base := path.Split(file)
	var found []Word
	for i, part := range [...]string{strings.TrimSuffix(base, path.Ext(base)), folders} {
		if i > 0 {
			found = append(found, None)
		}
		for text := range Split(part) {
			if w := Of(text); w != None && !slices.Contains(found, w) {
				found = append(found, w)
			}
		}
	}
	return found
}

// Index gives f, which nobody else may hold yet, its Words, Postings, Pairs, lengths and line count.
func (x *Indexer) Index(f *facts.File, source []byte) {
	text := unsafe.String(unsafe.SliceData(source), len(source))
	lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	f.Info.Lines, f.Decls[facts.Top].End = uint32(lines), uint32(lines)
	x.occurrences, x.pairs = x.occurrences[:0], x.pairs[:0]
	if f.Info.Traits&facts.HeadsOnly != 0 {
		text, lines = "", 0
	}
	x.owners = append(x.owners[:0], make([]facts.DeclID, lines+2)...)
	for i := 1; i < len(f.Decls); i++ {
		x.indexHead(f, facts.DeclID(i))
	}
	number := 0
	f.Info.Words = 0
	for line := range strings.Lines(text) {
		number++
		previous := None
		for part := range splitCode(line) {
			w := Of(part)
			if w == None {
				continue
			}
			x.indexBodyWord(f, w, x.owners[number])
			if previous != None && previous != w {
				x.pairs = append(x.pairs, pairInDecl{PairOf(previous, w), x.owners[number]})
			}
			previous = w
			f.Info.Words++
		}
	}
	f.Pairs = filterOf(x.pairs)
	x.merge(f)
}

func (x *Indexer) indexHead(f *facts.File, id facts.DeclID) {
	d := &f.Decls[id]
	if d.Kind == facts.KindNote {
		return
	}
	for line := d.Start; d.Flags&facts.Implied == 0 && line <= d.End && int(line) < len(x.owners); line++ {
		x.owners[line] = id
	}
	owner := f.Name(d.Parent)
	if d.Receiver != 0 {
		owner = f.Str(d.Receiver)
	}
	x.add(Split(f.Str(d.Name)), id, facts.InName)
	x.add(Split(owner), id, facts.InOwner)
	x.add(splitCode(f.Str(d.Signature)), id, facts.InSignature)
	x.add(Split(f.Str(d.Doc)), id, facts.InDoc)
}

func (x *Indexer) add(parts iter.Seq[string], d facts.DeclID, place facts.Places) {
	for part := range parts {
		if w := Of(part); w != None {
			x.occurrences = append(x.occurrences, uint64(w)<<32|uint64(facts.NewPosting(d).With(place)))
		}
	}
}

// maxSharing is how many enclosing functions share the words of a nested one.
const maxSharing = 3

func (x *Indexer) indexBodyWord(f *facts.File, w Word, owner facts.DeclID) {
	for range maxSharing {
		d := &f.Decls[owner]
		if d.Length < 1<<16-1 {
			d.Length++
		}
		x.occurrences = append(x.occurrences, uint64(w)<<32|uint64(facts.NewPosting(owner)))
		if owner = d.Parent; d.Flags&facts.Local == 0 || owner == facts.Top {
			return
		}
	}
}

func (x *Indexer) merge(f *facts.File) {
	slices.Sort(x.occurrences)
	merged, distinct := x.occurrences[:0], 0
	for _, o := range x.occurrences {
		posting := facts.Posting(o)
		place := facts.Places(posting ^ facts.NewPosting(posting.Decl()))
		last := len(merged) - 1
		if last < 0 || merged[last]>>32 != o>>32 {
			distinct++
		} else if known := facts.Posting(merged[last]); known.Decl() == posting.Decl() {
			merged[last] = o>>32<<32 | uint64(known.With(place))
			continue
		}
		merged = append(merged, o>>32<<32|uint64(facts.NewPosting(posting.Decl()).With(place)))
	}
	f.Words, f.WordStart = make([]uint32, 0, distinct), make([]uint32, 0, distinct+1)
	f.Postings = make([]facts.Posting, len(merged))
	for i, o := range merged {
		if i == 0 || merged[i-1]>>32 != o>>32 {
			f.Words, f.WordStart = append(f.Words, Word(o>>32)), append(f.WordStart, uint32(i))
		}
		f.Postings[i] = facts.Posting(o)
	}
	f.WordStart = append(f.WordStart, uint32(len(merged)))
}

// Postings returns the declarations of f that hold w.
func Postings(f *facts.File, w Word) []facts.Posting {
	if len(f.Words) == 0 {
		return nil
	}
	// Hashes are spread evenly, so the first guess is within a few places.
	i := int(uint64(w) * uint64(len(f.Words)) >> 32)
	for i > 0 && f.Words[i] > w {
		i--
	}
	for i < len(f.Words)-1 && f.Words[i] < w {
		i++
	}
	if f.Words[i] != w {
		return nil
	}
	return f.Postings[f.WordStart[i]:f.WordStart[i+1]]
}

package facts

import (
	"cmp"
	"iter"
	"slices"
	"sort"
)

// Hash is the FNV-1a hash of a name. It is stored, so it must not depend on the process.
func Hash(name string) uint32 {
	h := uint32(2166136261)
	for i := range len(name) {
		h = (h ^ uint32(name[i])) * 16777619
	}
	return h
}

// Letters returns a bit for each letter in name, whatever its case; digits share one, as does all beyond ASCII.
func Letters(name string) uint32 {
	var set uint32
	for i := range len(name) {
		switch c := name[i]; {
		case c >= 0x80:
			set |= 1 << 27
		case c >= '0' && c <= '9':
			set |= 1 << 26
		case c|0x20 >= 'a' && c|0x20 <= 'z':
			set |= 1 << (c | 0x20 - 'a')
		}
	}
	return set
}

func (f *File) indexNames() {
	f.Names = make([]NameKey, len(f.Decls))
	f.ByName = make([]DeclID, len(f.Decls))
	for d := range f.Decls {
		name := f.Name(DeclID(d))
		f.Names[d] = NameKey{Hash: Hash(name), Letters: Letters(name)}
		f.ByName[d] = DeclID(d)
	}
	slices.SortFunc(f.ByName, func(x, y DeclID) int {
		return cmp.Or(cmp.Compare(f.order(x), f.order(y)), cmp.Compare(x, y))
	})
	for i := 1; i < len(f.ByName); i++ {
		if x, y := f.ByName[i-1], f.ByName[i]; f.order(x) == f.order(y) {
			f.Decls[x].Flags |= Merged
			f.Decls[y].Flags |= Merged
		}
	}
}

func (f *File) order(d DeclID) uint64 { return uint64(f.Names[d].Hash)<<32 | uint64(f.Decls[d].Parent) }

// Children yields the declarations of parent that have the given name, in the order of declaration.
func (f *File) Children(parent DeclID, name string) iter.Seq[DeclID] {
	return func(yield func(DeclID) bool) {
		want := uint64(Hash(name))<<32 | uint64(parent)
		i := sort.Search(len(f.ByName), func(i int) bool { return f.order(f.ByName[i]) >= want })
		for ; i < len(f.ByName) && f.order(f.ByName[i]) == want; i++ {
			if d := f.ByName[i]; d != Top && f.Name(d) == name && !yield(d) {
				return
			}
		}
	}
}

// Namesakes yields d with its overloads and the declarations that merge with it, in order.
func (f *File) Namesakes(d DeclID) iter.Seq[DeclID] {
	return func(yield func(DeclID) bool) {
		own := &f.Decls[d]
		if d == Top || own.Flags&(Merged|Local) != Merged || own.Kind == KindKey || own.Kind == KindTest || own.Kind == KindNote {
			yield(d)
			return
		}
		for other := range f.Children(own.Parent, f.Name(d)) {
			decl := &f.Decls[other]
			alike := decl.Receiver == own.Receiver && decl.Kind != KindKey && decl.Kind != KindTest && decl.Kind != KindNote &&
				decl.Flags&Local == 0 && (decl.Meaning == 0) == (own.Meaning == 0) && (decl.Meaning == AsMethod) == (own.Meaning == AsMethod)
			if (other == d || alike) && !yield(other) {
				return
			}
		}
	}
}

// ExportsNamed yields the exports of the given name; a type and a value may share one.
func (f *File) ExportsNamed(name string) iter.Seq[Export] {
	return func(yield func(Export) bool) {
		hash := Hash(name)
		i := sort.Search(len(f.Exports), func(i int) bool { return f.Exports[i].Hash >= hash })
		for ; i < len(f.Exports) && f.Exports[i].Hash == hash; i++ {
			if f.Str(f.Exports[i].Name) == name && !yield(f.Exports[i]) {
				return
			}
		}
	}
}

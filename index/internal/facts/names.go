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
	for start := 0; start < len(f.ByName); {
		end := start + 1
		for end < len(f.ByName) && f.order(f.ByName[end]) == f.order(f.ByName[start]) {
			end++
		}
		if end-start > 1 {
			f.markNamesakes(f.ByName[start:end])
		}
		start = end
	}
}

// markNamesakes flags declarations of one name and parent as Merged, and the overloads among them.
func (f *File) markNamesakes(namesakes []DeclID) {
	var overloads []DeclID
	for _, d := range namesakes {
		decl := &f.Decls[d]
		if decl.Flags&Apart != 0 {
			continue
		}
		decl.Flags |= Merged
		isFunction := decl.Kind == KindFunction || decl.Kind == KindMethod || decl.Kind == KindConstructor
		if isFunction && decl.Flags&Local == 0 && (f.Info.Traits&Nominal != 0 || decl.Flags&SignatureOnly != 0) {
			overloads = append(overloads, d)
		}
	}
	if len(overloads) < 2 {
		return
	}
	for _, d := range overloads {
		f.Decls[d].Flags |= Overloaded
		if f.Decls[d].Kind == KindConstructor {
			f.Decls[f.Decls[d].Parent].Flags |= Overloaded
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

// Named yields the declarations that have the given name, whatever their parent, by parent and then in order.
func (f *File) Named(name string) iter.Seq[DeclID] {
	return func(yield func(DeclID) bool) {
		hash := Hash(name)
		i := sort.Search(len(f.ByName), func(i int) bool { return f.Names[f.ByName[i]].Hash >= hash })
		for ; i < len(f.ByName) && f.Names[f.ByName[i]].Hash == hash; i++ {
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
		if !f.canMerge(d) {
			yield(d)
			return
		}
		for other := range f.Children(own.Parent, f.Name(d)) {
			if f.AreNamesakes(d, other) && !yield(other) {
				return
			}
		}
	}
}

// AreNamesakes reports whether other is among the Namesakes of d.
func (f *File) AreNamesakes(d, other DeclID) bool {
	a, b := &f.Decls[d], &f.Decls[other]
	if d == other {
		return true
	}
	return f.canMerge(d) && f.canMerge(other) && a.Parent == b.Parent && a.Receiver == b.Receiver && f.Name(d) == f.Name(other) &&
		(a.Meaning == 0) == (b.Meaning == 0) && (a.Meaning == AsMethod) == (b.Meaning == AsMethod)
}

func (f *File) canMerge(d DeclID) bool {
	decl := &f.Decls[d]
	return d != Top && decl.Flags&(Merged|Local) == Merged && decl.Kind != KindKey && decl.Kind != KindTest && decl.Kind != KindNote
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

package graph

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

// FileID is a place in Graph.Files.
type FileID uint32

// A File is one text file of the root.
type File struct {
	Path      string
	Size      int64
	Hash      uint64         // of its text
	Language  *lang.Language // nil if it is neither source nor an outline
	Tier      Tier
	PathWords []uint32 // see words.OfPath
	// Spelled holds, sorted, the identifiers of a file that is not source but may use the project's names.
	Spelled []NameHash
	Facts   *facts.File
	Links   *Links
}

// IsParsed reports whether f has Facts of its own, as source and outlines do.
func (f *File) IsParsed() bool { return f.Language != nil }

// IsSource reports whether f is code in a language that is parsed.
func (f *File) IsSource() bool { return f.IsParsed() && !f.Language.Outline }

// IsOutline reports whether f is a document, a schema or settings whose parts are known.
func (f *File) IsOutline() bool { return f.IsParsed() && f.Language.Outline }

// family is "" for a file that is not parsed.
func (f *File) family() lang.Family {
	if f.Language == nil {
		return ""
	}
	return f.Language.Family
}

// Plain is the Facts of every file that is not parsed.
var Plain = func() *facts.File {
	var b facts.Builder
	b.Reset()
	return b.Finish()
}()

// Links is what one file's facts resolve to. It stays valid until a file in Reads changes, or a file begins or
// ceases to offer one of Names.
type Links struct {
	// These two are parallel to Facts.Imports. All imports of one package share one list of its files.
	Targets [][]FileID
	States  []ImportState

	Aliases    []Place  // parallel to Facts.Aliases
	Refs       []Ref    // the uses, then the relations
	ByTarget   []uint32 // the places in Refs, sorted by the file that they lead to
	Unresolved []Unresolved
	Unfollowed []Unfollowed
	Signatures []Signature // sorted by Method
	Keys       []KeyLink   // parallel to Facts.Keys
	KeyNames   string
	Reads      []FileID   // the other files whose facts were consulted
	Names      []NameHash // that were looked up, sorted
	Faulted    bool       // linking stopped at an internal error, so uses are missing
}

// ImportTargets returns the files that import number i leads to.
func (l *Links) ImportTargets(i int) []FileID { return l.Targets[i] }

// LookedUpAny reports whether linking may have looked up one of names.
func (l *Links) LookedUpAny(names []NameHash) bool {
	return slices.ContainsFunc(names, func(name NameHash) bool {
		_, found := slices.BinarySearch(l.Names, name)
		return found
	})
}

// A ListKey tells one shared list of files from another, without a look at the files.
type ListKey struct {
	first  *FileID
	length int
}

// KeyOfList returns the key of a list that is not empty.
func KeyOfList(files []FileID) ListKey { return ListKey{&files[0], len(files)} }

// ImportState says what became of an import.
type ImportState uint8

// The states of an import.
const (
	Resolved ImportState = iota
	External
	Broken
)

// A Place is a declaration in some file. The zero Decl means none.
type Place struct {
	File FileID
	Decl facts.DeclID
}

// A Ref is a resolved use or relation.
type Ref struct {
	To       Place
	Heir     Place // see Edge
	From     facts.DeclID
	Line     uint32
	Role     facts.Role
	Link     Link // Direct or Overloaded; to an rpc, Direct or Guess
	Overload Overload
}

// Unfollowed counts calls in one declaration that lead to no symbol of the project.
type Unfollowed struct {
	From                 facts.DeclID
	External, Unresolved uint16
}

// Unresolved is a use of a member of a receiver of unknown type, or of a name that no working import supplies.
type Unresolved struct {
	Name     facts.Str
	From     facts.DeclID
	Line     uint32
	Imported bool
	// Counted says that it is too doubtful for a guess: no call, or one on a dependency's value or of a name that built-in types have.
	Counted bool
	Hash    NameHash // of Name
}

// A KeyLink is what a key site's expressions resolve to.
type KeyLink struct {
	Holder  Place // the variable, field or function that holds the receiver
	Class   Place // the receiver's class
	Mounted Place // the router that a mount places
	// If the linker has worked the name out, it is Links.KeyNames[NameFrom:NameTo].
	NameFrom, NameTo uint32
	// Verbs are those of a route that leaves them to its handler.
	Verbs facts.Verbs
	// Dormant says that the site proved to be none: its handler is missing, or its string is no path.
	Dormant bool
	// IfRegistered is facts.IfRegistered, for a request of which it is unknown where the base URL ends.
	IfRegistered bool
}

// KeyName returns the name of key site number i, or "" if it is built at run time.
func (f *File) KeyName(i int) string {
	if link := &f.Links.Keys[i]; link.NameTo > 0 {
		return f.Links.KeyNames[link.NameFrom:link.NameTo]
	}
	return f.Facts.Str(f.Facts.Keys[i].Name)
}

// Tier sorts files by how likely they are what someone is looking for.
type Tier uint8

// The tiers, best first.
const (
	Main      Tier = iota
	Generated      // or vendored
	Test           // or a story, a mock, an example
)

// A NameHash is short, since a false match only costs a file's relinking.
type NameHash uint16

// HashOfName returns the hash by which Links.Names holds a name.
func HashOfName(name string) NameHash {
	hash := facts.Hash(name)
	return NameHash(hash ^ hash>>16)
}

package facts

import (
	"cmp"
	"slices"
)

// A Builder collects the facts of one file after another, reusing its memory.
type Builder struct {
	file    File
	text    []byte
	strings map[string]Str
	exprs   map[Expr]ExprID
	singles map[ExprID]List
}

// reusedMapSize bounds the maps that Reset keeps: clearing a map costs as much as its largest size.
const reusedMapSize = 512

// Reset starts a new file that has only its Top declaration.
func (b *Builder) Reset() {
	f := &b.file
	*f = File{
		Bounds:  append(f.Bounds[:0], 0, 0),
		Decls:   append(f.Decls[:0], Decl{Kind: KindFile, Line: 1, Start: 1}),
		Exprs:   append(f.Exprs[:0], Expr{Op: OpUnknown}, Expr{Op: OpForeign}),
		Lists:   append(f.Lists[:0], 0),
		Imports: f.Imports[:0], Aliases: f.Aliases[:0], Exports: f.Exports[:0], Uses: f.Uses[:0], Keys: f.Keys[:0],
	}
	b.text = b.text[:0]
	b.strings, b.exprs, b.singles = emptied(b.strings), emptied(b.exprs), emptied(b.singles)
}

// Resume goes on with a copy of a finished file whose words are not yet indexed.
func (b *Builder) Resume(f *File) {
	b.Reset()
	b.text = append(b.text, f.Text...)
	b.file = File{Info: f.Info, Bounds: slices.Clone(f.Bounds), Decls: slices.Clone(f.Decls), Imports: slices.Clone(f.Imports),
		Aliases: slices.Clone(f.Aliases), Exports: slices.Clone(f.Exports), Exprs: slices.Clone(f.Exprs),
		Lists: slices.Clone(f.Lists), Uses: slices.Clone(f.Uses), Keys: slices.Clone(f.Keys)}
}

func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > reusedMapSize {
		return make(map[K]V, reusedMapSize/2)
	}
	clear(m)
	return m
}

// Intern returns the one Str of a name. The name must stay unchanged until Finish.
func (b *Builder) Intern(name string) Str {
	if name == "" {
		return 0
	}
	s, ok := b.strings[name]
	if !ok {
		s = b.Store(name)
		b.strings[name] = s
	}
	return s
}

// Store copies a text that is unlikely to recur, such as a signature.
func (b *Builder) Store(text string) Str {
	if text == "" {
		return 0
	}
	b.text = append(b.text, text...)
	b.file.Bounds = append(b.file.Bounds, uint32(len(b.text)))
	return Str(len(b.file.Bounds) - 2)
}

// Str returns a copy of a text that was stored earlier.
func (b *Builder) Str(s Str) string { return string(b.text[b.file.Bounds[s]:b.file.Bounds[s+1]]) }

// Info gives access to what is known of the whole file.
func (b *Builder) Info() *Info { return &b.file.Info }

// Problem records why the facts are incomplete. The first problem stands.
func (b *Builder) Problem(line uint32, cause string) {
	if b.file.Info.Problem == 0 {
		b.file.Info.Problem, b.file.Info.ProblemLine = b.Store(cause), line
	}
}

// Declare adds a declaration.
func (b *Builder) Declare(d Decl) DeclID {
	b.file.Decls = append(b.file.Decls, d)
	return DeclID(len(b.file.Decls) - 1)
}

// Decl gives access to a declaration, until the next Declare.
func (b *Builder) Decl(d DeclID) *Decl { return &b.file.Decls[d] }

// Import adds an import and returns its number.
func (b *Builder) Import(spec string, line uint32, flags ImportFlags) int {
	b.file.Imports = append(b.file.Imports, Import{Spec: b.Intern(spec), Line: line, Flags: flags})
	return len(b.file.Imports) - 1
}

// Imports returns how many imports there are so far.
func (b *Builder) Imports() int { return len(b.file.Imports) }

// ImportSpec returns what import number index names.
func (b *Builder) ImportSpec(index int) string { return b.Str(b.file.Imports[index].Spec) }

// Alias records that the file calls what e refers to by name.
func (b *Builder) Alias(name string, e ExprID) {
	b.file.Aliases = append(b.file.Aliases, Alias{Name: b.Intern(name), Expr: e})
}

// Export offers what e refers to under name.
func (b *Builder) Export(name string, e ExprID, line uint32) {
	b.file.Exports = append(b.file.Exports, Export{Hash: Hash(name), Name: b.Intern(name), Expr: e, Line: line})
}

// ExportUnlisted is like Export, for a name that must be asked for.
func (b *Builder) ExportUnlisted(name string, e ExprID, line uint32) {
	b.Export(name, e, line)
	b.file.Exports[len(b.file.Exports)-1].Unlisted = true
}

// Use records an occurrence of what e refers to.
func (b *Builder) Use(e ExprID, from DeclID, line uint32, role Role) {
	b.file.Uses = append(b.file.Uses, Use{Expr: e, From: from, Line: line, Role: role})
}

// UseInCall is Use for a name that is called. The arguments of call, a Call or New, choose among its overloads.
func (b *Builder) UseInCall(e, call ExprID, from DeclID, line uint32, role Role) {
	if op := b.file.Exprs[call].Op; op != OpCall && op != OpNew {
		call = Unknown
	}
	b.file.Uses = append(b.file.Uses, Use{Expr: e, Call: call, From: from, Line: line, Role: role})
}

// Key records a registration or trigger of a string key.
func (b *Builder) Key(site KeySite) { b.file.Keys = append(b.file.Keys, site) }

// Finish returns the file, which shares no memory with the builder or the source.
func (b *Builder) Finish() *File {
	w := &b.file
	f := &File{
		Info: w.Info, Text: string(b.text), Bounds: slices.Clone(w.Bounds), Decls: slices.Clone(w.Decls),
		Imports: slices.Clone(w.Imports), Exports: slices.Clone(w.Exports), Exprs: slices.Clone(w.Exprs),
		Lists: slices.Clone(w.Lists), Uses: slices.Clone(w.Uses), Keys: slices.Clone(w.Keys), Aliases: slices.Clone(w.Aliases),
	}
	slices.SortStableFunc(f.Exports, func(x, y Export) int { return cmp.Compare(x.Hash, y.Hash) })
	if slices.ContainsFunc(f.Decls, func(d Decl) bool { return d.Flags&Structural != 0 }) {
		f.Info.Traits |= HasStructural
	}
	if slices.ContainsFunc(f.Decls, func(d Decl) bool { return d.Flags&Ambient != 0 }) {
		f.Info.Traits |= HasAmbient
	}
	f.indexNames()
	return f
}

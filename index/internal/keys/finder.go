package keys

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// A Finder matches one file after another. An extractor shows it calls, outer ones first, and then calls Flush.
type Finder[N comparable] struct {
	src   Source[N]
	paths PathSource[N] // src, if it is one
	b     *facts.Builder
	table table
	none  N

	on          []bool // by pack
	importsSeen int
	namespace   string // of the aliases of the file's routes
	pending     []site[N]
	relays      []relay[N]
	matched     N            // the last call that fitted a rule
	unnamed     map[N]string // the names of routers that are the result of a call
}

// A site waits for its expressions to be lowered.
type site[N comparable] struct {
	facts.KeySite
	pieces            []Piece[N]
	receiver, mounted holder[N]
	handler           N
	handlerDecl       facts.DeclID // handles the key without being named in it
	isLookUp          bool         // see key
}

// A holder is a facts.Holder that is not yet lowered.
type holder[N comparable] struct {
	node   N
	decl   facts.DeclID
	name   string // in place of what node spells
	member string // of the module that node names
}

// NewFinder returns a Finder for a family of languages that adds to b.
func NewFinder[N comparable](rules *Rules, family string, src Source[N], b *facts.Builder) *Finder[N] {
	paths, _ := src.(PathSource[N])
	return &Finder[N]{src: src, paths: paths, b: b, table: newTable(rules, family)}
}

// Reset starts a file.
func (f *Finder[N]) Reset() {
	f.on, f.importsSeen, f.pending, f.unnamed = append(f.on[:0], f.table.always...), 0, f.pending[:0], nil
	f.matched, f.namespace, f.relays = f.none, "", f.relays[:0]
}

// noteImports turns on the packs that the file has imported so far.
func (f *Finder[N]) noteImports() {
	for ; f.importsSeen < f.b.Imports(); f.importsSeen++ {
		spec := f.b.ImportSpec(f.importsSeen)
		for i, pack := range f.table.packs {
			f.on[i] = f.on[i] || matchesAny(pack.Imports, spec)
		}
	}
}

func (f *Finder[N]) isOn(r *rule) bool {
	f.noteImports()
	return r.pack == ownPack || f.on[r.pack]
}

// IsIdle reports whether no pattern is on in this file, once all its imports are known.
func (f *Finder[N]) IsIdle() bool {
	f.noteImports()
	return !slices.Contains(f.on, true) && (len(f.table.all) == 0 || f.table.all[0].pack != ownPack)
}

// rulesFor returns the rules of a shape that are on and whose callee n is. The result is nil for most n.
func (f *Finder[N]) rulesFor(n N, s shape) (found []*rule) {
	for _, r := range f.table.named(f.src.Name(n)) {
		if r.shape == s && f.isOn(r) && f.calleeMatches(r.callee, n) {
			found = append(found, r)
		}
	}
	return found
}

// anyRouter is the name by which patterns see a receiver that is known to be a router, whatever it is called.
const anyRouter = "router"

func (f *Finder[N]) calleeMatches(pattern string, callee N) bool {
	if !strings.Contains(pattern, ".") {
		return f.src.Form(callee) == Name && MatchesGlob(pattern, f.src.Name(callee))
	}
	for pattern != "" {
		if pattern == anyRouter && f.isRouter(callee) {
			return true
		}
		dot := strings.LastIndexByte(pattern, '.')
		part := pattern[dot+1:]
		if callee == f.none || part != "*" && !MatchesGlob(part, f.lastName(callee)) && !f.hasType(callee, part) {
			return false
		}
		var receiver N
		if f.src.Form(callee) == Member {
			receiver = f.chainStart(f.src.Inner(callee))
		}
		pattern, callee = pattern[:max(dot, 0)], receiver
	}
	return true
}

// hasType reports whether n is a receiver whose declared type matches glob, as in "KafkaTemplate.send".
func (f *Finder[N]) hasType(n N, glob string) bool {
	return startsUpper(glob) && f.src.Form(f.src.Outer(n)) == Member && MatchesGlob(glob, f.src.Origin(n).Type)
}

// lastName returns the name that n ends in, or for a call that of its callee with "()".
func (f *Finder[N]) lastName(n N) string {
	if f.src.Form(n) == Call {
		return f.calleeName(n) + "()"
	}
	return f.src.Name(n)
}

// calleeName returns "" unless n is a call.
func (f *Finder[N]) calleeName(n N) string {
	if f.src.Form(n) != Call {
		return ""
	}
	return f.src.Name(f.src.Inner(n))
}

// receiverOf returns what a method is called on, or none.
func (f *Finder[N]) receiverOf(call N) N {
	if callee := f.calleeOf(call); f.src.Form(callee) == Member {
		return f.src.Inner(callee)
	}
	return f.none
}

// calleeOf also takes a decorator without arguments, which is its own callee.
func (f *Finder[N]) calleeOf(call N) N {
	if f.src.Form(call) == Call {
		return f.src.Inner(call)
	}
	return call
}

// nextCall returns the call of a method on the result of call, or none.
func (f *Finder[N]) nextCall(call N) N {
	member := f.src.Outer(call)
	if f.src.Form(member) != Member {
		return f.none
	}
	if next := f.src.Outer(member); f.src.Form(next) == Call && f.src.Inner(next) == member {
		return next
	}
	return f.none
}

// part returns the positional argument or the element with a number, or none.
func (f *Finder[N]) part(n N, index int) N {
	if parts := f.src.Parts(n); 0 <= index && index < len(parts) {
		return parts[index]
	}
	return f.none
}

// entry returns the value of the first named argument or property that has one of the labels, or none.
func (f *Finder[N]) entry(n N, labels ...string) N {
	if len(labels) == 0 {
		return f.none
	}
	for _, e := range f.src.Entries(n) {
		if !e.Computed && slices.Contains(labels, e.Label) {
			return e.Value
		}
	}
	return f.none
}

// argument returns what a call passes under one of the labels, or else at a position.
func (f *Finder[N]) argument(call N, index int, labels []string) N {
	if named := f.entry(call, labels...); named != f.none {
		return named
	}
	return f.part(call, index)
}

// meetsWhen reports whether a call has the named argument that a rule asks for.
func (f *Finder[N]) meetsWhen(call N, r *rule) bool {
	if r.When == "" {
		return true
	}
	label, value, hasValue := strings.Cut(r.When, "=")
	given := f.entry(call, label)
	return given != f.none && (!hasValue || f.src.Text(given) == value)
}

func (f *Finder[N]) line(n N) uint32 {
	first, _ := f.src.Lines(n)
	return first
}

// Flush lowers the sites that were found and adds them to the file.
func (f *Finder[N]) Flush() {
	f.declareRelays()
	for i := range f.pending {
		s := &f.pending[i]
		if s.isLookUp && !f.startsAtSymbol(s.pieces[0].Node) {
			continue
		}
		s.Pieces, s.Receiver, s.Mounted = f.lowerPieces(s.pieces), f.lowerHolder(s.receiver), f.lowerHolder(s.mounted)
		if s.Side == facts.Registers && s.Alias != 0 && f.namespace != "" {
			s.Alias = f.b.Intern(f.namespace + ":" + f.b.Str(s.Alias))
		}
		if s.handler != f.none {
			s.Handler = f.src.Expr(s.handler)
		}
		if s.handlerDecl != facts.Top {
			f.b.Use(f.b.Named(s.handlerDecl), s.Decl, s.Line, facts.RoleHandler)
		}
		f.b.Key(s.KeySite)
	}
	f.pending = f.pending[:0]
}

// maxHolderName bounds how a receiver is written.
const maxHolderName = 40

func (f *Finder[N]) lowerHolder(h holder[N]) facts.Holder {
	lowered := facts.Holder{Name: f.b.Intern(h.name)}
	importer, imports := f.src.(Importer[N])
	switch {
	case h.decl != facts.Top:
		return facts.Holder{Expr: f.b.Named(h.decl), Name: f.b.Decl(h.decl).Name}
	case h.node == f.none:
		return lowered
	case h.member == "":
		lowered.Expr = f.src.Expr(h.node)
	case imports:
		lowered.Expr = importer.Import(h.node, h.member)
	}
	if h.name == "" {
		written, _, _ := strings.Cut(f.src.Text(h.node), "\n")
		lowered.Name = f.b.Intern(clip(written, maxHolderName))
	}
	return lowered
}

func clip(text string, length int) string {
	if len(text) <= length {
		return text
	}
	return strings.ToValidUTF8(text[:length], "") + "…"
}

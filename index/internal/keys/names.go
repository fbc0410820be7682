package keys

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skel/index/internal/facts"
	"skel/index/internal/route"
)

// A key is one name as a rule found it.
type key[N comparable] struct {
	name     string
	pieces   []Piece[N] // if only the linker can spell the name in full
	at       N          // where it is written
	scope    N          // the code that belongs to a registration
	handlers []N        // the expressions that may handle it
	// isLookUp marks a request of which nothing looks like a path or a constant, so that it may be any look-up.
	isLookUp bool
}

// These bound what counts as a name.
const (
	maxNameLength = 200
	maxPieces     = 12
	maxInlined    = 3 // local variables that lead to one another
)

// keysAt returns the keys that the expression n spells, each like k.
func (f *Finder[N]) keysAt(n N, r *rule, k key[N]) []key[N] {
	if f.src.Form(n) == List {
		var found []key[N]
		for _, element := range f.src.Parts(n) {
			found = append(found, f.keysAt(element, r, k)...)
		}
		return found
	}
	k.at = n
	if r.Kind != facts.KeyRoute {
		n = f.injected(n)
	}
	pieces := f.piecesOf(n, r.Kind == facts.KeyRoute, maxInlined)
	if len(pieces) == 0 && f.src.Form(n) != Text || len(pieces) > maxPieces {
		return nil
	}
	var ok bool
	if r.Kind == facts.KeyRoute {
		ok = f.spellRoute(&k, r, pieces)
	} else {
		ok = f.spellName(&k, r, pieces)
	}
	if !ok || k.name == "" && k.pieces == nil || len(k.name) > maxNameLength || strings.ContainsAny(k.name, "\r\n") {
		return nil
	}
	return []key[N]{k}
}

// injected returns the placeholder from which a framework fills the variable n, as in @Value("${topic}"), or else n.
// Two places that name the same placeholder get the same key, whatever its value is.
func (f *Finder[N]) injected(n N) N {
	for i, pack := range f.table.packs {
		if !f.on[i] || len(pack.Injects) == 0 {
			continue
		}
		for _, decorator := range f.src.Origin(n).Decorators {
			if slices.Contains(pack.Injects, f.calleeName(decorator)) {
				return f.part(decorator, 0)
			}
		}
	}
	return n
}

// piecesOf takes a string apart. A local constant stands for the string that it was given, and with inline a local
// variable too. Only with inline is a call a piece that the linker may fill.
func (f *Finder[N]) piecesOf(n N, inline bool, depth int) (pieces []Piece[N]) {
	switch f.src.Form(n) {
	case Text:
		return f.src.Pieces(n)
	case Joined:
		for _, piece := range f.src.Pieces(n) {
			if inner := f.piecesOf(piece.Node, inline, depth); len(inner) > 0 || f.src.Form(piece.Node) == Text {
				pieces = append(pieces, inner...)
			} else {
				pieces = append(pieces, Piece[N]{Text: piece.Text})
			}
		}
		return withTextsJoined(pieces)
	case Name:
		if depth > 0 {
			origin := f.src.Origin(n)
			isBuilt := inline && f.src.Form(origin.Value) == Call && f.mayBuildPath(origin.Value)
			if origin.IsLocal && (isBuilt || (inline || origin.IsConstant) && f.isString(origin.Value)) {
				return f.piecesOf(origin.Value, inline, depth-1)
			}
		}
		return []Piece[N]{{Node: n}}
	case Member:
		return []Piece[N]{{Node: n}}
	case Call:
		if inline && f.isURL(n) {
			return f.piecesOfURL(n, depth)
		}
		if inline && f.mayBuildPath(n) {
			return []Piece[N]{{Node: n}}
		}
	}
	return nil
}

func withTextsJoined[N comparable](pieces []Piece[N]) []Piece[N] {
	joined := pieces[:0]
	for _, piece := range pieces {
		if last := len(joined) - 1; last >= 0 && piece.Text != "" && joined[last].Text != "" {
			joined[last].Text += piece.Text
		} else {
			joined = append(joined, piece)
		}
	}
	return joined
}

// outline returns the text of pieces with a gap for each that is computed, and whether the linker may fill one.
func (f *Finder[N]) outline(pieces []Piece[N]) (text string, mayFill bool) {
	for _, piece := range pieces {
		text += piece.Text
		if piece.Text == "" {
			text, mayFill = text+route.Gap, mayFill || piece.Node != f.none
		}
	}
	return text, mayFill
}

// spellName names a key that is no route. It may follow a computed "id/", as a stream's events do.
func (f *Finder[N]) spellName(k *key[N], r *rule, pieces []Piece[N]) bool {
	text, _ := f.outline(pieces)
	if !strings.Contains(text, route.Gap) {
		if k.name = text; r.Kind == facts.KeyCommand {
			k.name, _, _ = strings.Cut(text, " ") // its usage may follow
		}
		return strings.HasPrefix(text, r.Prefix)
	}
	if rest, ok := strings.CutPrefix(text, route.Gap+"/"); ok && !strings.Contains(rest, route.Gap) {
		k.name = rest
		return strings.HasPrefix(rest, r.Prefix)
	}
	k.name, k.pieces = f.src.Text(k.at), pieces
	return r.Prefix == "" && f.areConstant(pieces)
}

func (f *Finder[N]) spellRoute(k *key[N], r *rule, pieces []Piece[N]) bool {
	if r.Side == Register {
		pieces = withoutVerb(pieces)
	}
	text, mayFill := f.outline(pieces)
	if mayFill {
		k.pieces = pieces
	}
	isBare := strings.Trim(text, route.Gap) == "" && text != ""
	isCommon := strings.HasPrefix(r.callee, "*.") && r.Prefix != "" && r.shape == callShape
	if r.Side == Trigger {
		k.name = route.Requested(text)
		switch {
		case isBare:
			k.isLookUp = (isCommon || r.Tentative) && !f.areConstant(pieces) && f.paths != nil
			if k.isLookUp {
				return pieces[0].Node != f.none && f.mayBeTableEntry(k)
			}
			return mayFill && (!isCommon || f.areConstant(pieces))
		case r.Prefix == "/" || strings.Contains(text, "://"):
			return route.IsLocal(text) || mayFill && text[:1] == route.Gap
		}
		return strings.HasPrefix(text, r.Prefix)
	}
	if isBare {
		// A constant's prefix cannot be checked here, so the call must surely be a router's.
		k.name = f.src.Text(k.at)
		if len(pieces) == 1 {
			k.name = f.src.Text(pieces[0].Node)
		}
		isHandled := len(k.handlers) > 0 && f.src.Form(k.handlers[0]) != Object || r.shape == decoratorShape
		return f.areConstant(pieces) && (r.Prefix == "" || isHandled && !isCommon || r.Tentative && f.endsInSymbol(k.handlers))
	}
	if r.Regexp {
		text, k.pieces = route.FromRegexp(text), f.fromRegexp(k.pieces)
	}
	k.name = route.Declared(text)
	if text == "" || r.Listed || r.Path != "" || len(r.Actions) > 0 {
		k.name = route.Rooted(route.Join(r.Path, k.name))
	}
	// A route's decorator is on a function, so with an empty path it can be nothing else.
	return strings.HasPrefix(strings.TrimLeft(text, route.Gap), r.Prefix) || text == "" && r.shape == decoratorShape
}

// withoutVerb takes the method from the start of "GET /a".
func withoutVerb[N comparable](pieces []Piece[N]) []Piece[N] {
	if len(pieces) == 0 {
		return nil
	}
	verb, path, ok := strings.Cut(pieces[0].Text, " ")
	path = strings.TrimSpace(path)
	switch {
	case !ok || facts.ParseVerb(verb) == 0:
		return pieces
	case path == "":
		return pieces[1:]
	}
	return slices.Concat([]Piece[N]{{Text: path}}, pieces[1:])
}

func (f *Finder[N]) fromRegexp(pieces []Piece[N]) (plain []Piece[N]) {
	for _, piece := range pieces {
		if text := route.FromRegexp(piece.Text); text != "" || piece.Text == "" {
			plain = append(plain, Piece[N]{Text: text, Node: piece.Node})
		}
	}
	return plain
}

// areConstant reports whether every piece that is computed looks like a constant. That goes by convention, since
// another file may declare it: only a constant, or what holds constants, starts with a capital.
func (f *Finder[N]) areConstant(pieces []Piece[N]) bool {
	return !slices.ContainsFunc(pieces, func(p Piece[N]) bool { return p.Text == "" && !f.isConstant(p.Node) })
}

func (f *Finder[N]) isConstant(n N) bool {
	origin := f.src.Origin(n)
	if origin.Varies {
		return false
	}
	last, root := f.src.Name(n), n
	for f.src.Form(root) == Member {
		root = f.src.Inner(root)
	}
	if startsUpper(f.src.Name(root)) || f.src.Form(root) == Name && startsUpper(last) && last == strings.ToUpper(last) {
		return true
	}
	return !origin.IsLocal && f.src.Form(origin.Value) == Text || origin.IsConstant
}

func startsUpper(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

func (f *Finder[N]) lowerPieces(pieces []Piece[N]) facts.List {
	return f.b.List(f.lowerIn(facts.Top, pieces, maxInlined))
}

// maxConstantLength keeps messages and queries, which no key is, out of a file's interface.
const maxConstantLength = 100

// Constant returns the facts.Decl.Value of a variable or field that is given value.
func (f *Finder[N]) Constant(value N) facts.List {
	if !f.isString(value) || len(f.table.all) == 0 {
		return 0
	}
	pieces := f.piecesOf(value, false, 0)
	text, _ := f.outline(pieces)
	if len(text) > maxConstantLength || len(pieces) > maxPieces || strings.ContainsAny(text, " \n") || strings.Trim(text, route.Gap) == "" {
		return 0
	}
	return f.lowerPieces(pieces)
}

package render

import (
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
)

// listSignature is how much of a signature a list shows; read_symbol_details has all of it.
const listSignature = 200

// partSignature is the same for a part of an outline where code is only named.
const partSignature = 80

func (w *Writer) itemOf(s graph.SymbolID) Item {
	g, d := w.Graph, w.Graph.Decl(s)
	isTest := g.Tier(s) == graph.Test
	switch d.Kind {
	case facts.KindFile:
		item := *fileItem(g.Path(s), 1)
		item.Test = isTest
		return item
	case facts.KindNote:
		return Item{Kind: "line", File: g.Path(s), Line: int(d.Line), Address: g.Path(s), Test: isTest}
	}
	item := Item{Name: g.Name(s), Kind: g.KindName(s), File: g.Path(s), Line: int(d.Line), Address: address.Of(g, s), Test: isTest}
	if d.Kind == facts.KindKey {
		if site := g.Registration(s); site != nil {
			item.Methods, item.OtherPaths = site.Verbs.String(), strings.Join(site.OtherPaths, " ")
		}
	}
	return item
}

// siteItem is a line within s.
func (w *Writer) siteItem(s graph.SymbolID, line int) Item {
	item := w.itemOf(s)
	if item.Line = line; !w.Graph.IsSymbol(s) {
		item.Name, item.Kind = "", "line"
	}
	return item
}

func isNameByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c-'0' < 10 || c|0x20-'a' < 26
}

// nameIndex returns where name stands as a whole word in signature, outside decorators, or -1.
func nameIndex(signature, name string) int {
	depth := 0
	for i := 0; i+len(name) <= len(signature) && name != ""; i++ {
		switch signature[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		end := i + len(name)
		if depth <= 0 && signature[i:end] == name && (i == 0 || !isNameByte(signature[i-1]) && signature[i-1] != '@') &&
			(end == len(signature) || !isNameByte(signature[end])) {
			return i
		}
	}
	return -1
}

// signature returns the spans of the signature of s, cut at limit. With qualified, a member shows its owner.
func (w *Writer) signature(s graph.SymbolID, target *Item, limit int, qualified bool) []Span {
	g := w.Graph
	text, short, shown := g.Signature(s), g.ShortName(s), g.ShortName(s)
	if g.Decl(s).Kind == facts.KindKey {
		short, shown = g.Name(s), g.Name(s)
	}
	at := nameIndex(text, short)
	if qualified && g.Decl(s).Receiver == 0 && (at <= 0 || text[at-1] != '.') {
		shown = g.Name(s)
	}
	var before, after string
	switch {
	case at >= 0:
		before, after = text[:at], text[at+len(short):]
		if shown != short && strings.HasSuffix(before, "'") && strings.HasPrefix(after, "'") {
			before, after = before[:at-1], after[1:]
		}
	case qualified && g.IsSymbol(s) && short != g.Files[g.FileOf(s)].Language.DefaultExport:
		after = ": " + text
	default:
		return []Span{{Text: phrase.ClipWords(text, limit), Role: RoleCode, Target: target}}
	}
	if len(before) > limit/2 { // long decorators
		before = phrase.ClipWords(before, limit/2) + " "
	}
	return []Span{{Text: before, Role: RoleCode, Target: target}, {Text: shown, Role: RoleName, Target: target},
		{Text: phrase.ClipWords(after, max(limit-len(before)-len(shown), limit/4)), Role: RoleCode, Target: target}}
}

// remark is a note at the end of a line of code.
func remark(format string, args ...any) Span { return note(" // "+format, args...) }

// linkRemark marks every link but a direct one.
func linkRemark(link graph.Link) Span {
	if link == graph.Direct {
		return Span{}
	}
	return note(" [%s]", link)
}

// nameSpan is the name of s as a link that is not one of the answer's items.
func (w *Writer) nameSpan(s graph.SymbolID) Span {
	item := w.itemOf(s)
	return Span{Text: item.Name, Role: RoleName, Target: &item}
}

// symbol lists s by its signature under its file's path.
func (a *answer) symbol(s graph.SymbolID, limit int, remarks ...Span) {
	if a.Graph.Decl(s).Kind == facts.KindKey {
		a.registration(s, nil, remarks...)
		return
	}
	a.path(a.Graph.Path(s))
	target := a.item(a.itemOf(s))
	a.line(slices.Concat(Line{number(target.Line, target)}, a.signature(s, target, limit, true), remarks)...)
}

// named is like symbol, but gives only the name, and the kind of what is no function. The caller may add to its item.
func (a *answer) named(s graph.SymbolID, remarks ...Span) *Item {
	if a.Graph.InOutline(s) { // whose signature is as short, and says more
		a.symbol(s, partSignature, remarks...)
		return &a.items[len(a.items)-1]
	}
	a.path(a.Graph.Path(s))
	target := a.item(a.itemOf(s))
	a.line(slices.Concat(Line{number(target.Line, target)}, a.kindAndName(s, target), remarks)...)
	return &a.items[len(a.items)-1]
}

// placed is like named, but on one row with its place.
func (a *answer) placed(s graph.SymbolID, remarks ...Span) *Item {
	target := a.item(a.itemOf(s))
	place := Span{Text: target.File + ":" + strconv.Itoa(target.Line), Role: RolePath, Target: target}
	if a.group == target.File {
		place = lineOnly(target)
	}
	a.line(slices.Concat(Line{plain(" ")}, a.kindAndName(s, target), remarks, Line{plain(" "), place})...)
	return &a.items[len(a.items)-1]
}

func (w *Writer) kindAndName(s graph.SymbolID, target *Item) Line {
	if w.Graph.Decl(s).Flags&facts.Addition != 0 { // it stands in for a type, and has no name of its own
		return w.signature(s, target, listSignature, false)
	}
	name := Span{Text: target.Name, Role: RoleName, Target: target}
	if w.Graph.Decl(s).Kind.Callable() && w.Graph.Decl(s).Kind != facts.KindTest {
		return Line{name}
	}
	return Line{note("%s ", target.Kind), name}
}

// headline names what an answer is about, with its place, and sums the answer up.
func (a *answer) headline(t address.Target, summary string) {
	if len(t.Keys) > 0 {
		a.line(heading("%s: %s", t.Given, summary))
		return
	}
	item := a.itemOf(a.Graph.Picked(t.Symbols[0], t.Overload)[0])
	a.line(Span{Text: item.Name, Role: RoleHeading, Target: &item}, plain(" "), a.place(a.Graph.FileOf(t.Symbols[0]), &item), heading(": %s", summary))
}

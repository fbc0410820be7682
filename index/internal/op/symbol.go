package op

import (
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// listSignature is how much of a signature a list shows; read_symbol_details has all of it.
const listSignature = 200

// address returns the name that means s and nothing else.
func (env *Env) address(s graph.SymbolID) string {
	g := env.g
	if !g.IsSymbol(s) {
		return g.Path(s)
	}
	if g.Decl(s).Flags&facts.Local != 0 && g.Name(s) == g.ShortName(s) && env.isImported(s) {
		return g.Path(s) + ":" + strconv.Itoa(int(g.Decl(s).Line))
	}
	for at := s; g.IsSymbol(at); at = g.Parent(at) {
		if d := g.Decl(at); d.Kind == facts.KindKey || d.Flags&(facts.Local|facts.Merged) == facts.Local|facts.Merged || env.isBehindMethod(at) {
			return g.Path(s) + ":" + strconv.Itoa(int(g.Decl(s).Line))
		}
	}
	return g.Path(s) + "#" + g.Name(s)
}

// isImported reports whether the file of s knows something else by its name, which "path#name" would mean.
func (env *Env) isImported(s graph.SymbolID) bool {
	f, name := env.g.Files[env.g.FileOf(s)].Facts, env.g.ShortName(s)
	return slices.ContainsFunc(f.Aliases, func(alias facts.Alias) bool { return f.Str(alias.Name) == name })
}

// isBehindMethod reports whether s is a field whose name, on its own, means a method of the same type.
func (env *Env) isBehindMethod(s graph.SymbolID) bool {
	g, d := env.g, env.g.Decl(s)
	if d.Kind != facts.KindField || d.Flags&facts.Merged == 0 {
		return false
	}
	f := g.Files[g.FileOf(s)].Facts
	for other := range f.Children(d.Parent, g.ShortName(s)) {
		if f.Decls[other].Meaning == facts.AsMethod {
			return true
		}
	}
	return false
}

func (env *Env) itemOf(s graph.SymbolID) Item {
	g, d := env.g, env.g.Decl(s)
	switch d.Kind {
	case facts.KindFile:
		return *fileItem(g.Path(s), 1)
	case facts.KindNote:
		return Item{Kind: "line", File: g.Path(s), Line: int(d.Line), Address: g.Path(s)}
	default:
		return Item{Name: g.Name(s), Kind: g.KindName(s), File: g.Path(s), Line: int(d.Line), Address: env.address(s)}
	}
}

// siteItem is a line within s.
func (env *Env) siteItem(s graph.SymbolID, line int) Item {
	item := env.itemOf(s)
	if item.Line = line; !env.g.IsSymbol(s) {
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
func (env *Env) signature(s graph.SymbolID, target *Item, limit int, qualified bool) []Span {
	g := env.g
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
	case qualified && g.IsSymbol(s) && short != "default":
		after = ": " + text
	default:
		return []Span{{Text: clip(text, limit), Role: RoleCode, Target: target}}
	}
	if len(before) > limit/2 { // long decorators
		before = clip(before, limit/2) + " "
	}
	return []Span{{Text: before, Role: RoleCode, Target: target}, {Text: shown, Role: RoleName, Target: target},
		{Text: clip(after, max(limit-len(before)-len(shown), limit/4)), Role: RoleCode, Target: target}}
}

// symbol lists s under its file's path, and returns its item's place for the caller to add to.
func (a *answer) symbol(env *Env, s graph.SymbolID, limit int, remarks ...Span) *Item {
	a.path(env.g.Path(s))
	target := a.item(env.itemOf(s))
	spans := append([]Span{number(target.Line, target)}, env.signature(s, target, limit, true)...)
	a.line(append(spans, remarks...)...)
	return &a.items[len(a.items)-1]
}

// remark is a note at the end of a line of code.
func remark(format string, args ...any) Span { return note("  // "+format, args...) }

// linkRemark marks every link but a direct one.
func linkRemark(link graph.Link) Span {
	if link == graph.Direct {
		return Span{}
	}
	return note(" [%s]", link)
}

// nameSpan is the name of s as a link that is not one of the answer's items.
func (env *Env) nameSpan(s graph.SymbolID) Span {
	item := env.itemOf(s)
	return Span{Text: item.Name, Role: RoleName, Target: &item}
}

// isPublic reports whether code outside the file or class may use s.
func (env *Env) isPublic(s graph.SymbolID) bool {
	for g := env.g; g.Decl(s).Kind != facts.KindFile; s = g.Parent(s) {
		d := g.Decl(s)
		if d.Kind == facts.KindKey {
			return true
		}
		// What is declared in a typings file's namespace needs no "export".
		free := d.Parent == facts.Top || g.Decl(g.Parent(s)).Kind == facts.KindNamespace && !strings.Contains(g.Path(s), ".d.")
		if d.Flags&(facts.Private|facts.Internal|facts.Local) != 0 || free && d.Kind != facts.KindNote && d.Flags&(facts.Exported|facts.Ambient) == 0 {
			return false
		}
	}
	return true
}

// kindFilter returns a test for the kind argument, or nil if any kind will do.
func (env *Env) kindFilter(kind string) func(graph.SymbolID) bool {
	if kind == "" {
		return nil
	}
	return func(s graph.SymbolID) bool {
		for _, part := range env.g.Namesakes(s) {
			if env.g.Decl(part).Kind.String() == kind {
				return true
			}
		}
		return false
	}
}

func place(item Item) string { return item.File + ":" + strconv.Itoa(item.Line) }

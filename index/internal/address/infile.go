package address

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// seenFrom returns what name means in a file: a top-level name or an import, else what it uses, else its own member.
func (r *Resolver) seenFrom(file graph.FileID, name string, candidates []graph.SymbolID) []graph.SymbolID {
	g, f := r.g, &r.g.Files[file]
	keep := func(test func(graph.SymbolID) bool) []graph.SymbolID {
		return slices.DeleteFunc(slices.Clone(candidates), func(s graph.SymbolID) bool { return !test(s) })
	}
	own := func(s graph.SymbolID) bool { return g.FileOf(s) == file }
	if found := keep(func(s graph.SymbolID) bool { return own(s) && g.Name(s) == name && g.Decl(s).Flags&facts.Local == 0 }); len(found) > 0 {
		return found
	}
	head, member, dotted := strings.Cut(name, ".")
	for i, alias := range f.Facts.Aliases {
		if f.Facts.Str(alias.Name) != head {
			continue
		}
		switch at := f.Links.Aliases[i]; {
		case at.Decl == facts.Top && !dotted:
			return nil // imported from outside the project
		case at.Decl == facts.Top:
			candidates = r.throughModule(f, alias, r.named(member)) // a namespace import
		case !dotted:
			return []graph.SymbolID{g.Primary(g.At(at))}
		default:
			if found := r.memberNamed(g.Primary(g.At(at)), member); len(found) > 0 {
				return found
			}
		}
	}
	used := func(s graph.SymbolID) bool {
		return slices.ContainsFunc(g.UsesOf(s), func(e graph.Edge) bool { return own(e.From) && e.Link != graph.Guess && e.Link != graph.Interface })
	}
	for _, test := range []func(graph.SymbolID) bool{
		func(s graph.SymbolID) bool {
			return g.Decl(s).Parent == facts.Top && g.Decl(s).Kind != facts.KindKey && used(s)
		},
		func(s graph.SymbolID) bool { return own(s) && g.Decl(s).Kind != facts.KindKey },
		own,
		used,
		func(s graph.SymbolID) bool {
			return r.g.IsListed(s) && r.g.PassesOn(file, g.FileOf(s))
		},
	} {
		if found := keep(test); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (r *Resolver) resolveInFile(given, path, name string) (Target, error) {
	if strings.HasPrefix(name, keyPrefix) {
		return r.resolveKey(name, path)
	}
	t := Target{Given: given}
	file, err := r.File(path)
	var ambiguous AmbiguousPath
	if errors.As(err, &ambiguous) { // the name may settle it
		t.Symbols = slices.DeleteFunc(append(r.named(name), r.outlinesNamed(name)...), func(s graph.SymbolID) bool { return !slices.Contains(ambiguous.Paths, r.g.Path(s)) })
		if len(t.Symbols) > 0 {
			return t, nil
		}
	}
	if err != nil {
		if head, _, _ := strings.Cut(name, "."); len(r.inModule(path, head)) > 0 {
			t.Symbols = r.named(path + "." + name)
		}
		if len(t.Symbols) > 0 {
			return t, nil
		}
		return t, err
	}
	if r.g.Files[file].IsOutline() {
		return r.resolveInOutline(given, file, name)
	}
	candidates := slices.DeleteFunc(r.named(name), func(s graph.SymbolID) bool { return isBehindMethod(r.g, s) })
	own := slices.DeleteFunc(slices.Clone(candidates), func(s graph.SymbolID) bool { return r.g.FileOf(s) != file || r.g.Name(s) != name })
	if t.Symbols = r.seenFrom(file, name, own); len(t.Symbols) == 0 {
		t.Symbols = r.seenFrom(file, name, candidates)
	}
	if len(t.Symbols) == 0 {
		t.Symbols = r.exportedAs(file, name)
	}
	if len(t.Symbols) > 0 {
		return t, nil
	}
	if len(candidates) > 0 {
		return t, NotFound{Missing: NotInFile, Problem: fmt.Sprintf("no symbol %q in %s", name, r.g.Files[file].Path), Near: r.all(candidates)}
	}
	return t, r.noSymbol(given, name, search.Scope{From: file, To: file + 1})
}

// exportedAs returns the file's own declaration that it exports under another name, such as "default".
func (r *Resolver) exportedAs(file graph.FileID, name string) []graph.SymbolID {
	f := r.g.Files[file].Facts
	for export := range f.ExportsNamed(name) {
		if e := f.Exprs[export.Expr]; e.Op == facts.OpNamed {
			return []graph.SymbolID{r.g.Primary(r.g.ID(file, facts.DeclID(e.A)))}
		}
	}
	return nil
}

// resolveLine returns the declaration that is named on a line, or else the innermost around it.
func (r *Resolver) resolveLine(path, digits string) (graph.SymbolID, error) {
	number, _ := strconv.Atoi(digits) // one that is too large is refused below
	file, err := r.File(r.narrowed(path, runsAt(number)))
	if err != nil {
		return 0, err
	}
	f := &r.g.Files[file]
	line, err := strconv.ParseUint(digits, 10, 32)
	if !f.IsParsed() {
		return 0, fmt.Errorf("%s is not source, so it has no symbols; read_file shows its lines", f.Path)
	}
	if err != nil || line == 0 || line > uint64(f.Facts.Info.Lines) {
		return 0, fmt.Errorf("%s has no line %s; it has %d", f.Path, digits, f.Facts.Info.Lines)
	}
	for d := range f.Facts.Decls {
		if s := r.g.ID(file, facts.DeclID(d)); uint64(f.Facts.Decls[d].Line) == line && r.g.IsSymbol(s) {
			return s, nil
		}
	}
	if s := r.g.Enclosing(file, uint32(line)); r.g.IsSymbol(s) {
		return s, nil
	}
	for d, decl := range f.Facts.Decls {
		if s := r.g.ID(file, facts.DeclID(d)); uint64(decl.Line) > line && r.g.IsSymbol(s) {
			return 0, fmt.Errorf("line %d of %s is in no declaration; the next is %s at line %d", line, f.Path, r.g.Name(s), decl.Line)
		}
	}
	return 0, fmt.Errorf("line %d of %s is in no declaration; read_file with lineRange shows it", line, f.Path)
}

package op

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
func (env *Env) seenFrom(file graph.FileID, name string, candidates []graph.SymbolID) []graph.SymbolID {
	g, f := env.g, &env.g.Files[file]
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
			candidates = env.throughModule(f, alias, env.named(member)) // a namespace import
		case !dotted:
			return []graph.SymbolID{g.Primary(g.At(at))}
		default:
			if found := env.memberNamed(g.Primary(g.At(at)), member); len(found) > 0 {
				return found
			}
		}
	}
	used := func(s graph.SymbolID) bool {
		return slices.ContainsFunc(g.UsesOf(s), func(e graph.Edge) bool { return own(e.From) && e.Link <= graph.Keyed && e.Link != graph.Interface })
	}
	for _, test := range []func(graph.SymbolID) bool{
		func(s graph.SymbolID) bool {
			return g.Decl(s).Parent == facts.Top && g.Decl(s).Kind != facts.KindKey && used(s)
		},
		func(s graph.SymbolID) bool { return own(s) && g.Decl(s).Kind != facts.KindKey },
		own,
		used,
		func(s graph.SymbolID) bool {
			return env.isListed(s) && env.passesOn(file, g.FileOf(s))
		},
	} {
		if found := keep(test); len(found) > 0 {
			return found
		}
	}
	return nil
}

// isListed reports whether s goes along when its file is re-exported whole.
func (env *Env) isListed(s graph.SymbolID) bool {
	for export := range env.g.Files[env.g.FileOf(s)].Facts.ExportsNamed(env.g.Name(s)) {
		if export.Unlisted {
			return false
		}
	}
	return env.g.Decl(s).Flags&facts.Exported != 0
}

// passesOn reports whether barrel re-exports origin whole, at any distance.
func (env *Env) passesOn(barrel, origin graph.FileID) bool {
	files := []graph.FileID{barrel}
	for i := 0; i < len(files); i++ {
		f := &env.g.Files[files[i]]
		for n, written := range f.Facts.Imports {
			for _, target := range f.Links.ImportTargets(n) {
				if written.Flags&facts.ReexportsAll != 0 && !slices.Contains(files, target) {
					files = append(files, target)
				}
			}
		}
	}
	return slices.Contains(files[1:], origin)
}

func (env *Env) resolveInFile(given, path, name string) (target, error) {
	if strings.HasPrefix(name, "key:") {
		return env.resolveKey(name, path)
	}
	t := target{given: given}
	file, err := env.file(path)
	var ambiguous ambiguousFiles
	if errors.As(err, &ambiguous) { // the name may settle it
		t.symbols = slices.DeleteFunc(env.named(name), func(s graph.SymbolID) bool { return !slices.Contains(ambiguous.paths, env.g.Path(s)) })
		if len(t.symbols) > 0 {
			return t, nil
		}
	}
	if err != nil {
		if head, _, _ := strings.Cut(name, "."); len(env.inModule(path, head)) > 0 {
			t.symbols = env.named(path + "." + name)
		}
		if len(t.symbols) > 0 {
			return t, nil
		}
		return t, err
	}
	candidates := slices.DeleteFunc(env.named(name), env.isBehindMethod)
	own := slices.DeleteFunc(slices.Clone(candidates), func(s graph.SymbolID) bool { return env.g.FileOf(s) != file || env.g.Name(s) != name })
	if t.symbols = env.seenFrom(file, name, own); len(t.symbols) == 0 {
		t.symbols = env.seenFrom(file, name, candidates)
	}
	if len(t.symbols) == 0 {
		t.symbols = env.exportedAs(file, name)
	}
	if len(t.symbols) > 0 {
		return t, nil
	}
	if len(candidates) > 0 {
		return t, notFound("no symbol %q in %s; it is declared as: %s", name, env.g.Files[file].Path, env.addresses(candidates, 3))
	}
	return t, env.noSymbol(given, name, search.Scope{From: file, To: file + 1})
}

// exportedAs returns the file's own declaration that it exports under another name, such as "default".
func (env *Env) exportedAs(file graph.FileID, name string) []graph.SymbolID {
	f := env.g.Files[file].Facts
	for export := range f.ExportsNamed(name) {
		if e := f.Exprs[export.Expr]; e.Op == facts.OpNamed {
			return []graph.SymbolID{env.g.Primary(env.g.ID(file, facts.DeclID(e.A)))}
		}
	}
	return nil
}

func (env *Env) resolveLine(path, digits string) ([]graph.SymbolID, error) {
	file, err := env.file(path)
	if err != nil {
		return nil, err
	}
	f := &env.g.Files[file]
	line, err := strconv.ParseUint(digits, 10, 32)
	if f.Language == "" {
		return nil, fmt.Errorf("%s is not source, so it has no symbols; read_file shows its lines", f.Path)
	}
	if err != nil || line == 0 || line > uint64(f.Facts.Info.Lines) {
		return nil, fmt.Errorf("%s has no line %s; it has %d", f.Path, digits, f.Facts.Info.Lines)
	}
	for d := range f.Facts.Decls {
		if s := env.g.ID(file, facts.DeclID(d)); uint64(f.Facts.Decls[d].Line) == line && env.g.IsSymbol(s) {
			return []graph.SymbolID{env.g.Primary(s)}, nil
		}
	}
	if s := env.g.Enclosing(file, uint32(line)); env.g.IsSymbol(s) {
		return []graph.SymbolID{env.g.Primary(s)}, nil
	}
	return nil, fmt.Errorf("line %d of %s is in no declaration; read_file with lineRange shows it", line, f.Path)
}

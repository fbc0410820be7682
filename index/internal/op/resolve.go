package op

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

const defaultChoices = 10

// A target is what a name means: one symbol, several to choose from, or string keys.
type target struct {
	given   string
	symbols []graph.SymbolID // best first; each is the first of its namesakes
	keys    []*graph.Key
	// passedOver counts the fields, locals and test symbols of the same name that lost to the only other one.
	passedOver int
}

var lineSuffix = regexp.MustCompile(`^(.+?):(\d+)(?::\d+)?$`)

// resolve finds what a name means. A filename, if given, picks among symbols of the same name.
func (env *Env) resolve(name, filename string) (target, error) {
	name = strings.TrimSuffix(strings.TrimSpace(name), "()")
	t := target{given: name}
	var err error
	hash := strings.IndexByte(name, '#')
	switch place := lineSuffix.FindStringSubmatch(name); {
	case strings.HasPrefix(name, "key:"):
		return env.resolveKey(name, filename)
	case hash > 0 && name[hash-1] != '.':
		return env.resolveInFile(name, name[:hash], name[hash+1:])
	case place != nil:
		t.symbols, err = env.resolveLine(place[1], place[2])
		return t, err
	}
	if t.symbols = env.named(name); filename != "" {
		file, err := env.file(filename)
		if err != nil {
			return t, err
		}
		if seen := env.seenFrom(file, name, t.symbols); len(seen) > 0 {
			t.symbols = seen
			return t, nil
		}
		if len(t.symbols) > 0 {
			return t, notFound("%s neither declares nor uses %q; it is declared as: %s", env.g.Files[file].Path, name, env.addresses(t.symbols, 3))
		}
	}
	if len(t.symbols) == 0 {
		if t.keys = env.g.KeysNamed(name); len(t.keys) == 0 {
			return t, env.noSymbol(name, name, search.Everywhere(env.g))
		}
	}
	if main := slices.DeleteFunc(slices.Clone(t.symbols), env.isMinor); len(main) == 1 {
		t.symbols, t.passedOver = main, len(t.symbols)-1
	}
	return t, nil
}

func (env *Env) isMinor(s graph.SymbolID) bool {
	d := env.g.Decl(s)
	return d.Kind == facts.KindField || d.Kind == facts.KindConstructor || d.Flags&facts.Local != 0 || env.g.Tier(s) == graph.Test
}

// named returns the symbols that a plain, dotted or fully qualified name may mean, best first.
func (env *Env) named(name string) []graph.SymbolID {
	g := env.g
	found := g.Named(name) // a member's name may itself hold dots
	for at := range len(name) {
		if name[at] != '.' || at == 0 {
			continue
		}
		for _, s := range g.Named(name[at+1:]) {
			f := g.Files[g.FileOf(s)].Facts
			if strings.HasSuffix("."+f.Str(f.Info.Package)+"."+g.Name(s), "."+name) {
				found = append(found, s)
			}
		}
	}
	if dot := strings.LastIndexByte(name, '.'); len(found) == 0 && dot > 0 && strings.Count(name, ".") <= maxNameParts {
		for _, owner := range env.named(name[:dot]) {
			found = append(found, env.memberNamed(owner, name[dot+1:])...)
		}
		if len(found) == 0 {
			found = env.inModule(name[:dot], name[dot+1:])
		}
	}
	// A constructor that is named after its class is asked for as "Class.Class".
	found = slices.DeleteFunc(found, func(s graph.SymbolID) bool {
		return g.Decl(s).Kind == facts.KindConstructor && g.ShortName(s) == name && g.ShortName(g.Parent(s)) == name
	})
	return env.ranked(found)
}

const maxNameParts = 12

// memberNamed returns the member of owner, declared or else inherited.
func (env *Env) memberNamed(owner graph.SymbolID, name string) []graph.SymbolID {
	owners := []graph.SymbolID{owner}
	for i := 0; i < len(owners); i++ {
		for _, member := range env.g.Members(owners[i]) {
			if env.g.ShortName(member) == name && env.g.IsSymbol(member) {
				return []graph.SymbolID{member}
			}
		}
		for _, role := range [...]facts.Role{facts.RoleInherits, facts.RoleInstanceOf} {
			for _, super := range env.g.Related(owners[i], role, graph.Out) {
				if !slices.Contains(owners, super) {
					owners = append(owners, super)
				}
			}
		}
	}
	return nil
}

// ranked reduces symbols to the first of their namesakes, best first.
func (env *Env) ranked(symbols []graph.SymbolID) []graph.SymbolID {
	for i, s := range symbols {
		symbols[i] = env.g.Primary(s)
	}
	search.Order(env.g, symbols)
	return slices.Compact(symbols)
}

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
			return g.Decl(s).Flags&facts.Exported != 0 && env.passesOn(file, g.FileOf(s))
		},
	} {
		if found := keep(test); len(found) > 0 {
			return found
		}
	}
	return nil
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

// splitKey takes "key:KIND:NAME" or "key:NAME" apart.
func splitKey(given string) (name string, accepts func(facts.KeyKind) bool) {
	name = strings.TrimPrefix(given, "key:")
	word, rest, _ := strings.Cut(name, ":")
	if kind, ok := facts.ParseKeyKind(word); ok && rest != "" {
		return rest, func(k facts.KeyKind) bool { return k == kind }
	}
	return name, func(facts.KeyKind) bool { return true }
}

func (env *Env) resolveKey(given, filename string) (target, error) {
	name, accepts := splitKey(given)
	t := target{given: given}
	t.keys = slices.DeleteFunc(env.g.KeysNamed(name), func(k *graph.Key) bool { return !accepts(k.Kind) })
	if len(t.keys) == 0 {
		t.keys = env.g.KeysNamed(strings.TrimPrefix(given, "key:")) // a name that starts like a kind
	}
	if len(t.keys) == 0 {
		scope := search.Everywhere(env.g)
		scope.Accepts = env.kindFilter("key")
		var near []string
		for _, hit := range search.Symbols(env.g, name, scope) {
			if key := env.g.Name(hit.Symbol); len(near) < 3 && !slices.Contains(near, key) {
				near = append(near, key)
			}
		}
		if len(near) > 0 {
			return t, fmt.Errorf("no key %q; near: %s", given, strings.Join(near, ", "))
		}
		return t, fmt.Errorf("no key %q; search_text finds the string, and .skel.json can teach skel its call shape", given)
	}
	if filename == "" {
		return t, nil
	}
	file, err := env.file(filename)
	for _, s := range t.registrations() {
		if err == nil && env.g.FileOf(s) == file {
			t.symbols = append(t.symbols, s)
		}
	}
	if len(t.symbols) > 0 {
		t.keys = nil
	}
	return t, err
}

func (t target) registrations() []graph.SymbolID {
	var symbols []graph.SymbolID
	for _, key := range t.keys {
		for _, site := range key.Registrations() {
			symbols = append(symbols, site.Symbol)
		}
	}
	return symbols
}

func (env *Env) addresses(symbols []graph.SymbolID, most int) string {
	list := make([]string, len(symbols))
	for i, s := range symbols[:min(most, len(symbols))] {
		list[i] = env.address(s)
	}
	return some(list, most)
}

func (env *Env) noSymbol(given, name string, scope search.Scope) error {
	var near []graph.SymbolID
	for _, hit := range search.Symbols(env.g, name, scope) {
		if len(near) < 3 {
			near = append(near, hit.Symbol)
		}
	}
	switch {
	case len(near) > 0:
		return notFound("no symbol %q; near: %s", given, env.addresses(near, 3))
	case given != name:
		return notFound("no symbol %q; get_file_skeleton lists what the file declares", given)
	default:
		return notFound("no symbol %q; try search_symbol with other words, or search_text", given)
	}
}

// choices lists the symbols that a name may mean.
func (env *Env) choices(t target, p paging) Result {
	a := answer{meta: Meta{Ambiguous: true}}
	a.line(heading("%s: %s; pass one as path#name or path:LINE", t.given, count(len(t.symbols), "definition")))
	a.page(p.window(len(t.symbols), defaultChoices), func(i int) { a.symbol(env, t.symbols[i], listSignature) })
	return a.result()
}

// notePassedOver keeps the choice of the only major symbol from being a silent one.
func (a *answer) notePassedOver(t target) {
	if t.passedOver > 0 {
		a.line(note("same name, not shown: %d in fields, locals or tests; search_symbol lists them", t.passedOver))
	}
}

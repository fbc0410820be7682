package op

import (
	"errors"
	"regexp"
	"slices"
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
	if before, after, ok := strings.Cut(name, "(*"); ok && !strings.HasPrefix(name, "key:") {
		name = before + strings.Replace(after, ").", ".", 1) // "(*Type).Method", as a stack trace has it
	}
	if !strings.HasPrefix(name, "key:") {
		name = strings.Replace(name, ".prototype.", ".", 1)
	}
	t := target{given: name}
	var err error
	hash := env.pathEnd(name)
	switch place := lineSuffix.FindStringSubmatch(name); {
	case strings.HasPrefix(name, "key:"):
		return env.resolveKey(name, filename)
	case hash > 0 && name[hash-1] != '.':
		inFile, err := env.resolveInFile(name, name[:hash], name[hash+1:])
		if errors.Is(err, errNotFound) { // "Owner#member", as doc comments have it
			if t.symbols = env.named(name[:hash] + "." + name[hash+1:]); len(t.symbols) > 0 {
				return t, nil
			}
		}
		return inFile, err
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

// pathEnd returns the place of the first "#" in name that is no part of a file's path, or -1.
func (env *Env) pathEnd(name string) int {
	for at := len(name) - 1; at > strings.IndexByte(name, '#') && strings.Contains(name, "#"); at-- {
		if name[at] != '#' && name[at] != ':' {
			continue
		}
		if _, isFile := env.g.Find(name[:at]); isFile && name[at] == '#' {
			return at
		} else if isFile {
			return -1
		}
	}
	return strings.IndexByte(name, '#')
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

package address

import (
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
	"skel/index/internal/lazy"
	"skel/index/internal/phrase"
	"skel/index/internal/search"
)

// lineSuffix takes "path:LINE", "path:LINE:COLUMN" or "path:FROM-TO" apart.
var lineSuffix = lazy.Regexp(`^(.+?):(\d+)(?::\d+|-(\d+))?$`)

// Symbol finds what a name means. A filename, if given, picks among symbols of the same name.
func (r *Resolver) Symbol(name, filename string) (Target, error) {
	name = strings.TrimSpace(name)
	if verbs, path := CutVerbs(name); verbs != 0 && !r.isTitle(name) {
		return r.resolveRequest(name, verbs, path)
	}
	if file, part, ok := r.cutOutline(name); ok {
		return r.resolveInOutline(name, file, part)
	}
	name = strings.TrimSuffix(name, "()")
	if member, ok := strings.CutPrefix(name, "."); ok && len(r.named(member)) > 0 { // as a tree spells it below its class
		name = member
	}
	for _, language := range indexer.Languages() {
		if language.PlainName != nil && !strings.HasPrefix(name, keyPrefix) {
			name = language.PlainName(name)
		}
	}
	t := Target{Given: name}
	hash := r.pathEnd(name)
	switch place := lineSuffix().FindStringSubmatch(name); {
	case strings.HasPrefix(name, keyPrefix):
		return r.resolveKey(name, filename)
	case hash > 0 && name[hash-1] != '.':
		inFile, err := r.resolveInFile(name, name[:hash], name[hash+1:])
		if IsNotFound(err) { // "Owner#member", as doc comments have it
			if t.Symbols = r.named(name[:hash] + "." + name[hash+1:]); len(t.Symbols) > 0 {
				return t, nil
			}
		}
		return inFile, err
	case place != nil:
		s, err := r.resolveLine(place[1], place[2])
		if err == nil {
			t.Symbols, t.Overload = []graph.SymbolID{r.g.Primary(s)}, r.g.OverloadOf(s)
		}
		return t, err
	}
	if t.Symbols = r.named(name); filename != "" {
		file, err := r.File(filename)
		if err != nil {
			return t, err
		}
		if r.g.Files[file].IsOutline() {
			return r.resolveInOutline(filename+"#"+name, file, name)
		}
		if seen := r.seenFrom(file, name, t.Symbols); len(seen) > 0 {
			t.Symbols = seen
			return t, nil
		}
		if len(t.Symbols) > 0 {
			return t, NotFound{Missing: NotInFile, Problem: fmt.Sprintf("%s neither declares nor uses %q", r.g.Files[file].Path, name), Near: r.all(t.Symbols)}
		}
	}
	if supplied := r.suppliedAsDeclared(name, t.Symbols); len(supplied) > 0 {
		t.Symbols = supplied
	}
	if t.Symbols = r.withoutListenersOfClasses(t.Symbols); r.areHandlers(t.Symbols) {
		t.Symbols = nil
	}
	if len(t.Symbols) == 0 {
		if t.Keys = r.g.KeysNamed(name); len(t.Keys) > 0 {
			return t, nil
		}
		if t.Symbols = r.suppliedAs(name); len(t.Symbols) > 0 {
			return t, nil
		}
		if t.Symbols = r.outlinesNamed(name); len(t.Symbols) > 0 {
			return r.withoutMinor(t), nil
		}
		if path, member, ok := strings.Cut(name, ":"); ok && strings.Contains(path, ".") { // "path:name", as test runners have it
			return r.resolveInFile(name, path, strings.ReplaceAll(strings.TrimPrefix(member, ":"), "::", "."))
		}
		return t, r.noSymbol(name, name, search.Everywhere(r.g))
	}
	return r.withoutMinor(t), nil
}

// withoutMinor picks the only one of a target's symbols that is of note, if there is just one.
func (r *Resolver) withoutMinor(t Target) Target {
	// A task or a command that is named after its function is no second meaning.
	t.Symbols = slices.DeleteFunc(slices.Clone(t.Symbols), func(s graph.SymbolID) bool {
		return r.g.Decl(s).Kind == facts.KindKey && slices.ContainsFunc(t.Symbols, func(other graph.SymbolID) bool {
			key, d := r.g.Decl(s), r.g.Decl(other)
			return d.Kind != facts.KindKey && d.Kind.Callable() && r.g.FileOf(other) == r.g.FileOf(s) && d.Start <= key.Line && key.Line <= d.Line
		})
	})
	if main := slices.DeleteFunc(slices.Clone(t.Symbols), r.isMinor); len(main) == 1 {
		t.Symbols, t.PassedOver = main, len(t.Symbols)-1
	}
	return t
}

// pathEnd returns the place of the first "#" in name that is no part of a file's path, or -1.
func (r *Resolver) pathEnd(name string) int {
	for at := len(name) - 1; at > strings.IndexByte(name, '#') && strings.Contains(name, "#"); at-- {
		if name[at] != '#' && name[at] != ':' {
			continue
		}
		if _, isFile := r.g.Find(name[:at]); isFile && name[at] == '#' {
			return at
		} else if isFile {
			return -1
		}
	}
	return strings.IndexByte(name, '#')
}

// withoutListenersOfClasses drops the registrations that only have their name from one of the classes among symbols.
func (r *Resolver) withoutListenersOfClasses(symbols []graph.SymbolID) []graph.SymbolID {
	return slices.DeleteFunc(slices.Clone(symbols), func(s graph.SymbolID) bool {
		return r.g.Decl(s).Kind == facts.KindKey && slices.Contains(symbols, r.g.Registration(s).EventClass())
	})
}

// areHandlers reports whether the symbols of one name are mostly the handlers of a key. The functions among them are
// then named after the key, so there is nothing to choose.
func (r *Resolver) areHandlers(symbols []graph.SymbolID) bool {
	keys, handlers, others := 0, 0, 0
	for _, s := range symbols {
		isKey := r.g.Decl(s).Kind == facts.KindKey
		if isKey {
			keys++
		}
		if isKey && r.g.Registration(s).Key.Kind == facts.KeyEvent {
			handlers++
		} else if !r.isMinor(s) {
			others++
		}
	}
	return handlers > 0 && handlers > others || len(symbols) > 1 && keys == len(symbols)
}

func (r *Resolver) isMinor(s graph.SymbolID) bool {
	d := r.g.Decl(s)
	return d.Kind == facts.KindField || d.Kind == facts.KindConstructor || d.Flags&facts.Local != 0 || r.g.Tier(s) == graph.Test
}

// named returns the symbols of the code that a plain, dotted or fully qualified name may mean, best first.
func (r *Resolver) named(name string) []graph.SymbolID {
	g := r.g
	found := g.Named(name) // a member's name may itself hold dots
	isTitle := func(s graph.SymbolID) bool { return g.Decl(s).Kind == facts.KindTest }
	if others := slices.DeleteFunc(slices.Clone(found), isTitle); len(others) > 0 || !strings.Contains(name, " ") {
		found = others // a group of tests is often titled after what it tests
	}
	found = append(found, r.qualified(name, g.Named)...)
	if dot := strings.LastIndexByte(name, '.'); len(found) == 0 && dot > 0 && strings.Count(name, ".") <= maxNameParts {
		for _, owner := range r.named(name[:dot]) {
			found = append(found, r.memberNamed(owner, name[dot+1:])...)
		}
		if len(found) == 0 {
			found = r.inModule(name[:dot], name[dot+1:])
		}
	}
	// A constructor that is named after its class is asked for as "Class.Class", and the main part of a type stands for the others.
	found = slices.DeleteFunc(found, func(s graph.SymbolID) bool {
		isConstructor := g.Decl(s).Kind == facts.KindConstructor && g.ShortName(s) == name && g.ShortName(g.Parent(s)) == name
		return isConstructor || g.MainPart(s) != s
	})
	if current := slices.DeleteFunc(slices.Clone(found), r.isRetired); len(current) > 0 {
		found = current
	}
	all := slices.Clone(found)
	found = slices.DeleteFunc(found, func(s graph.SymbolID) bool {
		return g.IsPrototype(s) && slices.ContainsFunc(g.Counterparts(s), func(definition graph.SymbolID) bool { return slices.Contains(all, definition) })
	})
	return search.Ranked(r.g, found)
}

// isRetired reports whether s is a method that was deprecated so far that no code can name it.
func (r *Resolver) isRetired(s graph.SymbolID) bool {
	d := r.g.Decl(s)
	return d.Kind == facts.KindMethod && d.Meaning == 0 && d.Flags&facts.Deprecated != 0
}

// qualified returns the symbols that a dotted name means by their owners and packages. named finds them by their own names.
func (r *Resolver) qualified(name string, named func(string) []graph.SymbolID) (found []graph.SymbolID) {
	g := r.g
	for at := range len(name) {
		if name[at] != '.' || at == 0 {
			continue
		}
		for _, s := range named(name[at+1:]) {
			f := g.Files[g.FileOf(s)].Facts
			if strings.HasSuffix("."+f.Str(f.Info.Package)+"."+g.Name(s), "."+name) {
				found = append(found, s)
			}
		}
	}
	return found
}

const maxNameParts = 12

// memberNamed returns the member of owner, declared or else inherited.
func (r *Resolver) memberNamed(owner graph.SymbolID, name string) []graph.SymbolID {
	owners := []graph.SymbolID{owner}
	for i := 0; i < len(owners); i++ {
		for _, member := range r.g.Members(owners[i]) {
			if r.g.ShortName(member) == name && r.g.IsSymbol(member) {
				return []graph.SymbolID{member}
			}
			if r.g.Decl(member).Flags&facts.Companion != 0 {
				owners = append(owners, member)
			}
		}
		roles := []facts.Role{facts.RoleInherits, facts.RoleInstanceOf}
		if r.g.Decl(owners[i]).Kind == facts.KindType && len(r.g.Related(owners[i], facts.RoleType, graph.Out)) == 1 {
			roles = append(roles, facts.RoleType) // another name for one type
		}
		for _, role := range roles {
			for _, super := range r.g.Related(owners[i], role, graph.Out) {
				if !slices.Contains(owners, super) {
					owners = append(owners, super)
				}
			}
		}
	}
	return nil
}

// Heir returns the class through which the only symbol of t was named, if that class inherits it; else 0.
func (r *Resolver) Heir(t Target) graph.SymbolID {
	dot := strings.LastIndexByte(t.Given, '.')
	if len(t.Symbols) != 1 || dot <= 0 || !r.g.IsSymbol(t.Symbols[0]) || !strings.HasPrefix(t.Given[dot+1:], r.g.ShortName(t.Symbols[0])) {
		return 0 // the dot may be that of a file's name
	}
	owner := r.g.Parent(t.Symbols[0])
	named, err := r.Symbol(t.Given[:dot], "")
	if err != nil || len(named.Symbols) != 1 || named.Symbols[0] == owner || !r.g.Extends(named.Symbols[0], owner) {
		return 0
	}
	return named.Symbols[0]
}

// SymbolOrFile is Symbol, but a path alone means the file's own symbol.
func (r *Resolver) SymbolOrFile(given string) (Target, error) {
	asFile := func() (Target, error) {
		file, err := r.File(given)
		if err != nil {
			return Target{}, err
		}
		return Target{Given: given, Symbols: []graph.SymbolID{r.g.ID(file, facts.Top)}}, nil
	}
	if _, exact := r.g.Find(given); exact {
		return asFile()
	}
	t, err := r.Symbol(given, "")
	if !IsNotFound(err) || strings.Contains(given, "#") || lineSuffix().MatchString(given) {
		return t, err
	}
	if file, fileErr := asFile(); !IsNotFound(fileErr) && strings.Contains(given, ".") || strings.Contains(given, "/") {
		return file, fileErr
	}
	return t, err
}

// ImportedFromOutside explains a name that files import from a dependency, and is nil for any other.
func (r *Resolver) ImportedFromOutside(given string) error {
	name, files := given[strings.LastIndexAny(given, "#.")+1:], 0
	for _, f := range r.g.Files {
		for i, alias := range f.Facts.Aliases {
			if f.Links.Aliases[i].Decl == facts.Top && f.Facts.Str(alias.Name) == name {
				files++
				break
			}
		}
	}
	if files == 0 {
		return nil
	}
	return NotFound{Missing: NoSymbol, Advice: "search_text finds its uses, read_symbol_details its API",
		Problem: fmt.Sprintf("%q is not declared in the project, though imported by %s", given, phrase.Count(files, "file"))}
}

func (r *Resolver) noSymbol(given, name string, scope search.Scope) error {
	miss := NotFound{Missing: NoSymbol, Problem: fmt.Sprintf("no symbol %q", given), Advice: "try search_symbol with other words, or search_text"}
	if given != name {
		miss.Advice = "get_file_skeleton lists what the file declares"
	}
	hits, _ := search.Symbols(r.g, name, scope)
	for _, hit := range hits[:min(len(hits), nearShown)] {
		miss.Near = append(miss.Near, Of(r.g, hit.Symbol))
	}
	return miss
}

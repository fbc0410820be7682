package query

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lazy"
)

// An OutsideSymbol is a symbol of a dependency with the lines of the project that use it.
type OutsideSymbol struct {
	*graph.Outside
	// Address names it to read_symbol_details and to find_references.
	Address string
	Uses    []Use
	// Unknown counts the uses of its name that lead to nothing known, and so may mean it too.
	Unknown int
}

// OutsideAddress spells a symbol that a file uses as its ecosystem does.
func OutsideAddress(g *graph.Graph, user graph.FileID, to *graph.Outside) string {
	if to.Module == "" || to.Name == "" {
		return to.Module + to.Name
	}
	return to.Module + g.Files[user].Language.Separator + to.Name
}

// ShortOutsideName is "Owner.member", or "module.name" where the name alone would tell little.
func ShortOutsideName(to *graph.Outside) string {
	module := path.Base(strings.TrimPrefix(versionEnding().ReplaceAllString(to.Module, ""), "node:"))
	module, _, _ = strings.Cut(module, "::") // the modules within a crate are mostly private
	isDotted := strings.Contains(module, ".") && !strings.Contains(to.Module, "/")
	switch {
	case to.Name == "":
		return module
	case to.Module == "" || to.OnValue && strings.Contains(to.Name, ".") || isDotted && unicode.IsUpper(rune(to.Name[0])):
		return to.Name
	case isDotted:
		module = module[strings.LastIndexByte(module, '.')+1:]
	}
	return module + "." + to.Name
}

var versionEnding = lazy.Regexp(`[./]v\d+$`)

func nameParts(name string) []string {
	return strings.FieldsFunc(strings.TrimPrefix(name, "node:"), func(r rune) bool { return strings.ContainsRune("./#:@", r) })
}

// OutsideNamed returns the symbols of dependencies that a name may mean and that the project uses, the most used first.
// The name may start with a module, with a type of the dependency, or with a type of the project that inherits it.
func OutsideNamed(g *graph.Graph, given string) []OutsideSymbol {
	parts := nameParts(given)
	if len(parts) == 0 || strings.HasSuffix(given, "#") {
		return nil
	}
	last := parts[len(parts)-1]
	var whole, partial []graph.OutsideUse
	names, unknown := append(exportedAs(g, last), last), 0
	hasName := func(_ facts.Use, name string) bool { return slices.Contains(names, name) }
	for file := range graph.FileID(len(g.Files)) {
		if f := &g.Files[file]; !f.IsSource() || !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(f.Facts.Text, name) }) {
			continue
		}
		_, n := g.CountFollowed(file, hasName)
		unknown += n
		for _, u := range g.UsesOutside(file, hasName) {
			switch closeness(g, u.Outside, parts) {
			case namedWhole:
				whole = append(whole, u)
			case namedInPart:
				partial = append(partial, u)
			}
		}
	}
	if len(whole) == 0 {
		whole = partial
	}
	symbols := bySymbol(g, whole)
	for i := range symbols {
		symbols[i].Unknown = unknown
	}
	return symbols
}

// exportedAs returns the other names under which files of the project pass an imported name on.
func exportedAs(g *graph.Graph, name string) (others []string) {
	for i := range g.Files {
		f := g.Files[i].Facts
		for _, export := range f.Exports {
			if own, isMember := f.NameOfUse(facts.Use{Expr: export.Expr}); own == name && !isMember && f.Str(export.Name) != name {
				others = append(others, f.Str(export.Name))
			}
		}
	}
	return others
}

const (
	notNamed    = iota
	namedInPart // as by "os.Close" for os.File.Close
	namedWhole
)

func closeness(g *graph.Graph, to *graph.Outside, parts []string) int {
	names := []graph.OutsideName{to.OutsideName, to.Written}
	if to.Heir.Decl != facts.Top {
		for _, heir := range g.WithSupertypes(g.At(to.Heir)) {
			names = append(names, graph.OutsideName{Module: g.Path(heir), Name: g.ShortName(heir) + "." + parts[len(parts)-1]})
		}
	}
	best := notNamed
	for _, name := range names {
		own := nameParts(name.Name)
		all := append(nameParts(name.Module), own...)
		if len(own) == 0 || own[len(own)-1] != parts[len(parts)-1] || !followsInOrder(parts, all) {
			continue
		}
		if best = namedInPart; len(own) == 1 || len(parts) > 1 && strings.EqualFold(parts[len(parts)-2], own[len(own)-2]) {
			return namedWhole
		}
	}
	return best
}

func followsInOrder(some, all []string) bool {
	for _, part := range all {
		if len(some) > 0 && strings.EqualFold(some[0], part) {
			some = some[1:]
		}
	}
	return len(some) == 0
}

// bySymbol keeps one use of each line.
func bySymbol(g *graph.Graph, uses []graph.OutsideUse) []OutsideSymbol {
	var symbols []OutsideSymbol
	places := map[graph.OutsideName]int{}
	for _, u := range uses {
		file, name := g.FileOf(u.From), graph.OutsideName{Module: strings.TrimPrefix(u.Module, "node:"), Name: u.Name}
		if _, known := places[name]; !known {
			places[name], symbols = len(symbols), append(symbols, OutsideSymbol{Outside: u.Outside, Address: OutsideAddress(g, file, u.Outside)})
		}
		use := Use{Edge: graph.Edge{From: u.From, Line: u.Line, Role: u.Role}, File: file, Kind: kindOfRole(u.Role), Depth: 1}
		if u.Role == facts.RoleInherits {
			use.Kind = Extend
		}
		symbols[places[name]].Uses = append(symbols[places[name]].Uses, use)
	}
	for i := range symbols {
		symbols[i].Uses = inReadingOrder(g, symbols[i].Uses)
	}
	slices.SortStableFunc(symbols, func(a, b OutsideSymbol) int {
		return cmp.Or(len(b.Uses)-len(a.Uses), strings.Compare(a.Address, b.Address))
	})
	return symbols
}

// isWithinModule reports whether a module or an import is pkg or lies below it.
func isWithinModule(module, pkg string) bool {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(module, "node:"), strings.TrimPrefix(pkg, "node:"))
	return ok && (rest == "" || rest[0] == '/' || rest[0] == '.' && !strings.Contains(pkg, "/"))
}

type nameOnLine struct {
	name string
	line uint32
}

// IsImported reports whether a file imports a package from outside the project, or one below it.
func IsImported(g *graph.Graph, pkg string) bool { return len(importersOf(g, pkg)) > 0 }

func importersOf(g *graph.Graph, pkg string) map[graph.FileID]bool {
	imports := map[graph.FileID]bool{}
	for file := range graph.FileID(len(g.Files)) {
		f := &g.Files[file]
		for i, written := range f.Facts.Imports {
			if f.Links.States[i] == graph.External && written.Flags&facts.Unwritten == 0 && isWithinModule(f.Facts.Str(written.Spec), pkg) {
				imports[file] = true
			}
		}
	}
	return imports
}

// UsedOfPackage returns what the project uses of a package and of those below it, and how many files import one.
func UsedOfPackage(g *graph.Graph, pkg string) (symbols []OutsideSymbol, importers int) {
	imports := importersOf(g, pkg)
	var uses []graph.OutsideUse
	for file := range graph.FileID(len(g.Files)) {
		// A value of the package's types comes to any other file through one that imports it.
		if !imports[file] && !slices.ContainsFunc(g.Files[file].Links.Reads, func(read graph.FileID) bool { return imports[read] }) {
			continue
		}
		all, qualifiers := g.UsesOutside(file, func(facts.Use, string) bool { return true }), map[nameOnLine]bool{}
		for _, u := range all {
			if !u.OnValue && u.Name != "" {
				qualifiers[nameOnLine{u.Name[:max(0, strings.LastIndexByte(u.Name, '.'))], u.Line}] = true
			}
		}
		for _, u := range all {
			// A name before a dot is no use of its own.
			if (u.Role == facts.RoleCall || u.Name != "" && !qualifiers[nameOnLine{u.Name, u.Line}]) &&
				(isWithinModule(u.Module, pkg) || !u.Standard && isWithinModule(u.Written.Module, pkg)) {
				uses = append(uses, u)
			}
		}
	}
	return bySymbol(g, uses), len(imports)
}

// Kept returns the uses that a filter lets through.
func (s OutsideSymbol) Kept(g *graph.Graph, filter UseFilter) []Use {
	level := slices.DeleteFunc(slices.Clone(s.Uses), func(u Use) bool { return filter.Kind != AnyUse && u.Kind != filter.Kind })
	return usesFrom(g, level, map[graph.SymbolID]bool{}, filter)
}

// OutsideCalls returns the first call of each dependency's symbol in the code of s, in the order of the source.
func OutsideCalls(g *graph.Graph, s graph.SymbolID) []graph.OutsideUse {
	seen := map[graph.OutsideName]bool{}
	return slices.DeleteFunc(allOutsideCalls(g, s), func(u graph.OutsideUse) bool {
		isRepeat := seen[u.OutsideName]
		seen[u.OutsideName] = true
		return isRepeat
	})
}

func allOutsideCalls(g *graph.Graph, s graph.SymbolID) []graph.OutsideUse {
	file, isOwn := g.FileOf(s), ownCode(g, s)
	// What stands before the name is a decorator.
	calls := g.UsesOutside(file, func(use facts.Use, _ string) bool {
		return use.Role == facts.RoleCall && isOwn(use.From) && use.Line >= g.Files[file].Facts.Decls[use.From].Line
	})
	slices.SortStableFunc(calls, func(a, b graph.OutsideUse) int { return cmp.Compare(a.Line, b.Line) })
	return calls
}

// utilityImporters is how many files import a module that is no more than the way in which this project writes its code.
const utilityImporters = 8

var (
	loggingName = lazy.Regexp(`(?i)(^|[^a-z])(log|logger|logging|slog|zap|logrus|slf4j|log4j|debug|pino|winston|console|metrics|statsd|prometheus|opentelemetry)([^a-z]|$)`)
	askingName  = lazy.Regexp(`(^|\.)((?i:get|is|has|to|as|with|new)[A-Z_]\w*|[A-Z]\w*(Error|Exception)|[gG]etenv|\w+Func|Err|Error|Errorf|String|Len|Next|Close|Context|Rollback)$`)
)

// IsTelling reports whether a call of a dependency says what its caller does, as a write to a database does and a
// string's trimming does not.
func IsTelling(g *graph.Graph, call graph.OutsideUse) bool {
	f := &g.Files[g.FileOf(call.From)]
	switch {
	case slices.ContainsFunc(f.Facts.Keys, func(site facts.KeySite) bool { return site.Line == call.Line && site.Kind != facts.KeyRoute }):
		return false // the key says more
	case call.Module == "" || loggingName().MatchString(call.Module+" "+call.Name):
		return false
	case isImplementedOutside(g, call):
		return true
	case askingName().MatchString(call.Name):
		return false
	case call.Standard:
		isOfSubmodule := !call.OnValue && strings.Contains(call.Name, ".") && !strings.HasPrefix(call.Name, "promises.") && call.Name[0] >= 'a'
		return slices.Contains(f.Language.Acting, strings.TrimPrefix(call.Module, "node:")) && !isOfSubmodule
	}
	return call.OnValue || g.ImportersOutside(call.Module) < utilityImporters && g.Decl(call.From).Flags&facts.Markup == 0
}

// TellingOutsideCalls is those of OutsideCalls that are telling.
func TellingOutsideCalls(g *graph.Graph, s graph.SymbolID) []graph.OutsideUse {
	return slices.DeleteFunc(OutsideCalls(g, s), func(call graph.OutsideUse) bool { return !IsTelling(g, call) })
}

// effectName starts with a verb of input and output.
var effectName = lazy.Regexp(`(^|\.)((?i:save|insert|upsert|delete|remove|persist|commit|exec|execute|query|send|post|put|patch|publish|produce|enqueue|notify|upload|download|fetch|do|dial|connect|spawn|run|write|rename|unlink|sign|verify|hash|compare)([A-Z_]\w*)?|create|update)$`)

// IsEffect reports whether a telling call stores, sends, runs or checks something.
func IsEffect(g *graph.Graph, call graph.OutsideUse) bool {
	return isImplementedOutside(g, call) || effectName().MatchString(call.Name)
}

// isImplementedOutside reports whether a dependency implements the project's interface, as it does a repository.
func isImplementedOutside(g *graph.Graph, call graph.OutsideUse) bool {
	return call.Heir.Decl != facts.Top && !call.Standard && g.Decl(g.At(call.Heir)).Kind == facts.KindInterface
}

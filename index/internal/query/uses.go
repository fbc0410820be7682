package query

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// UseKind is what a use does with a symbol.
type UseKind uint8

// The kinds of use. A line that has several counts as the first of them.
const (
	Extend UseKind = iota
	Write
	Call
	Read
	Type
	Handle // of an rpc
	AnyUse
)

var useKindNames = []string{"extend", "write", "call", "read", "type", "handler", ""}

func (k UseKind) String() string { return useKindNames[k] }

// UseKindNamed is the inverse of String.
func UseKindNamed(name string) UseKind { return UseKind(slices.Index(useKindNames, name)) }

// A Use is one using line.
type Use struct {
	graph.Edge
	File  graph.FileID
	Kind  UseKind
	Depth int
	Site  *graph.KeySite // if it is a registration or trigger of the key that was asked for
}

// A UseFilter says which uses to list.
type UseFilter struct {
	// Files does not stop the walk, so a test that reaches the target through other code is found.
	Files
	Depth int
	// Kind holds for the uses of the target itself; Extend holds at every depth.
	Kind UseKind
}

type fileLine struct {
	file graph.FileID
	line uint32
}

// Uses goes breadth-first from the target to what uses it. A guess is listed but not followed.
func Uses(g *graph.Graph, t address.Target, filter UseFilter) []Use {
	seen := map[graph.SymbolID]bool{}
	for _, s := range t.Starts() {
		seen[s] = true
	}
	var level []Use
	switch {
	case len(t.Keys) > 0:
		level = keyUses(g, t.Keys)
	case filter.Kind == Extend:
		level = subtypes(g, t.Symbols, t.Overload)
	case filter.Kind == AnyUse:
		level = append(handlers(g, t.Symbols), usingLines(g, AnyUse, t.Symbols, t.Overload)...)
	default:
		level = usingLines(g, filter.Kind, t.Symbols, t.Overload)
	}
	return usesFrom(g, level, seen, filter)
}

// usesFrom goes on from the uses at the first level.
func usesFrom(g *graph.Graph, level []Use, seen map[graph.SymbolID]bool, filter UseFilter) []Use {
	var uses []Use
	var frontier []graph.SymbolID
	listed := map[fileLine]bool{}
	for depth := 1; depth <= filter.Depth; depth++ {
		if depth > 1 && filter.Kind == Extend {
			level = subtypes(g, frontier, graph.AnyOverload)
		} else if depth > 1 {
			level = UsingLines(g, AnyUse, frontier...)
		}
		frontier = nil
		for _, u := range level {
			if listed[fileLine{u.File, u.Line}] || u.Site != nil && filter.Kind != AnyUse && u.Kind != filter.Kind {
				continue
			}
			u.Depth = depth
			if filter.keepSymbol(g, u.From) {
				uses = append(uses, u)
			}
			if depth < filter.Depth && u.Kind != Handle {
				listed[fileLine{u.File, u.Line}] = true
				frontier = appendUsers(g, frontier, u, seen)
			}
		}
	}
	return uses
}

// farthestTests is how many calls away a test still says something about a symbol.
const farthestTests = 4

// NearestTests is Uses at the least depth that has any. A private function is tested through its callers.
func NearestTests(g *graph.Graph, t address.Target, filter UseFilter) []Use {
	var uses []Use
	for filter.Depth = 1; len(uses) == 0 && filter.Depth <= farthestTests; filter.Depth++ {
		uses = Uses(g, t, filter)
	}
	// A test that calls through an interface runs the implementation that it has imported, and there may be hundreds.
	own := slices.DeleteFunc(slices.Clone(uses), func(u Use) bool {
		isHome := func(i graph.Import) bool { return i.File == g.FileOf(u.To) }
		return u.Link == graph.Interface && !slices.ContainsFunc(g.Imports(u.File), isHome)
	})
	if len(own) > 0 && len(uses)-len(own) > fewStrayTests {
		return own
	}
	return uses
}

// fewStrayTests is how many uses through an interface a list of tests keeps, although their files do not import the target.
const fewStrayTests = 10

// appendUsers adds the symbol that holds a use. A nested function runs on behalf of the function around it.
func appendUsers(g *graph.Graph, users []graph.SymbolID, u Use, seen map[graph.SymbolID]bool) []graph.SymbolID {
	for s := g.Primary(u.From); u.Link != graph.Guess && g.IsSymbol(s) && !seen[s]; s = g.Primary(g.Parent(s)) {
		seen[s] = true
		users = append(users, s)
		if g.Decl(s).Flags&facts.Local == 0 {
			break
		}
	}
	return users
}

// UsingLines returns the lines that use any of symbols in the given way, each with its surest link.
func UsingLines(g *graph.Graph, kind UseKind, symbols ...graph.SymbolID) []Use {
	return usingLines(g, kind, symbols, graph.AnyOverload)
}

func usingLines(g *graph.Graph, kind UseKind, symbols []graph.SymbolID, overload graph.Overload) []Use {
	var uses []Use
	for _, s := range symbols {
		heirs := extendingLines(g, s)
		for _, e := range g.UsesOfOverload(s, overload) {
			u := Use{Edge: e, File: g.FileOf(e.From), Kind: kindOfRole(e.Role)}
			if heirs[fileLine{u.File, e.Line}] {
				u.Kind = Extend
			}
			if kind == AnyUse || u.Kind == kind {
				uses = append(uses, u)
			}
		}
	}
	return inReadingOrder(g, uses)
}

// handlers returns those of the rpcs among symbols.
func handlers(g *graph.Graph, symbols []graph.SymbolID) []Use {
	rpcs := slices.DeleteFunc(slices.Clone(symbols), func(s graph.SymbolID) bool { return !g.IsRPC(s) })
	uses := subtypes(g, rpcs, graph.AnyOverload)
	for i := range uses {
		uses[i].Kind = Handle
	}
	return uses
}

func kindOfRole(role facts.Role) UseKind {
	switch role {
	case facts.RoleCall:
		return Call
	case facts.RoleWrite, facts.RoleSet:
		return Write
	case facts.RoleType:
		return Type
	default:
		return Read
	}
}

// inReadingOrder keeps one use of each line. Guesses come last, and tests last before them.
func inReadingOrder(g *graph.Graph, uses []Use) []Use {
	slices.SortFunc(uses, func(a, b Use) int {
		if a.File != b.File {
			return cmp.Compare(a.File, b.File)
		}
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Link, b.Link), cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
	var known, guessed [graph.Test + 1][]Use
	for _, u := range slices.CompactFunc(uses, onOneLine) {
		group := &known[g.Tier(u.From)]
		if u.Link == graph.Guess {
			group = &guessed[g.Tier(u.From)]
		}
		*group = append(*group, u)
	}
	return slices.Concat(append(known[:], guessed[:]...)...)
}

func onOneLine(a, b Use) bool { return a.File == b.File && a.Line == b.Line }

// extendingLines returns the lines on which types name s as their supertype.
func extendingLines(g *graph.Graph, s graph.SymbolID) map[fileLine]bool {
	var lines map[fileLine]bool
	for _, part := range g.Namesakes(s) {
		for _, e := range g.To(part) {
			if e.Role != facts.RoleInherits {
				continue
			}
			if lines == nil {
				lines = map[fileLine]bool{}
			}
			lines[fileLine{g.FileOf(e.From), extendingLine(g, e)}] = true
		}
	}
	return lines
}

// extendingLine finds the supertype in a header that may span lines: it is the subtype's own first use of it.
func extendingLine(g *graph.Graph, inherits graph.Edge) uint32 {
	var lines []uint32
	for _, e := range g.From(inherits.From) {
		if e.Role.IsUse() && e.Line >= inherits.Line && g.Primary(e.To) == g.Primary(inherits.To) {
			lines = append(lines, e.Line)
		}
	}
	if len(lines) == 0 {
		return inherits.Line
	}
	return slices.Min(lines)
}

// subtypes returns what extends, implements or overrides any of symbols, whether or not it names them.
func subtypes(g *graph.Graph, symbols []graph.SymbolID, overload graph.Overload) []Use {
	var uses []Use
	for _, s := range symbols {
		for _, part := range g.Namesakes(s) {
			for _, e := range g.To(part) {
				if e.Role == facts.RoleInherits {
					e.Line = extendingLine(g, e)
				} else if e.Role != facts.RoleOverrides || !e.Overload.MayMean(overload) {
					continue
				}
				e.To = s
				uses = append(uses, Use{Edge: e, File: g.FileOf(e.From), Kind: Extend})
			}
		}
	}
	return inReadingOrder(g, uses)
}

// keyUses returns the sites of keys: by key, receiver and side, tests last.
func keyUses(g *graph.Graph, keys []*graph.Key) []Use {
	var uses []Use
	for _, key := range keys {
		var main, tests []Use
		for i := range key.Sites {
			site := &key.Sites[i]
			u := Use{Edge: graph.Edge{From: site.Symbol, Line: site.Line, Link: graph.Keyed}, File: g.FileOf(site.Symbol), Kind: Call, Site: site}
			if site.Registers {
				u.Kind = Write
			} else if key.Kind == facts.KeySetting {
				u.Kind = Read
			}
			if g.Tier(u.From) == graph.Test {
				tests = append(tests, u)
			} else {
				main = append(main, u)
			}
		}
		for _, group := range [][]Use{main, tests} {
			slices.SortStableFunc(group, func(a, b Use) int { return strings.Compare(ReceiverName(g, a.Site), ReceiverName(g, b.Site)) })
			uses = append(uses, group...)
		}
	}
	return slices.CompactFunc(uses, func(a, b Use) bool { return onOneLine(a, b) && a.Site.Verbs == b.Site.Verbs })
}

// ReceiverName names the object that a scoped key belongs to; for any other it is empty.
func ReceiverName(g *graph.Graph, site *graph.KeySite) string {
	switch {
	case !site.Scoped:
		return ""
	case site.Holder != 0 && g.Decl(site.Holder).Parent == facts.Top:
		return g.Name(site.Holder)
	case site.Class != 0:
		return g.Name(site.Class)
	case site.Holder != 0:
		return g.Name(site.Holder)
	default:
		return "an unresolved receiver"
	}
}

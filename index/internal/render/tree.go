package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/abridge"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/query"
)

// conditionLength is the longest condition that a row shows. A part of a longer one would mislead.
const conditionLength = 44

// A tree lays hops out for reading: depth first, in the order of the source.
type tree struct {
	*Writer
	hops      []query.Hop
	direction graph.Direction
	// isPaged says that rows may be read without those above them, as on a later page.
	isPaged bool
	// bodies caches the callers' source for conditions. If it is nil, rows show none.
	bodies map[graph.SymbolID]*abridge.Body
	docs   map[graph.SymbolID]string
	// outsideCalls caches what each hop calls in dependencies. If it is nil, rows name none.
	outsideCalls map[graph.SymbolID][]graph.OutsideUse
	named        map[graph.OutsideName]bool
	// The row of one of the subjects names those of the strays, which are outside the tree, that call it too.
	subjects, strays, straysNamed []graph.SymbolID

	rows                   []treeRow
	hasSaidImplementations bool // so that a later row need only say "1 of 3"
}

// A treeRow is a hop, or a condition or key that the next rows share.
type treeRow struct {
	indent    int
	condition string
	key       *query.Hop // whose key the row fires
	unshown   int        // handlers of the key that have no row
	hop       *query.Hop
	depth     int // of the hop
}

// layOut orders the first n hops.
func (t *tree) layOut(n int) {
	children := map[int][]int{}
	for i, hop := range t.hops[:n] {
		children[hop.Parent] = append(children[hop.Parent], i)
	}
	t.hasSaidImplementations = false
	t.rows, t.straysNamed, t.named = t.rows[:0], nil, map[graph.OutsideName]bool{}
	var below func(parent, indent, depth int)
	below = func(parent, indent, depth int) {
		siblings := children[parent]
		if parent != query.NoParent {
			slices.SortStableFunc(siblings, t.inOrderOfSource)
		}
		for _, guarded := range runs(siblings, func(i int) int { _, line := t.condition(i); return line }) {
			units, at := t.byKey(guarded), indent
			condition, _ := t.condition(guarded[0])
			if condition != "" && len(units) > 1 {
				t.rows = append(t.rows, treeRow{indent: at, condition: condition})
				condition, at = "", at+1
			}
			for _, unit := range units {
				row, first := treeRow{indent: at, condition: condition, depth: depth}, &t.hops[unit[0]]
				if first.Key != nil {
					row.key, row.unshown = first, max(0, first.Handlers-len(unit))
				}
				if len(unit) > 1 {
					t.rows = append(t.rows, row)
					row = treeRow{indent: at + 1, depth: depth}
				}
				for _, i := range unit {
					row.hop = &t.hops[i]
					t.rows = append(t.rows, row)
					below(i, row.indent+1, depth+1)
				}
			}
		}
	}
	below(query.NoParent, 0, 0)
}

func (t *tree) inOrderOfSource(i, j int) int {
	a, b := t.hops[i].Via, t.hops[j].Via
	order := cmp.Or(cmp.Compare(t.Graph.FileOf(a.From), t.Graph.FileOf(b.From)), cmp.Compare(a.Line, b.Line))
	if order != 0 || t.direction == graph.In {
		return order
	}
	lines, _ := t.Reads.Lines(&t.Graph.Files[t.Graph.FileOf(a.From)])
	if a.Line == 0 || int(a.Line) > len(lines) {
		return 0
	}
	return abridge.CompareCalls(lines[a.Line-1], t.nameInCall(a.To), t.nameInCall(b.To))
}

// nameInCall returns the name by which code calls s. A key has none.
func (t *tree) nameInCall(s graph.SymbolID) string {
	switch g := t.Graph; g.Decl(s).Kind {
	case facts.KindKey:
		return ""
	case facts.KindConstructor:
		return g.ShortName(g.Parent(s))
	default:
		return g.ShortName(s)
	}
}

// byKey groups the handlers of each key. Every other hop stands alone.
func (t *tree) byKey(hops []int) [][]int {
	var units [][]int
	for _, i := range hops {
		at := slices.IndexFunc(units, func(unit []int) bool { return t.hops[i].Key != nil && t.hops[unit[0]].Key == t.hops[i].Key })
		if at < 0 {
			units = append(units, []int{i})
		} else {
			units[at] = append(units[at], i)
		}
	}
	return units
}

// runs splits a list where the value changes.
func runs(list []int, value func(int) int) [][]int {
	var all [][]int
	for len(list) > 0 {
		first := value(list[0])
		n := countWhile(list, func(i int) bool { return value(i) == first })
		all, list = append(all, list[:n]), list[n:]
	}
	return all
}

// condition returns the short condition under which a hop is taken, with its line, or nothing.
func (t *tree) condition(i int) (string, int) {
	g, hop := t.Graph, t.hops[i]
	if t.bodies == nil || hop.Parent == query.NoParent || hop.Via.Role == facts.RoleMemberOf {
		return "", 0
	}
	caller := hop.Via.From
	for g.Decl(caller).Flags&facts.Local != 0 && g.Decl(caller).Kind != facts.KindKey && caller != t.hops[hop.Parent].Symbol {
		caller = g.Parent(caller)
	}
	if t.bodies[caller] == nil {
		lines, _ := t.Reads.Lines(&g.Files[g.FileOf(caller)]) // a file that has just gone has no conditions
		t.bodies[caller] = t.bodyOf(caller, lines)
	}
	text, line := t.bodies[caller].Condition(int(hop.Via.Line))
	if len(text) > conditionLength {
		return "", 0
	}
	// What is called in several places has no one condition.
	for _, e := range g.From(hop.Via.From) {
		if e.To == hop.Via.To && e.Line != hop.Via.Line && e.Role == hop.Via.Role {
			if _, other := t.bodies[caller].Condition(int(e.Line)); other != line {
				return "", 0
			}
		}
	}
	return text, line
}

func (t *tree) write(a *answer, row treeRow) {
	g := t.Graph
	line := Line{plain(strings.Repeat(" ", row.indent))}
	if row.condition != "" {
		line = append(line, Span{Text: row.condition, Role: RoleCode}, plain(": "))
	}
	if row.hop != nil && row.hop.Key != nil && g.Registration(row.hop.Via.To).Verbs != 0 {
		line = append(line, plain(g.Registration(row.hop.Via.To).Verbs.String()+" "))
	}
	if row.key != nil {
		key := Item{Name: row.key.Key.String(), Kind: facts.KindKey.String(), Address: row.key.Key.String()}
		fired := t.siteItem(row.key.Via.From, int(row.key.Via.Line))
		key.File, key.Line = fired.File, fired.Line
		line = append(line, Span{Text: shortKey(key.Name), Role: RoleName, Target: &key}, note(" fired at "), lineOnly(&fired))
		if row.unshown > 0 {
			line = append(line, note(", %d of %d handlers", row.key.Handlers-row.unshown, row.key.Handlers))
		}
		if row.hop != nil {
			line = append(line, plain(" -> "))
		}
	}
	if row.hop == nil {
		line[len(line)-1].Text = strings.TrimSuffix(line[len(line)-1].Text, " ")
		a.line(line...)
		return
	}
	hop := row.hop
	item := t.itemOf(hop.Symbol)
	if hop.Parent != query.NoParent {
		if t.direction == graph.In {
			item = t.siteItem(hop.Symbol, int(hop.Via.Line))
		}
		item.Depth, item.Link = row.depth, hop.Via.Link.String()
	}
	target := a.item(item)
	line = append(line, t.nameOf(a, hop, target)...)
	if hop.Parent != query.NoParent && g.FileOf(hop.Symbol) == t.fileAbove(hop) {
		line = append(line, lineOnly(target))
	} else {
		line = append(line, a.place(g.FileOf(hop.Symbol), target))
	}
	line = append(line, t.outsideSpans(hop)...)
	line = append(line, t.straySpans(a, hop)...)
	if doc := t.docs[hop.Symbol]; doc != "" {
		line = append(line, Span{Text: " // " + doc, Role: RoleDoc})
	}
	a.line(line...)
}

// fileAbove returns the file that the row above a hop stands for, which a bare ":LINE" refers to.
func (t *tree) fileAbove(hop *query.Hop) graph.FileID {
	return t.Graph.FileOf(t.hops[hop.Parent].Symbol)
}

// nameOf spells a hop's name and how it is known, with a space after it.
func (t *tree) nameOf(a *answer, hop *query.Hop, target *Item) Line {
	g := t.Graph
	name := Line{{Text: target.Name, Role: RoleName, Target: target}}
	isKey := g.Decl(hop.Symbol).Kind == facts.KindKey
	if isKey {
		name[0].Text = shortKey(target.Name)
	} else if t.sharesOwnerWithRowAbove(hop) {
		name[0].Text = "." + g.ShortName(hop.Symbol)
	}
	switch {
	case isKey && hop.Key != nil:
		name[0].Text = "handler"
		if handler, ok := query.Delegate(g, hop.Symbol); ok {
			name[0].Text = g.Name(handler)
		}
		name = append(name, a.homeSpans(hop.Symbol)...)
	case isKey && (hop.Parent == query.NoParent || t.direction == graph.In):
		if verb := g.Registration(hop.Symbol).Verbs.String(); verb != "" {
			name = slices.Insert(name, 0, plain(verb+" "))
		}
	case isKey:
		name = slices.Insert(name, 0, note("registers "))
	case (target.Name == "" || !g.IsSymbol(hop.Symbol)) && hop.Parent == query.NoParent:
		return nil
	case target.Name == "" || !g.IsSymbol(hop.Symbol):
		return Line{note("top level ")}
	}
	if hop.Implementations > 1 && !t.showsOtherImplementation(hop) {
		noun := " implementations"
		if t.hasSaidImplementations {
			noun = ""
		}
		name, t.hasSaidImplementations = append(name, note(" [1 of %d%s]", hop.Implementations, noun)), true
	} else if hop.Via.Link != graph.Keyed {
		name = append(name, linkRemark(hop.Via.Link))
	}
	return append(name, plain(" "))
}

// shortKey spells a route by its path alone, which is an address too.
func shortKey(name string) string {
	if path, isRoute := strings.CutPrefix(name, "key:route:/"); isRoute {
		return "/" + path
	}
	return name
}

// sharesOwnerWithRowAbove reports whether a hop and its parent are members of one class.
func (t *tree) sharesOwnerWithRowAbove(hop *query.Hop) bool {
	if hop.Parent == query.NoParent || t.direction == graph.In || t.isPaged {
		return false
	}
	g, above := t.Graph, t.hops[hop.Parent].Symbol
	owner, isMember := strings.CutSuffix(g.Name(hop.Symbol), "."+g.ShortName(hop.Symbol))
	return isMember && g.Decl(above).Kind != facts.KindKey && g.Name(above) == owner+"."+g.ShortName(above)
}

func (t *tree) showsOtherImplementation(hop *query.Hop) bool {
	return slices.ContainsFunc(t.rows, func(row treeRow) bool {
		other := row.hop
		return other != nil && other != hop && other.Parent == hop.Parent && other.Via.Line == hop.Via.Line && other.Implementations > 1
	})
}

func lineOnly(target *Item) Span {
	return Span{Text: ":" + strconv.Itoa(target.Line), Role: RolePath, Target: target}
}

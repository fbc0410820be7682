package op

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

type showArgs struct {
	SymbolName string `arg:"symbolName,required" help:"name, Owner.member, path#name, path:LINE or key:KIND:NAME" hint:"name, Owner.member, path#name, path:LINE, key:NAME or pkg#Name"`
	Filename   string `arg:"filename" help:"the file that defines or uses it, to pick among same names" hint:"defining or calling file"`
	Visibility string `arg:"visibility" help:"public leaves out private members" enum:"all public"`
	paging
}

var showOperation = declare(Operation{
	Name: "read_symbol_details", Command: "show", ReadOnly: true, Example: "show Cart.total",
	Description: "One symbol's signature, docs, members, supertypes, subtypes and callees, in the project or a dependency.",
}, runShow)

const (
	defaultMembers = 30
	maxCallees     = 5
	maxRelatives   = 10
	maxDocLines    = 20
)

// A detail is one item of a symbol's details.
type detail struct {
	section string
	symbol  graph.SymbolID
	link    graph.Link
	member  bool
}

func runShow(ctx context.Context, env *Env, args showArgs) (Result, error) {
	t, err := env.resolve(args.SymbolName, args.Filename)
	switch {
	case mayBeDependency(args.SymbolName, err):
		return env.showDependency(ctx, args, err)
	case err != nil:
		return orChoices(err, args.paging)
	case len(t.registrations()) == 1:
		t.symbols = t.registrations()
	case len(t.keys) > 0:
		return env.showKeys(t.keys, args.paging), nil
	case len(t.symbols) > 1:
		return env.choices(t, args.paging), nil
	}
	s := t.symbols[0]
	var details []detail
	for _, part := range env.g.Namesakes(s) {
		details = append(details, detail{symbol: part})
	}
	declarations := len(details)
	related, omitted := env.relatives(s)
	details = append(details, related...)
	defaultLimit := defaultMembers + max(0, len(details)-args.Offset)
	details = append(details, env.memberDetails(s, args.Visibility == "public")...)
	w := args.window(len(details), defaultLimit)

	var a answer
	section := ""
	a.page(w, func(i int) {
		d := details[i]
		if d.section != section {
			a.line(heading("%s", d.section))
			section = d.section
		}
		switch {
		case i < declarations:
			a.symbol(env, d.symbol, maxSignatureLength)
			a.describe(env, d.symbol, details[:i])
		case d.member:
			a.member(env, d.symbol)
		default:
			a.symbol(env, d.symbol, listSignature, linkRemark(d.link)).Link = d.link.String()
		}
	})
	for _, text := range omitted {
		a.line(note("%s", text))
	}
	a.notePassedOver(t)
	return a.result(), nil
}

// describe adds the doc comment of s, unless an overload before it has the same.
func (a *answer) describe(env *Env, s graph.SymbolID, before []detail) {
	doc := env.g.Doc(s)
	if env.g.Decl(s).Flags&facts.Deprecated != 0 {
		a.line(note("  deprecated"))
	}
	if doc == "" || slices.ContainsFunc(before, func(d detail) bool { return env.g.Doc(d.symbol) == doc }) {
		return
	}
	lines := strings.Split(doc, "\n")
	for _, line := range lines[:min(len(lines), maxDocLines)] {
		a.line(Span{Text: "  // " + line, Role: RoleDoc})
	}
	if len(lines) > maxDocLines {
		a.line(note("  // …"))
	}
}

func (a *answer) member(env *Env, s graph.SymbolID) {
	a.path(env.g.Path(s))
	target := a.item(env.itemOf(s))
	spans := append([]Span{number(target.Line, target)}, env.signature(s, target, listSignature, false)...)
	if env.g.Decl(s).Flags&facts.Deprecated != 0 {
		spans = append(spans, remark("deprecated"))
	}
	a.line(spans...)
}

// relatives returns the supertypes, subtypes and callees of s, and notes on those left out.
func (env *Env) relatives(s graph.SymbolID) (details []detail, omitted []string) {
	g := env.g
	for _, relation := range [...]struct {
		title     string
		role      facts.Role
		direction graph.Direction
	}{
		{"instance of", facts.RoleInstanceOf, graph.Out},
		{"supertypes", facts.RoleInherits, graph.Out}, {"subtypes", facts.RoleInherits, graph.In},
		{"overrides", facts.RoleOverrides, graph.Out}, {"implementations", facts.RoleOverrides, graph.In},
	} {
		related := g.Related(s, relation.role, relation.direction)
		if relation.direction == graph.In {
			related = env.ranked(related)
		}
		for _, other := range related[:min(len(related), maxRelatives)] {
			details = append(details, detail{section: relation.title, symbol: other})
		}
		if len(related) > maxRelatives {
			omitted = append(omitted, count(len(related)-maxRelatives, "more of the "+strings.TrimSuffix(relation.title, "s"))+": find_references")
		}
	}
	if kind := g.Decl(s).Kind; kind == facts.KindType {
		return append(details, env.aliased(s, details)...), omitted
	} else if !kind.Callable() && kind != facts.KindVariable {
		return details, omitted
	}
	callees := slices.DeleteFunc(env.callees(s), func(e graph.Edge) bool { return e.Link == graph.Guess || g.Primary(g.Parent(e.To)) == s })
	if len(callees) > maxCallees {
		omitted = append(omitted, count(len(callees)-maxCallees, "more callee")+": find_references direction=out")
		// A certain callee with much code and few other callers says most about this function.
		telling := func(e graph.Edge) int { return min(int(g.Decl(e.To).Length), 60) * 20 / (20 + len(g.To(e.To))) }
		slices.SortStableFunc(callees, func(x, y graph.Edge) int {
			return cmp.Or(cmp.Compare(min(x.Link, graph.Interface), min(y.Link, graph.Interface)), cmp.Compare(telling(y), telling(x)))
		})
		callees = callees[:maxCallees]
		slices.SortStableFunc(callees, func(x, y graph.Edge) int { return cmp.Compare(x.Line, y.Line) })
	}
	for _, e := range callees {
		details = append(details, detail{section: "calls", symbol: e.To, link: e.Link})
	}
	return details, omitted
}

// aliased returns the types that the alias s is made of, since its own signature may say nothing else.
func (env *Env) aliased(s graph.SymbolID, shown []detail) (details []detail) {
	for _, e := range env.distinct(s, env.g.UsedBy(s)) {
		if len(details) < maxRelatives && e.Link == graph.Direct && !slices.ContainsFunc(shown, func(d detail) bool { return d.symbol == e.To }) {
			details = append(details, detail{section: "made of", symbol: e.To})
		}
	}
	return details
}

// memberDetails lists constructors, abstract and concrete methods, values and types; then the static ones alike.
func (env *Env) memberDetails(s graph.SymbolID, publicOnly bool) []detail {
	g := env.g
	isClass := g.Decl(s).Kind == facts.KindClass || g.Decl(s).Kind == facts.KindInterface
	category := func(member graph.SymbolID) int {
		d, order := g.Decl(member), 4
		switch {
		case d.Kind == facts.KindConstructor:
			order = 0
		case d.Kind.Callable() && d.Flags&facts.Abstract != 0:
			order = 1
		case d.Kind.Callable():
			order = 2
		case d.Kind == facts.KindField || d.Kind == facts.KindVariable:
			order = 3
		}
		if isClass && d.Flags&facts.IsStatic != 0 {
			order += 5
		}
		return order
	}
	members := slices.DeleteFunc(g.Members(s), func(m graph.SymbolID) bool {
		d := g.Decl(m)
		return publicOnly && d.Flags&(facts.Private|facts.Internal|facts.Local) != 0 || d.Kind == facts.KindNote && d.Flags&facts.Implied != 0
	})
	if g.Decl(s).Kind != facts.KindEnum {
		// Members that are private by their name come last, and those from other files go by file.
		group := func(member graph.SymbolID) int {
			d, order := g.Decl(member), int(g.FileOf(member))
			if d.Flags&facts.Internal != 0 && strings.HasPrefix(g.ShortName(member), "_") || d.Receiver != 0 && d.Flags&facts.Private != 0 {
				order += len(g.Files)
			}
			return order
		}
		slices.SortStableFunc(members, func(x, y graph.SymbolID) int {
			return cmp.Or(cmp.Compare(category(x), category(y)), cmp.Compare(group(x), group(y)), strings.Compare(g.ShortName(x), g.ShortName(y)))
		})
	}
	details := make([]detail, len(members))
	for i, member := range members {
		if details[i] = (detail{section: "members", symbol: member, member: true}); category(member) >= 5 {
			details[i].section = "static"
		}
		if owner := g.Parent(member); g.Decl(owner).Flags&facts.Singleton != 0 && len(g.Namesakes(s)) > 1 {
			details[i].section = "object " + g.ShortName(owner) + ":"
		}
	}
	return details
}

// showKeys lists the registrations of keys.
func (env *Env) showKeys(keys []*graph.Key, p paging) Result {
	var a answer
	for _, key := range keys {
		a.line(heading("%s", keySummary(key)))
	}
	symbols := env.ranked(target{keys: keys}.registrations())
	a.page(p.window(len(symbols), defaultMembers), func(i int) { a.symbol(env, symbols[i], listSignature) })
	a.line(note("find_references lists the triggers too"))
	return a.result()
}

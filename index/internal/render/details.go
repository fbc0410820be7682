package render

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
	"skel/index/internal/search"
)

const (
	defaultMembers = 30
	maxCallees     = 5
	maxRelatives   = 10
	maxDocLines    = 20
	// detailsBudget is what the details of a symbol aim at.
	detailsBudget = 2000
)

// A detail is one item of a symbol's details.
type detail struct {
	section string
	symbol  graph.SymbolID
	link    graph.Link
	member  bool
}

// Details shows a symbol's doc comment and signature, its relatives and its members.
func (w *Writer) Details(t address.Target, publicOnly bool) Result {
	s := t.Symbols[0]
	var details []detail
	for _, part := range w.Graph.Picked(s, t.Overload) {
		details = append(details, detail{symbol: part})
	}
	declarations := len(details)
	related, omitted := w.relatives(s)
	details = append(details, related...)
	defaultLimit := defaultMembers + max(0, len(details)-w.Paging.Offset)
	details = append(details, w.members(s, publicOnly)...)

	a, section := w.begin(), ""
	a.page(w.detailsWindow(len(details), defaultLimit), func(i int) {
		d := details[i]
		if d.section != section {
			a.line(heading("%s", d.section))
			section = d.section
		}
		switch {
		case i < declarations:
			a.path(w.Graph.Path(d.symbol))
			a.doc(d.symbol, details[:i])
			a.declared(d.symbol, maxSignatureLength, true)
		case d.member:
			a.declared(d.symbol, listSignature, false)
		default:
			a.placed(d.symbol, linkRemark(d.link)).Link = d.link.String()
		}
	})
	if w.Graph.Decl(s).Kind.Callable() {
		a.noteOutsideCalls("calls in dependencies:", query.TellingOutsideCalls(w.Graph, s))
	}
	a.noteOverriddenOutside(s)
	for _, text := range omitted {
		a.line(note("%s", text))
	}
	a.notePassedOver(t)
	return a.result()
}

func (w *Writer) detailsWindow(total, defaultLimit int) window {
	page := w.window(total, defaultLimit)
	page.budget = max(page.budget, w.aim(detailsBudget))
	return page
}

// doc writes the doc comment of s, unless an overload before it has the same.
func (a *answer) doc(s graph.SymbolID, before []detail) {
	doc := a.Graph.Doc(s)
	for _, other := range a.Graph.Counterparts(s) {
		doc = cmp.Or(doc, a.Graph.Doc(other))
	}
	if doc == "" || slices.ContainsFunc(before, func(d detail) bool { return a.Graph.Doc(d.symbol) == doc }) {
		return
	}
	lines := slices.DeleteFunc(strings.Split(doc, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	for _, line := range lines[:min(len(lines), maxDocLines)] {
		a.line(Span{Text: " // " + line, Role: RoleDoc})
	}
	if len(lines) > maxDocLines {
		a.line(note(" // …"))
	}
}

// declared lists s by its signature.
func (a *answer) declared(s graph.SymbolID, limit int, qualified bool) {
	a.path(a.Graph.Path(s))
	target := a.item(a.itemOf(s))
	line := append(Line{number(target.Line, target)}, a.signature(s, target, limit, qualified)...)
	if a.Graph.Decl(s).Flags&facts.Deprecated != 0 {
		line = append(line, remark("deprecated"))
	}
	a.line(line...)
}

// relatives returns the supertypes, subtypes and callees of s, and notes on those left out.
func (w *Writer) relatives(s graph.SymbolID) (details []detail, omitted []string) {
	for _, relation := range query.Relatives(w.Graph, s) {
		for _, other := range relation.Symbols[:min(len(relation.Symbols), maxRelatives)] {
			details = append(details, detail{section: relation.Title, symbol: other})
		}
		if more := len(relation.Symbols) - maxRelatives; more > 0 {
			rest := w.calleesCall(s)
			if relation.Direction == graph.In {
				rest = w.subtypesCall(s)
			}
			omitted = append(omitted, phrase.Count(more, "more "+relation.Noun)+": "+rest.String())
		}
	}
	callees := query.TellingCallees(w.Graph, s)
	if len(callees) > maxCallees {
		omitted = append(omitted, phrase.Count(len(callees)-maxCallees, "more callee")+": "+w.calleesCall(s).String())
		callees = callees[:maxCallees]
	}
	slices.SortStableFunc(callees, func(x, y graph.Edge) int { return cmp.Compare(x.Line, y.Line) })
	for _, e := range callees {
		details = append(details, detail{section: "calls", symbol: e.To, link: e.Link})
	}
	return details, omitted
}

func (w *Writer) calleesCall(s graph.SymbolID) Call {
	return callOf("find_references", w.Names.Short(s)).with("direction", "out")
}

func (w *Writer) members(s graph.SymbolID, publicOnly bool) []detail {
	g := w.Graph
	var details []detail
	for _, member := range query.Members(g, s, publicOnly) {
		d := detail{section: "members", symbol: member, member: true}
		if query.IsStaticMember(g, s, member) {
			d.section = "static"
		}
		if owner := g.Parent(member); g.Decl(owner).Flags&facts.Singleton != 0 && len(g.Namesakes(s)) > 1 {
			d.section = "object " + g.ShortName(owner) + ":"
		}
		details = append(details, d)
	}
	return details
}

// Keys lists the registrations of keys.
func (w *Writer) Keys(t address.Target) Result {
	a := w.begin()
	for _, key := range t.Keys {
		a.line(heading("%s", keySummary(key)))
	}
	symbols := search.Ranked(w.Graph, t.Registrations())
	a.page(w.window(len(symbols), defaultMembers), func(i int) { a.declared(symbols[i], listSignature, true) })
	a.line(note("with the triggers: %s", callOf("find_references", t.Given)))
	return a.result()
}

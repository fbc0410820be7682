package query

import (
	"slices"
	"strings"

	"skel/index/internal/abridge"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lazy"
)

// One handler often answers several HTTP methods, each in a branch of its own. A request of a known method takes one.

// A LineReader returns the lines of a file.
type LineReader func(*graph.File) ([]string, error)

// A Request is what a walk knows of its start, and how it reads a handler's conditions. Its zero value knows nothing.
type Request struct {
	Verbs facts.Verbs
	Lines LineReader
	// Heir, unless 0, is the class of the object that an inherited start runs on.
	Heir graph.SymbolID
}

// verbsOfHop returns the methods that a request may have on arriving at to from n, or none if they are unknown.
func verbsOfHop(g *graph.Graph, n, to node) facts.Verbs {
	if to.Key == nil {
		if g.Decl(n.Symbol).Kind == facts.KindKey {
			return n.verbs
		}
		return 0
	}
	if to.Key.Kind != facts.KeyRoute {
		return 0
	}
	var verbs facts.Verbs
	for _, e := range g.From(to.Via.From) {
		if e.To != to.Via.To {
			continue
		}
		at := slices.IndexFunc(to.Key.Sites, func(site graph.KeySite) bool { return !site.Registers && site.Symbol == e.From && site.Line == e.Line })
		if at < 0 || to.Key.Sites[at].Verbs == 0 {
			return 0
		}
		verbs |= to.Key.Sites[at].Verbs
	}
	return verbs
}

// callsOfRequest is Callees without the calls that the handler n makes only for other methods.
func (w *walker) callsOfRequest(n node) []graph.Edge {
	g, d := w.g, w.g.Decl(n.Symbol)
	file := &g.Files[g.FileOf(n.Symbol)]
	lines, _ := w.request.Lines(file) // a file that has just gone has no conditions
	body := abridge.Read(lines, int(d.Start), int(d.End), file.Language.LineComment)
	return distinct(n.Symbol, slices.DeleteFunc(g.Calls(n.Symbol), func(e graph.Edge) bool {
		return g.FileOf(e.From) == g.FileOf(n.Symbol) && !passes(n.verbs, body.Branches(int(e.Line)))
	}))
}

// passes reports whether a request of one of some methods can meet all the conditions.
func passes(verbs facts.Verbs, branches []abridge.Branch) bool {
	for _, branch := range branches {
		switch asked, isAll := verbsOfBranch(branch.Code); {
		case branch.IsDenied && isAll:
			verbs &^= asked
		case !branch.IsDenied && asked != 0:
			verbs &= asked
		}
	}
	return verbs != 0
}

const verbText = `(?:["'][A-Za-z]+["']|[\w.]*Method\.?[A-Z][A-Za-z]+)`

var (
	// methodTest is all of a test such as req.method === "GET" or request.method in ("PUT", "PATCH").
	methodTest = lazy.Regexp(`^\(*[\w.?]*[mM]ethod (?:===?|in) [(\[{]?(` + verbText + `(?:, ` + verbText + `)*)[)\]}]*$`)
	// methodCase wants capitals, since it does not see what the switch is on.
	methodCase  = lazy.Regexp(`^case ((?:(?:["'][A-Z]+["']|http\.Method\w+)(?:, )?)+):?$`)
	branchStart = lazy.Regexp(`^(?:\} ?)?(?:else if|elif|if) ?`)
	either      = lazy.Regexp(` (?:\|\||or) |: `)
	both        = lazy.Regexp(` (?:&&|and) `)
	verbName    = lazy.Regexp(`[A-Z]?[a-z]+\b|[A-Z]+\b`)
)

// verbsOfBranch returns the methods for which alone a branch is taken, or none if it may be taken for any.
// isAll says that nothing but the method decides.
func verbsOfBranch(branch string) (verbs facts.Verbs, isAll bool) {
	condition := strings.TrimRight(branchStart().ReplaceAllString(branch, ""), " {:")
	if strings.Contains(condition, "!(") || strings.Contains(condition, "not (") {
		return 0, false
	}
	for _, alternative := range either().Split(condition, -1) {
		var asked facts.Verbs
		for _, test := range both().Split(alternative, -1) {
			if found := append(methodTest().FindStringSubmatch(test), methodCase().FindStringSubmatch(test)...); len(found) > 0 {
				asked = verbsNamedIn(found[1])
			}
		}
		if asked == 0 {
			return 0, false
		}
		verbs |= asked
	}
	return verbs, !both().MatchString(condition)
}

func verbsNamedIn(list string) (verbs facts.Verbs) {
	for _, name := range verbName().FindAllString(list, -1) {
		verbs |= facts.ParseVerb(name)
	}
	return verbs
}

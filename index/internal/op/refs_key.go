package op

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// keyUses returns the sites of keys: by key, receiver and side, tests last.
func (env *Env) keyUses(keys []*graph.Key) []use {
	var uses []use
	for _, key := range keys {
		from := len(uses)
		for i := range key.Sites {
			site := &key.Sites[i]
			uses = append(uses, use{Edge: graph.Edge{From: site.Symbol, Line: site.Line, Link: graph.Keyed},
				file: env.g.FileOf(site.Symbol), depth: 1, site: site})
		}
		slices.SortStableFunc(uses[from:], func(a, b use) int {
			isTest := func(u use) graph.Tier { return env.g.Tiers[u.file] / graph.Test }
			return cmp.Or(cmp.Compare(isTest(a), isTest(b)), strings.Compare(env.receiverName(a.site), env.receiverName(b.site)))
		})
	}
	return slices.CompactFunc(uses, func(a, b use) bool { return a.file == b.file && a.Line == b.Line })
}

func (env *Env) receiverName(site *graph.KeySite) string {
	switch g := env.g; {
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

func keySummary(key *graph.Key) string {
	registrations := len(key.Registrations())
	return fmt.Sprintf("%s: %s, %s", key, count(registrations, "registration"), count(len(key.Sites)-registrations, "trigger"))
}

// noteOneSided keeps "0 triggers" from reading as "never triggered".
func (a *answer) noteOneSided(keys []*graph.Key) {
	if slices.ContainsFunc(keys, func(key *graph.Key) bool {
		return len(key.Registrations()) == 0 || len(key.Registrations()) == len(key.Sites)
	}) {
		a.line(note("a computed key or a call of unknown shape would be missed; search_text finds the string"))
	}
}

// noteConstants points to the other uses of the constants that spell keys. Wrappers of unknown shape are among them.
func (a *answer) noteConstants(env *Env, keys []*graph.Key) {
	var constants []graph.SymbolID
	sites := map[fileLine]bool{}
	for _, key := range keys {
		for _, site := range key.Sites {
			sites[fileLine{env.g.FileOf(site.Symbol), site.Line}] = true
			if constant, ok := env.constantAt(site); ok && !slices.Contains(constants, constant) {
				constants = append(constants, constant)
			}
		}
	}
	for _, constant := range constants[:min(len(constants), maxConstantsNoted)] {
		others := slices.DeleteFunc(env.usingLines(constant), func(u use) bool {
			return sites[fileLine{u.file, u.Line}] || env.g.Tiers[u.file] == graph.Test
		})
		if len(others) > 0 {
			a.line(note("not listed: %s of its constant; find_references %s", count(len(others), "other use"), env.address(constant)))
		}
	}
}

const maxConstantsNoted = 3

// constantAt returns the constant that a site uses in place of its key's string.
func (env *Env) constantAt(site graph.KeySite) (graph.SymbolID, bool) {
	g := env.g
	for _, e := range slices.Concat(g.From(site.Symbol), g.From(g.Parent(site.Symbol))) {
		f := g.Files[g.FileOf(e.To)].Facts
		if t := f.Exprs[g.Decl(e.To).Type]; e.Line == site.Line && t.Op == facts.OpString && f.Str(facts.Str(t.A)) == site.Key.Name {
			return e.To, true
		}
	}
	return 0, false
}

package query

import (
	"cmp"
	"slices"

	"skel/index/internal/address"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A Neighbourhood is what uses a target and what it uses, the most telling first. A file stands as its own symbol.
type Neighbourhood struct {
	Users, Used []Tie
	// Hidden counts the neighbours that were not wanted, being tests or not being tests.
	Hidden int
}

// A Tie is one neighbour, with the surest link to it.
type Tie struct {
	Symbol graph.SymbolID
	Link   graph.Link
}

// Around returns the neighbourhood of a symbol or key by its uses, or of a file by its imports.
func Around(g *graph.Graph, t address.Target, tests Tests) Neighbourhood {
	var users, used []Tie
	if t.IsFile(g) {
		users, used = importTies(g, t, graph.In), importTies(g, t, graph.Out)
	} else {
		users, used = userTies(g, t), calleeTies(g, t)
	}
	n := Neighbourhood{Hidden: len(users) + len(used)}
	unwanted := func(tie Tie) bool { return !tests.Keeps(g.Tier(tie.Symbol)) }
	n.Users, n.Used = slices.DeleteFunc(users, unwanted), slices.DeleteFunc(used, unwanted)
	n.Hidden -= len(n.Users) + len(n.Used)
	return n
}

func importTies(g *graph.Graph, t address.Target, direction graph.Direction) []Tie {
	var ties []Tie
	for _, n := range Neighbours(g, g.FileOf(t.Symbols[0]), direction, 1, Files{}) {
		ties = append(ties, Tie{Symbol: g.ID(n.File, facts.Top), Link: graph.Direct})
	}
	return ties
}

func userTies(g *graph.Graph, t address.Target) []Tie {
	var ties []Tie
	seen := map[graph.SymbolID]bool{}
	for _, s := range t.Starts() {
		seen[s] = true
	}
	for _, u := range Uses(g, t, UseFilter{Depth: 1, Kind: AnyUse}) {
		user := u.From
		// A nested function runs on behalf of the function around it.
		for g.Decl(user).Flags&facts.Local != 0 && g.Decl(user).Kind != facts.KindKey && g.IsSymbol(g.Parent(user)) {
			user = g.Parent(user)
		}
		if !g.IsSymbol(user) {
			user = g.ID(u.File, facts.Top)
		}
		user = g.Primary(user)
		// The handlers of an rpc or a key are what it leads to.
		handles := u.Kind == Handle || u.Site != nil && u.Site.Registers
		if !seen[user] && !handles {
			seen[user] = true
			ties = append(ties, Tie{user, u.Link})
		}
	}
	return mostTellingFirst(g, ties)
}

func calleeTies(g *graph.Graph, t address.Target) []Tie {
	var ties []Tie
	for _, hop := range CalleeTree(g, t, 1, Files{}) {
		if hop.Parent != NoParent {
			ties = append(ties, Tie{hop.Symbol, hop.Via.Link})
		}
	}
	for _, u := range handlers(g, t.Symbols) {
		if !slices.ContainsFunc(ties, func(tie Tie) bool { return tie.Symbol == u.From }) {
			ties = append(ties, Tie{u.From, graph.Interface})
		}
	}
	return mostTellingFirst(g, ties)
}

// mostTellingFirst puts guesses last, tests before those, and otherwise orders as TopSymbols does.
func mostTellingFirst(g *graph.Graph, ties []Tie) []Tie {
	w, weights := newWalker(g, graph.Out), map[graph.SymbolID]float64{}
	for _, tie := range ties {
		weights[tie.Symbol] = g.Rank(tie.Symbol) * w.dampingOf(tie.Symbol).share()
	}
	standing := func(tie Tie) graph.Tier {
		if tie.Link == graph.Guess {
			return graph.Test + 1
		}
		return g.Tier(tie.Symbol)
	}
	slices.SortStableFunc(ties, func(a, b Tie) int {
		return cmp.Or(cmp.Compare(standing(a), standing(b)), cmp.Compare(weights[b.Symbol], weights[a.Symbol]))
	})
	return ties
}

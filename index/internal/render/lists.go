package render

import (
	"fmt"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
	"skel/index/internal/search"
)

const (
	// DefaultHits is the limit of a search.
	DefaultHits = 5
	// DefaultListing is the limit of a scope's contents.
	DefaultListing = 100
	doubtfulHits   = 3
	defaultFiles   = 20
	defaultTop     = 20
	hitSignature   = 140
)

// Hits is what a search for symbols found.
type Hits struct {
	Query   string // as it was given
	Name    string // the part of it that was looked for
	Hits    []search.Hit
	Doubt   *search.Doubt
	Explain bool
	// Unscoped says that dependencies are worth a mention if nothing matches well.
	Unscoped bool
}

// Hits lists definitions. Who spelled a name out gets its signature; a near match is only named.
func (w *Writer) Hits(found Hits) Result {
	a, hits := w.begin(), found.Hits
	exact := countWhile(hits, func(h search.Hit) bool { return h.Match <= search.Folded })
	shown := DefaultHits
	switch {
	case found.Doubt != nil && (len(hits) > 0 || len(found.Doubt.Lacking) > 0):
		a.doubt(found.Doubt)
		shown = doubtfulHits
	case len(hits) == 0:
		a.line(heading("%s: no definition", found.Query))
	case exact == len(hits):
		a.line(heading("%s", phrase.Count(exact, "definition")))
	case exact > 0:
		a.line(heading("%s, then %d near", phrase.Count(exact, "definition"), len(hits)-exact))
	default:
		a.line(heading("%d near, best first", len(hits)))
	}
	intent := search.IntentOf(found.Name)
	a.page(w.window(len(hits), shown), func(i int) {
		h := hits[i]
		var remarks []Span
		if intent == search.Usage {
			remarks = append(remarks, remark("%s", phrase.Count(len(query.UsingLines(w.Graph, query.AnyUse, h.Symbol)), "use")))
		}
		if i < exact || a.isRoute(h.Symbol) { // the routes of one path differ only in method and handler
			a.symbol(h.Symbol, hitSignature, remarks...)
		} else {
			a.named(h.Symbol, remarks...)
		}
		if found.Explain {
			a.line(note("     %s", h.Explain(intent)))
		}
	})
	for _, key := range w.Graph.KeysNamed(found.Name) {
		if len(key.Registrations()) == 0 {
			a.line(note("triggered but never registered: %s", callOf("find_references", key.String())))
		}
	}
	switch {
	case intent == search.Usage && len(hits) > 0:
		a.line(note("the uses: %s", callOf("find_references", w.Names.Short(hits[0].Symbol))))
	case found.Unscoped && (len(hits) == 0 || exact == 0 && hits[0].Match > search.Prefix && search.IsOneWord(found.Name)):
		a.line(note("scope=* also searches dependencies; search_text finds any text"))
	}
	return a.result()
}

// Contents lists the declarations of a scope.
func (w *Writer) Contents(scope string, symbols []graph.SymbolID) Result {
	a := w.begin()
	a.line(heading("%s: %s", folderName(scope), phrase.Count(len(symbols), "definition")))
	a.page(w.detailsWindow(len(symbols), DefaultListing), func(i int) {
		if s := symbols[i]; w.Graph.IsTest(s) || w.Graph.Decl(s).Parent == facts.Top && w.Graph.Decl(s).Kind != facts.KindKey {
			a.named(s)
		} else {
			a.symbol(s, hitSignature) // a class's members, or keys with their handlers
		}
	})
	return a.result()
}

// Files lists the files that a query found; near says that none matches it.
func (w *Writer) Files(query string, files []graph.FileID, near bool, skippedAs string) Result {
	a := w.begin()
	switch {
	case len(files) == 0:
		a.line(heading("%s: no file", folderName(query)))
	case near:
		a.line(heading("%s: no such path; %d near", query, len(files)))
	default:
		a.line(heading("%s: %s", folderName(query), phrase.Count(len(files), "file")))
	}
	a.page(w.window(len(files), defaultFiles), func(i int) { a.line(pathSpan(a.item(*fileItem(w.Graph.Files[files[i]].Path, 1)))) })
	if skippedAs != "" {
		a.line(note("%s exists but is not indexed: it is %s", query, skippedAs))
	}
	return a.result()
}

// TopSymbols lists symbols with their ranks.
func (w *Writer) TopSymbols(folder string, top query.Ranking[graph.SymbolID]) Result {
	a := w.begin()
	a.line(heading("%s: %s by PageRank", folderName(folder), phrase.Count(len(top.Order), "symbol")))
	a.page(w.window(len(top.Order), defaultTop), func(i int) {
		s := top.Order[i]
		item := a.named(s, remark("%s", percent(w.Graph.Rank(s))), dampingRemark(top.Damped[s]))
		item.Rank, item.Group = w.Graph.Rank(s), string(top.Damped[s])
	})
	return a.result()
}

// TopFiles lists files with their ranks.
func (w *Writer) TopFiles(folder string, top query.Ranking[graph.FileID]) Result {
	g, a := w.Graph, w.begin()
	a.line(heading("%s: %s by PageRank", folderName(folder), phrase.Count(len(top.Order), "file")))
	a.page(w.window(len(top.Order), defaultTop), func(i int) {
		file := top.Order[i]
		item := fileItem(g.Files[file].Path, 1)
		item.Rank, item.Group = g.FileRank(file), string(top.Damped[file])
		a.line(pathSpan(a.item(*item)), remark("%s, %s", percent(item.Rank), phrase.Count(len(g.Importers(file)), "importer")),
			dampingRemark(top.Damped[file]))
	})
	return a.result()
}

// dampingRemark explains a row that stands below rows of a lower rank.
func dampingRemark(d query.Damping) Span {
	if d == query.NotDamped {
		return Span{}
	}
	return note(", damped: %s", d)
}

func percent(rank float64) string { return fmt.Sprintf("%.2g%%", max(100*rank, 0.0001)) }

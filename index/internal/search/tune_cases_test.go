//go:build tune

package search

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skel/index/internal/graph"
	"skel/index/internal/history"
	"skel/index/internal/indexer"
	"skel/index/internal/parallel"
)

// tunedOn names the checkouts, each with its history, that the weights are fitted to. The commits are in their suites.
// No other repository is ever used for that, so that the others can judge the result.
var tunedOn = strings.Fields(`caddy celery cli excalidraw http4s jellyfin-web navidrome netbox netty scrapy traccar vite
	doobie echo gorm hono jinja jsoup mobx retrofit rich table werkzeug zap`)

const titlesOfRepository = 250

// The kinds of case. Titles and topics are answered by files, the others by declarations.
const (
	title    = "title"
	topic    = "topic"
	behavior = "concept"
	question = "question"
)

type labelled struct {
	g               *graph.Graph
	Query, Question string
	Kind            string
	Expect          []answer
}

type answer struct{ File, Name string }

func readCases(t *testing.T, repositories []string) (cases []labelled) {
	for _, name := range repositories {
		root := filepath.Join(os.Getenv("SKEL_CORPORA"), name)
		ix, err := indexer.Open(root, false)
		if err != nil {
			t.Fatalf("SKEL_CORPORA must name a folder of checkouts: %v", err)
		}
		snapshot, err := ix.Latest(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		g := snapshot.Graph
		_ = ix.Close()
		changes, err := history.Changes(t.Context(), root, titlesOfRepository, func(path string) bool {
			_, found := g.Find(path)
			return found
		})
		if err != nil {
			t.Fatal(err)
		}
		for _, change := range changes {
			c := labelled{g: g, Query: change.Title, Kind: title}
			for _, file := range change.Files {
				c.Expect = append(c.Expect, answer{File: file})
			}
			cases = append(cases, c)
		}
		var suite struct{ Searches, Questions []labelled }
		text, err := os.ReadFile(filepath.Join("../../../testdata/suites", name+".json"))
		if err != nil {
			continue
		}
		if err := json.Unmarshal(text, &suite); err != nil {
			t.Fatal(err)
		}
		for _, c := range slices.Concat(suite.Searches, suite.Questions) {
			if c.g = g; c.Question != "" {
				c.Query, c.Kind = c.Question, question
			}
			if c.Kind == topic || c.Kind == behavior || c.Kind == question {
				cases = append(cases, c)
			}
		}
	}
	return cases
}

// An example is a case's candidates as numbers.
type example struct {
	kind   string
	rows   [][]float32
	groups []int  // by row: what it is an answer for, its file or itself
	right  []bool // by group
	wanted int
}

func (c labelled) example(symbols []graph.SymbolID, rows [][]float32) example {
	e := example{kind: c.Kind, rows: rows, wanted: len(c.Expect)}
	places := map[answer]int{}
	for _, s := range symbols {
		a := answer{File: c.g.Path(s)}
		if c.Expect[0].Name != "" {
			a.Name = c.g.Name(s)
		}
		if _, known := places[a]; !known {
			places[a], e.right = len(e.right), append(e.right, slices.Contains(c.Expect, a))
		}
		e.groups = append(e.groups, places[a])
	}
	return e
}

func searchExample(c labelled) example {
	m, names := parse(c.Query).match(c.g, Everywhere(c.g))
	defer m.release()
	var symbols []graph.SymbolID
	var rows [][]float32
	for _, found := range m.shortlist(Everywhere(c.g), names).candidates {
		symbols, rows = append(symbols, found.symbol), append(rows, slices.Concat(valuesOf(found.file), valuesOf(&found.signals)))
	}
	return c.example(symbols, rows)
}

func flowExample(c labelled) example {
	var symbols []graph.SymbolID
	var rows [][]float32
	all, _ := Explore(c.g, c.Query, Everywhere(c.g), 1000)
	for _, found := range all {
		symbols, rows = append(symbols, found.Symbol), append(rows, valuesOf(&found.signals))
	}
	return c.example(symbols, rows)
}

func examplesOf(cases []labelled, exampleOf func(labelled) example) []example {
	examples := make([]example, len(cases))
	parallel.For(len(cases), func(i int) { examples[i] = exampleOf(cases[i]) })
	return examples
}

package op

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/search"
)

type exploreArgs struct {
	Question  string `arg:"question,required" help:"a question about the code, in plain words"`
	Scope     string `arg:"scope" help:"a folder"`
	MaxTokens int    `arg:"maxTokens" range:"1-" help:"the budget (default 3000)"`
}

var exploreOperation = declare(Operation{
	Name: "explore", Command: "explore", ReadOnly: true, Example: `explore "How is an order paid?"`,
	Description: `Start here for "how does X work" or an overview. One call gives entry points, the flow between them, signatures and what to open next.`,
}, runExplore)

const (
	defaultExploreBudget = 3000
	exploreSignature     = 90
	// An item takes at least this many tokens, which bounds how many a budget can hold.
	leastItemTokens = 40
	flowPercent     = 22 // of the budget
	maxBodiesToOpen = 4
)

func runExplore(_ context.Context, env *Env, args exploreArgs) (Result, error) {
	folder, scope, err := env.folder(args.Scope)
	if err != nil {
		return orChoices(err, paging{})
	}
	// The estimate may be a few percent low, and the budget is a promise.
	budget := min(max(cmp.Or(args.MaxTokens, defaultExploreBudget), minBudget), maxBudget) * 95 / 100
	question := env.withoutProjectName(args.Question)
	if search.AsksForOverview(question) {
		return env.overview(folder, scope, budget), nil
	}
	found := search.Explore(env.g, question, scope, max(budget/leastItemTokens*5/6, 3))
	if len(found.Symbols) == 0 {
		var a answer
		a.line(heading("nothing in %s matches the words of the question", cmp.Or(folder, "the project")))
		a.line(note(`try the code's own terms, or ask for "an overview"`))
		return a.result(), nil
	}
	for chosen := env.fitting(found.Symbols, budget*(100-flowPercent)/100, exploreSignature); ; chosen = chosen[:len(chosen)-1] {
		if a := env.renderExploration(chosen, found.Bodies, budget*flowPercent/100); a.cost.Tokens() <= budget || len(chosen) == 1 {
			return a.result(), nil
		}
	}
}

var nameSeparators = regexp.MustCompile(`[^\pL\pN]+`)

// withoutProjectName drops "in Acme" from a question about Acme, where the name picks out nothing.
func (env *Env) withoutProjectName(question string) string {
	var manifest struct{ Name string }
	if file, ok := env.g.Find("package.json"); ok {
		lines, _ := env.Indexer.Reads.Lines(&env.g.Files[file])
		_ = json.Unmarshal([]byte(strings.Join(lines, "\n")), &manifest) // the folder's name may still do
	}
	for _, name := range [...]string{path.Base(manifest.Name), filepath.Base(env.Indexer.Workspace().Root())} {
		if spelling := nameSeparators.ReplaceAllLiteralString(clip(name, 100), `\W?`); len(name) > 1 {
			question = regexp.MustCompile(`(?i)\b(in|of|does) (the )?`+spelling+`\b`).ReplaceAllLiteralString(question, "")
		}
	}
	return question
}

// renderExploration shows the calls among symbols, which are sorted by relevance, then their signatures in
// that order, then which of bodies to read.
func (env *Env) renderExploration(symbols, bodies []graph.SymbolID, flowBudget int) *answer {
	a := &answer{}
	var listed []graph.SymbolID
	for _, s := range append(a.flow(env, env.g.Flow(symbols), flowBudget), symbols...) {
		if !slices.Contains(listed, s) {
			listed = append(listed, s)
		}
	}
	a.section("declarations")
	a.byFile(env, listed, exploreSignature)
	bodies = slices.DeleteFunc(slices.Clone(bodies), func(s graph.SymbolID) bool { return !slices.Contains(symbols, s) })
	a.openNext(env, bodies[:min(len(bodies), maxBodiesToOpen, 1+len(symbols)/8)])
	return a
}

// flow prints steps while they fit, and returns the symbols that it named, in order.
func (a *answer) flow(env *Env, steps []graph.Step, budget int) (named []graph.SymbolID) {
	if len(steps) > 0 {
		a.line(heading("flow, from the entry points"))
	}
	var open []int // the depths of the lines that the next one may hang under
	for i := 0; i < len(steps); {
		for len(open) > 0 && open[len(open)-1] >= steps[i].Depth {
			open = open[:len(open)-1]
		}
		line := Line{plain(strings.Repeat(" ", len(open))), env.nameSpan(steps[i].From)}
		open = append(open, steps[i].Depth)
		onLine := []graph.SymbolID{steps[i].From}
		for goesOn := true; goesOn; {
			calls := steps[i].Calls
			for n, e := range calls {
				line = append(line, plain([]string{" -> ", ", "}[min(n, 1)]), env.nameSpan(e.To), linkRemark(e.Link))
				onLine = append(onLine, e.To)
			}
			i++ // a chain without branches stays on one line
			goesOn = len(calls) == 1 && i < len(steps) && steps[i].From == calls[0].To
		}
		if len(named) == 0 {
			a.line(line...)
		} else if !a.try(budget, func() { a.line(line...) }) {
			break
		}
		named = append(named, onLine...)
	}
	return named
}

// openNext ends an answer with the call that reads symbols.
func (a *answer) openNext(env *Env, symbols []graph.SymbolID) {
	next := Line{note("next: get_symbol_source")}
	for _, s := range symbols {
		item := env.itemOf(s)
		next = append(next, plain(" "), Span{Text: item.Address, Role: RoleName, Target: &item})
	}
	if len(symbols) > 0 {
		a.line(next...)
	}
}

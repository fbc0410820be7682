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

	"skel/index/internal/facts"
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
	relevant := search.Explore(env.g, question, scope, max(budget/leastItemTokens*5/6, 3))
	if len(relevant) == 0 {
		var a answer
		a.line(heading("nothing in %s matches the words of the question", folderName(folder)))
		a.line(note(`try the code's own terms, or ask for "an overview"`))
		return a.result(), nil
	}
	for chosen := env.fitting(relevant, budget, exploreSignature); ; chosen = chosen[:len(chosen)-1] {
		if a := env.renderFlow(chosen); a.cost.Tokens() <= budget || len(chosen) == 1 {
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

// renderFlow shows the calls among symbols, which are sorted by relevance, then their signatures in that order.
func (env *Env) renderFlow(symbols []graph.SymbolID) *answer {
	a := &answer{}
	steps := env.g.Flow(symbols, len(symbols)/3+1)
	var order []graph.SymbolID
	if len(steps) > 0 {
		a.line(heading("flow, from the entry points"))
	}
	for _, step := range steps {
		line := Line{plain(" "), env.nameSpan(step.From)}
		if step.Entry {
			line[0].Text = ""
		}
		order = append(order, step.From)
		for i, e := range step.Calls {
			line = append(line, plain([]string{" -> ", ", "}[min(i, 1)]), env.nameSpan(e.To), linkRemark(e.Link))
			order = append(order, e.To)
		}
		a.line(line...)
	}
	var listed []graph.SymbolID
	for _, s := range append(order, symbols...) {
		if !slices.Contains(listed, s) {
			listed = append(listed, s)
		}
	}
	a.section("declarations")
	a.byFile(env, listed, exploreSignature)

	next := Line{note("next: get_symbol_source")}
	for _, s := range symbols {
		if d := env.g.Decl(s); len(next) < 1+2*min(3, 1+len(symbols)/8) && d.Kind.Callable() && d.Flags&facts.Abstract == 0 && d.End > d.Start {
			item := env.itemOf(s)
			next = append(next, plain(" "), Span{Text: item.Address, Role: RoleName, Target: &item})
		}
	}
	if len(next) > 1 {
		a.line(next...)
	}
	return a
}

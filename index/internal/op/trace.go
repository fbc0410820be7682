package op

import (
	"context"

	"skel/index/internal/address"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/query"
	"skel/index/internal/search"
)

type traceArgs struct {
	From      string `arg:"from,required,words" help:"symbols, routes or events"`
	Focus     string `arg:"focus" help:"words that choose the branches to follow deep" hint:"words for the branches to follow"`
	Direction string `arg:"direction" enum:"out in" help:"in leads back to the entry points"`
	MaxTokens int    `arg:"maxTokens" range:"1-" help:"the budget (default 800)"`
}

var traceOperation = declare(Operation{
	Name: "trace_flow", Command: "trace", ReadOnly: true, Example: "trace key:route:/orders --focus receipt",
	Description: "What happens from a symbol, route or event, as one call tree in order of execution. Crosses interfaces and string keys.",
}, runTrace)

func runTrace(ctx context.Context, env *Env, args traceArgs) (Result, error) {
	direction := graph.Direction(args.Direction != "in")
	g := env.seeThroughDependencies(ctx, direction)
	return env.eachTarget(args.From, env.names.SymbolOrFile, func(t address.Target, err error) (Result, error) {
		switch {
		case err != nil:
			return env.write.OrChoices(err)
		case len(t.Symbols) > 1:
			start, ok := address.Outermost(g, t.Symbols)
			if !ok {
				return env.write.Choices(t), nil
			}
			t.Symbols, t.PassedOver = []graph.SymbolID{start}, len(t.Symbols)-1
		case len(t.Starts()) == 0:
			return Result{}, errUnregistered(t)
		}
		t = orItsEvent(g, t, direction)
		trace := env.traceFlow(g, t, direction, args.Focus)
		var entries *query.Trace
		if direction == graph.Out && len(t.Symbols) == 1 && !t.IsFile(g) && g.Decl(t.Symbols[0]).Kind != facts.KindKey {
			entries = query.EntriesAbove(g.Own(), t.Symbols[0])
		}
		return env.write.Trace(t, trace, entries, direction, args.MaxTokens), nil
	})
}

// orItsEvent turns a class into the event that it is, if something listens to that.
func orItsEvent(g *graph.Graph, t address.Target, direction graph.Direction) address.Target {
	if direction != graph.Out || len(t.Symbols) != 1 {
		return t
	}
	if event := (address.Target{Given: t.Given, Keys: g.EventsOfClass(t.Symbols[0])}); len(event.Starts()) > 0 {
		return event
	}
	return t
}

// traceFlow follows a target, which may be a request such as "POST /orders".
func (env *Env) traceFlow(g *graph.Graph, t address.Target, direction graph.Direction, focus string) *query.Trace {
	request := query.Request{Lines: env.Indexer.Reads.Lines, Heir: env.names.Heir(t)}
	if len(t.Keys) > 0 {
		request.Verbs, _ = address.CutVerbs(t.Given)
	}
	return query.TraceFlow(g, search.Ranked(g, t.Starts()), direction, focus, request)
}

package op

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
	"skel/index/internal/render"
)

type drawTraceArgs struct {
	Target    string `arg:"target,required,words" help:"a symbol, route or event"`
	Focus     string `arg:"focus" help:"words that choose the branches to follow deep"`
	Direction string `arg:"direction" enum:"out in" help:"in leads back to the entry points"`
	MaxNodes  int    `arg:"maxNodes" range:"3-100" help:"the most boxes (default 25)"`
}

type drawAroundArgs struct {
	Target   string `arg:"target,required,words" help:"a symbol, route, event or file"`
	Tests    string `arg:"tests" enum:"include exclude only" help:"whether tests get boxes (default exclude)"`
	MaxNodes int    `arg:"maxNodes" range:"3-100" help:"the most boxes (default 25)"`
}

type drawFolderArgs struct {
	Target   string `arg:"target" help:"a folder (default: the root)"`
	Tests    string `arg:"tests" enum:"include exclude only" help:"whether test files count (default exclude)"`
	MaxNodes int    `arg:"maxNodes" range:"3-100" help:"the most boxes (default 25)"`
}

var diagrams = []Operation{
	declare(Operation{Name: "mermaid trace", Command: "mermaid trace", ReadOnly: true, Example: `mermaid trace "POST /orders" --focus receipt`,
		Description: "What happens from a symbol, route or event, as a Mermaid flowchart."}, drawTrace),
	declare(Operation{Name: "mermaid around", Command: "mermaid around", ReadOnly: true, Example: "mermaid around Cart.total",
		Description: "What uses a symbol or file and what it uses, as a Mermaid flowchart."}, drawAround),
	declare(Operation{Name: "mermaid folder", Command: "mermaid folder", ReadOnly: true, Example: "mermaid folder src --max-nodes 12",
		Description: "The imports between a folder's subfolders and files, as a Mermaid flowchart."}, drawFolder),
}

// Diagrams lists the operations that answer in Mermaid. They are not in the Table, since no agent needs them.
func Diagrams() []Operation { return slices.Clone(diagrams) }

// Draw is Call for one of the Diagrams.
func (s *Session) Draw(ctx context.Context, name string, arguments json.RawMessage) Result {
	i := slices.IndexFunc(diagrams, func(o Operation) bool { return o.Name == name })
	if i < 0 {
		var names []string
		for _, o := range diagrams {
			names = append(names, o.Name)
		}
		return render.Failure(fmt.Errorf("no diagram %q; there are: %s", phrase.Clip(name, 60), strings.Join(names, ", ")))
	}
	return s.answer(name, func(env *Env) Result { return env.draw(ctx, diagrams[i], arguments) })
}

func (env *Env) draw(ctx context.Context, o Operation, arguments json.RawMessage) Result {
	result, err := o.run(ctx, env, arguments)
	if err != nil {
		result = render.Failure(err)
	}
	// A list to choose from is no diagram, and must not end up in a file as one.
	result.IsError = result.IsError || result.Meta.Ambiguous
	for _, unread := range env.closeDependencies(Result{}).Lines {
		result = render.WithMermaidComment(result, unread.String())
	}
	return result
}

// withOneTarget draws what given names, or offers its meanings to choose from.
func (env *Env) withOneTarget(given string, draw func(address.Target) Result) (Result, error) {
	t, err := env.names.SymbolOrFile(given)
	t.Given = strings.TrimSpace(given)
	switch {
	case err != nil:
		return env.write.OrChoices(err)
	case len(t.Symbols) > 1:
		return env.write.Choices(t), nil
	case len(t.Starts()) == 0:
		return Result{}, errUnregistered(t)
	}
	return draw(t), nil
}

func drawTrace(ctx context.Context, env *Env, args drawTraceArgs) (Result, error) {
	direction := graph.Direction(args.Direction != "in")
	g := env.seeThroughDependencies(ctx, direction)
	return env.withOneTarget(args.Target, func(t address.Target) Result {
		trace := env.traceFlow(g, orItsEvent(g, t, direction), direction, args.Focus)
		return env.write.MermaidTrace(trace, direction, args.MaxNodes)
	})
}

func drawAround(ctx context.Context, env *Env, args drawAroundArgs) (Result, error) {
	g := env.seeThroughDependencies(ctx, graph.In)
	return env.withOneTarget(args.Target, func(t address.Target) Result {
		return env.write.MermaidAround(t, query.Around(g, t, cmp.Or(query.Tests(args.Tests), query.ExcludeTests)), args.MaxNodes)
	})
}

func drawFolder(_ context.Context, env *Env, args drawFolderArgs) (Result, error) {
	folder, _, err := env.names.Folder(args.Target)
	if err != nil {
		return env.write.OrChoices(err)
	}
	if _, isFile := env.Graph.Find(folder); isFile {
		return Result{}, fmt.Errorf("%s is a file, not a folder; mermaid around draws what it imports", folder)
	}
	imports := query.ImportsWithin(env.Graph, folder, cmp.Or(query.Tests(args.Tests), query.ExcludeTests))
	switch {
	case len(imports.Parts) > 0:
		return env.write.MermaidFolder(imports, args.MaxNodes), nil
	case imports.Hidden > 0:
		return Result{}, fmt.Errorf("the argument tests leaves out all source files of %s; pass tests=include", cmp.Or(folder, "the root"))
	default:
		return Result{}, fmt.Errorf("%s holds no source files", cmp.Or(folder, "the root"))
	}
}

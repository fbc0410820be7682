package op

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"regexp"

	"skel/index/internal/graph"
	"skel/index/internal/indexer"
	"skel/index/internal/lazy"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
	"skel/index/internal/render"
	"skel/index/internal/search"
)

type exploreArgs struct {
	Question  string `arg:"question,required,words" help:"a question about the code, in plain words"`
	Scope     string `arg:"scope" help:"a folder"`
	MaxTokens int    `arg:"maxTokens" range:"1-" help:"the budget (default 1200)"`
	Explain   bool   `arg:"explain,hidden" help:"add the parts of each symbol's score, beyond the budget"`
}

var exploreOperation = declare(Operation{
	Name: "explore", Command: "explore", ReadOnly: true, Example: `explore "How is an order paid?"`,
	Description: `Start here for "how does X happen", or an overview. Gives call trees from the entry points, and the call to make next.`,
}, runExplore)

// leastItemTokens is what a symbol's mention takes, which bounds how many a budget can hold.
const leastItemTokens = 12

func runExplore(ctx context.Context, env *Env, args exploreArgs) (Result, error) {
	folder, scope, err := env.names.Folder(args.Scope)
	if err != nil {
		return env.write.OrChoices(err)
	}
	budget := env.write.ExploreBudget(args.MaxTokens)
	question := env.withoutProjectName(args.Question)
	if search.AsksForOverview(question) {
		areas, files := query.Areas(env.Graph, folder, scope, render.AreasWithin(budget))
		return env.write.Overview(folder, query.EntryPoints(env.Graph, scope), areas, files, budget), nil
	}
	found, doubt := search.Explore(env.Graph, question, scope, budget/leastItemTokens)
	named := env.names.InQuestion(question, scope, found)
	if len(named) > 0 {
		doubt = nil
	}
	parts, partsLead := search.Parts(env.Graph, question, scope, doubt != nil || len(found)+len(named) == 0)
	if len(found)+len(named)+len(parts) == 0 && (doubt == nil || len(doubt.Lacking) == 0) {
		return env.write.Sentences("nothing in "+cmp.Or(folder, "the project")+" matches the words of the question",
			`try the code's own terms, or ask for "an overview"`), nil
	}
	env.seeThroughDependencies(ctx, graph.Out) // for the rows; the choice of entry points needs none
	x := query.Explore(env.Graph, found, named, search.TopicOf(question), scope, render.Appetite(args.MaxTokens), env.Indexer.Reads.Lines)
	return env.write.Exploration(render.Explored{Exploration: x, Doubt: doubt, Explain: args.Explain, Parts: parts, PartsLead: partsLead}, budget), nil
}

var nameSeparators = lazy.Regexp(`[^\pL\pN]+`)

// withoutProjectName drops "in Acme" from a question about Acme, where the name picks out nothing.
func (env *Env) withoutProjectName(question string) string {
	workspace := env.Indexer.Workspace()
	names := []string{filepath.Base(workspace.Root())}
	for _, language := range indexer.Languages() {
		if language.ProjectName != nil {
			names = append(names, language.ProjectName(func(path string) ([]byte, error) {
				if _, isListed := env.Graph.Find(path); !isListed {
					return nil, fs.ErrNotExist
				}
				return workspace.Read(path)
			}))
		}
	}
	for _, name := range names {
		if spelling := nameSeparators().ReplaceAllLiteralString(phrase.Clip(name, 100), `\W?`); len(name) > 1 {
			question = regexp.MustCompile(`(?i)\b(in|of|does) (the )?`+spelling+`\b`).ReplaceAllLiteralString(question, "")
		}
	}
	return question
}

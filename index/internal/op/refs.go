package op

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

type refsArgs struct {
	Target    string `arg:"target,required" help:"a symbol, a key or a file" hint:"symbol, key:NAME or file"`
	Depth     int    `arg:"depth" range:"1-5" help:"how many levels to follow"`
	Direction string `arg:"direction" enum:"in out" help:"in for callers, out for callees"`
	To        string `arg:"to" help:"another symbol: show the call paths that lead to it" hint:"symbol to find call paths to"`
	paging
}

var refsOperation = declare(Operation{
	Name: "find_references", Command: "refs", ReadOnly: true, Example: "refs Cart.total --depth 2",
	Description: "Who uses a symbol or file (in), or what it calls (out). Follows interfaces and string keys: events, routes, RPC methods, settings.",
}, runRefs)

// anyNumber lets the token budget alone end a page.
const anyNumber = 500

func runRefs(ctx context.Context, env *Env, args refsArgs) (Result, error) {
	args.Depth = max(args.Depth, 1)
	t, err := env.resolveTarget(args.Target)
	if errors.Is(err, errNotFound) {
		err = cmp.Or(env.importedFromOutside(args.Target), err)
	}
	switch {
	case err != nil:
		return orChoices(err, args.paging)
	case len(t.symbols) > 1:
		return env.choices(t, args.paging), nil
	case args.To != "":
		return env.paths(ctx, t, args)
	case len(t.symbols) == 1 && !env.g.IsSymbol(t.symbols[0]):
		return env.fileReferences(env.g.FileOf(t.symbols[0]), args), nil
	case args.Direction == "out":
		return env.calleeLevels(t, args), nil
	default:
		return env.useLevels(t, args), nil
	}
}

// resolveTarget is resolve, but a path alone means the file's own symbol.
func (env *Env) resolveTarget(given string) (target, error) {
	asFile := func() (target, error) {
		file, err := env.file(given)
		if err != nil {
			return target{}, err
		}
		return target{given: given, symbols: []graph.SymbolID{env.g.ID(file, facts.Top)}}, nil
	}
	if _, exact := env.g.Find(given); exact {
		return asFile()
	}
	t, err := env.resolve(given, "")
	if !errors.Is(err, errNotFound) || strings.Contains(given, "#") || lineSuffix.MatchString(given) {
		return t, err
	}
	if file, fileErr := asFile(); !errors.Is(fileErr, errNotFound) && strings.Contains(given, ".") || strings.Contains(given, "/") {
		return file, fileErr
	}
	return t, err
}

// importedFromOutside explains a name that files import from a dependency, and is nil for any other.
func (env *Env) importedFromOutside(given string) error {
	name, files := given[strings.LastIndexAny(given, "#.")+1:], 0
	for _, f := range env.g.Files {
		for i, alias := range f.Facts.Aliases {
			if f.Links.Aliases[i].Decl == facts.Top && f.Facts.Str(alias.Name) == name {
				files++
				break
			}
		}
	}
	if files == 0 {
		return nil
	}
	return notFound("%q is not declared in the project, though imported by %s; search_text finds its uses, read_symbol_details its API",
		given, count(files, "file"))
}

// starts returns the symbols from which a search along edges begins.
func (t target) starts() []graph.SymbolID { return append(t.registrations(), t.symbols...) }

func (env *Env) targetName(t target) string {
	if len(t.keys) > 0 {
		return t.given
	}
	return env.address(t.symbols[0])
}

package op

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

type skeletonArgs struct {
	Filename   string `arg:"filename,required" help:"a file's path, or a unique end of it"`
	Visibility string `arg:"visibility" help:"public leaves out what other files cannot use" enum:"all public"`
	paging
}

var skeletonOperation = declare(Operation{
	Name: "get_file_skeleton", Command: "skeleton", ReadOnly: true, Example: "skeleton src/cart.ts",
	Description: "A file without bodies: signatures, members, routes and handlers, with line numbers. Use instead of reading a file.",
}, runSkeleton)

const maxSignatureLength = 4200 // above what any extractor keeps

func runSkeleton(_ context.Context, env *Env, args skeletonArgs) (Result, error) {
	file, err := env.file(args.Filename)
	if err != nil {
		return orChoices(err, args.paging)
	}
	return env.skeleton(file, args)
}

func (env *Env) skeleton(file graph.FileID, args skeletonArgs) (Result, error) {
	g, f := env.g, &env.g.Files[file]
	if f.Language == "" {
		return Result{}, fmt.Errorf("%s is not source in a language that skel parses; read_file shows its lines", f.Path)
	}
	top := g.ID(file, facts.Top)
	var symbols []graph.SymbolID
	for _, offset := range env.Indexer.Reads.View(f, env.Settings, func() []graph.SymbolID { return env.nested(nil, top, top) }) {
		if args.Visibility != "public" || env.isPublic(top+offset) {
			symbols = append(symbols, top+offset)
		}
	}
	var a answer
	a.path(f.Path)
	if args.Offset == 0 {
		a.purpose(g.Doc(top))
	}
	if imports := importSummary(f); imports != "" && args.Offset == 0 {
		a.line(note("imports %s", imports))
	}
	w := args.window(len(symbols), len(symbols))
	w.budget = maxBudget
	a.page(w, func(i int) {
		s, depth := symbols[i], 0
		for owner := g.Parent(s); owner != top; owner = g.Parent(owner) {
			if g.Decl(owner).Flags&facts.Implied == 0 {
				depth++
			}
		}
		target := a.item(env.itemOf(s))
		a.line(append([]Span{{Text: strings.Repeat(" ", min(depth, 8)) + strconv.Itoa(target.Line) + " ", Role: RoleNumber, Target: target}},
			env.signature(s, target, maxSignatureLength, false)...)...)
	})
	if len(symbols) == 0 {
		a.line(note("no declarations in %s", count(int(f.Facts.Info.Lines), "line")))
	}
	a.noteProblem(f)
	return a.result(), nil
}

func (a *answer) noteProblem(f *graph.File) {
	if info := f.Facts.Info; info.Problem != 0 {
		a.line(note("half-parsed: %s at line %d; declarations may be missing", f.Facts.Str(info.Problem), info.ProblemLine))
	}
}

// nested appends what a skeleton shows within owner, as offsets from the file's own symbol.
func (env *Env) nested(list []graph.SymbolID, owner, top graph.SymbolID) []graph.SymbolID {
	for _, s := range env.g.Children(owner) {
		if env.g.Decl(s).Flags&facts.Implied == 0 {
			list = append(list, s-top)
		}
		list = env.nested(list, s, top)
	}
	return list
}

// maxImportsShown keeps the line of imports short; find_references with direction out lists them all.
const maxImportsShown = 3

// importSummary names the modules that a file imports: the project's own first.
func importSummary(file *graph.File) string {
	f, own := file.Facts, 0
	var names []string
	for i, written := range f.Imports {
		name := shortSpec(f.Str(written.Spec))
		if i+1 < len(f.Imports) && f.Imports[i+1].Flags&facts.Tentative != 0 && strings.Trim(name, ".") == "" && len(file.Links.ImportTargets(i+1)) > 0 {
			name = f.Str(f.Imports[i+1].Spec) // the module in "from . import module" says more than its package
		}
		if written.Flags&(facts.Reexports|facts.Unwritten|facts.Tentative) == 0 && !slices.Contains(names, name) {
			at := len(names)
			if file.Links.States[i] != graph.External {
				at, own = own, own+1
			}
			names = slices.Insert(names, at, clip(name, 80))
		}
	}
	if len(names) > maxImportsShown {
		return fmt.Sprintf("%s +%d", strings.Join(names[:maxImportsShown], " "), len(names)-maxImportsShown)
	}
	return strings.Join(names, " ")
}

// shortSpec returns the last name in an import that says something.
func shortSpec(spec string) string {
	for name := strings.TrimSuffix(spec, ".js"); ; name = path.Dir(name) {
		switch base := path.Base(name); base {
		case ".", "..", "/":
			return strings.TrimSuffix(spec, ".js")
		case "index", "src", "lib", "dist", "server", "client":
		default:
			return base
		}
	}
}

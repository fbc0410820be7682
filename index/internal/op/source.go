package op

import (
	"context"
	"fmt"
	"strconv"

	"skel/index/internal/graph"
)

type sourceArgs struct {
	SymbolName string `arg:"symbolName,required" help:"name, Owner.member, path#name, path:LINE or key:KIND:NAME"`
	Filename   string `arg:"filename" help:"the file that defines or uses it, to pick among same names"`
	Coordinate string `arg:"coordinate" help:"the dependency that holds it, such as group:artifact"`
	paging
}

var sourceOperation = declare(Operation{
	Name: "get_symbol_source", Command: "source", ReadOnly: true, Example: "source src/cart.ts#Cart.total",
	Description: "The source of one declaration, in the project or a dependency. Use when a signature is not enough.",
}, runSource)

func runSource(ctx context.Context, env *Env, args sourceArgs) (Result, error) {
	t, err := env.resolve(args.SymbolName, args.Filename)
	if args.Coordinate != "" || mayBeDependency(args.SymbolName, err) {
		return env.dependencySource(ctx, args, err)
	} else if err != nil {
		return orChoices(err, args.paging)
	}
	if len(t.keys) > 0 {
		if t.symbols = env.ranked(t.registrations()); len(t.symbols) == 0 {
			return Result{}, fmt.Errorf("%s is registered nowhere in the project; find_references lists its triggers", t.keys[0])
		}
	}
	if len(t.symbols) > 1 {
		return env.choices(t, args.paging), nil
	}
	g := env.g
	parts := g.Namesakes(t.symbols[0])
	f := &g.Files[g.FileOf(parts[0])]
	lines, err := env.Indexer.Reads.Lines(f)
	if err != nil {
		return Result{}, err
	}
	var a answer
	a.path(f.Path)
	next := 1
	w := args.window(len(parts), len(parts))
	w.budget = maxBudget - 100 // so a later overload that was cut short moves to the next page
	a.page(w, func(i int) { next = a.sourceOf(env, parts[i], lines, next) })
	a.notePassedOver(t)
	return a.result(), nil
}

// sourceOf writes the lines of s from line first on. It returns the line after them.
func (a *answer) sourceOf(env *Env, s graph.SymbolID, lines []string, first int) int {
	d, target := env.g.Decl(s), a.item(env.itemOf(s))
	from, to := max(int(d.Start), first), min(int(d.End), len(lines))
	if stop := a.numbered(lines, from, to, *target); stop <= to {
		a.line(note("%s: read_file path=%s lineRange=[%d,%d]", count(to-stop+1, "more line"), target.File, stop, to))
	}
	return max(first, to+1)
}

// numbered writes lines from and to while they fit, and returns the first that it did not write.
func (a *answer) numbered(lines []string, from, to int, within Item) int {
	for ; from <= to; from++ {
		target := within
		target.Line = from
		if !a.try(maxBudget, func() {
			a.line(Span{Text: strconv.Itoa(from) + " ", Role: RoleNumber, Target: &target},
				Span{Text: clip(lines[from-1], maxSourceLine), Role: RoleCode, Target: &target})
		}) {
			break
		}
	}
	return from
}

// maxSourceLine is how much of one line is shown when lines are asked for.
const maxSourceLine = 2000

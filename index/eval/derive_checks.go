package eval

import (
	"context"
	"fmt"
	"slices"

	"skel/index"
	"skel/index/eval/internal/plaintext"
)

func declarationOf(d *plaintext.Declaration) declaration { return declaration{d.File, d.Name} }

// sameNameChecks asks for a name that several files declare, from a file whose import says which is meant.
func sameNameChecks(program *plaintext.Program, seed uint64) []check {
	var checks []check
	for _, imported := range program.Imports {
		want := declarationOf(imported.Of)
		if len(program.Named[want.Name]) < 2 {
			continue
		}
		checks = append(checks, check{kind: "same name, by import", asked: fmt.Sprintf("show %s --filename %s", want.Name, imported.File), want: want.String(),
			run: func(ctx context.Context, ix *index.Index) string {
				result := call(ctx, ix, "read_symbol_details", arguments{SymbolName: want.Name, Filename: imported.File})
				if result.Meta.Ambiguous || rankOf(result, want) != 1 {
					return gist(result)
				}
				return ""
			}})
	}
	return draw(checks, seed)
}

// shadowChecks asks for the uses of a symbol, which must not include those of a local of its name.
func shadowChecks(program *plaintext.Program, seed uint64) []check {
	var hiding, namesakes []check
	for _, local := range program.Locals {
		target := declarationOf(local.Namesake)
		c := check{kind: "shadowing local", asked: "refs " + target.String(), want: fmt.Sprintf("no use of the local at %s:%d", local.File, local.Line),
			run: func(ctx context.Context, ix *index.Index) string {
				uses, err := allUses(ctx, ix, target, 1)
				if err != nil {
					return err.Error()
				}
				for _, use := range uses {
					if use.File == local.File && slices.Contains(local.Uses, use.Line) {
						return fmt.Sprintf("%s:%d [%s]", use.File, use.Line, use.Link)
					}
				}
				return ""
			}}
		if local.Hides {
			hiding = append(hiding, c)
		} else {
			namesakes = append(namesakes, c)
		}
	}
	// Linters forbid true shadowing, so it is rare; it is also the harder case, and goes first.
	checks := slices.Concat(draw(hiding, seed), draw(namesakes, seed))
	return checks[:min(len(checks), casesPerKind)]
}

const deepestChain = 3

// depthChecks asks for the callers of a function, then for theirs: each call that the text shows must be listed in time.
func depthChecks(program *plaintext.Program, seed uint64) []check {
	var byDepth [deepestChain][]check
	for _, start := range program.Declarations {
		seen := map[*plaintext.Declaration]bool{start: true}
		level := []*plaintext.Declaration{start}
		for depth := 1; depth <= deepestChain; depth++ {
			var calls []check
			var callers []*plaintext.Declaration
			for _, callee := range level {
				for _, c := range callee.Calls {
					if !seen[c.From] {
						seen[c.From], callers = true, append(callers, c.From)
						calls = append(calls, depthCheck(declarationOf(start), depth, c))
					}
				}
			}
			// One call for each function, or a much-used one would supply most cases.
			byDepth[depth-1] = append(byDepth[depth-1], draw(calls, seed)[:min(len(calls), 1)]...)
			level = callers
		}
	}
	var checks []check
	for _, candidates := range byDepth {
		checks = append(checks, draw(candidates, seed)...)
	}
	return checks
}

func depthCheck(target declaration, depth int, c plaintext.Call) check {
	return check{kind: fmt.Sprintf("reference at depth %d", depth), asked: fmt.Sprintf("refs %s --depth %d", target, depth),
		want: fmt.Sprintf("%s:%d", c.From.File, c.Line),
		run: func(ctx context.Context, ix *index.Index) string {
			uses, err := allUses(ctx, ix, target, depth)
			switch {
			case err != nil:
				return err.Error()
			case slices.ContainsFunc(uses, func(use index.Item) bool { return use.File == c.From.File && use.Line == c.Line }):
				return ""
			default:
				return counted(len(uses), "other use")
			}
		}}
}

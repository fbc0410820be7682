package main

import (
	"io"

	"github.com/spf13/cobra"

	"skel/index/eval"
)

const mostCommits = 100_000

func evalCommand(g *globals) *cobra.Command {
	var options eval.RetrievalOptions
	var asJSON, misses bool
	cmd := &cobra.Command{
		Use:   "eval [SUITE]",
		Short: "Score search, explore and references against known answers",
		Long: `Without SUITE, the cases are derived from the repository. A suite is a JSON file:

  {"searches":  [{"query": "what the customer pays", "kind": "concept",
                  "expect": [{"file": "src/cart.ts", "name": "Cart.total"}]}],
   "questions": [{"question": "How is a cart priced?",
                  "expect": [{"file": "src/cart.ts", "name": "Cart.total"}]}]}`,
		Example: `  skel eval --misses
  skel eval --history
  skel eval suite.json --json > before.json
  skel eval suite.json --baseline before.json`,
		GroupID: groupIndex,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if cmd.Flags().Changed("history") && (options.History < 1 || options.History > mostCommits) {
				return usagef("--history takes a number of commits from 1 to %d", mostCommits)
			}
			if options.History > 0 && (len(args) > 0 || cmd.Flags().Changed("seed")) {
				return usagef("--history takes its cases from commits, so it goes without a suite or --seed; a number is given as --history=500")
			}
			if len(args) > 0 {
				if cmd.Flags().Changed("seed") {
					return usagef("--seed chooses derived cases, so it goes without a suite")
				}
				if isFolder(args[0]) {
					return usagef("%s is a folder, not a suite; name a repository with --root", args[0])
				}
				if options.Suite, err = eval.ReadAnswerKey(args[0]); err != nil {
					return err
				}
			}
			ix, err := g.open(true)
			if err != nil {
				return err
			}
			defer closeIndex(ix)
			scores, err := eval.Retrieval(cmd.Context(), ix, options)
			if err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), scores)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), scores.Text(misses))
			return err
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	flags.BoolVar(&misses, "misses", false, "list each case that failed")
	flags.StringVar(&options.Baseline, "baseline", "", "show the change against the `FILE` of an earlier --json")
	flags.Uint64Var(&options.Seed, "seed", 1, "the `NUMBER` that chooses the derived cases")
	flags.IntVar(&options.History, "history", 0, "search for the titles of the newest `N` commits, and expect the files that they changed")
	flags.Lookup("history").NoOptDefVal = "200"
	return cmd
}

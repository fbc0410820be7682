package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
)

// browse is `skel [DIR]`.
func browse(_ *cobra.Command, g *globals) error {
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		if _, err := os.Stat(g.dir()); err != nil {
			return usagef("cannot browse %s: %w", g.dir(), errors.Unwrap(err))
		}
		return usagef("the browser needs a terminal; try `skel search NAME`, or `skel --mcp` for an agent")
	}
	return errors.New("this build has no browser; try `skel search NAME`")
}

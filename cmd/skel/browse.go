package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"skel/tui"
)

// browse is `skel [DIR]`.
func browse(cmd *cobra.Command, g *globals) error {
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		if _, err := os.Stat(g.dir()); err != nil {
			return usagef("cannot browse %s: %w", g.dir(), errors.Unwrap(err))
		}
		return usagef("the browser needs a terminal; try `skel search NAME`, or `skel --mcp` for an agent")
	}
	ix, err := g.open(true)
	if err != nil {
		return err
	}
	defer closeIndex(ix)
	// Bubble Tea itself sees to SIGINT, which it must leave to an editor that it has started.
	ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	return tui.Run(ctx, ix)
}

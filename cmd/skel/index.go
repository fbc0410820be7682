package main

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"skel/index"
)

// progressInterval is slow enough that a warm start draws nothing.
const progressInterval = 150 * time.Millisecond

func indexCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:               "index [DIR]",
		Short:             "Build or refresh the cache, and print a summary",
		Example:           "  skel index --root ~/src/app",
		GroupID:           groupIndex,
		Args:              cobra.MatchAll(cobra.MaximumNArgs(1), g.takeRoot),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			start := time.Now()
			ix, err := g.open(false)
			if err != nil {
				return err
			}
			stop := showProgress(ix)
			status := ix.Call(cmd.Context(), "get_system_config", nil)
			stop()
			if !status.IsError {
				p := ix.Progress()
				fmt.Fprintf(cmd.OutOrStdout(), "source files: %d (%d parsed, %d from the cache) in %.2f s\n",
					p.Total, p.Parsed, p.Total-p.Parsed, time.Since(start).Seconds())
			}
			err = printResult(cmd, status, false)
			// Writing the cache is this command's job, so here a failure counts.
			if closeErr := ix.Close(); closeErr != nil {
				return closeErr
			}
			return err
		},
	}
}

// showProgress keeps one line up to date on a terminal's standard error; stop erases it.
func showProgress(ix *index.Index) (stop func()) {
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	const eraseLine = "\r\x1b[K"
	done := make(chan struct{})
	go func() {
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				fmt.Fprint(os.Stderr, eraseLine, ix.Progress())
			}
		}
	}()
	return func() {
		done <- struct{}{}
		fmt.Fprint(os.Stderr, eraseLine)
	}
}

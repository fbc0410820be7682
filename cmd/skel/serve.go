package main

import (
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"skel/index"
	"skel/mcp"
)

// addServer gives root the flags of `skel --mcp`, which takes the browser's place.
func addServer(root *cobra.Command, g *globals) {
	flags := root.Flags()
	serve := flags.Bool("mcp", false, "serve the index over MCP on standard input and output")
	tools := flags.StringSlice("tools", nil, "with --mcp, offer only these tools, as `a,b`")
	noLog := flags.Bool("no-log", false, "with --mcp, keep no call log")

	otherwise := root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if !*serve {
			if flags.Changed("tools") || *noLog {
				return usagef("--tools and --no-log go with --mcp")
			}
			return otherwise(cmd, args)
		}
		offered := index.Operations()
		if flags.Changed("tools") {
			var err error
			if offered, err = operationsNamed(*tools); err != nil {
				return err
			}
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		// A client that has gone must not end the process before the cache and the log are written.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		return mcp.Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout(),
			mcp.Options{Root: g.root, Index: g.options(true), Tools: offered, NoLog: *noLog, Version: version})
	}
}

// operationsNamed takes the names of tools or of their commands.
func operationsNamed(names []string) ([]index.Operation, error) {
	all := index.Operations()
	var known []string
	for _, operation := range all {
		known = append(known, operation.Name)
	}
	var chosen []index.Operation
	for _, name := range names {
		name = strings.TrimSpace(name)
		if at := slices.IndexFunc(all, func(o index.Operation) bool { return o.Name == name || o.Command == name }); at >= 0 {
			chosen = append(chosen, all[at])
		} else if name != "" {
			return nil, usagef("--tools: there is no tool %q; choose from: %s", name, strings.Join(known, ", "))
		}
	}
	if len(chosen) == 0 {
		return nil, usagef("--tools names no tool; choose from: %s", strings.Join(known, ", "))
	}
	return chosen, nil
}

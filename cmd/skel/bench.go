package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"skel/index/eval"
)

func benchCommand(g *globals) *cobra.Command {
	var mode, out string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "bench [FOLDER] [QUESTION]",
		Short: "Measure the tokens that skel saves on a question",
		Long: "Outlines FOLDER, explores QUESTION in it and reads the source that explore points to, then compares\n" +
			"the tokens spent with reading every source file. The defaults are the root and an overview.",
		Example: `  skel bench src/orders "How is an order paid?"
  skel bench --mode mcp --out runs.json`,
		GroupID: groupIndex,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			options := eval.BenchOptions{Root: g.dir(), Index: g.options(false)}
			options.Folder, options.Question = folderAndQuestion(g.dir(), args)
			if mode == "mcp" {
				if options.Server, err = g.ownServer(); err != nil {
					return err
				}
			} else if mode != "direct" {
				return usagef("--mode is direct or mcp, not %q", mode)
			}
			run, err := eval.Bench(cmd.Context(), options)
			if err != nil {
				return err
			}
			if asJSON {
				err = writeJSON(cmd.OutOrStdout(), run)
			} else {
				_, err = io.WriteString(cmd.OutOrStdout(), run.Text())
			}
			if err != nil || out == "" {
				return err
			}
			if err := run.AppendTo(out); err != nil {
				return fmt.Errorf("--out: %w", err)
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&mode, "mode", "direct", "`direct` calls, or mcp for calls to a server on standard input and output")
	flags.StringVar(&out, "out", "", "append the run to this JSON `FILE`")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// folderAndQuestion takes a lone argument of several words for the question, unless a folder has that name.
func folderAndQuestion(root string, args []string) (folder, question string) {
	switch {
	case len(args) == 0:
		return "", ""
	case len(args) == 1 && strings.Contains(args[0], " ") && !filepath.IsAbs(args[0]) && !isFolder(filepath.Join(root, args[0])):
		return "", args[0]
	default:
		return args[0], strings.Join(args[1:], " ")
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// ownServer returns the command line that serves the same index from this program. A benchmark is not a session.
func (g *globals) ownServer() ([]string, error) {
	program, err := os.Executable()
	return append([]string{program, "--mcp", "--no-log", "--root=" + g.dir()}, g.serverFlags()...), err
}

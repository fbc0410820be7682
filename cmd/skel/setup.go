package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skel/cmd/skel/internal/setup"
	"skel/index"
)

func setupCommand(g *globals) *cobra.Command {
	var options setup.Options
	var show, check bool
	cmd := &cobra.Command{
		Use:   "setup CLIENT",
		Short: "Register the MCP server with " + strings.Join(setup.Clients(), ", "),
		Long: "Registers skel's server in the project's settings for a client: " + strings.Join(setup.Clients(), ", ") + ".\n" +
			"Comments and all other settings stay as they are.",
		Example: `  skel setup gemini                          skel's tools, without prompts
  skel setup gemini --strict --allow-edits   only those and the editing tools
  skel setup gemini --check                  why does it not work?
  skel setup claude --user`,
		GroupID:   groupAgents,
		ValidArgs: setup.Clients(),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || !slices.Contains(setup.Clients(), args[0]) {
				return fmt.Errorf("setup got %q, but needs one client of: %s", strings.Join(args, " "), strings.Join(setup.Clients(), ", "))
			}
			options.Client = args[0]
			switch {
			case options.Client != "gemini" && (options.Strict || options.AllowEdits || options.Extension):
				return fmt.Errorf("--strict, --allow-edits and --extension are for gemini, not %s", options.Client)
			case options.AllowEdits && !options.Strict:
				return fmt.Errorf("--allow-edits goes with --strict; without it %s keeps all its tools", options.Client)
			case check && (show || options.Remove):
				return usagef("--check changes nothing, so it goes without --print and --remove")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.Dir, options.Flags = g.dir(), g.serverFlags()
			if check {
				return checkSetup(cmd, options)
			}
			plan, err := setup.NewPlan(options)
			if err != nil {
				return err
			}
			if !options.User && !options.Remove { // a user's set-up has no root
				if notice, _ := index.SecretsNotice(g.dir()); notice != "" { // a root that cannot be listed serves nothing
					plan.Notes = append(plan.Notes, notice)
				}
			}
			return carryOut(cmd.OutOrStdout(), plan, options.Remove, show)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.User, "user", false, "use your own settings, for every project")
	flags.BoolVar(&options.Strict, "strict", false, "gemini: leave the model only skel's tools")
	flags.BoolVar(&options.AllowEdits, "allow-edits", false, "gemini: with --strict, keep the editing tools, which still ask first")
	flags.BoolVar(&options.Extension, "extension", false, "gemini: also install the extension, with its guidance and /skel: commands")
	flags.BoolVar(&options.Remove, "remove", false, "undo the set-up")
	flags.BoolVar(&show, "print", false, "show the change instead of making it")
	flags.BoolVar(&check, "check", false, "start the configured server and say what is wrong")
	return cmd
}

// serverFlags are the global flags that another process, as a server, must be started with.
func (g *globals) serverFlags() []string {
	var flags []string
	if g.classpath != "" {
		flags = append(flags, "--classpath", g.classpath)
	}
	if g.classpathCommand != "" {
		flags = append(flags, "--classpath-command", g.classpathCommand)
	}
	return flags
}

func carryOut(out io.Writer, plan setup.Plan, remove, onlyShow bool) error {
	if len(plan.Changes) == 0 && remove {
		fmt.Fprintf(out, "skel is not registered in %s; nothing to remove\n", plan.Settings)
	} else if len(plan.Changes) == 0 {
		fmt.Fprintf(out, "skel is already registered in %s\n", plan.Settings)
	}
	for _, change := range plan.Changes {
		if onlyShow {
			fmt.Fprint(out, change.Diff())
			continue
		}
		if err := change.Apply(); err != nil {
			return err
		}
		switch {
		case change.Path == plan.Settings && remove:
			fmt.Fprintln(out, "removed skel from", change.Path)
		case change.Path == plan.Settings:
			fmt.Fprintln(out, "registered skel in", change.Path)
		case remove:
			fmt.Fprintln(out, "deleted", change.Path)
		default:
			fmt.Fprintln(out, "wrote", change.Path)
		}
	}
	if !onlyShow {
		for _, note := range plan.Notes {
			fmt.Fprintln(out, note)
		}
	}
	return nil
}

func checkSetup(cmd *cobra.Command, options setup.Options) error {
	findings, err := setup.Check(cmd.Context(), options)
	for _, finding := range findings {
		label := "ok     "
		if !finding.OK {
			label, err = "problem", exitStatus(exitFailure)
		}
		fmt.Fprintln(cmd.OutOrStdout(), label, finding.Text)
	}
	return err
}

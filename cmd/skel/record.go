package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"skel/cmd/skel/internal/record"
)

func recordCommand(g *globals) *cobra.Command {
	var out string
	var lead bool
	cmd := &cobra.Command{
		Use:   "record [flags] -- COMMAND…",
		Short: "Run an agent's client and record the session",
		Long: "Runs COMMAND as if skel were not there. Afterwards it writes the conversation, the terminal's\n" +
			"output and the report, which `skel report` prints again.",
		Example: `  skel record -- gemini
  skel record --out run1 -- gemini -p "How does login work?"
  alias gemini='skel record -- gemini'`,
		GroupID: groupAgents,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("record needs a command, as in `skel record -- gemini`")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if lead {
				return endLike(record.Lead(args))
			}
			self, err := os.Executable()
			if err != nil {
				return err
			}
			files, exit, err := record.Run(record.Options{Root: g.dir(), Out: out, Command: args,
				Leader: []string{self, "record", "--lead", "--"}})
			// A program that reads the client's streams must find nothing of ours in them.
			if err == nil && isTerminal(os.Stderr) {
				fmt.Fprintf(os.Stderr, "skel: recorded; the report is %s\n", files.Report)
			}
			return endLike(exit, err)
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	flags.StringVar(&out, "out", "", "write the three files to `DIR` instead of the state folder")
	flags.BoolVar(&lead, "lead", false, "internal: lead the session of the client's terminal")
	flags.Lookup("lead").Hidden = true
	return cmd
}

// endLike ends skel as the child ended, even if recording it failed.
func endLike(exit record.Exit, err error) error {
	if err != nil {
		fmt.Fprintf(os.Stderr, "skel: %v\n", err)
	}
	exit.Raise()
	return exitStatus(exit.Code)
}

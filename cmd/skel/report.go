package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"skel/index/eval"
	"skel/index/session"
)

func reportCommand(g *globals) *cobra.Command {
	var list, asJSON bool
	var suite string
	cmd := &cobra.Command{
		Use:   "report [SESSION]",
		Short: "Report on an agent session, by default the latest",
		Long: "Prints a summary, metrics and the calls turn by turn, as Markdown.\n" +
			"SESSION is a unique part of an ID from --list, or the path of a call log.",
		Example: `  skel report
  skel report --list
  skel report 20260314-0915 --suite suite.json --json`,
		GroupID: groupAgents,
		Args:    cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
			infos, _ := session.List(g.dir())
			for _, info := range infos {
				ids = append(ids, info.ID)
			}
			return ids, cobra.ShellCompDirectiveKeepOrder
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if list && (len(args) > 0 || suite != "") {
				return usagef("--list goes without a session and without --suite")
			} else if list {
				return listSessions(cmd, g.dir(), asJSON)
			}
			report, err := reportOn(g.dir(), cmp.Or(args...), suite)
			if err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), report)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), report.Markdown())
			return err
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "list this root's sessions, the latest first")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().StringVar(&suite, "suite", "", "measure recall against the answers in this retrieval suite's `FILE`")
	return cmd
}

func reportOn(root, name, suite string) (report eval.Report, err error) {
	var key *eval.AnswerKey
	if suite != "" {
		if key, err = eval.ReadAnswerKey(suite); err != nil {
			return report, fmt.Errorf("--suite: %w", err)
		}
	}
	path, err := session.Find(root, name)
	if err != nil {
		return report, err
	}
	s, err := session.Read(path)
	if err != nil {
		return report, err
	}
	return eval.NewReport(s, key), nil
}

func listSessions(cmd *cobra.Command, root string, asJSON bool) error {
	infos, err := session.List(root)
	if err != nil {
		return err
	}
	summaries := []eval.ReportSummary{}
	for _, info := range infos {
		if s, err := session.Read(info.Path); err != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "skel: %v\n", err)
		} else {
			summaries = append(summaries, eval.NewReport(s, nil).Summary)
		}
	}
	if asJSON {
		return writeJSON(cmd.OutOrStdout(), summaries)
	}
	if len(summaries) == 0 {
		_, err := fmt.Fprintln(cmd.OutOrStdout(), "no agent session on this root yet; start one with `skel record -- gemini`")
		return err
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SESSION\tSTARTED\tTURNS\tCALLS\tTOKENS\tRECORDED\tCLIENT")
	for _, s := range summaries {
		turns, recorded := "-", "no"
		if s.Turns != nil {
			turns = strconv.Itoa(*s.Turns)
		}
		if s.Recorded {
			recorded = "yes"
		}
		client := strconv.Quote(cmp.Or(s.Client, s.Program, "-")) // a client chooses its own name
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%s\t%s\n", s.Session, s.Started.Local().Format(time.DateTime),
			turns, s.Calls, s.ReturnedTokens, recorded, client[1:len(client)-1])
	}
	return table.Flush()
}

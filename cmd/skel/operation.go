package main

import (
	"context"
	"encoding/json"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"skel/index"
)

// addOperation gives root the subcommand that an operation declares.
func addOperation(root *cobra.Command, g *globals, operation index.Operation) {
	// A hint in an answer names the tool, so that is a command too.
	if operation.Name != operation.Command {
		byTool := operationCommand(g, operation, operation.Name)
		byTool.Hidden = true
		root.AddCommand(byTool)
	}
	if parent, name, isNested := strings.Cut(operation.Command, " "); isNested {
		parentNamed(root, parent).AddCommand(operationCommand(g, operation, name))
		return
	}
	cmd := operationCommand(g, operation, operation.Command)
	cmd.GroupID = groupAsk
	root.AddCommand(cmd)
}

func operationCommand(g *globals, operation index.Operation, name string) *cobra.Command {
	cmd := commandOf(g, operation, name, (*index.Index).Call)
	cmd.Long += "\n\nThe MCP tool is " + operation.Name + "."
	return cmd
}

// An indexCall is the method of an Index that runs an operation.
type indexCall func(ix *index.Index, ctx context.Context, name string, arguments json.RawMessage) index.Result

// commandOf returns a command with the arguments of an operation, which prints its answer.
func commandOf(g *globals, operation index.Operation, name string, call indexCall) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: firstSentence(operation.Description), Long: operation.Description}
	if operation.Example != "" {
		cmd.Example = "  skel " + operation.Example
	}
	read := operation.AddFlags(cmd.Flags())
	for _, param := range operation.Params {
		if len(param.Enum) > 0 {
			_ = cmd.RegisterFlagCompletionFunc(param.Flag, cobra.FixedCompletions(param.Enum, cobra.ShellCompDirectiveNoFileComp))
		}
	}
	asJSON := cmd.Flags().Bool("json", false, "print the whole result as JSON")
	if len(operation.Params) > 0 {
		first := operation.Params[0]
		if name := strings.ToUpper(first.Flag); first.Required {
			cmd.Use += " " + name
		} else {
			cmd.Use += " [" + name + "]"
		}
	}
	var raw json.RawMessage
	cmd.Args = func(_ *cobra.Command, args []string) (err error) {
		raw, err = read(args)
		return err
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ix, err := g.open(false)
		if err != nil {
			return printResult(cmd, index.Failure(err), *asJSON)
		}
		defer closeIndex(ix)
		return printResult(cmd, call(ix, cmd.Context(), operation.Name, raw), *asJSON)
	}
	return cmd
}

// parentNamed returns the first word of two-word commands, adding it at its first use.
func parentNamed(root *cobra.Command, name string) *cobra.Command {
	for _, cmd := range root.Commands() {
		if cmd.Name() == name {
			return cmd
		}
	}
	parent := &cobra.Command{Use: name, Short: "Inspect or reset the " + name, GroupID: groupIndex, RunE: needSubcommand}
	root.AddCommand(parent)
	return parent
}

// needSubcommand is the RunE of a command that only groups others.
func needSubcommand(cmd *cobra.Command, args []string) error {
	var names []string
	for _, child := range cmd.Commands() {
		names = append(names, child.Name())
	}
	if len(args) > 0 {
		return usagef("%s has no command %q; it has: %s", cmd.Name(), args[0], strings.Join(names, ", "))
	}
	return usagef("%s needs one of: %s", cmd.Name(), strings.Join(names, ", "))
}

func firstSentence(text string) string {
	sentence, _, _ := strings.Cut(text, ". ")
	return strings.TrimSuffix(sentence, ".")
}

// printResult prints the agent's text; that of an error goes to standard error.
func printResult(cmd *cobra.Command, result index.Result, asJSON bool) error {
	var err error
	switch text := strings.TrimSuffix(result.Text, "\n") + "\n"; {
	case asJSON:
		err = writeJSON(cmd.OutOrStdout(), result)
	case result.IsError:
		_, err = io.WriteString(cmd.ErrOrStderr(), text)
	case result.Text != "": // an empty list of paths must give xargs nothing
		_, err = io.WriteString(cmd.OutOrStdout(), text)
	}
	if err == nil && result.IsError {
		return exitStatus(exitFailure)
	}
	return err
}

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skel/index"
)

// freeText names the parameters whose words need no quotes on a command line.
var freeText = []string{"query", "question"}

// addOperation gives root the subcommand that an operation declares.
func addOperation(root *cobra.Command, g *globals, operation index.Operation) {
	words := strings.Fields(operation.Command)
	cmd := &cobra.Command{Use: words[len(words)-1], Short: firstSentence(operation.Description),
		Long: operation.Description + "\n\nThe MCP tool is " + operation.Name + "."}
	if operation.Example != "" {
		cmd.Example = "  skel " + operation.Example
	}
	given := arguments{}
	for _, param := range operation.Params {
		given.addFlag(cmd, param)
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
	cmd.Args = func(_ *cobra.Command, args []string) error { return given.takeWords(operation, args) }
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		raw, err := json.Marshal(given)
		if err != nil {
			return err
		}
		ix, err := g.open(false)
		if err != nil {
			return printResult(cmd, index.Failure(err), *asJSON)
		}
		defer closeIndex(ix)
		return printResult(cmd, ix.Call(cmd.Context(), operation.Name, raw), *asJSON)
	}

	if len(words) == 1 {
		cmd.GroupID = groupAsk
		root.AddCommand(cmd)
		return
	}
	parentNamed(root, words[0]).AddCommand(cmd)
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
	default:
		_, err = io.WriteString(cmd.OutOrStdout(), text)
	}
	if err == nil && result.IsError {
		return exitStatus(exitFailure)
	}
	return err
}

// arguments is the JSON object of a call, by parameter name.
type arguments map[string]json.RawMessage

func (a arguments) set(param index.Param, word string) error {
	value, err := param.Parse(word)
	if err == nil {
		a[param.Name] = value
	}
	return err
}

func (a arguments) addFlag(cmd *cobra.Command, param index.Param) {
	help := param.Help
	if len(param.Enum) > 0 {
		help += " (" + strings.Join(param.Enum, ", ") + ")"
	}
	flag := cmd.Flags().VarPF(paramFlag{a, param}, param.Flag, "", strings.ReplaceAll(help, "`", "'"))
	if param.Type == index.TypeBoolean {
		flag.NoOptDefVal, flag.DefValue = "true", "false"
	}
	if len(param.Enum) > 0 {
		_ = cmd.RegisterFlagCompletionFunc(param.Flag, cobra.FixedCompletions(param.Enum, cobra.ShellCompDirectiveNoFileComp))
	}
}

// takeWords reads what is left of a command line after its flags. Beside the first parameter it
// takes name=value, the form in which an answer spells the next call.
func (a arguments) takeWords(operation index.Operation, args []string) error {
	var words []string
	for i, word := range args {
		name, value, named := strings.Cut(word, "=")
		at := slices.IndexFunc(operation.Params, func(p index.Param) bool { return p.Name == name })
		// A required first word is always the value: `skel grep limit=5` looks for that text.
		if !named || at < 0 || i == 0 && operation.Params[0].Required {
			words = append(words, word)
		} else if err := a.set(operation.Params[at], value); err != nil {
			return err
		}
	}
	if len(words) > 0 {
		if err := a.takeFirst(operation, words); err != nil {
			return err
		}
	}
	for _, param := range operation.Params {
		if param.Required && a[param.Name] == nil {
			return fmt.Errorf("%s needs %s: %s", operation.Command, strings.ToUpper(param.Flag), param.Help)
		}
	}
	return nil
}

func (a arguments) takeFirst(operation index.Operation, words []string) error {
	if len(operation.Params) == 0 {
		return fmt.Errorf("%s takes no argument, but got %q; name a folder with --root", operation.Command, words[0])
	}
	first := operation.Params[0]
	switch {
	case a[first.Name] != nil:
		return fmt.Errorf("%q and --%s both give %s; keep one", words[0], first.Flag, first.Name)
	case len(words) > 1 && !slices.Contains(freeText, first.Name):
		return fmt.Errorf("%s takes one %s, but %q follows %q; quote words that belong together, and pass the rest as flags",
			operation.Command, strings.ToUpper(first.Flag), words[1], words[0])
	}
	return a.set(first, strings.Join(words, " "))
}

// A paramFlag stores a flag's value as an argument, checked as the operation would check it.
type paramFlag struct {
	into  arguments
	param index.Param
}

func (f paramFlag) Set(word string) error { return f.into.set(f.param, word) }

func (f paramFlag) String() string { return string(f.into[f.param.Name]) }

func (f paramFlag) IsBoolFlag() bool { return f.param.Type == index.TypeBoolean }

func (f paramFlag) Type() string {
	switch f.param.Type {
	case index.TypeInteger:
		return "N"
	case index.TypeBoolean:
		return "bool"
	case index.TypeRange:
		return "FROM-TO"
	default:
		return "TEXT"
	}
}

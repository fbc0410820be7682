package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"skel/index"
)

// The sections of the help page.
const (
	groupAsk    = "ask"
	groupIndex  = "index"
	groupAgents = "agents"
)

// commands lists every subcommand that is not an operation; each has a file of its own.
var commands = []func(*globals) *cobra.Command{
	mermaidCommand,
	indexCommand,
	batchCommand,
	evalCommand,
	benchCommand,
	depsCommand,
	setupCommand,
	recordCommand,
	reportCommand,
}

// globals are the flags that every command takes.
type globals struct {
	root             string // empty if no folder was named
	classpath        string
	classpathCommand string
}

// dir returns the folder to work on.
func (g *globals) dir() string { return cmp.Or(g.root, ".") }

// open starts indexing. Watching suits a process that lives for many calls.
func (g *globals) open(watch bool) (*index.Index, error) {
	return index.Open(g.dir(), g.options(watch))
}

func (g *globals) options(watch bool) index.Options {
	return index.Options{Watch: watch, Classpath: g.classpath, ClasspathCommand: g.classpathCommand}
}

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	var g globals
	root := &cobra.Command{
		Use:   "skel [DIR]",
		Short: "A skeleton index of a repository, for people and for agents",
		Long: "skel indexes a repository's declarations and the references between them.\n" +
			"Browse the index, ask it from the command line, or serve it to an agent over MCP: all three give the same text.",
		Example: `  skel ~/src/app                                   browse a repository
  skel explore how is an order paid                call trees that answer a question
  skel trace placeOrder focus="receipt mail"       the same from a known symbol, route or event
  skel source placeOrder Cart.total detail=steps   the logic of several bodies; focus=WORDS keeps fewer lines
  skel refs Cart.total tests=exclude               its callers; tests=only for its tests, depth=2 for theirs
  skel refs order.placed                           who handles and fires an event
  skel read cart.ts:10-40 money.ts:3-9             exact lines; give both ends, since cart.ts:10 reads 300
  skel grep "please pay" glob=*.ts context=1       literal text; detail=files counts by file
  skel setup gemini                                give these tools to Gemini CLI`,
		Version:                    version,
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
		Args:                       g.takeFolder,
		ValidArgsFunction:          cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:                       func(cmd *cobra.Command, _ []string) error { return browse(cmd, &g) },
	}
	root.SetVersionTemplate("skel {{.Version}}\n")
	flags := root.PersistentFlags()
	flags.StringVar(&g.root, "root", "", "the repository's `DIR` (default: the current directory)")
	flags.StringVar(&g.classpath, "classpath", "", "jars and class folders to read, as `A.jar:B.jar` or @FILE")
	flags.StringVar(&g.classpathCommand, "classpath-command", "", "a shell `COMMAND` that prints the classpath")
	_ = root.MarkPersistentFlagDirname("root") // fails only for a flag that does not exist

	addServer(root, &g)

	root.AddGroup(&cobra.Group{ID: groupAsk, Title: "Ask:"}, &cobra.Group{ID: groupIndex, Title: "Index:"},
		&cobra.Group{ID: groupAgents, Title: "Agents:"})
	for _, operation := range index.Operations() {
		addOperation(root, &g, operation)
	}
	for _, command := range commands {
		root.AddCommand(command(&g))
	}
	return root
}

// takeFolder is takeRoot for the word where a mistyped command may stand.
func (g *globals) takeFolder(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	couldBeCommand := !strings.ContainsAny(args[0], `/\`) && !cmd.Flags().Changed("mcp")
	if _, err := os.Stat(args[0]); couldBeCommand && errors.Is(err, fs.ErrNotExist) {
		if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
			return fmt.Errorf("%q is neither a command nor a folder; did you mean %s?", args[0], strings.Join(near, " or "))
		}
		return fmt.Errorf("%q is neither a command nor a folder", args[0])
	}
	if len(args) > 1 {
		return fmt.Errorf("%q follows the folder %q; a command comes first, with --root %s", args[1], args[0], args[0])
	}
	return g.takeRoot(cmd, args)
}

// takeRoot accepts DIR as another way to write --root.
func (g *globals) takeRoot(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if g.root != "" && g.root != args[0] {
		return fmt.Errorf("two folders are named, %q and --root %q; name one", args[0], g.root)
	}
	g.root = args[0]
	return nil
}

// noArguments is cobra.NoArgs with a message that fits a command without subcommands.
func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes no argument, but got %q; name a folder with --root", cmd.Name(), args[0])
	}
	return nil
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// writeJSON writes value as one line, in one write.
func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// closeIndex finishes writing the cache. The answer is out by then, so a failure is only a warning.
func closeIndex(ix *index.Index) {
	if err := ix.Close(); err != nil {
		fmt.Fprintf(os.Stderr, "skel: %v\n", err)
	}
}

// Command skel is a skeleton index of a repository, offered as a browser, a command line and an MCP server.
// This package holds flags and wiring only: it never formats an answer of its own.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"

	"github.com/spf13/cobra"
)

// version is replaced at release with -ldflags "-X main.version=…".
var version = "0.2.0"

const (
	exitFailure = 1
	exitUsage   = 2
)

// A usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// An exitStatus ends the program with that code; whatever there was to say has been said.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	// While every processor is inside the parser's C code, Go's monitor thread keeps waking to take one back,
	// which costs a tenth of a cold start. It sleeps if one is idle.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	paceCollector()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	defer profile(os.Getenv("SKEL_CPUPROFILE"))()

	root, accepted := rootCommand(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		accepted = err == nil
		return err
	}
	root.SetArgs(args)
	root.SetOut(printable(os.Stdout))
	root.SetErr(printable(os.Stderr))
	cmd, err := root.ExecuteC()

	var status exitStatus
	switch {
	case err == nil:
		return 0
	case errors.As(err, &status):
		return int(status)
	case !accepted || errors.As(err, new(usageError)):
		fmt.Fprintf(root.ErrOrStderr(), "skel: %v (see %s --help)\n", err, cmd.CommandPath())
		return exitUsage
	default:
		fmt.Fprintf(root.ErrOrStderr(), "skel: %v\n", err)
		return exitFailure
	}
}

// profile writes a CPU profile to path, if there is one, until stop is called.
func profile(path string) (stop func()) {
	if path == "" {
		return func() {}
	}
	file, err := os.Create(path)
	if err == nil {
		err = pprof.StartCPUProfile(file)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "skel: SKEL_CPUPROFILE: %v\n", err)
		return func() {}
	}
	return func() {
		pprof.StopCPUProfile()
		file.Close()
	}
}

//go:build !unix

package record

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"

	"golang.org/x/term"
)

// runChild has no pseudo-terminals here: the child keeps the console, and only its pipes are copied.
func runChild(options Options, env []string, transcript io.Writer) (Exit, error) {
	cmd := exec.Command(options.Command[0], options.Command[1:]...)
	copied := func(file *os.File) io.Writer {
		if term.IsTerminal(int(file.Fd())) {
			return file
		}
		return io.MultiWriter(file, transcript)
	}
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), os.Stdin, copied(os.Stdout), copied(os.Stderr)
	cmd.WaitDelay = quietTime
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // the console sends it to the child too
	if err := cmd.Run(); cmd.ProcessState == nil {
		return unstarted(err), err
	}
	return Exit{Code: cmd.ProcessState.ExitCode()}, nil
}

// Lead is never needed here.
func Lead([]string) (Exit, error) { return Exit{Code: 1}, errors.ErrUnsupported }

// Raise does nothing here.
func (Exit) Raise() {}

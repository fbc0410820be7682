// Package git reads a repository through the git command. It runs nothing that the repository configures, fetches
// nothing and writes nothing.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// inert turns off the settings by which a repository can have a reading command start another program.
var inert = []string{"--no-pager", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "log.showSignature=false",
	"-c", "core.quotePath=false"}

// Output runs git in a folder and returns what it printed.
func Output(ctx context.Context, folder string, arguments ...string) ([]byte, error) {
	return run(ctx, folder, "", arguments...)
}

// errNo is how git answers no: it exits with 1 and does not complain.
var errNo = errors.New("git found nothing")

func run(ctx context.Context, folder, input string, arguments ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", append(inert[:len(inert):len(inert)], arguments...)...)
	cmd.Dir, cmd.Stdin = folder, strings.NewReader(input)
	// An older git fetches what a partial clone lacks all the same, unless no protocol is allowed. The variable
	// outranks the repository's settings.
	cmd.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	first, _, _ := strings.Cut(strings.TrimPrefix(complaint.String(), "fatal: "), "\n")
	switch {
	case err == nil:
		return output, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("git is not on PATH")
	case first == "" && cmd.ProcessState.ExitCode() == 1:
		return nil, errNo
	case strings.Contains(first, "not a git repository"):
		return nil, fmt.Errorf("%s is in no git repository", folder)
	case strings.Contains(first, "does not have any commits"):
		return nil, fmt.Errorf("the repository of %s has no commit yet", folder)
	default:
		return nil, fmt.Errorf("git %s: %s (%w)", arguments[0], first, err)
	}
}

// Package record runs an agent's client as if skel were not there, and afterwards writes down the
// session: the conversation, the terminal's output and the report. It never changes what the client
// reads or writes, and never takes a turn or a token count from the screen.
package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"skel/index/eval"
	"skel/index/session"
)

// Options say what to record.
type Options struct {
	Root    string
	Out     string   // the folder for the three files; by default one beside the log
	Command []string // the client and its arguments
	// Leader is a command line that calls Lead with the words that are added to it.
	Leader []string
}

// A Recording is what Run wrote.
type Recording struct{ Conversation, Terminal, Report string }

// Run returns when the command has ended. An error beside a started Exit is about the recording alone.
func Run(options Options) (Recording, Exit, error) {
	if _, err := exec.LookPath(options.Command[0]); err != nil {
		return Recording{}, unstarted(err), fmt.Errorf("cannot run %s: %w", options.Command[0], errors.Unwrap(err))
	}
	if stat, err := os.Stat(options.Root); err != nil || !stat.IsDir() {
		return Recording{}, Exit{Code: 1}, fmt.Errorf("%s is not a folder; name the project with --root", options.Root)
	}
	if options.Out != "" {
		if err := os.MkdirAll(options.Out, 0o700); err != nil {
			return Recording{}, Exit{Code: 1}, fmt.Errorf("--out: %w; name a folder that you can write to", err)
		}
	}
	start := time.Now()
	log, files, terminal, err := prepare(options)
	if err != nil {
		// Behind an alias, a full disk must not cost the user their client.
		exit, runErr := runChild(options, nil, io.Discard)
		return Recording{}, exit, cmp.Or(runErr, fmt.Errorf("the session was not recorded: %w", err))
	}
	defer log.Close()

	screen := newScreen(terminal)
	exit, runErr := runChild(options, []string{log.Environ()}, screen)
	screenErr := errors.Join(screen.Close(), terminal.Close())
	if err := cmp.Or(finish(options, start, log, files), screenErr); err != nil {
		return Recording{}, exit, cmp.Or(runErr, fmt.Errorf("the recording is incomplete: %w", err))
	}
	return files, exit, runErr
}

func unstarted(err error) Exit {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return Exit{Code: 127} // as in a shell
	}
	return Exit{Code: 126}
}

func prepare(options Options) (log *session.Writer, files Recording, terminal *os.File, err error) {
	if log, err = session.NewRecording(options.Root, filepath.Base(options.Command[0])); err != nil {
		return nil, files, nil, err
	}
	id, _, _ := strings.Cut(filepath.Base(log.Path()), ".")
	dir := cmp.Or(options.Out, filepath.Join(filepath.Dir(log.Path()), id))
	if err = os.MkdirAll(dir, 0o700); err == nil {
		files, terminal, err = claimNames(dir)
	}
	if err != nil {
		log.Close()
	}
	return log, files, terminal, err
}

// claimNames numbers the files if dir holds an earlier recording.
func claimNames(dir string) (Recording, *os.File, error) {
	for n, suffix := 1, ""; ; n, suffix = n+1, fmt.Sprintf("-%d", n+1) {
		files := Recording{filepath.Join(dir, "conversation"+suffix+".md"), filepath.Join(dir, "terminal"+suffix+".txt"),
			filepath.Join(dir, "report"+suffix+".md")}
		_, conversationErr := os.Lstat(files.Conversation)
		_, reportErr := os.Lstat(files.Report)
		if conversationErr == nil || reportErr == nil {
			continue
		}
		terminal, err := os.OpenFile(files.Terminal, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return files, terminal, err
		}
	}
}

func finish(options Options, start time.Time, log *session.Writer, files Recording) error {
	s, err := session.Read(log.Path())
	if err != nil {
		return err
	}
	shown, _ := os.ReadFile(files.Terminal) // without it, the command line and the calls are the evidence
	turns := ownTurns(start, s, options.Command, string(shown))
	for _, turn := range turns {
		if err := log.AppendTurn(turn); err != nil {
			return err
		}
	}
	if len(s.Calls) == 0 && len(turns) == 0 {
		if err := absorbStray(options.Root, start, log); err != nil {
			return err
		}
	}
	if s, err = session.Read(log.Path()); err != nil {
		return err
	}
	return cmp.Or(os.WriteFile(files.Conversation, []byte(eval.Conversation(s)), 0o600),
		os.WriteFile(files.Report, []byte(eval.NewReport(s, nil).Markdown()), 0o600))
}

// absorbStray serves clients that hide their environment from servers, which then keep a log of their
// own. It takes that log only if it is the one session on root that began during the recording.
func absorbStray(root string, start time.Time, log *session.Writer) error {
	infos, _ := session.List(root)
	var strays []session.Session
	for _, info := range infos {
		if info.Recorded || info.Modified.Before(start.Add(-time.Second)) {
			continue
		}
		if s, err := session.Read(info.Path); err == nil && s.Started.After(start) {
			strays = append(strays, s)
		}
	}
	if len(strays) != 1 {
		return nil
	}
	return log.Absorb(strays[0])
}

// Package tui is the terminal browser. Its right pane is an operation's answer, coloured: it never
// words an answer of its own, and it reaches the index only through Call, as an agent does.
package tui

import (
	"context"
	"io"
	"os"
	"runtime"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"skel/index"
	"skel/index/session"
	"skel/tui/internal/quiet"
)

func init() { quiet.Restore() }

const (
	framesPerSecond  = 120 // at Bubble Tea's 60, a finished frame waits up to 17 ms to be drawn
	progressInterval = 50 * time.Millisecond
	sessionInterval  = 200 * time.Millisecond
	commitInterval   = 2 * time.Second
	retryInterval    = 2 * time.Second
)

// Run browses ix, which should be watching, on the terminal of standard input and output until the
// user quits or ctx ends.
func Run(ctx context.Context, ix *index.Index) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	profile := termenv.NewOutput(os.Stdout, termenv.WithTTY(true)).EnvColorProfile()
	dark, certain := guessDark()
	m := newModel(ctx, ix, os.Stdout, profile, dark)

	var program *tea.Program
	options := []tea.ProgramOption{tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond), tea.WithFilter(quitOnInterrupt)}
	// Bubble Tea reads a Windows console only as itself.
	if m.askBackground = !certain && profile < termenv.ANSI && runtime.GOOS != "windows"; m.askBackground {
		options = append(options, tea.WithInput(&keyboard{File: os.Stdin, answered: func(dark bool) { program.Send(backgroundMsg{dark}) }}))
	}
	program = tea.NewProgram(m, options...)
	context.AfterFunc(ctx, program.Quit)
	go watchProgress(ctx, ix, program.Send)
	go watchFiles(ctx, m.src, program.Send)
	go watchSessions(ctx, ix.Root(), program.Send)
	go remindOfCommits(ctx, program.Send)
	_, err := program.Run()
	return err
}

// quitOnInterrupt makes SIGINT an orderly end. Interrupted, Bubble Tea closes its input while still reading it.
func quitOnInterrupt(_ tea.Model, msg tea.Msg) tea.Msg {
	if _, interrupted := msg.(tea.InterruptMsg); interrupted {
		return tea.QuitMsg{}
	}
	return msg
}

// askForBackground runs once the terminal no longer echoes.
func askForBackground(terminal io.Writer) tea.Cmd {
	return func() tea.Msg {
		_, _ = io.WriteString(terminal, ansi.RequestBackgroundColor) // without an answer the guess stands
		return nil
	}
}

// pause reports whether ctx outlasted it.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func watchProgress(ctx context.Context, ix *index.Index, send func(tea.Msg)) {
	for ready := false; !ready && pause(ctx, progressInterval); {
		progress := ix.Progress()
		send(progressedMsg(progress))
		ready = progress.Ready
	}
}

func watchFiles(ctx context.Context, src *source, send func(tea.Msg)) {
	for err := error(nil); err == nil || pause(ctx, retryInterval); {
		if err == nil {
			err = src.ix.AwaitChange(ctx)
		} else {
			_, err = src.ix.Files(ctx) // is the folder back?
		}
		src.forget()
		send(progressedMsg(src.ix.Progress()))
		send(filesChangedMsg{err})
	}
}

func watchSessions(ctx context.Context, root string, send func(tea.Msg)) {
	before, _ := session.List(root) // the Agent view reports an error
	for pause(ctx, sessionInterval) {
		now, _ := session.List(root)
		if !slices.EqualFunc(before, now, func(a, b session.Info) bool { return a.ID == b.ID && a.Size == b.Size }) {
			send(sessionsChangedMsg{})
		}
		before = now
	}
}

func remindOfCommits(ctx context.Context, send func(tea.Msg)) {
	for pause(ctx, commitInterval) {
		send(commitsDueMsg{})
	}
}

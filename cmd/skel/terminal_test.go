package main

import (
	"bufio"
	"encoding/base64"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
	"github.com/hinshun/vt10x"
)

// A terminal is a program on a pseudo-terminal, with the screen that its output draws.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	master *os.File
	screen vt10x.Terminal
	closed chan struct{}

	mu  sync.Mutex // guards raw
	raw strings.Builder
}

func (s *sandbox) terminal(width, height uint16, program string, args ...string) *terminal {
	s.t.Helper()
	term := &terminal{t: s.t, cmd: s.command(program, args...), closed: make(chan struct{}),
		screen: vt10x.New(vt10x.WithSize(int(width), int(height)))}
	var err error
	if term.master, err = pty.StartWithSize(term.cmd, &pty.Winsize{Cols: width, Rows: height}); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() {
		term.master.Close()
		_ = term.cmd.Wait() // killed with the test's context, unless it has ended
	})
	go func() {
		defer close(term.closed)
		reader := bufio.NewReader(io.TeeReader(term.master, term))
		for err := error(nil); err == nil; {
			err = term.screen.Parse(reader)
		}
	}()
	return term
}

func (term *terminal) Write(output []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.raw.Write(output)
}

// output is all that the program has written, with its escape codes.
func (term *terminal) output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.raw.String()
}

func (term *terminal) press(keys string) {
	term.t.Helper()
	if _, err := term.master.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

func (term *terminal) await(what string, holds func() bool) {
	term.t.Helper()
	for giveUp := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(giveUp) {
			term.t.Fatalf("waited for %q, but the screen is\n%s", what, term.screen.String())
		}
	}
}

func (term *terminal) expect(texts ...string) {
	term.t.Helper()
	for _, text := range texts {
		term.await(text, func() bool { return strings.Contains(term.screen.String(), text) })
	}
}

func (term *terminal) expectOutput(code string) {
	term.t.Helper()
	term.await(code, func() bool { return strings.Contains(term.output(), code) })
}

// paneAfter runs a command in the browser's palette, and returns the answer as Y copies it.
// The zoomed pane must show that text, but for the spaces that align its line numbers.
func (term *terminal) paneAfter(command, tool string) string {
	term.t.Helper()
	term.press(":" + command + "\r")
	term.expect("╭─ "+tool+" ", "? help")
	// A frame is drawn from the top down, so a new footer shows that the pane is whole.
	term.press("Y")
	term.expect("copied the answer")
	var lines []string
	for line := range strings.Lines(term.screen.String()) {
		if cells := []rune(strings.TrimSuffix(line, "\n")); cells[0] == '│' {
			lines = append(lines, strings.TrimRight(string(cells[2:len(cells)-1]), " "))
		}
	}
	output := term.output()
	encoded, _, _ := strings.Cut(output[strings.LastIndex(output, clipboardStart)+len(clipboardStart):], "\a")
	copied, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		term.t.Fatal(err)
	}
	shown := strings.TrimRight(strings.Join(lines, "\n"), "\n")
	if numberPadding.ReplaceAllString(shown, "$1") != numberPadding.ReplaceAllString(string(copied), "$1") {
		term.t.Errorf("%s shows\n%s\nand copies\n%s", command, shown, copied)
	}
	return string(copied)
}

const clipboardStart = "\x1b]52;c;"

var numberPadding = regexp.MustCompile(`(?m)^ *(\d+ ) *`)

// expectExit waits for the program, which must end well and leave the terminal as it found it.
func (term *terminal) expectExit() {
	term.t.Helper()
	term.await("the end of the program", func() bool {
		select {
		case <-term.closed:
			return true
		default:
			return false
		}
	})
	if err := term.cmd.Wait(); err != nil {
		term.t.Errorf("the program ended with %v:\n%s", err, ansi.Strip(term.output()))
	}
	term.expectRestored()
}

func (term *terminal) expectRestored() {
	term.t.Helper()
	term.await("the first screen, a cursor and no mouse", func() bool {
		term.screen.Lock()
		defer term.screen.Unlock()
		return term.screen.Mode()&(vt10x.ModeAltScreen|vt10x.ModeMouseMask) == 0 && term.screen.CursorVisible()
	})
}

//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A console is a shell with job control on a pseudo-terminal.
type console struct {
	t      *testing.T
	master *os.File
	chunks chan string
	unread string
}

func (s *sandbox) console() *console {
	s.t.Helper()
	shell := s.command("sh", "-i")
	shell.Env = append(shell.Env, "PS1=ready> ")
	master, err := pty.StartWithSize(shell, &pty.Winsize{Rows: 30, Cols: 100})
	if err != nil {
		s.t.Fatal(err)
	}
	c := &console{t: s.t, master: master, chunks: make(chan string, 1000)}
	s.t.Cleanup(func() {
		master.Close()
		_ = shell.Wait() // killed with the test's context
	})
	go func() {
		defer close(c.chunks)
		for buffer := make([]byte, 4096); ; {
			n, err := master.Read(buffer)
			if err != nil {
				return
			}
			c.chunks <- string(buffer[:n])
		}
	}()
	c.expect("ready> ")
	return c
}

func (c *console) press(keys string) {
	c.t.Helper()
	if _, err := c.master.WriteString(keys); err != nil {
		c.t.Fatal(err)
	}
}

// expect returns what was shown before text.
func (c *console) expect(text string) string {
	c.t.Helper()
	for giveUp := time.After(time.Minute); ; {
		if before, after, found := strings.Cut(c.unread, text); found {
			c.unread = after
			return before
		}
		select {
		case chunk, open := <-c.chunks:
			if c.unread += chunk; open {
				continue
			}
		case <-giveUp:
		}
		c.t.Fatalf("the terminal never showed %q, only %q", text, c.unread)
	}
}

const interactiveClient = `trap 'echo interrupted' INT
test -t 0 && test -t 1 && test -t 2 && echo "size $(stty size)"
trap 'echo "resized $(stty size)"' WINCH
while :; do
  read -r line || continue
  [ "$line" = quit ] && exit 5
  echo "heard $line."
done
`

func TestRecordedClientHasItsTerminal(t *testing.T) {
	s := newSandbox(t)
	if err := os.WriteFile(filepath.Join(s.project, "client.sh"), []byte(interactiveClient), 0o600); err != nil {
		t.Fatal(err)
	}
	c := s.console()
	modes := func() string {
		c.press("stty -g\n")
		return c.expect("ready> ")
	}
	before := modes()

	c.press("skel record --out out -- sh client.sh\n")
	c.expect("size 30 100")
	c.press("one\r")
	c.expect("heard one.")
	if err := pty.Setsize(c.master, &pty.Winsize{Rows: 40, Cols: 120}); err != nil {
		t.Fatal(err)
	}
	c.expect("resized 40 120")
	c.press("\x03")
	c.expect("interrupted")

	c.press("\x1a")
	c.expect("ready> ")
	c.press("fg\n")
	c.expect("client.sh")
	c.press("two\r")
	c.expect("heard two.")
	c.press("quit\r")
	c.expect("ready> ")
	c.press("echo code $?\n")
	c.expect("code 5")
	c.expect("ready> ")

	if after := modes(); after != before {
		t.Errorf("the terminal's modes were %q and are %q", before, after)
	}
	if shown := s.read(filepath.Join(s.project, "out", "terminal.txt")); !strings.Contains(shown, "one\nheard one.\n") {
		t.Errorf("terminal.txt is %q", shown)
	}
}

func TestRecordedClientKeepsATerminalBesideAPipe(t *testing.T) {
	c := newSandbox(t).console()
	c.press(`echo piped | skel record -- sh -c 'test -t 0 || { test -t 1 && echo "got $(cat)"; }'` + "\n")
	c.expect("got piped\r\n")
	c.expect("ready> ")
}

func TestAClosedTerminalEndsTheClientAndKeepsTheRecording(t *testing.T) {
	s := newSandbox(t)
	cmd := s.command("skel", "record", "--out", "out", "--", "sh", "-c", `trap "" HUP; echo up; cat`)
	master, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(master).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	master.Close()
	_ = cmd.Wait() // cat's verdict on a lost terminal differs between systems
	if shown := s.read(filepath.Join(s.project, "out", "terminal.txt")); !strings.HasPrefix(shown, "up\n") {
		t.Errorf("terminal.txt is %q", shown)
	}
}

func TestRecordPassesOnASignalAndDiesOfIt(t *testing.T) {
	s := newSandbox(t)
	cmd := s.command("skel", "record", "--out", "out", "--", "sh", "-c", "echo up; exec sleep 60")
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(out).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); !diedOf(cmd, syscall.SIGTERM) {
		t.Errorf("it ended with %v, want SIGTERM", err)
	}
	if report := s.read(filepath.Join(s.project, "out", "report.md")); !strings.Contains(report, "## Summary") {
		t.Errorf("report.md is %q", report)
	}
}

func diedOf(cmd *exec.Cmd, signal syscall.Signal) bool {
	status := cmd.ProcessState.Sys().(syscall.WaitStatus)
	return status.Signaled() && status.Signal() == signal
}

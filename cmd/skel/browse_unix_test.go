//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

func TestBrowserBesideAServer(t *testing.T) {
	s := newSandbox(t)
	s.env = append(s.env, `EDITOR=sh -c 'echo "editing $0 $(basename "$1") on $TERM"; read line; echo "export const edited = 1" >> "$1"'`)
	browser := s.terminal(120, 30, "skel")
	browser.expect("entry points and areas", "4 files · fresh")
	browser.press("5")
	browser.expect("No agent session yet")

	server, _ := s.serve()
	defer server.close()
	sent, _ := server.call("get_file_skeleton", `{"filename":"src/money.ts"}`)
	browser.expect("1 skeleton src/money.ts")
	browser.expect(strings.Split(sent, "\n")...)
	browser.press("Y")
	browser.expectOutput(ansi.SetSystemClipboard(sent))

	server.call("get_file_skeleton", `{"filename":"src/money.ts"}`)
	browser.expect("2 skeleton ↻ repeats 1")

	browser.press("\r\r")
	browser.expect("read_symbol_details src/money.ts#format")
	browser.press("fe")
	browser.expect("editing +1 money.ts on xterm-256color")
	browser.expectRestored()
	browser.press("\r")
	browser.expect("export const edited = 1")

	browser.press("5d")
	browser.expect("+4 export const edited")

	browser.screen.Resize(60, 20)
	if err := pty.Setsize(browser.master, &pty.Winsize{Cols: 60, Rows: 20}); err != nil {
		t.Fatal(err)
	}
	browser.expect("╰" + strings.Repeat("─", 58) + "╯")
	browser.press("q")
	browser.expectExit()
}

func TestBrowserRestoresTheTerminalOnEveryWayOut(t *testing.T) {
	for _, signal := range []syscall.Signal{0, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(fmt.Sprint(signal), func(t *testing.T) {
			browser := newSandbox(t).terminal(80, 24, "skel")
			browser.expect("entry points and areas")
			if signal == 0 {
				browser.press("\x03")
			} else if err := browser.cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			browser.expectExit()
		})
	}
}

func TestBrowserSuspends(t *testing.T) {
	s := newSandbox(t)
	s.env = append(s.env, "PS1=ready> ")
	shell := s.terminal(100, 30, "sh", "-i")
	shell.press("skel\r")
	shell.expect("entry points and areas")
	shell.press("checkout\x1a")
	shell.expect("Stopped")
	shell.expectRestored()
	shell.press("fg\r")
	shell.expect("/ checkout", "export function checkout")
	shell.press("\x03")
	shell.expectRestored()
}

func TestBrowserTakesTheTerminalsBackground(t *testing.T) {
	const lightAccent = "38;5;26m"
	browser := newSandbox(t).terminal(80, 24, "skel")
	browser.expect("entry points and areas") // without an answer
	browser.expectOutput(ansi.RequestBackgroundColor)
	if strings.Contains(browser.output(), lightAccent) {
		t.Error("the first frames are not dark")
	}
	browser.press("ca\x1b]11;rgb:ffff/ffff/ffff\x1b\\rt")
	browser.expectOutput(lightAccent)
	browser.expect("/ cart ")
}

func TestBrowserOutlivesItsFolder(t *testing.T) {
	s := newSandbox(t)
	root := filepath.Join(s.project, "src")
	browser := s.terminal(100, 30, "skel", root)
	browser.expect("entry points and areas")
	if err := os.Rename(root, root+".away"); err != nil {
		t.Fatal(err)
	}
	browser.expect("not fresh")
	if err := os.Rename(root+".away", root); err != nil {
		t.Fatal(err)
	}
	browser.expect("4 files · fresh", "entry points and areas")
}

// Linked in, Bubble Tea would ask the terminal for its colours at every start, and wait.
func TestOtherCommandsAskTheTerminalNothing(t *testing.T) {
	term := newSandbox(t).terminal(80, 24, "skel", "--version")
	term.expectExit()
	if output := term.output(); output != "skel "+version+"\r\n" {
		t.Errorf("the terminal got %q", output)
	}
}

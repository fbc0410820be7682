package tui

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/kballard/go-shellquote"

	"skel/index"
	"skel/tui/internal/paint"
)

func (m *model) copyAddress(item index.Item) tea.Cmd {
	address := item.Address
	if !isSymbol(item) && item.Line > 1 {
		address += ":" + strconv.Itoa(item.Line)
	}
	return m.toClipboard(address, address)
}

func (m *model) copyAnswer() tea.Cmd {
	what := cmp.Or(when(m.pane.call.isDiagram() && !m.pane.failed, "the diagram"), "the answer")
	return m.toClipboard(m.pane.text, what+", "+counted(len(m.pane.lines), "line"))
}

// toClipboard asks the terminal to copy (OSC 52), which also works over SSH.
func (m *model) toClipboard(text, what string) tea.Cmd {
	terminal := m.terminal
	return func() tea.Msg {
		if _, err := io.WriteString(terminal, ansi.SetSystemClipboard(text)); err != nil {
			return noticeMsg(paint.Bad.Line("cannot copy: " + err.Error()))
		}
		return noticeMsg{paint.Good.Of("copied "), paint.Plain.Of(what)}
	}
}

func (m *model) edit(item index.Item) tea.Cmd {
	// The line under the cursor, even if the name on it is declared elsewhere.
	if here := m.selection(); here.Kind == kindWord {
		item = here
	}
	root := m.src.ix.Root()
	return func() tea.Msg {
		// An item may come from a log, which anything can have written.
		file := filepath.Join(root, filepath.FromSlash(item.File))
		if _, err := os.Stat(file); err != nil || !filepath.IsLocal(item.File) {
			return noticeMsg(paint.Warning.Line(item.File + " is not a file in this folder; s shows its source"))
		}
		words, err := editorCommand(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")), file, max(1, item.Line))
		if err != nil {
			return editorClosedMsg{err}
		}
		editor := exec.Command(words[0], words[1:]...)
		editor.Dir, editor.Stdin = root, os.Stdin
		return tea.ExecProcess(editor, func(err error) tea.Msg { return editorClosedMsg{err} })()
	}
}

// editorCommand spells "open file at line" for an editor, given with its own arguments.
func editorCommand(editor, file string, line int) ([]string, error) {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		editor, fallback = filepath.ToSlash(editor), "notepad"
	}
	words, err := shellquote.Split(cmp.Or(strings.TrimSpace(editor), fallback))
	if err != nil || len(words) == 0 {
		return nil, errors.New(strconv.Quote(editor) + " is not a command")
	}
	place := fmt.Sprintf("%s:%d", file, line)
	switch name := filepath.Base(words[0]); strings.TrimSuffix(name, filepath.Ext(name)) {
	case "code", "code-insiders", "codium", "cursor", "windsurf":
		return append(words, "--goto", place), nil
	case "subl", "zed", "hx", "helix":
		return append(words, place), nil
	case "idea", "webstorm", "goland", "pycharm", "kate", "mate":
		return append(words, "--line", strconv.Itoa(line), file), nil
	case "notepad":
		return append(words, file), nil
	default:
		return append(words, "+"+strconv.Itoa(line), file), nil
	}
}

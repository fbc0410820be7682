package tui

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"skel/index"
)

func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "skel-tui")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	os.Setenv("SKEL_CACHE_DIR", filepath.Join(home, "cache"))
	os.Setenv("SKEL_STATE_DIR", filepath.Join(home, "state"))
	// Flags on the command line are read later, and win.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.checks", "60")); err != nil {
		panic(err)
	}
	m.Run()
}

const sample = "../testdata/sample"

// A user sits before a browser whose commands run only when the user waits for them.
type user struct {
	m        *model
	pending  []tea.Cmd
	terminal strings.Builder // what was said beside the frames
	quit     bool
}

func openIndex(t testing.TB, root string) *index.Index {
	t.Helper()
	ix, err := index.Open(root, index.Options{Watch: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ix.Close() })
	return ix
}

func newUser(t testing.TB, ix *index.Index, size image.Point) *user {
	u := &user{}
	u.m = newModel(t.Context(), ix, &u.terminal, termenv.ANSI256, true)
	u.pending = append(u.pending, u.m.Init())
	u.resize(size)
	u.wait()
	u.send(progressedMsg(ix.Progress()))
	return u
}

func (u *user) resize(size image.Point) { u.send(tea.WindowSizeMsg{Width: size.X, Height: size.Y}) }

func (u *user) send(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.BatchMsg:
		u.pending = append(u.pending, msg...)
	case tea.QuitMsg:
		u.quit = true
	default:
		if _, cmd := u.m.Update(msg); cmd != nil {
			u.pending = append(u.pending, cmd)
		}
	}
}

// finish runs one of the pending commands.
func (u *user) finish(i int) {
	cmd := u.pending[i]
	u.pending = slices.Delete(u.pending, i, i+1)
	u.send(cmd())
}

func (u *user) wait() {
	for len(u.pending) > 0 {
		u.finish(0)
	}
}

// keysOf reads "<enter>" as that key, and any other word as its letters.
func keysOf(words ...string) (keys []tea.KeyMsg) {
	for _, word := range words {
		if key, named := namedKeys[word]; named {
			keys = append(keys, key)
			continue
		}
		keys = append(keys, separate(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)})...)
	}
	return keys
}

var namedKeys = func() map[string]tea.KeyMsg {
	keys := map[string]tea.KeyMsg{}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		keys["<"+key.String()+">"] = tea.KeyMsg{Type: key}
	}
	return keys
}()

func (u *user) press(words ...string) {
	for _, key := range keysOf(words...) {
		u.send(key)
		u.wait()
	}
}

func (u *user) screen() string { return ansi.Strip(u.m.View()) }

// within returns the text in a part of the screen.
func (u *user) within(part image.Rectangle) string {
	var text strings.Builder
	for _, line := range strings.Split(u.screen(), "\n")[part.Min.Y:part.Max.Y] {
		fmt.Fprintln(&text, ansi.Cut(line, part.Min.X, part.Max.X))
	}
	return text.String()
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// checkFrame holds for every frame: it fits the screen, and tells the terminal nothing but colours.
func (u *user) checkFrame() error {
	lines := strings.Split(colourCode.ReplaceAllString(u.m.View(), ""), "\n")
	if u.m.width > 0 && len(lines) != max(1, u.m.height) {
		return fmt.Errorf("%d lines on a screen of %d", len(lines), u.m.height)
	}
	for _, line := range lines {
		if width := ansi.StringWidth(line); width > u.m.width {
			return fmt.Errorf("%d cells on a screen of %d: %q", width, u.m.width, line)
		} else if !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			return fmt.Errorf("a control code reaches the terminal: %q", line)
		}
	}
	return nil
}

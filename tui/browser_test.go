package tui

import (
	"errors"
	"image"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"
	"pgregory.net/rapid"

	"skel/index"
	"skel/index/session"
	"skel/tui/internal/paint"
)

func expect(t *testing.T, u *user, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(u.screen(), text) {
			t.Fatalf("no %q on\n%s", text, u.screen())
		}
	}
}

func TestTheManualListsEveryKey(t *testing.T) {
	manual, err := os.ReadFile("../docs/browser.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(manual), "## Keys")
	table, _, _ = strings.Cut(table, "\n## ")
	var listed, bound []string
	for _, row := range regexp.MustCompile("(?m)^\\| (`.*?`) \\|").FindAllStringSubmatch(table, -1) {
		listed = append(listed, strings.Fields(strings.ReplaceAll(row[1], "`", ""))...)
	}
	for _, b := range keyTable() {
		bound = append(bound, b.spelled()...)
	}
	slices.Sort(listed)
	slices.Sort(bound)
	if listed, bound = slices.Compact(listed), slices.Compact(bound); !slices.Equal(listed, bound) {
		t.Errorf("docs/browser.md lists\n%q\nand the key table has\n%q", listed, bound)
	}
}

func TestTheHelpShowsEveryKeyAndNoKeyIsBoundTwice(t *testing.T) {
	u := newUser(t, openIndex(t, sample), image.Pt(120, 40))
	u.press("?")
	taken := map[string]mode{}
	for _, b := range keyTable() {
		if b.modes != helping {
			expect(t, u, " "+strings.Join(b.spelled(), " ")+" ", " "+b.help+" ")
		}
		for _, key := range b.keys {
			if taken[key]&b.modes != 0 {
				t.Errorf("%s is bound twice", key)
			}
			taken[key] |= b.modes
		}
	}
}

// Any keys, clicks and sizes, with commands that end in any order, give a frame that fits.
func TestEveryFrameFits(t *testing.T) {
	ix := openIndex(t, sample)
	keys := []string{"cart", "o", "src", "合", "refs ", "grep ", "trace ", "--", "<backspace>", "<ctrl+w>"}
	for _, b := range keyTable() {
		for _, key := range b.keys {
			if len(key) > 1 {
				key = "<" + key + ">"
			}
			keys = append(keys, key)
		}
	}
	side := rapid.OneOf(rapid.IntRange(0, 12), rapid.IntRange(0, 130))
	rapid.Check(t, func(r *rapid.T) {
		u := newUser(t, ix, image.Pt(100, 30))
		press := func(r *rapid.T) {
			for _, key := range keysOf(rapid.SliceOfN(rapid.SampledFrom(keys), 1, 4).Draw(r, "keys")...) {
				u.send(key)
			}
		}
		r.Repeat(map[string]func(*rapid.T){
			"rush":   press,
			"press":  func(r *rapid.T) { press(r); u.wait() },
			"resize": func(r *rapid.T) { u.resize(image.Pt(side.Draw(r, "width"), side.Draw(r, "height")/2)) },
			"change": func(*rapid.T) { u.send(filesChangedMsg{}) },
			"mouse": func(r *rapid.T) {
				button := rapid.SampledFrom([]tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonWheelUp, tea.MouseButtonWheelDown})
				u.send(tea.MouseMsg{X: side.Draw(r, "x"), Y: side.Draw(r, "y") / 3, Button: button.Draw(r, "button")})
			},
			"finish": func(r *rapid.T) {
				if len(u.pending) > 0 {
					u.finish(rapid.IntRange(0, len(u.pending)-1).Draw(r, "command"))
				}
			},
			"": func(r *rapid.T) {
				if err := u.checkFrame(); err != nil {
					r.Fatal(err)
				}
			},
		})
		if u.wait(); len(u.m.typedAhead) > 0 {
			r.Fatalf("%v wait for nothing", u.m.typedAhead)
		}
	})
}

func TestTinyScreens(t *testing.T) {
	ix := openIndex(t, sample)
	for _, keys := range []string{"cart", "2jlj", "3", "4j", "5", "6", "b", "?", ":refs ", "3z", "7", "2T"} {
		u := newUser(t, ix, image.Pt(80, 24))
		u.press(keys)
		for size := range 25 * 20 {
			u.resize(image.Pt(size%25, size/25))
			if err := u.checkFrame(); err != nil {
				t.Fatalf("after %q: %v", keys, err)
			}
		}
	}
}

func TestTheFirstFrameAndTypingNeedNoIndex(t *testing.T) {
	u := &user{}
	u.m = newModel(t.Context(), openIndex(t, sample), io.Discard, termenv.ANSI256, true)
	u.pending = append(u.pending, u.m.Init())
	u.resize(image.Pt(80, 24))
	u.send(progressedMsg{Done: 50, Total: 200})
	u.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("reserveStock")})
	expect(t, u, "/ reserveStock", "indexing 50 of 200 files", " "+strings.Repeat("━", 12)+"─")

	u.wait()
	u.send(progressedMsg(index.Progress{Total: 200, Ready: true}))
	expect(t, u, "export function reserveStock", " fresh")
}

func TestSlowWorkHoldsNoKeyForLong(t *testing.T) {
	u := newUser(t, openIndex(t, sample), image.Pt(80, 24))
	u.press(":explore checkout")
	for _, key := range keysOf("<enter>", "j") {
		u.send(key)
	}
	expect(t, u, "working…")
	u.m.waitingSince = u.m.waitingSince.Add(-2 * patience)
	u.send(namedKeys["<esc>"])
	u.wait()
	if strings.Contains(u.screen(), "explore checkout") {
		t.Errorf("esc did not give up the call:\n%s", u.screen())
	}
}

func TestFailuresAreShown(t *testing.T) {
	u := newUser(t, openIndex(t, sample), image.Pt(80, 24))
	u.send(editorClosedMsg{errors.New("no such program")})
	expect(t, u, "the editor failed: no such program; set $EDITOR")
	u.send(filesChangedMsg{errors.New("the folder is gone")})
	u.wait()
	expect(t, u, "not fresh")
}

func TestWithoutColourTheCursorsStillShow(t *testing.T) {
	u := newUser(t, openIndex(t, sample), image.Pt(80, 24))
	u.m.theme = paint.NewTheme(termenv.Ascii, true)
	u.press("formatMoney", "<enter>")
	expect(t, u, "▌fn   formatMoney", "▌ 26 export function formatMoney")
	for _, code := range colourCode.FindAllString(u.m.View(), -1) {
		if strings.Trim(code, "\x1b[m;1347") != "" || regexp.MustCompile(`\d\d`).MatchString(code) {
			t.Fatalf("%q is more than bold, italic, underline or reverse", code)
		}
	}
}

func TestEditorCommands(t *testing.T) {
	for editor, want := range map[string]string{
		"nvim":                   "nvim|+7|/a b.ts",
		"emacsclient -t":         "emacsclient|-t|+7|/a b.ts",
		"code --wait":            "code|--wait|--goto|/a b.ts:7",
		"'/My Apps/subl'":        "/My Apps/subl|/a b.ts:7",
		"idea.sh":                "idea.sh|--line|7|/a b.ts",
		"'an editor left open  ": "",
	} {
		if words, err := editorCommand(editor, "/a b.ts", 7); strings.Join(words, "|") != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v; want %q", editor, words, err, want)
		}
	}
}

func TestTheAnswerAboutTheBackgroundIsNoKeys(t *testing.T) {
	for _, c := range []struct {
		reads []string
		dark  bool
	}{
		{[]string{"a\x1b]11;rgb:ffff/ffff/ffff\x1b\\b"}, false},
		{[]string{"a", "\x1b]11;rgb:1a1a/", "1b1b/2222\ab"}, true},
	} {
		in, out, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		var answers []bool
		k, keys := keyboard{File: in, answered: func(dark bool) { answers = append(answers, dark) }}, ""
		for _, read := range c.reads {
			buffer := make([]byte, 256)
			_, _ = out.WriteString(read)
			n, _ := k.Read(buffer)
			keys += string(buffer[:n])
		}
		if keys != "ab" || !slices.Equal(answers, []bool{c.dark}) {
			t.Errorf("%q gave the keys %q and dark = %v", c.reads, keys, answers)
		}
		in.Close()
		out.Close()
	}
}

// A log keeps no spans, so they are told from the text. That must change none of it.
func TestALoggedAnswerIsShownAsItWasSent(t *testing.T) {
	ix := openIndex(t, sample)
	for _, operation := range index.Operations() {
		c, err := parseCommand(operation.Example)
		if err != nil {
			t.Fatal(err)
		}
		sent := ix.Call(t.Context(), c.tool, c.encoded())
		var shown []string
		for _, line := range loggedPage(session.Call{Tool: c.tool, Text: sent.Text, Items: sent.Items, IsError: sent.IsError}).lines {
			shown = append(shown, line.String())
		}
		if strings.Join(shown, "\n") != sent.Text {
			t.Errorf("%s sent\n%s\nand shows as\n%s", operation.Example, sent.Text, strings.Join(shown, "\n"))
		}
	}
}

func TestACallThatRebuildsTheIndexIsMadeOnce(t *testing.T) {
	u := newUser(t, openIndex(t, sample), image.Pt(80, 24))
	u.press(":outline src --force-refresh")
	u.send(namedKeys["<enter>"])
	serial := u.m.pageJob.serial
	for range 2 { // the rebuild may be noticed before its answer comes, or after
		u.send(filesChangedMsg{})
		if u.m.pageJob.cancel != nil && u.m.pageJob.serial != serial {
			t.Fatal("the call was started again")
		}
		u.wait()
	}
	expect(t, u, "repo_index src forceRefresh=true")
}

// Each operation can be run from the palette, and each row of its results previewed, with tests shown or hidden.
func TestNoExampleFailsInTheBrowserAlone(t *testing.T) {
	ix := openIndex(t, sample)
	for _, operation := range operations() {
		c, err := parseCommand(operation.Example)
		if err != nil {
			t.Fatal(err)
		}
		fails := newSource(ix).run(t.Context(), c).IsError // as impact does outside a repository
		for _, lead := range []string{"", "T"} {
			u := newUser(t, ix, image.Pt(100, 30))
			u.press("<esc>", lead, ":"+operation.Example, "<enter>")
			for range min(len(u.m.list.rows), 12) {
				if u.m.pane.failed != fails || strings.Contains(u.m.pane.text, "it must be") {
					t.Fatalf("after %q and %s:\n%s", lead, operation.Example, u.screen())
				}
				u.press("j")
			}
		}
	}
}

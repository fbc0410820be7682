package tui

import (
	"encoding/base64"
	"encoding/json"
	"image"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/rogpeppe/go-internal/testscript"

	"skel/index/session"
	"skel/tui/internal/paint"
)

// TestScripts plays each script of testdata on a copy of the sample, in the folder shop, with the script's own files added.
func TestScripts(t *testing.T) { playScripts(t, "testdata") }

func playScripts(t *testing.T, folder string) {
	small, large := image.Pt(80, 24), image.Pt(200, 50)
	for name, sizes := range map[string][]image.Point{"80x24": {small}, "200x50": {large}, "resized": {large, {30, 8}, small, {120, 30}}} {
		t.Run(name, func(t *testing.T) {
			testscript.Run(t, testscript.Params{
				Dir: folder,
				Setup: func(env *testscript.Env) error {
					env.Values[playKey{}] = &play{t: env.T().(testing.TB), sizes: sizes}
					env.Cd += "/shop"
					return os.CopyFS(env.Cd, os.DirFS(sample))
				},
				Cmds:      scriptCommands(),
				Condition: func(condition string) (bool, error) { return condition == name, nil },
			})
		})
	}
}

type playKey struct{}

// A play is one run of a script.
type play struct {
	*user
	t     testing.TB
	ts    *testscript.TestScript
	sizes []image.Point // the screen goes through them after each command
	log   *session.Writer
}

func scriptCommands() map[string]func(*testscript.TestScript, bool, []string) {
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, act := range map[string]func(*play, []string){
		"press": func(p *play, keys []string) { p.press(keys...) },
		"rush":  (*play).rush, "click": (*play).click, "doubleclick": (*play).doubleClick, "wheel": (*play).wheel,
		"changed": (*play).changed, "write": (*play).write, "agent": (*play).agent, "turn": (*play).turn,
		"reconnect": (*play).reconnect, "commit": (*play).commit,
	} {
		commands[name] = func(ts *testscript.TestScript, _ bool, args []string) {
			p := playOf(ts)
			act(p, args)
			for _, size := range p.sizes {
				p.resize(size)
				p.wait()
				ts.Check(p.checkFrame())
			}
		}
	}
	// Each of these takes patterns, all of which must match; after !, none.
	for name, part := range map[string]func(*play) string{
		"screen":   (*play).screen,
		"list":     func(p *play) string { return p.within(p.m.layout().list) },
		"pane":     func(p *play) string { return p.within(p.m.layout().pane) },
		"footer":   func(p *play) string { return p.within(image.Rect(0, p.m.height-1, p.m.width, p.m.height)) },
		"selected": func(p *play) string { return marked(p.within(p.m.layout().list)) },
		"cursor":   func(p *play) string { return marked(p.within(p.m.layout().pane)) },
		"picked":   func(p *play) string { return p.styled(paint.Picked) },
		"found":    func(p *play) string { return p.styled(paint.Found) },
		"current":  func(p *play) string { return p.styled(paint.FoundHere) },
		"copied":   (*play).copied,
		"quit":     func(p *play) string { return strconv.FormatBool(p.quit) },
	} {
		commands[name] = func(ts *testscript.TestScript, negated bool, patterns []string) {
			p := playOf(ts)
			for _, pattern := range patterns {
				if text := part(p); regexp.MustCompile("(?m)"+pattern).MatchString(text) == negated {
					ts.Fatalf("%q on\n%s", pattern, p.screen())
				}
			}
		}
	}
	return commands
}

func playOf(ts *testscript.TestScript) *play {
	p := ts.Value(playKey{}).(*play)
	if p.user == nil {
		p.ts, p.user = ts, newUser(p.t, openIndex(p.t, ts.MkAbs(".")), p.sizes[len(p.sizes)-1])
	}
	return p
}

func marked(box string) string {
	return strings.Join(regexp.MustCompile("▌.*").FindAllString(box, -1), "\n")
}

// styled returns what the pane shows in a style, each run of it on a line.
func (p *play) styled(style paint.Style) string {
	var text strings.Builder
	for _, row := range p.m.paneBox().Rows {
		for _, span := range row.Line {
			if part := (paint.Line{span}).String(); span.Style == style && part != "" {
				text.WriteString(part + "\n")
			}
		}
	}
	return text.String()
}

// rush presses all keys before any command ends, and the commands end in reverse.
func (p *play) rush(words []string) {
	for _, key := range keysOf(words...) {
		p.send(key)
	}
	for len(p.pending) > 0 {
		p.finish(len(p.pending) - 1)
	}
}

// find returns the last place of text on the screen.
func (p *play) find(text string) (x, y int) {
	at := strings.LastIndex(p.screen(), text)
	if at < 0 {
		p.ts.Fatalf("no %q on\n%s", text, p.screen())
	}
	above := strings.Split(p.screen()[:at], "\n")
	return ansi.StringWidth(above[len(above)-1]), len(above) - 1
}

func (p *play) click(args []string) {
	x, y := p.find(args[0])
	p.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft})
}

func (p *play) doubleClick(args []string) {
	x, y := p.find(args[0])
	for range 2 {
		p.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft})
	}
}

// wheel turns the wheel down over some text, a number of times.
func (p *play) wheel(args []string) {
	x, y := p.find(args[0])
	for range p.number(args[1]) {
		p.send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonWheelDown})
		p.wait()
	}
}

func (p *play) number(word string) int {
	n, err := strconv.Atoi(word)
	p.ts.Check(err)
	return n
}

// changed does what the watcher does when a file has changed.
func (p *play) changed([]string) {
	_, err := p.m.src.ix.Files(p.t.Context())
	p.m.src.forget()
	p.send(filesChangedMsg{err})
}

// commit commits all files, and lets the time pass in which the browser notices.
func (p *play) commit([]string) {
	for _, command := range []string{"init -q", "add -A", "-c user.name=test -c user.email=test@example.invalid commit -qm change"} {
		p.ts.Check(p.ts.Exec("git", strings.Fields(command)...))
	}
	p.send(commitsDueMsg{})
}

// write is `write FILE COUNT LINE [FIRST]`, with Go's escapes in each and # for a line's count.
func (p *play) write(args []string) {
	for i, arg := range args {
		var err error
		args[i], err = strconv.Unquote(`"` + arg + `"`)
		p.ts.Check(err)
	}
	lines := args[3:]
	for i := range p.number(args[1]) {
		lines = append(lines, strings.ReplaceAll(args[2], "#", strconv.Itoa(i+1)))
	}
	p.ts.Check(os.WriteFile(p.ts.MkAbs(args[0]), []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	p.changed(nil)
}

func (p *play) session() *session.Writer {
	if p.log == nil {
		log, err := session.NewWriter(p.m.src.ix.Root())
		p.ts.Check(err)
		p.ts.Defer(func() { log.Close() })
		log.SetClient("robot")
		p.log = log
	}
	return p.log
}

// reconnect ends the session. Each is made older by a minute, since file times may be too coarse to order them.
func (p *play) reconnect([]string) {
	p.ts.Check(p.log.Close())
	p.log = nil
	infos, err := session.List(p.m.src.ix.Root())
	p.ts.Check(err)
	for _, info := range infos {
		p.ts.Check(os.Chtimes(info.Path, time.Time{}, info.Modified.Add(-time.Minute)))
	}
}

// agent logs a call as the server does.
func (p *play) agent(args []string) {
	arguments := json.RawMessage(args[1])
	r := p.m.src.ix.Call(p.t.Context(), args[0], arguments)
	p.ts.Check(p.session().AppendCall(session.Call{Time: time.Now(), Tool: args[0], Arguments: arguments, Text: r.Text, Items: r.Items,
		Tokens: r.Tokens, IsError: r.IsError, Duration: 7 * time.Millisecond}))
	p.send(sessionsChangedMsg{})
}

func (p *play) turn(args []string) {
	p.ts.Check(p.session().AppendTurn(session.Turn{Time: time.Now(), Prompt: args[0], Steps: []session.Step{{Text: args[1]}}}))
	p.send(sessionsChangedMsg{})
}

func (p *play) copied() string {
	sent := p.terminal.String()
	text, err := base64.StdEncoding.DecodeString(strings.TrimSuffix(sent[strings.LastIndexByte(sent, ';')+1:], "\a"))
	p.ts.Check(err)
	return string(text)
}

package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"

	"skel/index"
	"skel/tui/internal/paint"
)

// A palette is the completions of the command that is being typed.
type palette struct {
	suggestions []suggestion
	cursor      int
	chosen      bool // the cursor was moved, so enter takes the suggestion
	usage       string
	mistake     error
}

// A suggestion is a way to go on.
type suggestion struct {
	word, help string
	line       string // the whole field, once it is taken
}

const paletteRows = 8

func (p *palette) move(by int) {
	p.cursor, p.chosen = max(0, min(p.cursor+by, len(p.suggestions)-1)), len(p.suggestions) > 0
}

// movePalette goes up from the first suggestion into the earlier commands, and down from those back to what was typed.
func (m *model) movePalette(by int) tea.Cmd {
	if m.history.isRecalling() || by < 0 && m.palette.cursor == 0 {
		if line, found := m.history.recall(m.field.Value(), by < 0); found {
			m.openField(commanding, line)
			return m.suggest()
		}
		return nil
	}
	m.palette.move(by)
	return nil
}

func (m *model) openPalette() tea.Cmd {
	m.history.stopRecalling()
	m.openField(commanding, "")
	m.palette = palette{}
	return m.suggest()
}

func (m *model) suggest() tea.Cmd {
	line, selection := m.field.Value(), m.selection()
	m.palette.chosen = false
	return start(m, &m.completionJob, func(ctx context.Context, src *source) palette { return completions(ctx, src, line, selection) },
		func(p palette) tea.Cmd {
			m.palette = p
			return nil
		})
}

func (m *model) complete() tea.Cmd {
	if len(m.palette.suggestions) == 0 {
		return nil
	}
	m.history.stopRecalling()
	m.openField(commanding, m.palette.suggestions[m.palette.cursor].line)
	return m.suggest()
}

func (m *model) runCommand() tea.Cmd {
	if m.palette.chosen {
		return m.complete()
	}
	line := strings.TrimSpace(m.field.Value())
	switch line {
	case "":
		return m.leaveField()
	case "q":
		return tea.Quit
	}
	c, err := parseCommand(line)
	if m.completionJob.stop(); err != nil {
		m.palette.mistake = err
		return nil
	}
	m.mode = browsing
	m.history.add(line)
	switch {
	case c.isDiagram():
		return m.draw(c)
	case isList(c):
		return m.showResults(c)
	default:
		return m.pin(answerTo(c))
	}
}

// cutOperation takes a command, or the name of its tool, off the start of words.
func cutOperation(words []string) (operation index.Operation, rest []string, found bool) {
	if len(words) > 0 && words[0] == "skel" {
		words = words[1:]
	}
	for _, operation := range operations() {
		for _, name := range [][]string{strings.Fields(operation.Command), {operation.Name}} {
			if len(words) >= len(name) && slices.Equal(words[:len(name)], name) {
				return operation, words[len(name):], true
			}
		}
	}
	return operation, nil, false
}

func parseCommand(line string) (call, error) {
	words, err := shellquote.Split(line)
	if err != nil {
		return call{}, errors.New("a quote or a backslash is left open; close it, or put the word in double quotes")
	}
	operation, words, found := cutOperation(words)
	if !found {
		var commands []string
		for _, o := range operations() {
			commands = append(commands, o.Command)
		}
		return call{}, fmt.Errorf("%q is no operation; there are: %s", line, strings.Join(commands, ", "))
	}
	flags := pflag.NewFlagSet(operation.Command, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	read := operation.AddFlags(flags)
	if err := flags.Parse(words); err != nil {
		return call{}, fmt.Errorf("%w; type -- to list the flags of %s", err, operation.Command)
	}
	arguments, err := read(flags.Args())
	return callOf(operation.Name, arguments), err
}

func (m *model) paletteBox(height int) paint.Box {
	p := &m.palette
	b := paint.Box{Width: m.width, Focused: true, Title: m.fieldLine(":", "an operation", paint.TitleRoom(m.width, nil)), Total: len(p.suggestions)}
	inner, widest := m.width-2*paint.Margin, 0
	if p.usage != "" {
		b.Foot = paint.Dim.Line(p.usage)
	}
	for _, s := range p.suggestions {
		widest = max(widest, len(s.word))
	}
	b.Height = min(height, paletteRows+2)
	b.Above = max(0, p.cursor-(b.Height-3))
	for i, s := range p.suggestions[min(b.Above, len(p.suggestions)):] {
		line := paint.Accent.Line(s.word).CutStart(inner)
		if s.help != "" {
			line = line.Fit(min(widest, inner/2) + 2).Then(paint.Dim.Of(s.help))
		}
		b.Rows = append(b.Rows, paint.Row{Line: line, Selected: b.Above+i == p.cursor})
	}
	if p.mistake != nil {
		b.Rows, b.Total = nil, 0
		for _, line := range paint.Bad.Line(p.mistake.Error()).Wrap(inner, 0) {
			b.Rows = append(b.Rows, paint.Row{Line: line})
		}
	}
	return b
}

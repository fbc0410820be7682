package tui

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"skel/index/session"
	"skel/tui/internal/paint"
)

// agentView lists the calls of one session.
type agentView struct {
	log string // empty for whichever was last active
}

// sessionsView lists the sessions on this root.
type sessionsView struct{}

func (agentView) tab() tab    { return agentTab }
func (sessionsView) tab() tab { return agentTab }

func (agentView) prompt() string    { return "filter the calls" }
func (sessionsView) prompt() string { return "filter the sessions" }

func (agentView) otherSide() (view, string)    { return sessionsView{}, "sessions" }
func (sessionsView) otherSide() (view, string) { return agentView{}, "latest" }

func noAgentYet() listing {
	return listing{empty: advice("No agent session yet",
		"An agent's calls appear here as it makes them, with the text that it got.", "",
		"For Gemini CLI, in another terminal and in this folder:", "  skel setup gemini", "  gemini", "",
		"To keep its prompts too, start it as:", "  skel record -- gemini", "",
		"Any other MCP client starts the server with:", "  skel --mcp")}
}

func (v agentView) list(_ context.Context, src *source, query string, _ int) (listing, error) {
	if v.log == "" {
		infos, err := session.List(src.ix.Root())
		if len(infos) == 0 {
			return noAgentYet(), err
		}
		v.log = infos[0].Path
	}
	s, err := src.session(v.log)
	if err != nil {
		return listing{}, err
	}
	rows := []row{sessionRow(s)}
	rows[0].heads = true
	total, turn := 0, 0
	for i, c := range s.Calls {
		if c.Turn != turn && c.Turn > 0 {
			turn = c.Turn
			rows = append(rows, turnRow(s.ID+"/turn "+strconv.Itoa(i), turn, s.Turns[turn-1]))
		}
		total += c.Tokens
		rows = append(rows, callRow(s.ID, i+1, c, total))
	}
	return listing{rows: filtered(rows, query), foot: paint.Line{paint.Dim.Of("time "), paint.Good.Of("tokens "), paint.Dim.Of("total")},
		empty: advice("No call matches", "Press esc until the filter is cleared.")}, nil
}

func (sessionsView) list(ctx context.Context, src *source, query string, want int) (listing, error) {
	infos, err := session.List(src.ix.Root())
	if len(infos) == 0 {
		return noAgentYet(), err
	}
	l := listing{more: max(0, len(infos)-want), title: "sessions, the latest first", empty: advice("No session matches", "Press esc until the filter is cleared.")}
	for _, info := range infos[:len(infos)-l.more] {
		if ctx.Err() != nil {
			return l, ctx.Err()
		}
		r := row{key: info.ID, label: paint.Bad.Line(info.ID)}
		if s, err := session.Read(info.Path); err != nil {
			r.preview = fixed(notePage("Cannot read this session", paint.Bad.Line(err.Error())))
		} else {
			r = sessionRow(s)
			r.opens = agentView{log: info.Path}
		}
		l.rows = append(l.rows, r)
	}
	l.rows = filtered(l.rows, query)
	return l, nil
}

func sessionRow(s session.Session) row {
	tokens := 0
	for _, c := range s.Calls {
		tokens += c.Tokens
	}
	return row{key: s.ID, preview: func(context.Context, *source) page { return metricsPage(s) },
		label:  paint.Line{paint.Title.Of(cmp.Or(s.Client, s.Program, "agent")), paint.Dim.Of(s.Started.Local().Format(" Jan 2 15:04"))},
		detail: paint.Dim.Line(counted(len(s.Calls), "call")), columns: paint.Good.Line(rounded(tokens)).Right(5)}
}

func turnRow(key string, number int, turn session.Turn) row {
	title := "turn " + strconv.Itoa(number)
	return row{key: key, depth: 1, label: paint.Line{paint.Keyword.Of(title + " "), paint.Strong.Of(strings.Join(strings.Fields(turn.Prompt), " "))},
		preview: func(context.Context, *source) page {
			var lines []paint.Line
			add := func(style paint.Style, text string) {
				for line := range strings.Lines(text) {
					lines = append(lines, style.Line(strings.TrimRight(line, "\r\n")))
				}
			}
			add(paint.Strong, turn.Prompt+"\n\n")
			for _, step := range turn.Steps {
				add(paint.Plain, step.Text)
				for _, use := range step.Tools {
					add(paint.Dim, "→ "+use.Name+" "+callOf(use.Name, use.Arguments).spelled())
				}
			}
			return notePage(title, lines...)
		}}
}

func callRow(sessionID string, number int, c session.Call, total int) row {
	name := c.Tool
	if operation, known := operationNamed(c.Tool); known {
		name = operation.Command
	}
	label := paint.Line{paint.Dim.Of(fmt.Sprintf("%2d ", number)), paint.Call.Of(name + " ")}
	switch {
	case c.Cancelled:
		label = label.Then(paint.Warning.Of("cancelled "))
	case c.IsError:
		label = label.Then(paint.Bad.Of("✗ error "))
	}
	if c.RepeatOf > 0 {
		label = label.Then(paint.Warning.Of("↻ repeats " + strconv.Itoa(c.RepeatOf) + " "))
	}
	if len(c.Ignored) > 0 {
		label = label.Then(paint.Warning.Of("(ignored: " + strings.Join(c.Ignored, ", ") + ") "))
	}
	r := row{key: sessionID + "/" + strconv.Itoa(number), depth: 1, label: label.Then(paint.Plain.Of(callOf(c.Tool, c.Arguments).spelled())),
		columns: paint.Dim.Line(brief(c.Duration)).Right(6).Then(paint.Good.Line(rounded(c.Tokens)).Right(5)...).Then(paint.Dim.Line(rounded(total)).Right(5)...),
		preview: func(context.Context, *source) page { return loggedPage(c) }, again: differenceTo(c)}
	if c.Turn > 0 {
		r.depth++ // under its turn
	}
	if len(c.Items) > 0 {
		r.item = c.Items[0]
	}
	return r
}

func brief(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%dms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1fs", d.Seconds())
}

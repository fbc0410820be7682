package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"skel/index/session"
)

// maxInlineRunes keeps an edit's arguments from filling a table; the log has them whole.
const maxInlineRunes = 200

// A page is Markdown into which a session's text goes only through literal and block.
type page struct{ strings.Builder }

func (p *page) paragraph(format string, args ...any) { fmt.Fprintf(p, "\n"+format+"\n", args...) }

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		p.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	p.WriteString("|\n")
}

func (p *page) table(titles ...string) {
	p.WriteByte('\n')
	p.row(titles...)
	p.row(slices.Repeat([]string{"---"}, len(titles))...)
}

// block is indented as well as fenced, so that not even a reader that goes by lines finds a heading in it.
func (p *page) block(text string) {
	fence := backticksAround(text, 3)
	body := strings.ReplaceAll(visible(strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n")), "\n", "\n  ")
	p.paragraph("  %stext\n  %s\n  %s", fence, body, fence)
}

func literal(text string) string {
	text = oneLine(text)
	if runes := []rune(text); len(runes) > maxInlineRunes {
		text = string(runes[:maxInlineRunes]) + "…"
	}
	switch ticks := backticksAround(text, 1); {
	case text == "":
		return ""
	case len(ticks) > 1:
		return ticks + " " + text + " " + ticks
	default:
		return ticks + text + ticks
	}
}

func backticksAround(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// visible turns what a terminal would obey into marks.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r < ' ':
			return '␀' + r
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Markdown writes the report in three parts: summary, metrics, turn by turn.
func (r Report) Markdown() string {
	var p page
	p.WriteString("# Session " + literal(r.Summary.Session) + "\n")
	p.paragraph("## Summary")
	p.summary(r.Summary)

	p.paragraph("## Metrics")
	p.table("Metric", "Value", "Meaning")
	for _, line := range r.MetricLines() {
		p.row(line.Name, line.Value, line.Meaning)
	}
	if len(r.Tools) > 0 {
		p.paragraph("### Cost per tool")
		p.table("Tool", "Calls", "Targets", "Returned tokens", "Answers used")
	}
	for _, tool := range r.Tools {
		p.row(literal(tool.Label()), strconv.Itoa(tool.Calls), strconv.Itoa(tool.Targets), strconv.Itoa(tool.ReturnedTokens), strconv.Itoa(tool.Used))
	}
	p.paragraph("### Cost per task")
	p.table("Turn", "Calls", "Returned tokens", "Same files read whole", "Model input", "Of it cached", "Model output")
	for _, turn := range r.Turns {
		if turn.Number > 0 {
			p.costRow(strconv.Itoa(turn.Number), turn.ReportCost)
		}
	}
	p.costRow("all", r.Summary.ReportCost)

	p.paragraph("## Turn by turn")
	if r.Summary.Turns == nil {
		p.paragraph("The turns are %s: %s.", notMeasurable, strings.Replace(noChat, "it needs", "they need", 1))
	}
	for _, turn := range r.Turns {
		p.turn(turn, r.Summary.Turns != nil)
	}
	return p.String()
}

func (p *page) summary(s ReportSummary) {
	p.WriteByte('\n')
	item := func(name, format string, args ...any) { fmt.Fprintf(p, "- "+name+": "+format+"\n", args...) }
	if !s.Started.IsZero() {
		item("Root", "%s", literal(s.Root))
		item("Started", "%s, active for %v", s.Started.UTC().Format("2006-01-02 15:04:05 UTC"), s.Duration.Round(time.Second))
	}
	if client := cmp.Or(s.Client, s.Program); client != "" {
		item("Client", "%s", literal(client))
	}
	if len(s.Models) > 0 {
		item("Models", "%s", literal(strings.Join(s.Models, ", ")))
	}
	item("Turns", "%s", optionalNumber(s.Turns))
	item("Calls to skel", "%d (%d failed)", s.Calls, s.Errors)
	item("Returned tokens", "%d", s.ReturnedTokens)
	if s.WholeFileTokens == nil {
		item("Same files read whole", "%s: none of the %d could be read", notMeasurable, s.UnpricedFiles)
	} else {
		item("Same files read whole", "%d tokens in %s%s", *s.WholeFileTokens, counted(s.Files, "file"),
			ifAny(s.UnpricedFiles, ", leaving out %d that could not be read"))
	}
	if m := s.ModelTokens; m == nil {
		item("Model tokens", notMeasurable)
	} else {
		item("Model tokens", "%d input (%d cached), %d output%s%s", m.Input, m.Cached, m.Output,
			ifAny(m.Thoughts, ", %d thinking"), ifAny(s.UncountedResponses, "; responses without a count: %d"))
	}
	if s.DamagedLines > 0 {
		item("Damaged lines of the log, left out", "%d", s.DamagedLines)
	}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func ifAny(n int, format string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(format, n)
}

func optionalNumber(n *int) string {
	if n == nil {
		return notMeasurable
	}
	return strconv.Itoa(*n)
}

func (p *page) costRow(turn string, cost ReportCost) {
	var input, cached, output *int
	if m := cost.ModelTokens; m != nil {
		input, cached, output = &m.Input, &m.Cached, &m.Output
	}
	p.row(turn, strconv.Itoa(cost.Calls), strconv.Itoa(cost.ReturnedTokens), optionalNumber(cost.WholeFileTokens),
		optionalNumber(input), optionalNumber(cached), optionalNumber(output))
}

func (p *page) turn(turn ReportTurn, turnsAreKnown bool) {
	if turn.Number > 0 {
		p.paragraph("### Turn %d", turn.Number)
		p.block(turn.Prompt)
	} else if turnsAreKnown {
		p.paragraph("### Outside any turn")
	}
	if len(turn.SkelCalls) > 0 {
		p.table("Call", "Tool", "Arguments", "Items", "Tokens", "ms", "Outcome")
	}
	for _, call := range turn.SkelCalls {
		p.row(strconv.Itoa(call.Number), literal(call.Tool), literal(string(call.Arguments)), strconv.Itoa(call.Items),
			strconv.Itoa(call.Tokens), fmt.Sprintf("%.1f", call.Duration.Seconds()*1000), call.outcome())
	}
	if len(turn.OtherCalls) > 0 {
		p.table("Other tool", "Arguments", "Status")
	}
	for _, use := range turn.OtherCalls {
		p.row(literal(use.Name), literal(string(use.Arguments)), literal(use.Status))
	}
	if turn.Reply != "" {
		p.paragraph("Reply:")
		p.block(turn.Reply)
	}
}

func (c ReportCall) outcome() string {
	var parts []string
	add := func(applies bool, text string) {
		if applies {
			parts = append(parts, text)
		}
	}
	add(c.Cancelled, "cancelled")
	add(c.Error != "", "error: "+literal(c.Error))
	add(c.Ambiguous, "ambiguous")
	add(c.RepeatOf > 0, fmt.Sprintf("repeats call %d", c.RepeatOf))
	add(c.RepeatOf == 0 && c.RepeatedTargets > 0, fmt.Sprintf("repeats %d of %s", c.RepeatedTargets, counted(c.Targets, "target")))
	add(len(c.Ignored) > 0, "ignored "+literal(strings.Join(c.Ignored, ", ")))
	add(c.Used, "used")
	add(c.Rank > 0, fmt.Sprintf("opened rank %d", c.Rank))
	return strings.Join(parts, ", ")
}

// Conversation writes what was said in a session as Markdown: prompts, replies and which tools were
// called. Without the client's chat it holds the calls to skel and their answers.
func Conversation(s session.Session) string {
	var p page
	p.WriteString("# Conversation " + literal(s.ID) + "\n")
	for i, turn := range s.Turns {
		p.paragraph("## Turn %d", i+1)
		p.paragraph("User:")
		p.block(turn.Prompt)
		for _, step := range turn.Steps {
			speaker := "Model"
			if step.SubAgent {
				speaker = "Sub-agent"
			}
			if step.Text != "" {
				p.paragraph("%s:", speaker)
				p.block(step.Text)
			}
			for _, use := range step.Tools {
				p.paragraph("%s called %s %s: %s", speaker, literal(use.Name), literal(string(use.Arguments)), literal(use.Status))
			}
		}
	}
	if len(s.Turns) == 0 {
		p.paragraph("The client left no chat file that skel reads, so only its %s to skel can be shown.", counted(len(s.Calls), "call"))
		for i, call := range s.Calls {
			p.paragraph("Call %d: %s %s", i+1, literal(call.Tool), literal(string(call.AsSent())))
			p.block(call.Text)
		}
	}
	return p.String()
}

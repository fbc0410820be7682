package eval

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"skel/index/session"
)

const (
	notMeasurable = "not measurable"
	// maxInlineRunes keeps an edit's arguments from filling a table; the log has them whole.
	maxInlineRunes = 200
)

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
	text = visible(strings.Join(strings.Fields(text), " "))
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
	p.table("Metric", "Value")
	for _, line := range r.MetricLines() {
		p.row(line.Name, line.Value)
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

// A MetricLine is a metric in words.
type MetricLine struct{ Name, Value string }

// MetricLines returns the rows of the report's table of metrics.
func (r Report) MetricLines() []MetricLine {
	m := r.Metrics
	signal := m.SignalToNoise.words("returned tokens were in answers that were used")
	if m.SignalToNoise.Value != nil && r.Summary.Turns == nil {
		signal = "at least " + signal + "; the replies are not known"
	}
	builtIns := m.BuiltInCalls.words("calls")
	for _, name := range slices.Sorted(maps.Keys(m.BuiltInsByName)) {
		builtIns += fmt.Sprintf("; %s %d", literal(name), m.BuiltInsByName[name])
	}
	return []MetricLine{
		{"Signal to noise", signal},
		{"Repeat call rate", m.RepeatCallRate.words("calls")},
		{"Recall@K", m.Recall.words()},
		{"Ambiguity resolution", m.AmbiguityResolution.words("same-name look-ups needed no retry")},
		{"Shadow interference", m.ShadowInterference.words("opened symbols were outranked by a nested or same-name one")},
		{"Reference depth", depthsInWords(m.ReferenceDepths)},
		{"Built-in calls", builtIns},
	}
}

func (s Share) percent() string { return fmt.Sprintf("%.0f%%", 100**s.Value) }

func (s Share) words(unit string) string {
	if s.Value == nil {
		return notMeasurable + ": " + s.NotMeasurable
	}
	return fmt.Sprintf("%s: %d of %d %s", s.percent(), s.Count, s.Of, unit)
}

func (r ReportRecall) words() string {
	if r.At1.Value == nil {
		return r.At1.words("")
	}
	over := counted(len(r.Ranks), "ranked answer")
	if r.Against == "suite" {
		over = counted(len(r.Ranks), "answer") + " of the suite"
	}
	return fmt.Sprintf("@1 %s, @3 %s, @5 %s, @10 %s, over %s", r.At1.percent(), r.At3.percent(), r.At5.percent(), r.At10.percent(), over)
}

func depthsInWords(depths []ReportDepth) string {
	if len(depths) == 0 {
		return notMeasurable + ": no references were listed"
	}
	var asked, reached, mostAsked, mostReached int
	for _, d := range depths {
		asked, reached = asked+d.Asked, reached+d.Reached
		mostAsked, mostReached = max(mostAsked, d.Asked), max(mostReached, d.Reached)
	}
	n := float64(len(depths))
	return fmt.Sprintf("asked %.1f, reached %.1f on average over %s; at most %d and %d",
		float64(asked)/n, float64(reached)/n, counted(len(depths), "call"), mostAsked, mostReached)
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
			p.paragraph("Call %d: %s %s", i+1, literal(call.Tool), literal(string(call.Arguments)))
			p.block(call.Text)
		}
	}
	return p.String()
}

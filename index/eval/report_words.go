package eval

import (
	"fmt"
	"maps"
	"slices"
)

const notMeasurable = "not measurable"

// A MetricLine is a metric in words. The report and the browser both show these, so they explain it alike.
type MetricLine struct {
	Name, Value string
	// Meaning says in plain words what is measured, and which way is better.
	Meaning string
}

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
	recall := "How often the result that the agent went on to open was among the first 1, 3, 5 or 10 of a search. Higher is better."
	if m.Recall.Against == "suite" {
		recall = "How often the suite's right answer was among the first 1, 3, 5 or 10 results. Higher is better."
	}
	return []MetricLine{
		{"Signal to noise", signal,
			"How much of what skel sent was of use: the agent went on to open something in the answer, or named it in a reply. Higher is better."},
		{"Tokens saved", r.Summary.savingInWords(),
			"What skel sent, beside reading the files that it showed code from. An agent with grep reads less than whole files, so this is an upper bound."},
		{"Follow-through", m.FollowThrough.words("traces, explorations, impacts and audits were used"),
			"How often the agent acted on an answer that points to other code, such as a call tree. Higher is better."},
		{"Abridged reads", m.AbridgedSufficed.words("abridged bodies needed no fuller read"),
			"How often a function's steps, or its lines with the focus words, were enough. Higher is better, but an edit needs the full text."},
		{"Repeat call rate", m.RepeatCallRate.words("calls"),
			"How often the agent made exactly the same call again. Lower is better."},
		{"Repeated targets", m.RepeatedTargets.words("symbols and files had been answered before"),
			"How often the agent asked again about a symbol or file, also in other words or among other targets. Lower is better."},
		{"Recall@K", m.Recall.words(), recall},
		{"Ambiguity resolution", m.AmbiguityResolution.words("same-name look-ups needed no retry"),
			"Where several definitions share a name, how often the agent got one at the first try, not a list to choose from. Higher is better."},
		{"Shadow interference", m.ShadowInterference.words("opened symbols were outranked by a nested or same-name one"),
			"How often a search put a namesake or an inner function above the symbol that the agent wanted. Lower is better."},
		{"Reference depth", depthsInWords(m.ReferenceDepths),
			"How many levels of callers or callees the agent asked for, and how many the answers showed. Neither way is better."},
		{"Built-in calls", builtIns,
			"How often the agent used its client's own tools, such as grep, the shell or an edit, rather than skel's. A task that only reads should need few."},
	}
}

func (c ReportCost) savingInWords() string {
	if c.WholeFileTokens == nil || *c.WholeFileTokens == 0 {
		return notMeasurable + ": no answer showed code from a file whose size is known"
	}
	whole := *c.WholeFileTokens
	beside := fmt.Sprintf("%d tokens returned, against %d for %s read whole", c.ReturnedTokens, whole, counted(c.Files, "file"))
	if c.ReturnedTokens >= whole {
		return "none: " + beside
	}
	return fmt.Sprintf("at most %.0f%%: %s", 100*float64(whole-c.ReturnedTokens)/float64(whole), beside)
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

// Package eval measures how well skel serves an agent: from a session's log, or by asking the index.
// It never invents a figure: what its input cannot tell is reported as not measurable.
package eval

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"skel/index/session"
)

// reportVersion is raised when a field of a Report changes its meaning, not when one is added.
const reportVersion = 1

// A Report is the judgement of one session. It depends on the log alone, never on today's files.
type Report struct {
	Version int           `json:"version"`
	Summary ReportSummary `json:"summary"`
	Metrics ReportMetrics `json:"metrics"`
	Tools   []ReportTool  `json:"tools"` // the costliest first
	Turns   []ReportTurn  `json:"turns"`
}

// A ReportTool is what the calls of one tool cost, and how many of its answers were used.
type ReportTool struct {
	Tool string `json:"tool"`
	// Abridged sets apart the calls for source with detail=steps or focus.
	Abridged       bool `json:"abridged,omitempty"`
	Calls          int  `json:"calls"`
	Targets        int  `json:"targets"`
	ReturnedTokens int  `json:"returnedTokens"`
	Used           int  `json:"used"`
}

// Label names the row of a ReportTool.
func (t ReportTool) Label() string {
	if t.Abridged {
		return t.Tool + ", abridged"
	}
	return t.Tool
}

// A ReportSummary says which session it was and what it cost.
type ReportSummary struct {
	Session string `json:"session"`
	session.Header
	Recorded     bool          `json:"recorded"`
	Duration     time.Duration `json:"durationNs"`
	Turns        *int          `json:"turns"` // nil without the client's chat
	Models       []string      `json:"models,omitempty"`
	Errors       int           `json:"errors"`
	DamagedLines int           `json:"damagedLines"`
	ReportCost
}

// ReportCost is what a turn or a whole session cost.
type ReportCost struct {
	Calls          int                  `json:"calls"`
	ReturnedTokens int                  `json:"returnedTokens"`
	ModelTokens    *session.ModelTokens `json:"modelTokens"` // nil if no response has a count
	// UncountedResponses are those of the model that ModelTokens lacks.
	UncountedResponses int `json:"uncountedResponses,omitempty"`
	// WholeFileTokens is what reading each of Files once would have cost; nil if none could be priced.
	WholeFileTokens *int `json:"wholeFileTokens"`
	Files           int  `json:"files"`
	UnpricedFiles   int  `json:"unpricedFiles,omitempty"`
}

// A ReportTurn is a prompt and what followed. Number 0 holds the calls that belong to no known turn.
type ReportTurn struct {
	Number int    `json:"number"`
	Prompt string `json:"prompt"`
	Reply  string `json:"reply"`
	ReportCost
	SkelCalls  []ReportCall      `json:"skelCalls"`
	OtherCalls []session.ToolUse `json:"otherCalls"`
}

// A ReportCall is a call without its answer, and with what became of it.
type ReportCall struct {
	Number    int             `json:"number"`
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments"`
	Tokens    int             `json:"tokens"`
	Items     int             `json:"items"`
	Duration  time.Duration   `json:"durationNs"`
	Used      bool            `json:"used"`
	Rank      int             `json:"rank,omitempty"` // of the result that was opened
	RepeatOf  int             `json:"repeatOf,omitempty"`
	Ambiguous bool            `json:"ambiguous,omitempty"`
	Cancelled bool            `json:"cancelled,omitempty"`
	Error     string          `json:"error,omitempty"`
	// Targets counts the symbols and files that it names, and RepeatedTargets those that had been answered before.
	Targets         int `json:"targets,omitempty"`
	RepeatedTargets int `json:"repeatedTargets,omitempty"`
	// Ignored names the arguments that were sent but that the tool does not have.
	Ignored []string `json:"ignored,omitempty"`
}

// NewReport judges a session. With a key, recall is measured against its answers instead of what the agent opened.
func NewReport(s session.Session, key *AnswerKey) Report {
	t := newTimeline(s)
	report := Report{Version: reportVersion, Metrics: t.metrics(key), Tools: t.tools(), Turns: []ReportTurn{}}
	var steps []session.Step
	for number := 0; number <= len(s.Turns); number++ {
		if turn := t.turn(number); number > 0 || turn.Calls > 0 {
			report.Turns = append(report.Turns, turn)
		}
		if number > 0 {
			steps = append(steps, s.Turns[number-1].Steps...)
		}
	}

	summary := ReportSummary{Session: s.ID, Header: s.Header, Recorded: s.Recorded, DamagedLines: s.Damaged,
		ReportCost: t.cost(t.calls, steps)}
	if len(s.Turns) > 0 {
		summary.Turns = new(len(s.Turns))
	}
	for _, call := range t.calls {
		summary.Duration = max(summary.Duration, call.answered().Sub(s.Started))
		if call.IsError && !call.Cancelled {
			summary.Errors++
		}
	}
	for _, step := range steps {
		summary.Duration = max(summary.Duration, step.Time.Sub(s.Started))
		if step.Model != "" && !slices.Contains(summary.Models, step.Model) {
			summary.Models = append(summary.Models, step.Model)
		}
	}
	if s.Started.IsZero() { // the log's first line is lost
		summary.Duration = 0
	}
	report.Summary = summary
	return report
}

func (t *timeline) turn(number int) ReportTurn {
	turn := ReportTurn{Number: number, SkelCalls: []ReportCall{}, OtherCalls: []session.ToolUse{}}
	var steps []session.Step
	if number > 0 {
		turn.Prompt, steps = t.Turns[number-1].Prompt, t.Turns[number-1].Steps
	}
	for _, step := range steps {
		if !step.SubAgent {
			turn.Reply = cmp.Or(step.Text, turn.Reply)
		}
		for _, use := range step.Tools {
			if use.Provider != session.ProviderSkel {
				turn.OtherCalls = append(turn.OtherCalls, use)
			}
		}
	}
	calls := t.byTurn[number]
	for _, c := range calls {
		row := ReportCall{Number: c.number, Tool: c.Tool, Arguments: c.Arguments, Tokens: c.returned(), Items: len(c.Items),
			Duration: c.Duration, Used: c.used, Rank: c.rank(), RepeatOf: c.RepeatOf, Ambiguous: c.Ambiguous, Cancelled: c.Cancelled,
			Targets: len(c.targets), RepeatedTargets: c.repeatedTargets(), Ignored: c.Ignored}
		if c.IsError && !c.Cancelled {
			row.Error = c.Text
		}
		turn.SkelCalls = append(turn.SkelCalls, row)
	}
	turn.ReportCost = t.cost(calls, steps)
	return turn
}

func (t *timeline) tools() []ReportTool {
	tools := []ReportTool{}
	for _, c := range t.calls {
		at := slices.IndexFunc(tools, func(tool ReportTool) bool { return tool.Tool == c.Tool && tool.Abridged == c.isAbridged() })
		if at < 0 {
			at, tools = len(tools), append(tools, ReportTool{Tool: c.Tool, Abridged: c.isAbridged()})
		}
		tool := &tools[at]
		tool.Calls++
		tool.Targets += len(c.targets)
		tool.ReturnedTokens += c.returned()
		if c.used {
			tool.Used++
		}
	}
	slices.SortStableFunc(tools, func(a, b ReportTool) int { return b.ReturnedTokens - a.ReturnedTokens })
	return tools
}

// filesInPlaceOf returns the files that an agent without skel would have read to learn what c told. It would not have
// read each path of a listing or an overview, nor each file with dead code, nor the tests that it is to run.
func (c *timedCall) filesInPlaceOf() (files []string) {
	if c.Ambiguous || c.Tool == toolAudit || c.isOverview() {
		return nil
	}
	for _, item := range c.Items {
		if item.File != "" && item.Impact != "test" && (item.Kind != "file" || c.Tool == toolRead || c.Tool == toolSkeleton) {
			files = append(files, item.File)
		}
	}
	return files
}

func (t *timeline) cost(calls []*timedCall, steps []session.Step) ReportCost {
	cost := ReportCost{Calls: len(calls)}
	files := map[string]bool{}
	for _, call := range calls {
		cost.ReturnedTokens += call.returned()
		for _, file := range call.filesInPlaceOf() {
			files[file] = true
		}
	}
	whole := 0
	for file := range files {
		if tokens, priced := t.FileTokens[file]; priced {
			whole += tokens
			cost.Files++
		} else {
			cost.UnpricedFiles++
		}
	}
	if cost.Files > 0 || cost.UnpricedFiles == 0 {
		cost.WholeFileTokens = &whole
	}
	for _, step := range steps {
		if step.Tokens == nil {
			cost.UncountedResponses++
			continue
		}
		sum := cmp.Or(cost.ModelTokens, &session.ModelTokens{})
		cost.ModelTokens = &session.ModelTokens{Input: sum.Input + step.Tokens.Input, Cached: sum.Cached + step.Tokens.Cached,
			Output: sum.Output + step.Tokens.Output, Thoughts: sum.Thoughts + step.Tokens.Thoughts}
	}
	return cost
}

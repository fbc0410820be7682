package eval

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"skel/index"
	"skel/index/session"
)

// The tools whose calls a report tells apart.
const (
	toolSearch     = "search_symbol"
	toolFiles      = "search_mcp_prewarm_cache"
	toolExplore    = "explore"
	toolDetails    = "read_symbol_details"
	toolSource     = "get_symbol_source"
	toolReferences = "find_references"
	toolSkeleton   = "get_file_skeleton"
	toolTopology   = "get_codebase_topology"
	toolRead       = "read_file"
	toolTrace      = "trace_flow"
	toolImpact     = "get_change_impact"
	toolAudit      = "audit_structure"
)

// A timeline is a session with its cause and effect worked out: which answer led to which call.
type timeline struct {
	session.Session
	calls    []*timedCall
	byTurn   map[int][]*timedCall
	openings []opening // by time
	commands []command
}

type timedCall struct {
	session.Call
	number  int
	asked   askedFor
	targets []target

	used     bool
	followed bool // the agent opened something later in the same turn
	wanted   int  // the index in Items of the first of those that this answer shows, or -1
}

// askedFor holds the arguments that a report reads, of skel's tools and of the client's own.
type askedFor struct {
	Query, Question, To    string
	Detail, Focus, BaseDir string
	Command                string
	FilePath               string `json:"file_path"`
	Depth, Offset          json.Number
}

func parseAsked(raw json.RawMessage) askedFor {
	var asked askedFor
	_ = json.Unmarshal(raw, &asked) // an argument of the wrong type stays empty
	return asked
}

func wholeNumber(n json.Number) int {
	value, _ := n.Float64()
	return int(value)
}

// An opening is the agent asking for one symbol or file by name.
type opening struct {
	time time.Time
	turn int
	// question is the number of the first call that asked for it in this way; 0 for one of the client's own tools.
	question int
	place
}

// A command is one that the client ran in a shell.
type command struct {
	time time.Time
	text string
}

func newTimeline(s session.Session) *timeline {
	t := &timeline{Session: s, byTurn: map[int][]*timedCall{}}
	first := map[request]int{}
	for i, logged := range s.Calls {
		call := &timedCall{Call: logged, number: i + 1, asked: parseAsked(logged.Arguments), wanted: -1}
		t.calls = append(t.calls, call)
		t.byTurn[call.Turn] = append(t.byTurn[call.Turn], call)
		given, options := call.subject()
		call.targets = t.targetsOf(call, given)
		call.noteRepeats(options, first)
		for _, target := range call.targets {
			if !target.failed {
				question := cmp.Or(call.RepeatOf, target.repeatOf, call.number)
				t.openings = append(t.openings, opening{call.Time, call.Turn, question, target.place})
			}
		}
	}
	for i, turn := range s.Turns {
		for _, step := range turn.Steps {
			for _, use := range step.Tools {
				t.addBuiltIn(use, step.Time, i+1)
			}
		}
	}
	slices.SortStableFunc(t.openings, func(a, b opening) int { return a.time.Compare(b.time) })
	t.follow()
	return t
}

func (t *timeline) addBuiltIn(use session.ToolUse, at time.Time, turn int) {
	if use.Provider != session.ProviderBuiltIn {
		return
	}
	asked := parseAsked(use.Arguments)
	if asked.FilePath != "" && use.Status == "success" {
		t.openings = append(t.openings, opening{at, turn, 0, place{file: t.relative(asked.FilePath)}})
	}
	if asked.Command != "" { // a test that fails was run all the same
		t.commands = append(t.commands, command{at, asked.Command})
	}
}

func (c *timedCall) answered() time.Time { return c.Time.Add(c.Duration) }

func (c *timedCall) returned() int {
	if c.Cancelled {
		return 0
	}
	return c.Tokens
}

// isAbridged reports whether the call asks for less than the whole of some bodies.
func (c *timedCall) isAbridged() bool {
	return c.Tool == toolSource && (c.asked.Detail == "steps" || strings.TrimSpace(c.asked.Focus) != "")
}

// question is the number of the first call that asked the same as c.
func (c *timedCall) question() int { return cmp.Or(c.RepeatOf, c.number) }

// isRanked reports whether the answer is a list with the likeliest first. An exploration was one in release 0.1.0,
// and still is if it has no call tree.
func (c *timedCall) isRanked() bool {
	if c.Tool == toolExplore && !c.Ambiguous {
		return !c.IsError && !c.isOverview() && !slices.ContainsFunc(c.Items, func(item index.Item) bool { return item.Depth > 0 })
	}
	return !c.IsError && (c.Ambiguous || c.Tool == toolSearch || c.Tool == toolFiles)
}

func (c *timedCall) isOverview() bool {
	return c.Tool == toolExplore && slices.ContainsFunc(c.Items, func(item index.Item) bool { return item.Kind == "folder" })
}

// rank counts from 1 over all pages; it is 0 if nothing of a ranked answer was opened.
func (c *timedCall) rank() int {
	if c.wanted < 0 || !c.isRanked() {
		return 0
	}
	return wholeNumber(c.asked.Offset) + c.wanted + 1
}

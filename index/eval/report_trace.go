package eval

import (
	"cmp"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strconv"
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
)

// A trace is a session with its cause and effect worked out: which answer led to which call.
type trace struct {
	session.Session
	calls    []*tracedCall
	byTurn   map[int][]*tracedCall
	openings []opening // by time
}

type tracedCall struct {
	session.Call
	number int
	asked  askedFor

	used     bool
	followed bool // the agent opened something later in the same turn
	wanted   int  // the index in Items of the first of those that this answer shows, or -1
}

// askedFor holds the arguments that a report reads, of skel's tools and of the client's own.
type askedFor struct {
	Query, Question, SymbolName, Target, To string
	Filename, Path, BaseDir                 string
	FilePath                                string `json:"file_path"`
	Depth, Offset                           json.Number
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
	call *tracedCall // nil for one of the client's own tools
	place
}

// A place is a symbol, a file or a line, as far as it was spelled out.
type place struct {
	file, name string
	line       int
}

func newTrace(s session.Session) *trace {
	t := &trace{Session: s, byTurn: map[int][]*tracedCall{}}
	for i, logged := range s.Calls {
		call := &tracedCall{Call: logged, number: i + 1, asked: parseAsked(logged.Arguments), wanted: -1}
		t.calls = append(t.calls, call)
		t.byTurn[call.Turn] = append(t.byTurn[call.Turn], call)
		if opened := t.opened(call); opened != (place{}) {
			t.openings = append(t.openings, opening{call.Time, call.Turn, call, opened})
		}
	}
	for i, turn := range s.Turns {
		for _, step := range turn.Steps {
			for _, use := range step.Tools {
				if file := parseAsked(use.Arguments).FilePath; file != "" && use.Provider == session.ProviderBuiltIn && use.Status == "success" {
					t.openings = append(t.openings, opening{step.Time, i + 1, nil, place{file: t.relative(file)}})
				}
			}
		}
	}
	slices.SortStableFunc(t.openings, func(a, b opening) int { return a.time.Compare(b.time) })
	t.follow()
	return t
}

func (c *tracedCall) answered() time.Time { return c.Time.Add(c.Duration) }

func (c *tracedCall) returned() int {
	if c.Cancelled {
		return 0
	}
	return c.Tokens
}

// symbol returns what a look-up of one symbol asked for, or "".
func (c *tracedCall) symbol() string {
	switch c.Tool {
	case toolDetails, toolSource:
		return c.asked.SymbolName
	case toolReferences:
		return c.asked.Target
	}
	return ""
}

// isRanked reports whether the answer is a list with the likeliest first.
func (c *tracedCall) isRanked() bool {
	return !c.IsError && (c.Ambiguous || c.Tool == toolSearch || c.Tool == toolFiles || c.Tool == toolExplore)
}

// rank counts from 1 over all pages; it is 0 if nothing of a ranked answer was opened.
func (c *tracedCall) rank() int {
	if c.wanted < 0 || !c.isRanked() {
		return 0
	}
	return wholeNumber(c.asked.Offset) + c.wanted + 1
}

func (t *trace) opened(c *tracedCall) place {
	if c.IsError || c.Ambiguous {
		return place{}
	}
	switch c.Tool {
	case toolDetails, toolSource:
		// Their first item is the symbol itself, which says more than the name that was asked for.
		if asked := t.placeOf(c.symbol()); len(c.Items) == 0 || asked.name != "" && lastName(asked.name) != lastName(c.Items[0].Name) {
			return asked
		}
		return place{file: c.Items[0].File, name: c.Items[0].Name}
	case toolReferences:
		return t.placeOf(c.symbol())
	case toolSkeleton, toolTopology:
		return place{file: t.relative(c.asked.Filename)}
	case toolRead:
		if filepath.IsAbs(c.asked.Path) {
			return place{file: t.relative(c.asked.Path)}
		}
		return place{file: t.relative(path.Join(c.asked.BaseDir, c.asked.Path))}
	}
	return place{}
}

func (t *trace) relative(file string) string {
	if file == "" {
		return ""
	}
	return strings.TrimPrefix(path.Clean(filepath.ToSlash(file)), filepath.ToSlash(t.Root)+"/")
}

// placeOf reads an address. `cart.ts` could be a file or a member, so it stays a name, which matches both.
func (t *trace) placeOf(address string) place {
	if file, name, found := strings.Cut(address, "#"); found && file != "" && !strings.HasSuffix(file, ".") {
		return place{file: t.relative(file), name: name}
	}
	if strings.HasPrefix(address, "key:") {
		return place{name: address}
	}
	if file, number, found := strings.Cut(address, ":"); found {
		if line, err := strconv.Atoi(number); err == nil {
			return place{file: t.relative(file), line: line}
		}
	}
	if strings.Contains(address, "/") {
		return place{file: t.relative(address)}
	}
	return place{name: address}
}

func lastName(name string) string { return name[strings.LastIndexAny(name, ".:#")+1:] }

// endsWith reports whether part is whole, or its end from a separator on.
func endsWith(whole, separator, part string) bool {
	return whole == part || strings.HasSuffix(whole, separator+part)
}

// find returns the index of the item that fits the place best, or -1.
func (p place) find(items []index.Item) int {
	inFile := func(item index.Item) bool { return p.file == "" || endsWith(item.File, "/", p.file) }
	fits := []func(index.Item) bool{
		func(item index.Item) bool { return inFile(item) && item.Line == p.line },
		inFile,
	}
	if p.name != "" {
		fits = []func(index.Item) bool{
			func(item index.Item) bool { return item.Address == p.file+"#"+p.name || item.Address == p.name },
			func(item index.Item) bool { return inFile(item) && item.Name == p.name },
			func(item index.Item) bool {
				return inFile(item) && (endsWith(item.Name, ".", p.name) || item.Kind == "key" && endsWith(p.name, ":", lastName(item.Name)))
			},
			func(item index.Item) bool {
				return item.Kind == "file" && endsWith(item.File, "/", cmp.Or(p.file, p.name))
			},
		}
	}
	for _, fit := range fits {
		if at := slices.IndexFunc(items, fit); at >= 0 {
			return at
		}
	}
	return -1
}

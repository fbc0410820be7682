package tui

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"skel/index"
)

// The operations that the views are made of.
const (
	toolExplore  = "explore"
	toolStatus   = "get_system_config"
	toolCache    = "index_cache_stats"
	toolSearch   = "search_symbol"
	toolFiles    = "search_mcp_prewarm_cache"
	toolSkeleton = "get_file_skeleton"
	toolDetails  = "read_symbol_details"
	toolSource   = "get_symbol_source"
	toolTrace    = "trace_flow"
	toolRefs     = "find_references"
	toolImpact   = "get_change_impact"
	toolTop      = "get_codebase_topology"
	toolOutline  = "repo_index"
	toolGrep     = "search_text"
	toolRead     = "read_file"
)

// The diagrams, which are called like operations.
const (
	diagramTrace  = "mermaid trace"
	diagramAround = "mermaid around"
	diagramFolder = "mermaid folder"
)

// maxLimit is the most items that one call may ask for.
const maxLimit = 500

// A call is an operation with its arguments. Its methods never change the receiver.
type call struct {
	tool      string
	arguments map[string]json.RawMessage
}

// callOf reads a call as a log or a command line gives it. What is not an object is no arguments.
func callOf(tool string, arguments json.RawMessage) call {
	c := call{tool: tool}
	_ = json.Unmarshal(arguments, &c.arguments)
	return c
}

func (c call) with(name string, value json.RawMessage) call {
	arguments := map[string]json.RawMessage{}
	maps.Copy(arguments, c.arguments)
	arguments[name] = value
	return call{c.tool, arguments}
}

// text adds an argument, unless it is empty.
func (c call) text(name, value string) call {
	if value == "" {
		return c
	}
	quoted, _ := json.Marshal(value) // a string always encodes
	return c.with(name, quoted)
}

func (c call) number(name string, value int) call {
	return c.with(name, json.RawMessage(strconv.Itoa(value)))
}

// value returns an argument that is a string, or "".
func (c call) value(name string) (text string) {
	_ = json.Unmarshal(c.arguments[name], &text)
	return text
}

func (c call) has(name string) bool { return c.arguments[name] != nil }

// canExcludeTests is false for impact, whose argument of that name is a switch.
func (c call) canExcludeTests() bool {
	operation, _ := operationNamed(c.tool)
	return slices.ContainsFunc(operation.Params, func(p index.Param) bool { return p.Name == "tests" && slices.Contains(p.Enum, "exclude") })
}

func (c call) isDiagram() bool { return strings.HasPrefix(c.tool, "mermaid ") }

func (c call) isSteps() bool { return c.tool == toolSource && c.value("detail") == "steps" }

func (c call) encoded() json.RawMessage {
	raw, _ := json.Marshal(c.arguments) // each value was encoded or decoded before
	return raw
}

// spelled returns the arguments as a person would type them.
func (c call) spelled() string {
	var words []string
	operation, _ := operationNamed(c.tool)
	for _, name := range slices.Sorted(maps.Keys(c.arguments)) {
		value := string(c.arguments[name])
		_ = json.Unmarshal(c.arguments[name], &value) // any other type stays JSON
		if len(operation.Params) > 0 && operation.Params[0].Name == name {
			words = slices.Insert(words, 0, value)
		} else {
			words = append(words, name+"="+value)
		}
	}
	return strings.Join(words, " ")
}

// brief is spelled, with only the name of an address.
func (c call) brief() string {
	spelled := c.spelled()
	if file, name, isAddress := strings.Cut(spelled, "#"); isAddress && c.tool != toolGrep && !strings.Contains(file, " ") {
		return name
	}
	return spelled
}

// repeatable is false for a call that rebuilds the index: run at every change, it would never stop.
func (c call) repeatable() bool {
	operation, _ := operationNamed(c.tool)
	return operation.ReadOnly && c.arguments["forceRefresh"] == nil
}

// operations is all that the browser can call. It is asked for at every frame, and the index makes a new table each time.
var operations = sync.OnceValue(func() []index.Operation { return append(index.Operations(), index.Diagrams()...) })

func operationNamed(tool string) (index.Operation, bool) {
	for _, operation := range operations() {
		if operation.Name == tool {
			return operation, true
		}
	}
	return index.Operation{}, false
}

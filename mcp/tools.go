package mcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	protocol "github.com/mark3labs/mcp-go/mcp"

	"skel/index"
)

// A schema is the little of JSON Schema that is needed. A client sends it with every request to
// its model, so each word here is paid for again and again.
type schema struct {
	Type        string            `json:"type"`
	Description string            `json:"description,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	Properties  map[string]schema `json:"properties,omitzero"`
	Required    []string          `json:"required,omitempty"`
}

func toolOf(operation index.Operation) protocol.Tool {
	// Some model APIs refuse an object without properties, so an empty set is sent too.
	input := schema{Type: "object", Properties: map[string]schema{}}
	for _, param := range operation.Params {
		if param.Hidden {
			continue
		}
		property := schema{Type: string(param.Type), Description: param.Hint, Enum: param.Enum}
		if param.Type == index.TypeRange {
			property.Items = &schema{Type: string(index.TypeInteger)}
		}
		input.Properties[param.Name] = property
		if param.Required {
			input.Required = append(input.Required, param.Name)
		}
	}
	raw, _ := json.Marshal(input) // strings only
	tool := protocol.NewToolWithRawSchema(operation.Name, operation.Description, raw)
	tool.Annotations = protocol.ToolAnnotation{
		ReadOnlyHint:    new(operation.ReadOnly),
		DestructiveHint: new(false), // a dropped cache is rebuilt
		IdempotentHint:  new(true),
		OpenWorldHint:   new(false),
	}
	return tool
}

// clientArguments are those that a client adds to every call for its own use.
var clientArguments = []string{"wait_for_previous"}

// knownArguments drops what the operation does not declare, and names those of them that the model must have meant.
// What is not an object stays, for the operation to refuse.
func knownArguments(operation index.Operation, raw json.RawMessage) (known json.RawMessage, ignored []string) {
	var given map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return raw, nil
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if slices.ContainsFunc(operation.Params, func(p index.Param) bool { return p.Name == name }) {
			continue
		}
		delete(given, name)
		if !slices.Contains(clientArguments, name) {
			ignored = append(ignored, name)
		}
	}
	if len(given) == 0 {
		return json.RawMessage("{}"), ignored
	}
	known, _ = json.Marshal(given) // what was just decoded can be encoded
	return known, ignored
}

// ignoredNote keeps a model from believing that an argument took effect.
func ignoredNote(operation index.Operation, ignored []string) string {
	const mostNamed = 5
	var names []string
	for _, name := range ignored[:min(len(ignored), mostNamed)] {
		names = append(names, fmt.Sprintf("%.40q", name))
	}
	return fmt.Sprintf("ignored: %s has no argument %s", operation.Name, strings.Join(names, ", "))
}

// advice says when to use the main tools, in the order in which to reach for them.
var advice = []struct{ tool, when string }{
	{"explore", "for how something happens (put the code's likely words in the question)"},
	{"trace_flow", "instead when you know where it starts, with focus words"},
	{"get_symbol_source", "with detail=steps only for the one to three symbols whose logic you must state and a tree does not show, in one call, with focus words for what you look for; full source only to edit"},
	{"find_references", "for callers, a key's handlers, or covering tests (tests=only)"},
	{"search_symbol", "to find a definition"},
	{"search_text", "only for literal text"},
}

// instructions never mention a tool that is not offered.
func instructions(offered []index.Operation) string {
	var uses []string
	for _, a := range advice {
		if slices.ContainsFunc(offered, func(o index.Operation) bool { return o.Name == a.tool }) {
			uses = append(uses, a.tool+" "+a.when)
		}
	}
	text := "skel is an always fresh index of this repository. Its call trees and uses are resolved, not text matches, so they need no second look in the files or with grep: a tree gives the order, places and conditions of a flow, and a list of uses says itself what it may lack."
	if len(uses) > 0 {
		text += " Two or three calls answer most questions. Use " + strings.Join(uses, "; ") + "."
	}
	return text + " Name a symbol as name, Owner.member or path:LINE; any ending of a path will do. Several go in one argument, with spaces between."
}

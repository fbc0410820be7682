package mcp

import (
	"encoding/json"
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

// knownArguments drops what the operation does not declare: clients add arguments of their own.
// What is not an object stays, for the operation to refuse.
func knownArguments(operation index.Operation, raw json.RawMessage) json.RawMessage {
	var given map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return raw
	}
	maps.DeleteFunc(given, func(name string, _ json.RawMessage) bool {
		return !slices.ContainsFunc(operation.Params, func(p index.Param) bool { return p.Name == name })
	})
	if len(given) == 0 {
		return json.RawMessage("{}")
	}
	known, _ := json.Marshal(given) // what was just decoded can be encoded
	return known
}

// advice says when to use the main tools, in the order in which to reach for them.
var advice = []struct{ tool, when string }{
	{"explore", "first, for how something works"},
	{"search_symbol", "to find a definition"},
	{"find_references", "for callers, callees and impact"},
	{"get_file_skeleton", "before reading a file"},
	{"read_symbol_details", "for a signature and members"},
	{"search_text", "for literal text"},
	{"get_symbol_source", "last, for the one body that matters"},
}

// instructions never mention a tool that is not offered.
func instructions(offered []index.Operation) string {
	var uses []string
	for _, a := range advice {
		if slices.ContainsFunc(offered, func(o index.Operation) bool { return o.Name == a.tool }) {
			uses = append(uses, a.tool+" "+a.when)
		}
	}
	text := "skel is an always fresh index of this repository; its answers cost far fewer tokens than reading files."
	if len(uses) > 0 {
		text += " Use " + strings.Join(uses, "; ") + "."
	}
	return text + " Name a symbol as name, Owner.member, path#name or path:LINE."
}

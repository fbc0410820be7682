package index

import (
	"encoding/json"

	"github.com/spf13/pflag"

	"skel/index/internal/op"
)

// An Operation describes one thing that skel can be asked.
type Operation struct {
	Name        string  // the MCP tool, as Index.Call takes it
	Command     string  // the subcommand; it may be two words
	Description string  // for a model: what it gives and when to use it
	Example     string  // a command line, after "skel"
	Params      []Param // the first is positional on the command line
	ReadOnly    bool    // false if it changes skel's own caches; none changes the repository
}

// A Param is one argument of an Operation.
type Param struct {
	Name     string    // its key in the JSON object of a call
	Flag     string    // the kebab-case name, without dashes
	Type     ParamType // its JSON type
	Help     string    // for people
	Hint     string    // for models, where the name does not say enough; it costs tokens in every request
	Required bool      // a call without it fails
	Hidden   bool      // not offered to models
	Enum     []string  // the only values that it takes, if there is such a list

	declared op.Param // has the rules that are not public, such as the range of a number
}

// ParamType is the JSON type of a Param.
type ParamType string

// The types of a Param.
const (
	TypeString  ParamType = ParamType(op.TypeString)
	TypeInteger ParamType = ParamType(op.TypeInteger)
	TypeBoolean ParamType = ParamType(op.TypeBoolean)
	TypeRange   ParamType = ParamType(op.TypeRange) // two integers; on the command line FROM-TO
)

// Operations returns the table of operations.
func Operations() []Operation { return convert(op.Table(), operationOf) }

func operationOf(o op.Operation) Operation {
	return Operation{Name: o.Name, Command: o.Command, Description: o.Description, Example: o.Example,
		Params: convert(o.Params, paramOf), ReadOnly: o.ReadOnly}
}

// AddFlags declares the operation's parameters as flags, for a subcommand or the browser's palette.
// Once those are parsed, read takes the words that are left and returns the call's arguments.
func (o Operation) AddFlags(flags *pflag.FlagSet) (read func(words []string) (json.RawMessage, error)) {
	return op.Operation{Name: o.Name, Command: o.Command, Params: convert(o.Params, Param.internal)}.AddFlags(flags)
}

// Parse turns a word from a command line into the parameter's JSON value.
func (p Param) Parse(word string) (json.RawMessage, error) { return p.internal().Parse(word) }

func paramOf(p op.Param) Param {
	return Param{Name: p.Name, Flag: p.Flag, Type: ParamType(p.Type), Help: p.Help, Hint: p.Hint,
		Required: p.Required, Hidden: p.Hidden, Enum: p.Enum, declared: p}
}

// internal keeps what a caller has changed in p, such as the name of its flag.
func (p Param) internal() op.Param {
	d := p.declared
	d.Name, d.Flag, d.Type, d.Help, d.Required, d.Enum = p.Name, p.Flag, op.ParamType(p.Type), p.Help, p.Required, p.Enum
	return d
}

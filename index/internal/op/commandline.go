package op

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// AddFlags declares the operation's parameters as flags, for a subcommand or the browser's palette.
// Once those are parsed, read takes the words that are left and returns the call's arguments.
func (o Operation) AddFlags(flags *pflag.FlagSet) (read func(words []string) (json.RawMessage, error)) {
	given := arguments{}
	for _, param := range o.Params {
		given.addFlag(flags, param)
	}
	return func(words []string) (json.RawMessage, error) {
		if err := given.takeWords(o, words); err != nil {
			return nil, err
		}
		return json.Marshal(given)
	}
}

// arguments is the JSON object of a call, by parameter name.
type arguments map[string]json.RawMessage

func (a arguments) set(param Param, word string) error {
	var earlier string
	if param.list && json.Unmarshal(a[param.Name], &earlier) == nil {
		word = earlier + " " + word
	}
	value, err := param.Parse(word)
	if err == nil {
		a[param.Name] = value
	}
	return err
}

func (a arguments) addFlag(flags *pflag.FlagSet, param Param) {
	help := param.Help
	if len(param.Enum) > 0 {
		help += " (" + strings.Join(param.Enum, ", ") + ")"
	}
	flag := flags.VarPF(paramFlag{a, param}, param.Flag, "", strings.ReplaceAll(help, "`", "'"))
	if param.Type == TypeBoolean {
		flag.NoOptDefVal, flag.DefValue = "true", "false"
	}
}

// takeWords reads what is left of a command line after its flags. Beside the first parameter it
// takes name=value, the form in which an answer spells the next call.
func (a arguments) takeWords(operation Operation, args []string) error {
	var words []string
	for i, word := range args {
		name, value, named := strings.Cut(word, "=")
		at := slices.IndexFunc(operation.Params, func(p Param) bool { return p.Name == name })
		// A required first word is always the value: `skel grep limit=5` looks for that text.
		if named && at < 0 && i > 0 && len(operation.Params) > 0 && takesAddresses(operation) && isArgumentName(name) {
			return fmt.Errorf("%s has no argument %s", operation.Command, name)
		}
		if !named || at < 0 || i == 0 && at > 0 && operation.Params[0].Required {
			words = append(words, word)
		} else if err := a.set(operation.Params[at], value); err != nil {
			return err
		}
	}
	if len(words) > 0 {
		if err := a.takeFirst(operation, words); err != nil {
			return err
		}
	}
	for _, param := range operation.Params {
		if param.Required && a[param.Name] == nil {
			return fmt.Errorf("%s needs %s: %s", operation.Command, strings.ToUpper(param.Flag), param.Help)
		}
	}
	return nil
}

// takesAddresses tells the operations whose words are symbols or paths from those whose words are any text.
func takesAddresses(o Operation) bool {
	return !slices.Contains([]string{"question", "query", "pattern"}, o.Params[0].Name)
}

// isArgumentName reports whether any operation has an argument of this name.
func isArgumentName(name string) bool {
	return slices.ContainsFunc(Table(), func(o Operation) bool {
		return slices.ContainsFunc(o.Params, func(p Param) bool { return p.Name == name })
	})
}

func (a arguments) takeFirst(operation Operation, words []string) error {
	if len(operation.Params) == 0 {
		return fmt.Errorf("%s takes no argument, but got %q; name a folder with --root", operation.Command, words[0])
	}
	first := operation.Params[0]
	switch {
	case a[first.Name] != nil:
		return fmt.Errorf("%q and --%s both give %s; keep one", words[0], first.Flag, first.Name)
	case len(words) > 1 && !first.words:
		return fmt.Errorf("%s takes one %s, but %q follows %q; quote words that belong together, and pass the rest as flags",
			operation.Command, strings.ToUpper(first.Flag), words[1], words[0])
	}
	return a.set(first, strings.Join(words, " "))
}

// A paramFlag stores a flag's value as an argument, checked as the operation would check it.
type paramFlag struct {
	into  arguments
	param Param
}

func (f paramFlag) Set(word string) error { return f.into.set(f.param, word) }

func (f paramFlag) String() string { return string(f.into[f.param.Name]) }

func (f paramFlag) IsBoolFlag() bool { return f.param.Type == TypeBoolean }

func (f paramFlag) Type() string {
	switch f.param.Type {
	case TypeInteger:
		return "N"
	case TypeBoolean:
		return "bool"
	case TypeRange:
		return "FROM-TO"
	default:
		return "TEXT"
	}
}

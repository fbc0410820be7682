package op

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"skel/index/internal/phrase"
)

// maxArgumentLength bounds a text argument: far above any real name, path, pattern or question.
const maxArgumentLength = 2000

// A Param is one argument of an operation. The first is positional on the command line.
// It is declared by the tags of a struct field: arg (name, then "required", "hidden", "words" or "list"), help, hint, enum, range.
type Param struct {
	Name     string
	Flag     string // the kebab-case name, without dashes
	Type     ParamType
	Help     string // for people
	Hint     string // for models, where the name does not say enough; it costs tokens in every request
	Required bool
	Hidden   bool // not offered to models
	Enum     []string

	list        bool // on a command line it may be repeated, as a shell does with glob=*.{a,b}
	words       bool // on a command line it takes several words without quotes
	least, most int
	field       []int
}

// ParamType is the JSON type of a Param.
type ParamType string

// The types of a Param.
const (
	TypeString  ParamType = "string"
	TypeInteger ParamType = "integer"
	TypeBoolean ParamType = "boolean"
	TypeRange   ParamType = "array" // two integers; on the command line FROM-TO
)

// lineRange is the Go type of a TypeRange argument; the zero value is "not given".
type lineRange [2]int

func paramsOf(args reflect.Type, path []int) []Param {
	var params []Param
	for i := range args.NumField() {
		field, at := args.Field(i), append(slices.Clone(path), i)
		if field.Anonymous {
			params = append(params, paramsOf(field.Type, at)...)
			continue
		}
		name, rest, _ := strings.Cut(field.Tag.Get("arg"), ",")
		options := strings.Split(rest, ",")
		p := Param{Name: name, Flag: kebab(name), Help: field.Tag.Get("help"), Hint: field.Tag.Get("hint"),
			Required: slices.Contains(options, "required"), Hidden: slices.Contains(options, "hidden"), words: slices.Contains(options, "words"), list: slices.Contains(options, "list"),
			Enum: strings.Fields(field.Tag.Get("enum")), most: math.MaxInt32, field: at}
		p.Type = map[reflect.Kind]ParamType{reflect.String: TypeString, reflect.Int: TypeInteger,
			reflect.Bool: TypeBoolean, reflect.Array: TypeRange}[field.Type.Kind()]
		least, most, _ := strings.Cut(field.Tag.Get("range"), "-")
		p.least, _ = strconv.Atoi(least)
		if n, err := strconv.Atoi(most); err == nil {
			p.most = n
		}
		params = append(params, p)
	}
	return params
}

func kebab(name string) string {
	var flag strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			flag.WriteByte('-')
		}
		flag.WriteRune(unicode.ToLower(r))
	}
	return flag.String()
}

// Parse turns a word from a command line into the parameter's JSON value.
func (p Param) Parse(word string) (json.RawMessage, error) {
	raw, err := json.Marshal(word)
	if err != nil {
		return nil, err
	}
	switch p.Type {
	case TypeInteger:
		return reencode(p.integer(raw))
	case TypeBoolean:
		return reencode(p.boolean(raw))
	case TypeRange:
		return reencode(p.lines(raw))
	default:
		return reencode(p.text(raw))
	}
}

func reencode[T int | bool | string | lineRange](value T, err error) (json.RawMessage, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func (o *Operation) decode(raw json.RawMessage, into reflect.Value) error {
	var given map[string]json.RawMessage
	if len(bytes.TrimSpace(raw)) > 0 && json.Unmarshal(raw, &given) != nil {
		return fmt.Errorf("the arguments of %s must be a JSON object, not %s", o.Name, phrase.Clip(string(raw), 60))
	}
	var names []string
	for _, p := range o.Params {
		names = append(names, p.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s has no argument %q; it takes: %s", o.Name, phrase.Clip(name, 60), joinOr(names, "none"))
		}
	}
	for _, p := range o.Params {
		field := into.FieldByIndex(p.field)
		if value, ok := given[p.Name]; ok && string(value) != "null" {
			if err := p.set(field, value); err != nil {
				return err
			}
		}
		if p.Required && field.IsZero() {
			return fmt.Errorf("%s needs %s: %s", o.Name, p.Name, p.Help)
		}
	}
	return nil
}

func joinOr(words []string, none string) string {
	if len(words) == 0 {
		return none
	}
	return strings.Join(words, ", ")
}

func (p Param) set(field reflect.Value, raw json.RawMessage) error {
	switch p.Type {
	case TypeInteger:
		n, err := p.integer(raw)
		field.SetInt(int64(n))
		return err
	case TypeBoolean:
		b, err := p.boolean(raw)
		field.SetBool(b)
		return err
	case TypeRange:
		lines, err := p.lines(raw)
		field.Set(reflect.ValueOf(lines))
		return err
	default:
		text, err := p.text(raw)
		field.SetString(text)
		return err
	}
}

func (p Param) mistake(raw json.RawMessage, want string) error {
	return fmt.Errorf("%s is %s; it must be %s", p.Name, phrase.Clip(string(raw), 60), want)
}

func (p Param) text(raw json.RawMessage) (string, error) {
	var text string
	switch {
	case json.Unmarshal(raw, &text) != nil:
		return "", p.mistake(raw, "a string")
	case len(text) > maxArgumentLength:
		return "", fmt.Errorf("%s is %d bytes long; shorten it to %d", p.Name, len(text), maxArgumentLength)
	case text != "" && len(p.Enum) > 0 && !slices.Contains(p.Enum, text):
		return "", p.mistake(raw, "one of: "+strings.Join(p.Enum, ", "))
	}
	return text, nil
}

// integer also takes "3" and 3.0, which models send.
func (p Param) integer(raw json.RawMessage) (int, error) {
	n, err := strconv.ParseFloat(strings.Trim(string(raw), `" `), 64)
	if err != nil || n != math.Trunc(n) || n < float64(p.least) || n > float64(p.most) {
		if p.most == math.MaxInt32 {
			return 0, p.mistake(raw, fmt.Sprintf("a whole number from %d", p.least))
		}
		return 0, p.mistake(raw, fmt.Sprintf("a whole number from %d to %d", p.least, p.most))
	}
	return int(n), nil
}

func (p Param) boolean(raw json.RawMessage) (bool, error) {
	b, err := strconv.ParseBool(strings.Trim(string(raw), `"`))
	if err != nil {
		return false, p.mistake(raw, "true or false")
	}
	return b, nil
}

func (p Param) lines(raw json.RawMessage) (lineRange, error) {
	var lines lineRange
	text := strings.Trim(string(raw), "\"[] \n\t")
	from, to, found := strings.Cut(strings.NewReplacer("-", ",", ":", ",", "..", ",").Replace(text), ",")
	var fromErr, toErr error
	lines[0], fromErr = strconv.Atoi(strings.TrimSpace(from))
	lines[1], toErr = strconv.Atoi(strings.TrimSpace(to))
	if !found || fromErr != nil || toErr != nil || lines[0] < 1 || lines[1] < lines[0] {
		return lineRange{}, p.mistake(raw, "two line numbers from 1, the lower first, such as [10, 40]")
	}
	return lines, nil
}

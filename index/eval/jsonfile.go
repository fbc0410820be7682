package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"skel/index/internal/jsonc"
)

// readText returns a file as UTF-8. It follows a byte order mark, since PowerShell's > writes UTF-16.
func readText(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", path)
	}
	return text, nil
}

// decodeJSON fills value from text, which may hold comments and trailing commas. Its errors name the line.
// The tree that it returns packs to the same text, ended by a line break.
func decodeJSON[T any](text []byte, value *T) (hujson.Value, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return hujson.Value{}, errors.New("it is empty")
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(bytes.Clone(text), '\n') // a last comment needs its line end
	}
	tree, err := jsonc.Parse(text)
	if err != nil {
		cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), "\n")
		return tree, fmt.Errorf("%.120s", cause)
	}
	lineAt := func(offset int) int { return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n")) }
	if name, found := repeatedName(tree); found {
		return tree, fmt.Errorf("line %d: %q is given twice", lineAt(name.StartOffset), name.Value)
	}
	standard := tree.Clone()
	standard.Standardize() // keeps offsets
	err = json.Unmarshal(standard.Pack(), value)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		what := "the whole file"
		if wrong.Field != "" {
			what = wrong.Field
		}
		err = fmt.Errorf("line %d: %s has a JSON %s where %s belongs", lineAt(int(wrong.Offset)), what, wrong.Value, jsonKind(wrong.Type))
	}
	return tree, err
}

// repeatedName finds a name that an object has twice, of which encoding/json would silently keep the last.
func repeatedName(tree hujson.Value) (hujson.Value, bool) {
	for value := range tree.All() {
		object, ok := value.Value.(*hujson.Object)
		if !ok {
			continue
		}
		seen := map[string]bool{}
		for _, member := range object.Members {
			name := member.Name.Value.(hujson.Literal).String()
			if seen[name] {
				return member.Name, true
			}
			seen[name] = true
		}
	}
	return hujson.Value{}, false
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Slice:
		return "a list"
	case reflect.Struct:
		return "an object"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}

// A stamp opens every JSON document that eval and bench write.
type stamp struct {
	Format  string `json:"format"`
	Version int    `json:"version"` // raised when a field changes its meaning, not when one is added
}

// check reports why text does not bear this stamp. It looks at nothing else, which a later version may change.
func (want stamp) check(text []byte) error {
	var got stamp
	_, err := decodeJSON(text, &got)
	switch {
	case err != nil:
		return err
	case got.Format != want.Format || got.Version < 1:
		return fmt.Errorf(`it lacks "format": %q with a "version"`, want.Format)
	case got.Version > want.Version:
		return fmt.Errorf("a newer skel wrote it, in version %d of the format, and this one reads version %d", got.Version, want.Version)
	}
	return nil
}

// Package config reads .skel.json. A setting that is wrong is reported with its line and left out;
// it never stops the rest.
package config

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"

	"skel/index/internal/jsonc"
	"skel/index/internal/keys"
)

// Name is the file's name, at the root.
const Name = ".skel.json"

// Config is the user's settings for one root.
type Config struct {
	Keys      []keys.Pattern
	Classpath []string
	Problems  []string
}

type parser struct {
	Config
	text []byte
	file string
}

// Parse reads the text of the file.
func Parse(text []byte) Config {
	p := parser{text: text, file: Name}
	if len(bytes.TrimSpace(text)) == 0 {
		return p.Config
	}
	root, err := jsonc.Parse(append(text[:len(text):len(text)], '\n')) // a last comment needs its line end
	if err != nil {
		p.Problems = []string{fmt.Sprintf("%s: %s; the file is ignored", Name, strings.TrimPrefix(err.Error(), "hujson: "))}
		return p.Config
	}
	p.eachSetting(root, "the file", func(name string, value hujson.Value) bool {
		switch name {
		case "$schema":
		case "keys":
			p.Keys = append(p.Keys, p.patterns(value)...)
		case "classpath":
			p.classpath(value)
		default:
			return p.fault(value, "unknown setting %q; there are keys and classpath", name)
		}
		return true
	})
	return p.Config
}

// fault records a problem and returns false.
func (p *parser) fault(at hujson.Value, format string, args ...any) bool {
	line := 1 + bytes.Count(p.text[:min(at.StartOffset, len(p.text))], []byte{'\n'})
	p.Problems = append(p.Problems, fmt.Sprintf("%s:%d: %s", p.file, line, fmt.Sprintf(format, args...)))
	return false
}

// eachSetting reports whether value is an object whose every member was accepted.
func (p *parser) eachSetting(value hujson.Value, what string, accept func(name string, value hujson.Value) bool) bool {
	object, ok := value.Value.(*hujson.Object)
	if !ok {
		return p.fault(value, "%s must be an object", what)
	}
	for _, member := range object.Members {
		name, _ := member.Name.Value.(hujson.Literal)
		ok = accept(name.String(), member.Value) && ok
	}
	return ok
}

func read[T string | bool | int | []string](value hujson.Value, into *T) bool {
	plain := value.Clone()
	plain.Standardize()
	return json.Unmarshal(plain.Pack(), into) == nil
}

func (p *parser) classpath(value hujson.Value) {
	var joined string
	if read(value, &joined) {
		p.Classpath = filepath.SplitList(joined)
	} else if !read(value, &p.Classpath) {
		p.Classpath = nil
		p.fault(value, "classpath must be a string or a list of strings")
	}
}

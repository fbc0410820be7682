package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const byteOrderMark = "\ufeff"

// maxBrackets bounds how deep a document can nest. The parser recurses, and a stack that overflows ends the process.
const maxBrackets = 200_000

// A document is JSON with comments, edited by splicing its text so that all else keeps its bytes.
// After the first error, edits do nothing.
type document struct {
	mark    string // a byte order mark, or ""
	text    string // always parses to root
	root    hujson.Value
	newline string
	step    string // one level of indentation
	err     error
}

// A keyPath leads from the top of a document to a value.
type keyPath []string

// A member is a key and the JSON text of its value.
type member struct{ name, value string }

func parseDocument(text string, allowCommas bool) (*document, error) {
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		return nil, fmt.Errorf("it opens over %d objects and arrays, too many to edit", maxBrackets)
	}
	d := &document{newline: newlineOf(text), step: "  "}
	if rest, found := strings.CutPrefix(text, byteOrderMark); found {
		d.mark, text = byteOrderMark, rest
	}
	if _, err := hujson.Parse([]byte(text + "\n{}")); err == nil { // nothing but comments and space
		if text = strings.TrimSpace(text); text != "" {
			text += d.newline
		}
		text += "{}" + d.newline
	}
	if d.reset(text); d.err != nil {
		return nil, d.err
	}
	top, ok := d.root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("it is not a JSON object")
	}
	if len(top.Members) > 0 && d.indentAt(top.Members[0].Name.StartOffset) != "" {
		d.step = d.indentAt(top.Members[0].Name.StartOffset)
	}
	for value := range d.root.All() {
		if all := entries(value); !allowCommas && len(all) > 0 && d.commaAfter(all[len(all)-1].value) >= 0 {
			line := 1 + strings.Count(text[:all[len(all)-1].value.EndOffset], "\n")
			return nil, fmt.Errorf("line %d has a trailing comma, which the client refuses too", line)
		}
	}
	return d, nil
}

func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func (d *document) reset(text string) {
	root, err := hujson.Parse([]byte(text + "\n")) // a last comment may lack its line break
	if err != nil {
		d.err = errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
		return
	}
	d.text, d.root = text, root
}

func (d *document) String() string { return d.mark + d.text }

func (d *document) isEmpty() bool { return strings.Join(strings.Fields(d.text), "") == "{}" }

// meaning is equal for documents that differ only in comments, space and the order of keys.
func (d *document) meaning() string {
	var value any
	d.decode(nil, &value)
	sorted, _ := json.Marshal(value) // what was just decoded can be encoded
	return string(sorted)
}

// An entry is a member of an object or an element of an array.
type entry struct {
	name  string
	start int
	value *hujson.Value
}

func entries(container *hujson.Value) []entry {
	var all []entry
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i, m := range c.Members {
			all = append(all, entry{m.Name.Value.(hujson.Literal).String(), m.Name.StartOffset, &c.Members[i].Value})
		}
	case *hujson.Array:
		for i, e := range c.Elements {
			all = append(all, entry{"", e.StartOffset, &c.Elements[i]})
		}
	}
	return all
}

// lastNamed finds the member that counts: of duplicates, the last.
func lastNamed(all []entry, name string) int {
	for i, e := range slices.Backward(all) {
		if e.name == name {
			return i
		}
	}
	return -1
}

// find returns nil if there is no such value. An edit makes its result stale.
func (d *document) find(path keyPath) *hujson.Value {
	value := &d.root
	for _, name := range path {
		all := entries(value)
		at := lastNamed(all, name)
		if at < 0 {
			return nil
		}
		value = all[at].value
	}
	return value
}

// decode reports whether there is a value at path that fits into.
func (d *document) decode(path keyPath, into any) bool {
	value := d.find(path)
	if value == nil {
		return false
	}
	plain := value.Clone()
	plain.Minimize()
	return json.Unmarshal(plain.Pack(), into) == nil
}

func (d *document) source(value *hujson.Value) string {
	return d.text[value.StartOffset:value.EndOffset]
}

func (d *document) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d *document) startsLine(offset int) bool {
	return strings.HasSuffix(strings.TrimRight(d.text[:offset], " \t"), "\n")
}

// commaAfter returns the offset of the comma that follows a value, or -1.
func (d *document) commaAfter(value *hujson.Value) int {
	if at := value.EndOffset + len(value.AfterExtra); at < len(d.text) && d.text[at] == ',' {
		return at
	}
	return -1
}

// set gives path the value in JSON text, adding the objects that lead to it.
func (d *document) set(path keyPath, value string) {
	if d.err != nil {
		return
	}
	if old := d.find(path); old != nil {
		if compact(d.source(old)) != compact(value) {
			d.reset(d.text[:old.StartOffset] + value + d.text[old.EndOffset:])
		}
		return
	}
	parentPath, name := path[:len(path)-1], path[len(path)-1]
	if parent := d.find(parentPath); parent == nil || parent.Value.Kind() == 'n' {
		d.set(parentPath, "{}")
	}
	if parent := d.find(parentPath); d.err == nil && parent.Value.Kind() != '{' {
		d.err = fmt.Errorf("%s is not an object", strings.Join(parentPath, "."))
	} else if d.err == nil {
		d.add(parent, quote(name)+": "+value)
	}
}

// compact drops the space between tokens, unless text holds comments.
func compact(text string) string {
	if plain, err := json.Marshal(json.RawMessage(text)); err == nil {
		return string(plain)
	}
	return text
}

// add makes text the last entry of an object or array, laid out like the entry before it.
func (d *document) add(container *hujson.Value, text string) {
	all, closer := entries(container), container.EndOffset-1
	at := len(strings.TrimRight(d.text[:closer], " \t\r\n")) // behind any comments
	head, tail := d.text[:at], d.text[at:]
	outer := d.indentAt(container.StartOffset)
	lead := d.newline + outer + d.step
	if len(all) == 0 {
		if !strings.Contains(d.text[at:closer], "\n") {
			tail = d.newline + outer + d.text[closer:]
		}
		d.reset(head + lead + text + tail)
		return
	}
	last := all[len(all)-1]
	if d.startsLine(last.start) {
		lead = d.newline + d.indentAt(last.start)
	} else if !strings.Contains(d.text[last.value.EndOffset:closer], "\n") {
		lead = " "
	}
	if d.commaAfter(last.value) >= 0 {
		text += ","
	} else {
		head = head[:last.value.EndOffset] + "," + head[last.value.EndOffset:]
	}
	d.reset(head + lead + text + tail)
}

// drop undoes add. The comments around the entry stay.
func (d *document) drop(container *hujson.Value, i int) {
	all := entries(container)
	from, to := len(strings.TrimRight(d.text[:all[i].start], " \t\r\n")), all[i].value.EndOffset
	head, tail := d.text[:from], d.text[to:]
	if comma := d.commaAfter(all[i].value); comma >= 0 {
		tail = d.text[to:comma] + d.text[comma+1:]
	} else if i > 0 {
		comma = d.commaAfter(all[i-1].value)
		head = head[:comma] + head[comma+1:]
	}
	space := d.text[from:all[i].start]
	restOfLine, _, _ := strings.Cut(tail, "\n")
	switch {
	case len(all) == 1 && from == container.StartOffset+1 && strings.TrimSpace(d.text[to:container.EndOffset-1]) == "":
		tail = d.text[container.EndOffset-1:]
	case strings.Contains(space, "\n") && strings.TrimSpace(restOfLine) != "":
		tail = space + strings.TrimLeft(tail, " \t") // or it would join the line above, perhaps a comment
	}
	d.reset(head + tail)
}

// remove deletes the value at path, and the objects that this leaves empty.
func (d *document) remove(path keyPath) {
	parentPath, name := path[:len(path)-1], path[len(path)-1]
	for d.err == nil && d.find(path) != nil {
		parent := d.find(parentPath)
		d.drop(parent, lastNamed(entries(parent), name))
		if len(parentPath) > 0 && d.source(d.find(parentPath)) == "{}" {
			outer := d.find(parentPath[:len(parentPath)-1])
			d.drop(outer, lastNamed(entries(outer), parentPath[len(parentPath)-1]))
		}
	}
}

// quote writes a string as both JSON and TOML read it.
func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(quoted.String(), "\n")
}

func quoteList(texts []string) string {
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, quote(text))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

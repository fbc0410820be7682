package pom

import (
	"fmt"
	"html"
	"iter"
	"strings"
)

// A reader walks XML once, without copying it. A Spring Boot project's classpath takes some 300 POMs,
// most of each is of no use here, and encoding/xml spent three quarters of the whole time on them.
// Like Maven it ignores namespaces and knows HTML's entities.
type reader struct {
	text string
	at   int
	open []string // the elements that have started and not ended
	// empty says that the innermost of them was written <x/>, so that its end comes next.
	empty bool
	err   error
}

// next moves past one tag and returns the text before it, and its name if it starts an element.
// At the end of the text or after an error it closes every element, which ends all loops.
func (r *reader) next() (text, started string) {
	if r.empty {
		r.empty, r.open = false, r.open[:len(r.open)-1]
		return "", ""
	}
	text = r.until("<")
	if strings.IndexByte(text, '&') >= 0 {
		text = html.UnescapeString(text)
	}
	switch rest := r.text[r.at:]; {
	case r.err != nil:
	case strings.HasPrefix(rest, "/"):
		r.at++
		r.end(strings.TrimSpace(r.until(">")))
	case strings.HasPrefix(rest, "!--"):
		r.at += len("!--")
		r.until("-->")
	case strings.HasPrefix(rest, "![CDATA["):
		r.at += len("![CDATA[")
		text += r.until("]]>")
	case strings.HasPrefix(rest, "!"), strings.HasPrefix(rest, "?"):
		r.until(">")
	default:
		started = r.start()
	}
	return text, started
}

func (r *reader) until(mark string) string {
	length := strings.Index(r.text[r.at:], mark)
	if length < 0 {
		r.at = len(r.text)
		r.fail("unexpected EOF")
		return ""
	}
	text := r.text[r.at : r.at+length]
	r.at += length + len(mark)
	return text
}

func (r *reader) start() string {
	from := r.at
	for r.at < len(r.text) && r.text[r.at] > ' ' && r.text[r.at] != '>' && r.text[r.at] != '/' {
		r.at++
	}
	name := r.text[from:r.at]
	for r.at < len(r.text) && r.text[r.at] != '>' {
		c := r.text[r.at : r.at+1]
		r.at++
		if c == `"` || c == "'" {
			r.until(c)
		}
	}
	r.until(">")
	if name == "" {
		r.fail("expected a name after <")
	}
	if r.err != nil {
		return ""
	}
	r.open, r.empty = append(r.open, name), r.text[r.at-2] == '/'
	return name
}

func (r *reader) end(name string) {
	switch last := len(r.open) - 1; {
	case last < 0:
		r.fail(fmt.Sprintf("</%.40s> closes nothing", name))
	case r.open[last] != name:
		r.fail(fmt.Sprintf("<%.40s> is closed by </%.40s>", r.open[last], name))
	default:
		r.open = r.open[:last]
	}
}

func (r *reader) fail(why string) {
	if r.err == nil {
		r.err = fmt.Errorf("XML syntax error on line %d: %s", 1+strings.Count(r.text[:r.at], "\n"), why)
	}
	r.at, r.open = len(r.text), nil
}

// root enters the document's element, which must have a given name.
func (r *reader) root(want string) {
	name := ""
	for name == "" && r.err == nil {
		_, name = r.next()
	}
	if r.err == nil && name != want {
		r.err = fmt.Errorf("it starts with <%.40s>, not <%s>", name, want)
		r.open, r.empty = nil, false
	}
}

// children yields the name of each child of the element that has just started. What the loop's body
// does not read of a child is skipped.
func (r *reader) children() iter.Seq[string] {
	return func(yield func(string) bool) {
		for depth := len(r.open); depth > 0 && len(r.open) >= depth; {
			_, name := r.next()
			if name != "" && len(r.open) == depth+1 && !yield(name) {
				return
			}
		}
	}
}

// childrenNamed is children for those of one name.
func (r *reader) childrenNamed(wanted string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range r.children() {
			if name == wanted && !yield(name) {
				return
			}
		}
	}
}

// value returns the text of the element that has just started.
func (r *reader) value() string {
	var pieces []string
	for depth := len(r.open); depth > 0 && len(r.open) >= depth; {
		text, _ := r.next()
		if pieces == nil && len(r.open) < depth {
			return strings.TrimSpace(text)
		}
		pieces = append(pieces, text)
	}
	return strings.TrimSpace(strings.Join(pieces, ""))
}

func (r *reader) values() (values []string) {
	for range r.children() {
		values = append(values, r.value())
	}
	return values
}

// fields returns the text of each child by its name.
func (r *reader) fields() map[string]string {
	fields := map[string]string{}
	for name := range r.children() {
		fields[name] = r.value()
	}
	return fields
}

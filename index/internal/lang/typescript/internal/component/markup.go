package component

import (
	"slices"
	"strings"
)

// A reader goes through the markup of one file, and writes the template's statements as it goes.
type reader struct {
	text     string
	at       int
	end      int // of what a tag or an expression may reach; see readFile
	svelte   bool
	newlines []int
	problems int

	open     []scope
	scripts  []script
	generics span
	out      code
	tags     []int // offsets in out
	result   *Component
}

// A scope is an element, or one of Svelte's blocks, that has not ended yet.
type scope struct {
	name     string // a block's starts with "#"
	at       int
	closer   string // the code that ends it
	verbatim bool   // it is within Vue's v-pre
}

type script struct {
	body        span
	lang        string
	perInstance bool
}

// The bounds keep a file of nonsense from costing the square of its size.
const (
	maxProblems = 50
	maxNesting  = 500
)

func newReader(text string, svelte bool) *reader {
	r := &reader{text: text, svelte: svelte, result: &Component{Tags: map[uint32]bool{}}}
	for i := range len(text) {
		if text[i] == '\n' {
			r.newlines = append(r.newlines, i)
		}
	}
	return r
}

func (r *reader) lineOf(offset int) uint32 {
	before, _ := slices.BinarySearch(r.newlines, offset)
	return uint32(before + 1)
}

func (r *reader) problem(offset int, cause string) {
	r.problems++
	if r.result.Problem == "" {
		r.result.Problem, r.result.ProblemLine = cause, r.lineOf(offset)
	}
}

// cover counts the text from start to the reader's place as the component's own, as a style sheet is not.
func (r *reader) cover(start int) {
	if r.result.Start == 0 {
		r.result.Start = r.lineOf(start)
	}
	r.result.End = r.lineOf(max(start, r.at-1))
}

func (r *reader) rest() span { return span{r.text[r.at:r.end], r.at} }

func (r *reader) readFile() {
	for r.at < len(r.text) {
		// An open quote in a template must not take the script with it, so a script that starts a line is a fence.
		if r.at >= r.end {
			r.end = len(r.text)
			if i := strings.Index(r.text[r.at:], "\n<script"); i >= 0 {
				r.end = r.at + i + 1
			}
		}
		switch rest := r.rest().text; {
		case r.problems > maxProblems && !strings.HasPrefix(rest, "<script"):
			r.at = r.end
		case strings.HasPrefix(rest, "<!--"):
			r.comment()
		case strings.HasPrefix(rest, "</"):
			r.endTag()
		case len(rest) > 1 && rest[0] == '<' && isLetter(rest[1]):
			r.element(r.readTag())
		case r.svelte && rest[0] == '{':
			r.svelteTag()
		case !r.svelte && strings.HasPrefix(rest, "{{") && len(r.open) > 0 && !r.isVerbatim():
			r.interpolation()
		default:
			r.at++
		}
	}
	r.closeDownTo(0)
}

func (r *reader) comment() {
	text, _, closed := strings.Cut(r.text[r.at+len("<!--"):], "-->")
	if !closed {
		r.problem(r.at, "a comment is not closed")
		r.at = r.end
		return
	}
	if doc, ok := strings.CutPrefix(strings.TrimSpace(text), "@component"); ok {
		r.result.Doc = strings.TrimSpace(doc)
	}
	r.at += len(text) + len("<!---->")
}

func (r *reader) isVerbatim() bool { return len(r.open) > 0 && r.open[len(r.open)-1].verbatim }

func (r *reader) element(t tag) {
	name := t.name.text
	isIndented := t.name.at > 1 && r.text[t.name.at-2] != '\n'
	isHead := func(s scope) bool { return s.name == "svelte:head" }
	isOutermost := len(r.open) == 0 || !isIndented && !slices.ContainsFunc(r.open, isHead)
	switch {
	case name == "script" && isOutermost:
		r.script(t)
	case name == "style" && !r.svelte:
		r.styleBindings(r.rawText(t))
	case name == "script" || name == "style":
		r.rawText(t)
	case !r.svelte && len(r.open) == 0 && name != "template": // a custom block, such as <i18n>
		r.rawText(t)
	case !r.svelte && len(r.open) == 0 && t.value("lang") != "" && t.value("lang") != "html":
		r.problem(t.name.at, "only a template in HTML is read")
		r.rawText(t)
		r.cover(t.name.at)
	default:
		r.startElement(t)
	}
}

func (r *reader) startElement(t tag) {
	s := scope{name: t.name.text, at: t.name.at, verbatim: r.isVerbatim() || t.has("v-pre")}
	switch {
	case r.svelte:
		s.closer = r.svelteElement(t)
	case !s.verbatim:
		s.closer = r.vueElement(t)
	}
	r.cover(t.name.at)
	if t.selfClosing || voidElements()[s.name] {
		r.write(s.closer)
	} else {
		r.enter(s)
	}
}

func (r *reader) enter(s scope) {
	if len(r.open) == maxNesting {
		r.problem(s.at, "nested too deeply")
		r.write(s.closer)
		return
	}
	r.open = append(r.open, s)
}

// rawText reads the content of an element that holds no markup, and its end tag.
func (r *reader) rawText(t tag) span {
	body := span{r.text[r.at:], r.at}
	if t.selfClosing {
		return body.to(0)
	}
	length := strings.Index(body.text, "</"+t.name.text)
	if length < 0 {
		r.problem(t.name.at, "<"+t.name.text+"> is not closed")
		r.at = len(r.text)
		return body
	}
	r.at += length + len("</") + len(t.name.text)
	return body.to(length)
}

func (r *reader) script(t tag) {
	s := script{body: r.rawText(t), lang: t.value("lang"), perInstance: t.has("setup")}
	r.cover(t.name.at)
	if r.svelte {
		s.perInstance = !t.has("module") && t.value("context") != "module"
	}
	switch s.lang {
	case "", "javascript":
		s.lang = "js"
	case "typescript":
		s.lang = "ts"
	case "js", "jsx", "ts", "tsx":
	default:
		r.problem(t.name.at, "only a script in JavaScript or TypeScript is read")
		return
	}
	if strings.Contains(t.value("type"), "json") {
		return
	}
	for _, a := range t.attributes {
		switch a.name.text {
		case "generic", "generics":
			if a.value.isBalanced() {
				r.generics = a.value.trimmed()
			}
		case "src":
			s.body = span{"import " + quoted(a.value.text), a.name.at}
		}
	}
	r.scripts = append(r.scripts, s)
}

func (r *reader) endTag() {
	start := r.at
	r.at += len("</")
	r.leave(r.word().text, start)
}

// leave ends the innermost scope of a name, and those that were left open within it.
func (r *reader) leave(name string, at int) {
	for i, s := range slices.Backward(r.open) {
		if strings.EqualFold(s.name, name) {
			r.closeDownTo(i + 1)
			r.open = r.open[:i]
			r.place(s.closer, at)
			r.cover(at)
			return
		}
	}
	if !voidElements()[name] {
		r.problem(at, "an end tag closes nothing")
	}
}

// closeDownTo ends, for want of their own ends, all scopes but the outermost few.
func (r *reader) closeDownTo(depth int) {
	for _, s := range slices.Backward(r.open[depth:]) {
		switch {
		case strings.HasPrefix(s.name, "#"):
			r.problem(s.at, "{"+s.name+"} is not closed")
		case !optionalEnds()[s.name]:
			r.problem(s.at, "<"+s.name+"> is not closed")
		}
		r.place(s.closer, r.at-1)
	}
	r.open = r.open[:depth]
}

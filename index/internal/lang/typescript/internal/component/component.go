// Package component turns a Vue or Svelte file into TypeScript: its scripts as they are, and then its template as one
// function whose statements use the same names in the same scopes. It only finds where expressions start and end. It
// never parses one, and the code that it writes is never run.
//
//	<li v-for="item in items" @click="pick(item)"><price-tag :cents="item.price" /></li>
//
// becomes, but for its line breaks,
//
//	for (const item of (items)) { (($event) => { pick(item) }); PriceTag({ "cents": (item.price), }); }
package component

import (
	"path"
	"strings"
)

// The endings of components' files.
const (
	Vue    = ".vue"
	Svelte = ".svelte"
)

// Is reports whether a file is a component.
func Is(file string) bool { return strings.HasSuffix(file, Vue) || strings.HasSuffix(file, Svelte) }

// A Component is one file as TypeScript.
type Component struct {
	// Code holds the Scripts in order, and then the template. Each starts on a line of its own.
	Code    []byte
	Scripts []Script
	// Lines gives, for each line of Code from 0, the line of the file that it came from.
	Lines []uint32
	// Tags holds the offsets in Code of the names that stand for components' tags.
	Tags map[uint32]bool
	// Start and End are the first and the last line that hold script or template.
	Start, End uint32
	Doc        string // Svelte's "@component" comment
	// Problem is the first reason why something is missing from Code, if there is one.
	Problem     string
	ProblemLine uint32
}

// A Script is one <script> element.
type Script struct {
	End  int    // in Code, where the next script or the template starts
	Lang string // "js", "jsx", "ts" or "tsx"
	// PerInstance says that it runs for each instance: it is Vue's <script setup>, or in Svelte not the module's.
	PerInstance bool
}

// Read translates the source of a file for which Is holds.
func Read(file string, source []byte) *Component {
	r := newReader(string(source), path.Ext(file) == Svelte)
	r.readFile()
	c := r.result
	var all code
	for _, s := range r.scripts {
		all.add(s.body.text, r.lineOf(s.body.at))
		all.breakLine()
		c.Scripts = append(c.Scripts, Script{End: len(all.text), Lang: s.lang, PerInstance: s.perInstance})
	}
	all.add("(function ", max(c.Start, 1))
	if r.generics.text != "" {
		all.add("<"+r.generics.text, r.lineOf(r.generics.at))
		all.add(">", all.lastLine())
	}
	all.add("() {", max(c.Start, 1))
	all.breakLine()
	for _, at := range r.tags {
		c.Tags[uint32(len(all.text)+at)] = true
	}
	r.out.add("});", max(c.End, 1))
	c.Code, c.Lines = append(all.text, r.out.text...), append(all.lines, r.out.lines...)
	return c
}

// code is text that knows where each of its lines came from.
type code struct {
	text   []byte
	lines  []uint32
	inLine bool // the last line has been started, and has its entry in lines
}

func (c *code) breakLine() {
	if c.inLine {
		c.text, c.inLine = append(c.text, '\n'), false
	}
}

// add starts a new line with text, which starts on the given line of the file.
func (c *code) add(text string, line uint32) {
	c.breakLine()
	for i := range uint32(strings.Count(text, "\n") + 1) {
		c.lines = append(c.lines, line+i)
	}
	c.text, c.inLine = append(c.text, text...), true
}

// lastLine returns the line of the file that was written last.
func (c *code) lastLine() uint32 {
	if len(c.lines) == 0 {
		return 1
	}
	return c.lines[len(c.lines)-1]
}

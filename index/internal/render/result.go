package render

import (
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/phrase"
)

// Package index declares the types below once more, with their comments and JSON names, because go doc shows no
// fields through an alias. It converts these to those, so a field that only one side has fails the build or a test.

// A Result is an operation's answer; see index.Result.
type Result struct {
	Text    string
	IsError bool
	Tokens  int
	Total   int
	Items   []Item
	Meta    Meta
	Lines   []Line
}

// An Item is one thing that an answer shows; see index.Item.
type Item struct {
	Name       string
	Kind       string
	File       string
	Line       int
	Address    string
	Origin     string
	Depth      int
	Link       string
	Rank       float64
	Use        string
	Count      int
	Impact     string
	Methods    string
	OtherPaths string
	Group      string
	Reason     string
	Cycle      string
	Test       bool
	Excerpt    string
}

// Meta is what an answer tells programs beside its items; see index.Meta.
type Meta struct {
	Cache      *CacheMeta
	Ambiguous  bool
	NextOffset int
	Next       string
	Tests      *[]string
	FileLines  int
}

// CacheMeta says which cache served an outline. It is an alias so that a Meta converts to an index.Meta.
type CacheMeta = struct {
	Enabled     bool
	Hit         bool
	Layer       string
	CacheFile   string
	Fingerprint string
}

// A Line is one line of an answer, without its line break.
type Line []Span

// A Span is a run of text with one role.
type Span struct {
	Text   string
	Role   Role
	Target *Item // what following the span leads to, if anything
}

// Role says what a span is, so that a view can colour it.
type Role uint8

// The roles of a span.
const (
	RolePlain   Role = iota
	RoleHeading      // the first line, or a section's title
	RolePath
	RoleNumber // a line number
	RoleName   // a symbol's name
	RoleCode   // a signature or source, in the language of the nearest Target's file
	RoleDoc
	RoleNote // what was left out, how a link is known, what to call next
	RoleError
)

func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// CopyStrings makes r independent of the memory that its names and signatures were read from.
func (r *Result) CopyStrings() {
	copyItem := func(item *Item) { item.Name, item.Address = strings.Clone(item.Name), strings.Clone(item.Address) }
	r.Text, r.Meta.Next = strings.Clone(r.Text), strings.Clone(r.Meta.Next)
	for i := range r.Items {
		copyItem(&r.Items[i])
	}
	for _, line := range r.Lines {
		for i := range line {
			line[i].Text = strings.Clone(line[i].Text)
			if line[i].Target != nil {
				copyItem(line[i].Target)
			}
		}
	}
}

// Failure returns the error answer for err, on one line.
func Failure(err error) Result {
	return failure([]string{phrase.Clip(strings.Join(strings.Fields(err.Error()), " "), maxErrorLength)})
}

// failure is the error answer of a call whose every target was wrong.
func failure(lines []string) Result {
	var a answer
	for _, text := range lines {
		a.line(Span{Text: text, Role: RoleError})
	}
	result := a.result()
	result.IsError = true
	return result
}

// WithNote returns r with one more line.
func WithNote(r Result, text string) Result {
	a := answer{lines: append(slices.Clip(r.Lines), Line{note("%s", text)}), items: r.Items, total: r.Total, meta: r.Meta}
	noted := a.result()
	noted.IsError = r.IsError
	return noted
}

// WithRootNote tells the reader of an answer without findings that most of the repository was not looked at.
func WithRootNote(r Result, repository string) Result {
	return WithNote(r, "only the root was searched, a subfolder of the repository "+repository+"; start skel there to search it all")
}

const maxErrorLength = 600

func plain(text string) Span { return Span{Text: text} }

func heading(format string, args ...any) Span {
	return Span{Text: fmt.Sprintf(format, args...), Role: RoleHeading}
}

func note(format string, args ...any) Span {
	return Span{Text: fmt.Sprintf(format, args...), Role: RoleNote}
}

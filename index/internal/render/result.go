package render

import (
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/phrase"
)

// A Result is an operation's answer. Text is Lines joined, and is all that an agent gets.
type Result struct {
	Text    string `json:"text"`
	IsError bool   `json:"isError"`
	Tokens  int    `json:"tokens"` // estimated
	Total   int    `json:"total"`  // items over all pages
	Items   []Item `json:"items"`
	Meta    Meta   `json:"meta"`
	Lines   []Line `json:"-"`
}

// An Item is one thing that an answer shows.
type Item struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Address names the symbol or file in any operation. For a use or a matching line it names what encloses it.
	Address string  `json:"address,omitempty"`
	Origin  string  `json:"origin,omitempty"`
	Depth   int     `json:"depth,omitempty"`
	Link    string  `json:"link,omitempty"`
	Rank    float64 `json:"rank,omitempty"`
	// Use says what a use does: call, read, write, type or extend.
	Use string `json:"use,omitempty"`
	// Count is the number of uses or matching lines in a file, where an answer counts by file.
	Count int `json:"count,omitempty"`
	// Impact is the part that it plays in a change: removed, renamed, signature, body, added, moved, broken, caller, entry, test or unseen.
	Impact string `json:"impact,omitempty"`
	// Methods are those that a route answers, as in "GET,POST". A route without any answers all.
	Methods string `json:"methods,omitempty"`
	// OtherPaths are where else a route is mounted, with a space between two.
	OtherPaths string `json:"otherPaths,omitempty"`
	// Group is where an audit puts it: sure, tests or unsure; or for a cycle real, deferred or type-only.
	Group string `json:"group,omitempty"`
	// Reason says why an unused declaration is unsure.
	Reason string `json:"reason,omitempty"`
	// Cycle holds the "path:line" of each import of a cycle, with a space between two.
	Cycle string `json:"cycle,omitempty"`
}

// Meta is what an answer tells programs beside its items.
type Meta struct {
	Cache *CacheMeta `json:"cache,omitempty"`
	// Ambiguous marks a list of symbols or files to choose from, given in place of the answer.
	Ambiguous bool `json:"ambiguous,omitempty"`
	// NextOffset is the offset of the next page, if there is one.
	NextOffset int `json:"nextOffset,omitempty"`
	// Next holds the addresses whose steps an exploration says to read, as symbolName takes them.
	Next string `json:"next,omitempty"`
	// Tests are all the test files that a change may make fail, the likeliest first. It is a pointer so that Meta stays comparable.
	Tests *[]string `json:"tests,omitempty"`
	// FileLines is the length of the file of which some lines were read.
	FileLines int `json:"fileLines,omitempty"`
}

// CacheMeta says which cache served an outline.
type CacheMeta struct {
	Enabled     bool   `json:"enabled"`
	Hit         bool   `json:"hit"`
	Layer       string `json:"layer"` // memory, disk or none
	CacheFile   string `json:"cacheFile"`
	Fingerprint string `json:"fingerprint"`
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

package index

import (
	"strings"

	"skel/index/internal/render"
)

// A Result is an operation's answer.
type Result struct {
	// Text is Lines joined, and is all that an agent gets.
	Text string `json:"text"`
	// IsError says that the call failed. Text then says why.
	IsError bool `json:"isError"`
	// Tokens estimates what Text costs a model.
	Tokens int `json:"tokens"`
	// Total counts the items of all pages.
	Total int `json:"total"`
	// Items are the things that this page shows, in its order.
	Items []Item `json:"items"`
	// Meta is what the answer tells programs beside its items.
	Meta Meta `json:"meta"`
	// Lines is the text in spans, for a view that colours it and follows its names.
	Lines []Line `json:"-"`
}

// An Item is one thing that an answer shows: a declaration, a file, a use, a matching line or a key.
type Item struct {
	// Name is what the answer calls it.
	Name string `json:"name"`
	// Kind says what it is, such as function, class or file.
	Kind string `json:"kind"`
	// File is its path, relative to the root if it is the project's own.
	File string `json:"file"`
	// Line counts from 1.
	Line int `json:"line"`
	// Address names the symbol or file in any operation. For a use or a matching line it names what encloses it.
	Address string `json:"address,omitempty"`
	// Origin names the dependency that it comes from, if any.
	Origin string `json:"origin,omitempty"`
	// Depth is its level in an answer that is a tree.
	Depth int `json:"depth,omitempty"`
	// Link says how a use is known.
	Link string `json:"link,omitempty"`
	// Rank is its PageRank, where an answer ranks by that.
	Rank float64 `json:"rank,omitempty"`
	// Use says what a use does: call, read, write, type or extend.
	Use string `json:"use,omitempty"`
	// Count is the number of uses or matching lines in a file, where an answer counts by file.
	// In an overview it is the number of an area's files, or of the routes under a prefix.
	Count int `json:"count,omitempty"`
	// Impact is the part that it plays in a change: removed, renamed, signature, body, added, moved, broken, caller, entry, test or unseen.
	Impact string `json:"impact,omitempty"`
	// Methods are those that a route answers, as in "GET,POST". A route without any answers all.
	Methods string `json:"methods,omitempty"`
	// OtherPaths are where else a route is mounted, with a space between two.
	OtherPaths string `json:"otherPaths,omitempty"`
	// Group is where an audit puts it: sure, tests or unsure; or for a cycle real, deferred or type-only.
	// In an overview it is area, program, route, command or task, in an exploration caller or related, and in a
	// ranking utility or generated.
	Group string `json:"group,omitempty"`
	// Reason says why an unused declaration is unsure.
	Reason string `json:"reason,omitempty"`
	// Cycle holds the "path:line" of each import of a cycle, with a space between two.
	Cycle string `json:"cycle,omitempty"`
	// Test says that it lies in a test, or in a file of tests.
	Test bool `json:"test,omitempty"`
	// Excerpt is the text of a matching line, for a view that lists it. JSON and logs have it only in the answer's text.
	Excerpt string `json:"-"`
}

// Meta is what an answer tells programs beside its items.
type Meta struct {
	// Cache says which cache served an outline.
	Cache *struct {
		Enabled     bool   `json:"enabled"`
		Hit         bool   `json:"hit"`
		Layer       string `json:"layer"` // memory, disk or none
		CacheFile   string `json:"cacheFile"`
		Fingerprint string `json:"fingerprint"`
	} `json:"cache,omitempty"`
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

// MetaField is where an MCP result's _meta holds the Meta of an answer.
const MetaField = "skel"

// A Line is one line of an answer, without its line break.
type Line []Span

// String joins the spans.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// A Span is a run of text with one role.
type Span struct {
	Text   string // as the answer prints it
	Role   Role   // what the text is
	Target *Item  // what following the span leads to, if anything
}

// Role says what a Span is, so that a view can colour it.
type Role uint8

// The roles of a Span.
const (
	RolePlain   Role = Role(render.RolePlain)
	RoleHeading Role = Role(render.RoleHeading) // the first line, or a section's title
	RolePath    Role = Role(render.RolePath)
	RoleNumber  Role = Role(render.RoleNumber) // a line number
	RoleName    Role = Role(render.RoleName)   // a symbol's name
	RoleCode    Role = Role(render.RoleCode)   // a signature or source, in the language of the nearest Target's file
	RoleDoc     Role = Role(render.RoleDoc)
	RoleNote    Role = Role(render.RoleNote) // what was left out, how a link is known, what to call next
	RoleError   Role = Role(render.RoleError)
)

// resultOf gives an answer the types of this package. They are no aliases, since go doc shows no fields through one.
// Item and Meta are converted, which compiles only while both sides have the same fields in the same order.
func resultOf(r render.Result) Result {
	return Result{
		Text: r.Text, IsError: r.IsError, Tokens: r.Tokens, Total: r.Total, Meta: Meta(r.Meta),
		Items: convert(r.Items, func(item render.Item) Item { return Item(item) }),
		Lines: convert(r.Lines, func(line render.Line) Line { return convert(line, spanOf) }),
	}
}

func spanOf(s render.Span) Span {
	return Span{Text: s.Text, Role: Role(s.Role), Target: (*Item)(s.Target)}
}

// convert keeps nil and empty apart, as JSON does.
func convert[From, To any](from []From, one func(From) To) []To {
	if from == nil {
		return nil
	}
	to := make([]To, len(from))
	for i := range from {
		to[i] = one(from[i])
	}
	return to
}

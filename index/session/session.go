// Package session keeps the call log: what an agent asked skel, and the exact text that it got.
// A log is a JSON Lines file outside the repository, which any number of processes may append to
// and read at once. The package never calls the index and never judges a session.
package session

import (
	"encoding/json"
	"time"

	"skel/index"
)

// formatVersion stands on every line. Fields and record types may be added without raising it.
const formatVersion = 1

// A Session is what one log holds.
type Session struct {
	Info
	Header
	Calls []Call // in the order of their answers
	Turns []Turn // known only once a recorded Gemini CLI session has ended
	// FileTokens gives what reading a file whole would have cost when a call last showed it.
	FileTokens map[string]int
	Damaged    int // lines that could not be read
}

// A Header says who is talking about what. Each process that joins a log writes what it knows.
type Header struct {
	Started time.Time `json:"started"`
	Root    string    `json:"root"`
	Client  string    `json:"client,omitempty"`  // as it named itself in the handshake
	Program string    `json:"program,omitempty"` // what `skel record` ran, without its arguments
}

// A Call is one tool call and its answer.
type Call struct {
	Time      time.Time       `json:"time"` // when it arrived
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments"` // those that the tool has
	// Sent holds all arguments, as the client wrote them, if that differs from Arguments.
	Sent json.RawMessage `json:"sent,omitempty"`
	// Ignored names those of Sent that the tool does not have, but for the ones that a client adds for its own use.
	Ignored   []string      `json:"ignored,omitempty"`
	Text      string        `json:"text"`
	Items     []index.Item  `json:"items"`
	Total     int           `json:"total"`
	Tokens    int           `json:"tokens"`
	Duration  time.Duration `json:"durationNs"`
	IsError   bool          `json:"isError"`
	Ambiguous bool          `json:"ambiguous,omitempty"`
	Cancelled bool          `json:"cancelled,omitempty"` // the client stopped waiting

	// The reader works these out. Calls and turns are numbered from 1; 0 is "none".
	Turn     int `json:"-"`
	RepeatOf int `json:"-"` // the first call with the same tool and arguments
}

// AsSent returns the arguments as the client wrote them, as far as the log knows.
func (c Call) AsSent() json.RawMessage {
	if len(c.Sent) > 0 {
		return c.Sent
	}
	return c.Arguments
}

// A Turn is one prompt and all that the model did about it.
type Turn struct {
	Time   time.Time `json:"time"`
	Prompt string    `json:"prompt"`
	Steps  []Step    `json:"steps"`
}

// A Step is one response of the model.
type Step struct {
	Time     time.Time    `json:"time"`
	Model    string       `json:"model,omitempty"`
	Text     string       `json:"text,omitempty"`
	Tokens   *ModelTokens `json:"tokens,omitempty"` // nil if the client kept no count
	Tools    []ToolUse    `json:"tools,omitempty"`
	SubAgent bool         `json:"subAgent,omitempty"`
}

// ModelTokens is the model's own count for one or more requests.
type ModelTokens struct {
	Input    int `json:"input"` // includes Cached
	Cached   int `json:"cached"`
	Output   int `json:"output"` // excludes Thoughts
	Thoughts int `json:"thoughts"`
}

// A ToolUse is a call as the client saw it, whichever tool it went to.
type ToolUse struct {
	Name      string          `json:"name"` // the client's name for the tool
	Provider  Provider        `json:"provider"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Status    string          `json:"status,omitempty"`
}

// Provider says whose a tool is.
type Provider string

// The providers of a tool.
const (
	ProviderSkel    Provider = "skel"
	ProviderBuiltIn Provider = "built-in"
	ProviderOther   Provider = "other" // another MCP server
)

// A record is one line of a log; exactly one of its pointers is set.
type record struct {
	Version int       `json:"version"`
	Session *Header   `json:"session,omitempty"`
	Call    *Call     `json:"call,omitempty"`
	File    *fileCost `json:"file,omitempty"`
	Turn    *Turn     `json:"turn,omitempty"`
}

type fileCost struct {
	Path   string `json:"path"`
	Tokens int    `json:"tokens"`
}

package index

import (
	"skel/index/internal/op"
	"skel/index/internal/render"
)

type (
	// An Operation describes one thing that skel can be asked.
	Operation = op.Operation
	// A Param is one argument of an Operation.
	Param = op.Param
	// ParamType is the JSON type of a Param.
	ParamType = op.ParamType
	// A Result is an operation's answer.
	Result = render.Result
	// An Item is one thing that a Result shows.
	Item = render.Item
	// Meta is what a Result tells programs beside its items.
	Meta = render.Meta
	// A Line is one line of a Result.
	Line = render.Line
	// A Span is a run of text with one Role.
	Span = render.Span
	// Role says what a Span is.
	Role = render.Role
)

// MetaField is where an MCP result's _meta holds the Meta of an answer.
const MetaField = "skel"

// The types of a Param.
const (
	TypeString  = op.TypeString
	TypeInteger = op.TypeInteger
	TypeBoolean = op.TypeBoolean
	TypeRange   = op.TypeRange
)

// The roles of a Span.
const (
	RolePlain   = render.RolePlain
	RoleHeading = render.RoleHeading
	RolePath    = render.RolePath
	RoleNumber  = render.RoleNumber
	RoleName    = render.RoleName
	RoleCode    = render.RoleCode
	RoleDoc     = render.RoleDoc
	RoleNote    = render.RoleNote
	RoleError   = render.RoleError
)

// Options adjust an Index. The zero value suits a single call.
type Options struct {
	// Watch keeps the index fresh with a file watcher instead of a sweep before each call.
	// It suits a process that lives for many calls.
	Watch bool
	// Classpath lists jars and class folders as the --classpath flag does.
	Classpath string
	// ClasspathCommand is a shell command that prints the classpath.
	ClasspathCommand string
}

// Progress tells how far indexing has come.
type Progress struct {
	Done, Total int  // source files; Total is 0 while they are being listed
	Parsed      int  // of Done, those that no cache had
	Ready       bool // the first index is complete
}

// A File is one text file of the root, with what reading it would cost.
type File struct {
	Path           string
	Tokens         int // estimated
	SkeletonTokens int // 0 if it is not source
}

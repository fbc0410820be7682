package lang

import "path"

// A Wrapper is a file format that holds a language's code in another notation, as a notebook's JSON does.
type Wrapper struct {
	Extension string
	// Unwrap returns a text of as many lines, of which each has only the code that the same line of the file holds.
	// Where that is several rows of code, a RowBreak parts them. This text is what is searched and quoted.
	Unwrap func(text []byte) []byte
	// Narrow returns those of some rows that belong to a declaration. The names lead to it from the top level.
	Narrow func(rows, names []string) []string
}

// RowBreak stands for a line end within one line of a file.
const RowBreak = " ⏎ "

// WrapperOf returns the Wrapper of a file, or nil. The language may be nil too.
func (l *Language) WrapperOf(file string) *Wrapper {
	if l == nil || l.Wrapper == nil || path.Ext(file) != l.Wrapper.Extension {
		return nil
	}
	return l.Wrapper
}

package render

import (
	"slices"
	"strconv"
	"strings"
)

// A Call is a tool with its arguments, as a hint spells it: a model can read it, and the command line and the
// browser's palette take it as it stands.
type Call struct {
	Tool    string
	Subject []string // the words of the first argument
	Options []Option
}

// An Option is an argument that is written with its name.
type Option struct{ Name, Value string }

func (c Call) about(subject ...string) Call {
	c.Subject = subject
	return c
}

// with sets an option, or drops it if value is empty.
func (c Call) with(name, value string) Call {
	c.Options = slices.DeleteFunc(slices.Clone(c.Options), func(o Option) bool { return o.Name == name })
	if value != "" {
		c.Options = append(c.Options, Option{name, value})
	}
	return c
}

func (c Call) from(offset int) Call { return c.with("offset", strconv.Itoa(offset)) }

func callOf(tool string, subject ...string) Call { return Call{Tool: tool, Subject: subject} }

func (c Call) String() string {
	words := []string{c.Tool}
	for _, word := range c.Subject {
		words = append(words, quoted(word))
	}
	for _, o := range c.Options {
		words = append(words, o.Name+"="+quoted(o.Value))
	}
	return strings.Join(words, " ")
}

// quoted keeps a shell from reading anything into a word.
func quoted(word string) string {
	isSpecial := func(r rune) bool {
		return r < 0x80 && (!isNameByte(byte(r)) || r == '$') && !strings.ContainsRune("./:#@,+=%-", r)
	}
	if word != "" && word[0] != '#' && !strings.ContainsFunc(word, isSpecial) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

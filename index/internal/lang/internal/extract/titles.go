package extract

import "strings"

// maxTitle is the most bytes of a test's title that are kept.
const maxTitle = 120

var unescapeQuotes = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, "\\`", "`")

// Title returns the name of a test whose title is written as text, without the quotes around it.
// It is one line, and never empty.
func Title(text string) string {
	words := strings.Fields(unescapeQuotes.Replace(Clip(text, MaxSignature)))
	if len(words) == 0 {
		return "(untitled)"
	}
	return Clip(strings.Join(words, " "), maxTitle)
}

// TestSignature returns the line that stands for a test in a skeleton, such as: it.skip "adds tax".
func TestSignature(callee, title string) string { return callee + ` "` + title + `"` }

// Package phrase spells counts, lists and cut text the same way in every answer and error.
package phrase

import (
	"fmt"
	"strings"
	"unicode"
)

// Count spells "1 file" and "2 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "ss"):
		return fmt.Sprintf("%d %ses", n, noun)
	case strings.HasSuffix(noun, "ry"), strings.HasSuffix(noun, "ty"):
		return fmt.Sprintf("%d %sies", n, strings.TrimSuffix(noun, "y"))
	default:
		return fmt.Sprintf("%d %ss", n, noun)
	}
}

// Some joins the first few of a list and counts the rest.
func Some(list []string, most int) string {
	if len(list) <= most {
		return strings.Join(list, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(list[:most], ", "), len(list)-most)
}

// Clip shortens text to at most limit bytes and marks the cut.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// ClipWords is Clip, but cuts after a whole parameter or word if one ends in the second half of the room.
func ClipWords(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for _, gap := range [...]string{", ", " "} {
		if at := strings.LastIndex(text[:limit], gap); at > limit/2 {
			return text[:at+len(gap)] + "…"
		}
	}
	return Clip(text, limit)
}

// FirstSentence returns the first sentence of a doc comment on one line, without its full stop.
// A blank line or a tag such as @param ends it too.
func FirstSentence(doc string) string {
	const shortDocLine = 60 // a shorter line was not wrapped for lack of room
	var words []string
	endedEarly := false
	for line := range strings.Lines(strings.TrimSpace(doc)) {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(fields[0], "@") {
			break
		}
		startsAnew := unicode.IsUpper(rune(fields[0][0])) || fields[0] == "-" || fields[0][0] == ':'
		if startsAnew && endedEarly {
			break // a summary without a full stop
		}
		words, endedEarly = append(words, fields...), len(strings.TrimSpace(line)) < shortDocLine
	}
	for i, word := range words {
		if strings.HasSuffix(word, ".") && !strings.HasSuffix(word, "e.g.") && !strings.HasSuffix(word, "i.e.") {
			words = words[:i+1]
			break
		}
	}
	return strings.TrimSuffix(strings.Join(words, " "), ".")
}

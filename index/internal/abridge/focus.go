package abridge

import (
	"slices"
	"strings"

	"skel/index/internal/words"
)

// A Focus is some words. A line holds one if it has its letters, whatever their case, or a word of the same stem.
type Focus struct {
	texts []string
	stems []words.Word
}

// NewFocus takes words with spaces, commas or bars between them.
func NewFocus(text string) Focus {
	f := Focus{texts: strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" \t\n,|", r) })}
	for _, word := range f.texts {
		if stem := words.Of(word); stem != words.None {
			f.stems = append(f.stems, stem)
		}
	}
	return f
}

// IsEmpty reports whether there are no words.
func (f Focus) IsEmpty() bool { return len(f.texts) == 0 }

func (f Focus) isIn(text string) bool {
	if f.IsEmpty() {
		return false
	}
	lower := strings.ToLower(text)
	if slices.ContainsFunc(f.texts, func(word string) bool { return strings.Contains(lower, word) }) {
		return true
	}
	for word := range words.Split(text) {
		if slices.Contains(f.stems, words.Of(word)) {
			return true
		}
	}
	return false
}

// Lines returns the lines after the header that hold a word, and the guards around them, as they are written.
func (b *Body) Lines(f Focus, file []string, nameLine int) []Row {
	header := b.headerEnd(nameLine)
	kept := make([]bool, len(b.lines))
	for i := header + 1; i < len(b.lines); i++ {
		kept[i] = f.isIn(file[b.first+i-1])
	}
	b.keepGuards(kept, header, b.isGuard)
	var rows []Row
	depths := make([]int, len(b.lines)) // of the rows within each line
	for i, l := range b.lines {
		if l.parent != none {
			depths[i] = depths[l.parent]
		}
		if !kept[i] {
			continue
		}
		rows = append(rows, Row{Line: b.first + i, Depth: depths[i], Text: strings.TrimSpace(file[b.first+i-1])})
		depths[i]++
		if b.isGuard(i) {
			for at, last := i+1, b.lastLine(i); at <= last; at++ { // a condition is of no use in part
				kept[at] = b.lines[at].code != ""
			}
		}
	}
	return rows
}

// Narrow returns the rows that hold a word, with the rows that enclose them. A condition that holds one keeps
// the exit that it leads to.
func (f Focus) Narrow(rows []Row) []Row {
	var kept []Row
	within := 0 // rows of a lesser depth enclose one that is kept
	for i, row := range slices.Backward(rows) {
		if row.Depth < within || f.isIn(row.Text) || leaves().MatchString(row.Text) && f.isIn(guardOf(rows, i)) {
			kept, within = append(kept, row), row.Depth
		}
	}
	slices.Reverse(kept)
	return kept
}

// guardOf returns the condition that row i stands directly under, or "".
func guardOf(rows []Row, i int) string {
	for _, above := range slices.Backward(rows[:i]) {
		if above.Depth < rows[i].Depth && branch().MatchString(above.Text) {
			return above.Text
		} else if above.Depth < rows[i].Depth {
			break
		}
	}
	return ""
}

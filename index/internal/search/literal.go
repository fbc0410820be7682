package search

import (
	"bytes"
	"strings"
)

// byFrequency holds the bytes that are common in source code, the commonest first.
const byFrequency = " etsraoin\tlcdupm\",.hgf'/:()_-=b;y{}v0w1k2x"

// A literal finds a fixed text by scanning for its rarest byte, which the processor does many bytes at a time.
// The zero value is found everywhere.
type literal struct {
	text      []byte
	foldsCase bool // text is lower case, and ASCII
	rarest    int  // an index into text
}

func newLiteral(text string, foldsCase bool) literal {
	if foldsCase {
		text = strings.ToLower(text)
	}
	l, best := literal{text: []byte(text), foldsCase: foldsCase}, -1
	for i, c := range l.text {
		rarity := strings.IndexByte(byFrequency, c)
		if rarity < 0 {
			rarity = len(byFrequency)
		}
		if rarity > best {
			l.rarest, best = i, rarity
		}
	}
	return l
}

// index returns the first place of the literal in text, or -1.
func (l *literal) index(text []byte) int {
	if len(l.text) == 0 {
		return 0
	}
	rare := l.text[l.rarest]
	if !l.foldsCase || rare < 'a' || rare > 'z' {
		return l.indexBy(rare, text)
	}
	// A stretch at a time, so that a spelling that never occurs is not sought to the end for each match of the other.
	const stretch = 2048
	for from := 0; from < len(text); from += stretch {
		part := text[from:min(len(text), from+stretch+len(l.text)-1)]
		lower := l.indexBy(rare, part)
		if lower >= 0 {
			part = part[:lower+len(l.text)]
		}
		if upper := l.indexBy(rare-'a'+'A', part); upper >= 0 {
			return from + upper
		}
		if lower >= 0 {
			return from + lower
		}
	}
	return -1
}

// indexBy returns the first place of the literal at which its rarest byte is spelled as rare.
func (l *literal) indexBy(rare byte, text []byte) int {
	last := len(text) - len(l.text)
	for at := 0; at <= last; at++ {
		skipped := bytes.IndexByte(text[at+l.rarest:last+l.rarest+1], rare)
		if skipped < 0 {
			break
		}
		at += skipped
		if l.starts(text[at:]) {
			return at
		}
	}
	return -1
}

func (l *literal) starts(text []byte) bool {
	for i, want := range l.text {
		c := text[i]
		if l.foldsCase && 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		if c != want {
			return false
		}
	}
	return true
}

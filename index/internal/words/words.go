// Package words splits code and queries into the same stemmed words, and builds each file's own small
// inverted index. There is no index across files, so an edit changes nothing but the edited file's.
package words

import (
	"iter"
	"strings"
	"sync/atomic"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"skel/index/internal/facts"
)

// A Word is the hash of a stem. None stands for a word that is not worth indexing.
type Word = uint32

// None is no word.
const None Word = 0

const maxWordLength = 32 // longer runs are hashes and encoded data

func isUpper(c byte) bool { return c-'A' < 26 }
func isLower(c byte) bool { return c-'a' < 26 || c >= 0x80 }
func isDigit(c byte) bool { return c-'0' < 10 }

// Split yields the words of identifiers and prose: "parseHTTPUrl2_x" gives parse, HTTP, Url2, x.
// Digits stay with their letters, so that e2e, 2fa and s3 are words.
func Split(text string) iter.Seq[string] { return split(text, false) }

// splitCode is Split without the keywords that mean something as part of a name, as in exportUsers.
func splitCode(text string) iter.Seq[string] { return split(text, true) }

func split(text string, isCode bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(text); {
			if c := text[i]; !isLower(c) && !isUpper(c) && !isDigit(c) {
				i++
				continue
			}
			start := i
			for i < len(text) && (isUpper(text[i]) || isDigit(text[i])) {
				i++
			}
			if i-start > 1 && i < len(text) && isLower(text[i]) && isUpper(text[i-1]) && !isPluralS(text, i) {
				i-- // the last capital starts the next word
			} else {
				for i < len(text) && (isLower(text[i]) || isDigit(text[i])) {
					i++
				}
			}
			if isCode && isKeyword(text, start, i) {
				continue
			}
			if !yield(text[start:i]) {
				return
			}
		}
	}
}

func isKeyword(text string, start, end int) bool {
	switch text[start:end] {
	case "export", "exports", "import", "number", "string", "String":
		return (start == 0 || !joins(text[start-1])) && (end == len(text) || !joins(text[end]))
	}
	return false
}

func joins(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) || c == '_' || c == '-' }

// isPluralS recognises the end of "URLs".
func isPluralS(text string, i int) bool {
	return text[i] == 's' && (i+1 == len(text) || !isLower(text[i+1]))
}

// stopWords are in nearly every function or sentence.
var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`const let var function return if else this new true false null undefined void async
		await from boolean any typeof def self func nil
		the an of to in is it be as at by or and for with that are was on do does`) {
		set[word] = true
	}
	return set
}()

// Stem returns the lower-case stem of a word.
func Stem(word string) string {
	env := snowballstem.NewEnv(strings.ToLower(word))
	english.Stem(env)
	return env.Current()
}

// recent saves nearly all stemming. A slot holds the high half of a spelling's hash, and below it the Word.
var recent [1 << 16]atomic.Uint64

// Of returns the Word of one result of Split.
func Of(word string) Word {
	hash := uint64(14695981039346656037)
	for i := range len(word) {
		c := word[i]
		if isUpper(c) {
			c |= 0x20
		}
		hash = (hash ^ uint64(c)) * 1099511628211
	}
	// A short spelling leaves the high half almost untouched, until it is mixed.
	hash = (hash ^ hash>>29) * 0xbf58476d1ce4e5b9
	slot := &recent[(hash^hash>>32)%uint64(len(recent))]
	if known := slot.Load(); known>>32 == hash>>32 {
		return Word(known)
	}
	w := stemmed(word)
	slot.Store(hash>>32<<32 | uint64(w))
	return w
}

func stemmed(word string) Word {
	if len(word) < 2 || len(word) > maxWordLength || strings.Trim(word, "0123456789") == "" || stopWords[strings.ToLower(word)] {
		return None
	}
	stem := Stem(word)
	w := facts.Hash(stem) | 2
	if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(word), "s"), "ing") && !strings.HasSuffix(stem, "ing") {
		return w | 1
	}
	return w &^ 1
}

// Sibling returns "type" for "typing" and the reverse. They are kept apart because in code such a form is
// often a noun with a meaning of its own: a setting is no set.
func Sibling(w Word) Word { return w ^ 1 }

// IsIngForm reports whether w is the one of two siblings that ends in -ing.
func IsIngForm(w Word) bool { return w&1 == 1 }

// IsCompound reports whether a name has several words.
func IsCompound(name string) bool {
	n := 0
	for range Split(name) {
		n++
	}
	return n > 1
}

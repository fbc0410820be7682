// Package search finds symbols and files from names and plain words, and the code that a question is
// about. It scans the graph's per-file tables and keeps no index of its own; it never reads a file.
//
// A name is matched by its letters (names.go). Words are matched first with files (text.go) and then with the
// symbols of the best files (filematch.go). Each of those symbols gets a score that is a weighted sum of signals
// (signals.go), whose weights (weights.go) are fitted to labelled cases (tune_test.go).
package search

import (
	"slices"
	"strings"
	"unicode"

	"skel/index/internal/words"
)

// Intent is what a query wants to know about the thing that it names.
type Intent uint8

// The intents.
const (
	Anything Intent = iota
	Definition
	Implementation
	Usage
)

func (i Intent) String() string {
	return [...]string{"any", "definition", "implementation", "usage"}[i]
}

// maxWordsRead bounds the work for a pasted page of text.
const maxWordsRead = 64

// A query is a text taken apart.
type query struct {
	typed    []string
	tokens   []string // as typed, without the words that only frame a question
	concepts []concept
	pairs    []pair
	// identifiers are the tokens that are spelled as code, each cut at its dots.
	identifiers []string
	intent      Intent
	wantsTests  bool
	wantsViews  bool
}

// A concept is one word of a query, with the other words that may stand for it.
type concept struct {
	text, stem string // in lower case
	terms      []term // the first is the word itself
	weight     float32
}

type term struct {
	word   words.Word
	weight float32
}

// A pair is two concepts that were typed side by side.
type pair struct {
	first, second int
	inIdentifier  bool
}

func parse(text string) *query {
	q := &query{typed: strings.Fields(text)}
	q.readTokens()
	previous := -1
	for i, token := range q.tokens {
		isIdentifier := looksLikeName(token) || i > 0 && startsWithCapital(token) && !isTitleCase(q.tokens)
		if isIdentifier {
			q.identifiers = append(q.identifiers, strings.FieldsFunc(token, isNoPartOfName)...)
		}
		startsToken := true
		for word := range words.Split(token) {
			at := q.addConcept(strings.ToLower(word), previous, isIdentifier)
			if at < 0 {
				continue
			}
			if previous >= 0 && previous != at {
				q.pairs = append(q.pairs, pair{previous, at, !startsToken})
			}
			previous, startsToken = at, false
		}
	}
	return q
}

// readTokens drops the words that frame a question, and notes what they ask for.
func (q *query) readTokens() {
	for i, token := range q.typed {
		token = strings.TrimSuffix(strings.TrimSuffix(strings.Trim(token, "\"'`,;?!"), "()"), "'s")
		lower := strings.ToLower(strings.TrimSuffix(token, "."))
		if len(q.typed) == 1 {
			q.tokens = append(q.tokens, token)
			break
		}
		q.wantsTests = q.wantsTests || testWords[lower]
		q.wantsViews = q.wantsViews || viewWords[strings.TrimSuffix(lower, "s")]
		if intent := intentWords[lower]; intent != Anything && (framing[strings.ToLower(q.typed[0])] || i == 0 && q.typed[1] == "of") {
			q.intent = intent
		} else if last := len(q.tokens) - 1; last >= 0 && q.tokens[last] == q.typed[i-1] && isCompound(q.tokens[last], lower) {
			q.tokens[last] = compound(q.tokens[last], lower)
		} else if token != "" && !framing[lower] {
			q.tokens = append(q.tokens, strings.TrimSuffix(token, "."))
		}
	}
	if len(q.tokens) == 0 {
		q.tokens = q.typed
	}
}

// addConcept returns the place of a word among the concepts, or -1 if it is none. previous is that of the word before.
func (q *query) addConcept(word string, previous int, inIdentifier bool) int {
	if base, ok := irregular[word]; ok {
		word = base
	}
	own := words.Of(word)
	if at := slices.IndexFunc(q.concepts, func(c concept) bool { return c.terms[0].word == own }); at >= 0 {
		return at
	}
	if own == words.None && previous >= 0 && unicode.IsDigit(rune(word[0])) { // "http/2"
		q.concepts[previous].add(words.Of(q.concepts[previous].text+word), 1)
	}
	if own == words.None || len(q.concepts) == maxWordsRead {
		return -1
	}
	w := &weights.Words
	c := concept{text: word, stem: words.Stem(word), terms: []term{{own, 1}, {words.Sibling(own), w.Sibling}}, weight: 1}
	c.addForms()
	if !inIdentifier && len(q.tokens) > 1 {
		c.weight = vocabulary().weightOf(own, w)
	}
	if previous >= 0 { // "web socket" for websocket
		joined := words.Of(q.concepts[previous].text + word)
		c.add(joined, 1)
		q.concepts[previous].add(joined, 1)
	}
	q.concepts = append(q.concepts, c)
	return len(q.concepts) - 1
}

func (c *concept) add(word words.Word, weight float32) {
	if word != words.None && weight > 0 && !slices.ContainsFunc(c.terms, func(t term) bool { return t.word == word }) {
		c.terms = append(c.terms, term{word, weight})
	}
}

// compound spells a phrasal verb as code does: "logging in" is login.
func compound(verb, particle string) string { return words.Stem(verb) + particle }

func isCompound(verb, particle string) bool { return compounds[compound(verb, particle)] }

// looksLikeName tells an identifier from a word of prose.
func looksLikeName(token string) bool {
	return strings.ContainsAny(token, "_$.") || strings.IndexFunc(token, unicode.IsLower) >= 0 &&
		strings.IndexFunc(token[1:], unicode.IsUpper) >= 0
}

func startsWithCapital(token string) bool { return strings.IndexFunc(token, unicode.IsUpper) == 0 }

// isTitleCase reports whether capitals are only the style of a heading.
func isTitleCase(tokens []string) bool {
	return !slices.ContainsFunc(tokens, func(token string) bool { return !startsWithCapital(token) })
}

func isNoPartOfName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$'
}

// IntentOf returns what a query asks about its subject.
func IntentOf(text string) Intent { return parse(text).intent }

// IsOneWord reports whether a query is a single name or word.
func IsOneWord(text string) bool { return len(strings.Fields(text)) == 1 }

// Package search finds symbols and files from names and plain words, and the code that a question is
// about. It scans the graph's per-file tables and keeps no index of its own; it never reads a file.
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

// maxConcepts is how many words of a query count.
const maxConcepts = 12

// minRepeatable keeps "re" off the short words with which it makes another: port, move, cord.
const minRepeatable = 5

// A query is a text taken apart.
type query struct {
	typed      []string
	tokens     []string // as typed, without the words that only frame a question
	concepts   []concept
	intent     Intent
	wantsTests bool
	wantsViews bool
	isSentence bool // it describes something rather than naming it
}

// A concept is one word of a query, with the other words that may stand for it.
type concept struct {
	terms  []term
	weight float32
}

type term struct {
	word   words.Word
	weight float32
}

func parse(text string) *query {
	tokens := strings.Fields(text)
	q := &query{typed: tokens}
	for i, token := range tokens {
		token = strings.TrimSuffix(strings.TrimSuffix(strings.Trim(token, "\"'`,;?!"), "()"), "'s")
		lower := strings.ToLower(strings.TrimSuffix(token, "."))
		if len(tokens) == 1 {
			q.tokens = append(q.tokens, token)
			break
		}
		q.wantsTests = q.wantsTests || testWords[lower]
		q.wantsViews = q.wantsViews || viewWords[strings.TrimSuffix(lower, "s")]
		if intent := intentWords[lower]; intent != Anything && (framing[strings.ToLower(tokens[0])] || i == 0 && tokens[1] == "of") {
			q.intent = intent
		} else if last := len(q.tokens) - 1; last >= 0 && q.tokens[last] == tokens[i-1] && isCompound(q.tokens[last], lower) {
			q.tokens[last] = compound(q.tokens[last], lower)
		} else if token != "" && !framing[lower] {
			q.tokens = append(q.tokens, strings.TrimSuffix(token, "."))
		}
	}
	if len(q.tokens) == 0 {
		q.tokens = tokens
	}
	q.isSentence = len(q.tokens) > 2 || len(q.tokens) == 2 && len(tokens) > 2 && q.intent == Anything
	previous := ""
	for _, token := range q.tokens {
		for word := range words.Split(token) {
			q.addConcept(strings.ToLower(word), previous)
			previous = strings.ToLower(word)
		}
	}
	return q
}

func (q *query) addConcept(word, previous string) {
	if base, ok := irregular[word]; ok {
		word = base
	}
	own := words.Of(word)
	if own == words.None || len(q.concepts) == maxConcepts ||
		slices.ContainsFunc(q.concepts, func(c concept) bool { return c.terms[0].word == own }) {
		return
	}
	c := concept{terms: append([]term{{own, 1}, {words.Sibling(own), siblingWeight}}, alternatives()[own]...), weight: 1}
	if vague[word] {
		c.weight = vagueWeight
	} else if len(q.tokens) > 1 && genericVerbs()[own] {
		c.weight = genericWeight
	}
	if joined := words.Of(previous + word); previous != "" && joined != words.None { // "web socket" for websocket
		c.terms = append(c.terms, term{joined, 1})
	}
	if again := words.Of("re" + word); again != words.None && len(word) >= minRepeatable { // "fresh" is kept by refresh
		c.terms = append(c.terms, term{again, siblingWeight})
	}
	q.concepts = append(q.concepts, c)
}

// compound spells a phrasal verb as code does: "logging in" is login.
func compound(verb, particle string) string { return words.Stem(verb) + particle }

func isCompound(verb, particle string) bool { return compounds[compound(verb, particle)] }

// looksLikeName tells an identifier from a word of prose.
func looksLikeName(token string) bool {
	return strings.ContainsAny(token, "_$.") || strings.IndexFunc(token, unicode.IsLower) >= 0 &&
		strings.IndexFunc(token[1:], unicode.IsUpper) >= 0
}

// IntentOf returns what a query asks about its subject.
func IntentOf(text string) Intent { return parse(text).intent }

// IsOneWord reports whether a query is a single name or word.
func IsOneWord(text string) bool { return len(strings.Fields(text)) == 1 }

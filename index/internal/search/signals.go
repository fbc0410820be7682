package search

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"skel/index/internal/words"
)

// A signal is one thing that speaks for or against a result. A score is the sum of each signal times its weight, and
// the weights have the signals' own types. A "share" is the part of the query that something holds, from 0 to 1,
// in which a rare word counts more than a common one.

// fileSignals are the same for all symbols of a file.
type fileSignals struct {
	Rough       float32 // its BM25 beside the best file's
	Held        float32 // the share that is anywhere in it: all words once are better than one word often
	Home        float32 // how often it has the words, beside the file that has them most
	Pairs       float32 // the share that stands side by side in it, as in the query: "real time" is no setRealName
	Identifiers float32 // the same for the words of an identifier, which is then most likely used here
	Doc         float32 // the share in the doc of the file or its types, which say what it is for
	Declared    float32 // the share in the names of its symbols, which Rough overrates
	Symbols     float32 // how many of its symbols match

	Name     float32 // the share in its name
	OnlyName float32 // the share that few other files have in their names
	Subject  float32 // its name is the query's first words, which are its subject
	Aside    float32 // its name has those and others, so it is about something beside the subject
	NamedAs  float32 // the query spells its name as an identifier
	Declares float32 // the query spells an identifier that it declares
	Parent   float32 // the share in the name of its folder
	Folders  float32 // the share in any of its folders

	Tested     float32 // a test that matches uses it: titles of tests are in people's words
	Users      float32 // a match in another file uses it
	Neighbours float32 // other files of its folder match

	Size      float32 // a long file holds many words by chance
	Depth     float32 // what lies in many folders is a detail
	Test      float32 // unless tests are asked for
	Generated float32
	Stub      float32 // it only declares what another file implements
}

// symbolSignals tell the symbols of a file apart.
type symbolSignals struct {
	Text      float32 // BM25F over its name, owner, signature, doc, body and path
	Relative  float32 // the same beside the best symbol's, since long queries score low throughout
	Held      float32 // the share that is anywhere in it
	Pairs     float32 // the share that stands side by side in it
	Owner     float32 // the share in its class's name
	NameShare float32 // how much of its name is words of the query
	NamedAs   float32 // the query spells its name, or its owner's, as an identifier
	LikeName  float32 // an identifier in the query is nearly its name

	Callers float32 // its callers match too, so it is part of the subject and no stray mention
	Callees float32
	Tested  float32 // a test that matches uses it
	Members float32 // its members match, and one of those is then the better answer

	Size  float32 // a one-liner seldom does what a sentence says
	Rank  float32 // PageRank
	Users float32 // how much code relies on it
	// Plain words mostly describe what a function does, so the other kinds count beside that.
	Method, Class, Type, Variable, Field, Key float32
	Local                                     float32 // it is nested in a function
	Abstract                                  float32 // it has no body
	View                                      float32 // it is markup, and the query does not ask for that
}

// flowSignals say whether a question needs a symbol. Seeds are the best results of a search for the question.
type flowSignals struct {
	Search    float32 // its score in that search, beside the best
	Text      float32 // as symbolSignals.Relative
	NameShare float32
	FileSize  float32

	Spread   float32 // the weight that reaches it from the seeds along the graph, so that it need share no word
	Callers  float32 // seeds call it
	InFile   float32 // other seeds lie in its file
	InFolder float32 // or in its folder: a feature's code lies together

	Size    float32
	Calls   float32 // what calls much directs the work; an icon or a getter does not
	Exposed float32 // other files use it
	HasDoc  float32
	// As in symbolSignals. Outside is a test, generated code or a stub.
	Method, Class, Type, Variable, Field, Key, Local, Abstract, View, Outside float32
}

type anySignals interface {
	fileSignals | symbolSignals | flowSignals
}

// valuesOf returns the fields of some signals, in order.
func valuesOf[T anySignals](signals *T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(signals)), unsafe.Sizeof(*signals)/unsafe.Sizeof(float32(0)))
}

func weighted[T anySignals](signals, weights *T) (sum float32) {
	w := valuesOf(weights)
	for i, value := range valuesOf(signals) {
		sum += value * w[i]
	}
	return sum
}

// partsOf spells what each signal adds to a score, leaving out those that round to nothing.
func partsOf[T anySignals](signals, weights *T) string {
	var parts []string
	for i, value := range valuesOf(signals) {
		if part := value * valuesOf(weights)[i]; max(part, -part) >= 0.005 {
			name := strings.Join(slices.Collect(words.Split(reflect.TypeFor[T]().Field(i).Name)), " ")
			parts = append(parts, fmt.Sprintf("%s %+.2f", strings.ToLower(name), part))
		}
	}
	return strings.Join(parts, ", ")
}

func oneIf(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

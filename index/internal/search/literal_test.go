package search

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLiteralAgreesWithIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func(length int) string {
		text := make([]byte, length)
		for i := range text {
			text[i] = "eEzZ_"[random.IntN(5)]
		}
		return string(text)
	}
	for range 2000 {
		// The padding puts the matches around the end of a stretch.
		text, wanted := strings.Repeat(" ", random.IntN(2)*2030)+word(random.IntN(40)), word(1+random.IntN(4))
		exact, folded := newLiteral(wanted, false), newLiteral(wanted, true)
		if got, want := exact.index([]byte(text)), strings.Index(text, wanted); got != want {
			t.Fatalf("%q in %q: at %d, want %d", wanted, text, got, want)
		}
		if got, want := folded.index([]byte(text)), strings.Index(strings.ToLower(text), strings.ToLower(wanted)); got != want {
			t.Fatalf("%q in any case in %q: at %d, want %d", wanted, text, got, want)
		}
	}
}

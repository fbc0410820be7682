package graph

import (
	"strings"
	"testing"
)

func TestLinearize(t *testing.T) {
	for _, c := range []struct{ name, bases, want string }{
		{"a chain", "Z:A A:B", "ZAB"},
		{"a diamond", "Z:AB A:O B:O", "ZABO"},
		{"depth first where nothing is shared", "Z:AB A:X B:Y", "ZAXBY"},
		{"bases keep their written order", "Z:KLM K:ABC L:DBE M:DA A:O B:O C:O D:O E:O", "ZKLMDABCEO"},
		{"no order exists", "Z:AB A:XY B:YX", "ZABXY"},
		{"a cycle", "Z:A A:Z", "ZA"},
	} {
		bases := map[rune][]rune{}
		for _, class := range strings.Fields(c.bases) {
			bases[rune(class[0])] = []rune(class[2:])
		}
		if got := string(Linearize('Z', func(class rune) []rune { return bases[class] })); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

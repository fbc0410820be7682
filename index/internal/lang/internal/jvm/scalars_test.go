package jvm

import (
	"testing"

	"skel/index/internal/facts"
)

func TestLiteral(t *testing.T) {
	var b facts.Builder
	b.Reset()
	for text, want := range map[string]string{"1": "int", "0xFE": "int", "0x1F": "int", "-1L": "long", "1f": "float",
		".5": "double", "1e3": "double", "0x1p3": "double", "'a'": "char", "true": "boolean"} {
		if Literal(&b, text) != Primitive(&b, want) {
			t.Errorf("%s is no %s", text, want)
		}
	}
}

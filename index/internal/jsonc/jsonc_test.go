package jsonc

import (
	"strings"
	"testing"
)

func TestOnlyRealBracketsCountAsNesting(t *testing.T) {
	many := strings.Repeat("[", 2*maxDepth)
	for text, tooDeep := range map[string]bool{
		many:                                     true,
		strings.Repeat(`["]",/*]*/`, 2*maxDepth): true,
		`["\"` + many + `"]`:                     false,
		"/*" + many + "*/ 1 //" + many + "\n":    false,
	} {
		if _, err := Parse([]byte(text)); (err != nil) != tooDeep || tooDeep && !strings.Contains(err.Error(), "levels deep") {
			t.Errorf("%.20s: %v", text, err)
		}
	}
}

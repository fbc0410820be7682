package ignore

import (
	"strings"
	"testing"
)

func FuzzIndexPaths(f *testing.F) {
	entry := strings.Repeat("\x00", 62)
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + entry + "a\x00"))
	f.Add([]byte("DIRC\x00\x00\x00\x04\x00\x00\x00\x02" + entry + "\x00ab\x00" + entry + "\x01c\x00"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		for _, cut := range [][]byte{raw, raw[:len(raw)/2], raw[:max(0, len(raw)-1)]} {
			if paths := indexPaths(cut, 20); paths != "" && !strings.HasSuffix(paths, "\x00") {
				t.Errorf("unterminated: %q", paths)
			}
		}
	})
}

// The hints that make matching fast must never dismiss a match.
func FuzzHints(f *testing.F) {
	f.Add("**/bin/**", "a/bin/b")
	f.Add(`*.[[:alpha:]-]\?s`, "a.t?s")
	f.Fuzz(func(t *testing.T, line, path string) {
		r, ok := parseRule(line)
		if !ok || path == "" || strings.HasSuffix(path, "/") || !r.glob.matches(path) {
			return
		}
		contains, lastByte := r.glob.hints()
		if !strings.Contains(path, contains) || lastByte != 0 && lastByte != path[len(path)-1] {
			t.Errorf("%q matches %q against its hints %q, %q", line, path, contains, lastByte)
		}
	})
}

package main

import (
	"io"
	"strings"
	"testing"
)

func TestControlsAreShown(t *testing.T) {
	const text, want = "é\t\x1b]0;title\a\r\u009b\x9b\r\n", "é\t␛]0;title␇␍\ufffd\ufffd\n"
	var got strings.Builder
	if n, err := io.WriteString(controlsShown{&got}, text); n != len(text) || err != nil || got.String() != want {
		t.Errorf("wrote %q (%d, %v), want %q", got.String(), n, err, want)
	}
}

package tui

import (
	"slices"
	"strings"
)

// A commandHistory is the lines that the palette has run, each once, the latest first.
type commandHistory struct {
	lines []string
	// While the field shows an earlier line, back counts from 1 which one, and draft is what had been typed.
	back  int
	draft string
}

const maxCommands = 200

func (h *commandHistory) add(line string) {
	others := slices.DeleteFunc(h.lines, func(other string) bool { return other == line })
	h.lines = slices.Insert(others[:min(len(others), maxCommands-1)], 0, line)
}

func (h *commandHistory) isRecalling() bool { return h.back > 0 }

func (h *commandHistory) stopRecalling() { h.back = 0 }

// recall returns the next older or newer line that begins with what had been typed. After the newest comes that text itself.
func (h *commandHistory) recall(field string, older bool) (line string, found bool) {
	if !h.isRecalling() {
		h.draft = field
	}
	step := -1
	if older {
		step = 1
	}
	for back := h.back + step; back >= 0 && back <= len(h.lines); back += step {
		if back == 0 {
			h.back = 0
			return h.draft, true
		}
		if strings.HasPrefix(h.lines[back-1], h.draft) {
			h.back = back
			return h.lines[back-1], true
		}
	}
	return "", false
}

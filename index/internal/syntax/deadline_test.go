package syntax

import (
	"testing"
	"time"
)

func TestOnlyProcessorTimeFailsAParse(t *testing.T) {
	for name, c := range map[string]struct {
		needs    time.Duration // of the processor
		slowdown time.Duration
		parsed   bool
		attempts int
	}{
		"an idle machine": {time.Second, 1, true, 1},
		"a busy machine":  {time.Second, 30, true, 3},
		"an endless file": {time.Hour, 1, false, 1},
		"both":            {time.Hour, 4, false, 2},
	} {
		var used time.Duration
		attempts := 0
		parsed := withFairDeadline(func() time.Duration { return used }, func(limit time.Duration) bool {
			attempts++
			used += min(c.needs, limit/c.slowdown)
			return c.needs <= limit/c.slowdown
		})
		if parsed != c.parsed || attempts != c.attempts {
			t.Errorf("%s: parsed is %v after %d attempts, want %v after %d", name, parsed, attempts, c.parsed, c.attempts)
		}
	}
}

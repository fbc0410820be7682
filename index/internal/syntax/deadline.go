package syntax

// #include <stdint.h>
// int64_t thread_nanoseconds(void);
import "C"

import (
	"runtime"
	"time"
)

// maxAttempts ends the retries of a parse that fails at once, as it does without memory.
const maxAttempts = 8

func threadTime() time.Duration { return time.Duration(C.thread_nanoseconds()) }

// withFairDeadline reports whether parse succeeds. Tree-sitter's deadline is in wall time, but a failure is cached
// with the file, so it must be the file's fault. An attempt that had the processor for under half of MaxParseTime,
// on a busy or suspended machine, is made again with twice the time.
func withFairDeadline(used func() time.Duration, parse func(limit time.Duration) bool) bool {
	runtime.LockOSThread() // used reads one thread's clock
	defer runtime.UnlockOSThread()
	for attempt := range maxAttempts {
		before := used()
		if parse(MaxParseTime << attempt) {
			return true
		}
		if used()-before >= MaxParseTime/2 {
			break
		}
	}
	return false
}

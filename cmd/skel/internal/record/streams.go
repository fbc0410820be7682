package record

import (
	"io"
	"os"
	"slices"
	"time"
)

const (
	// quietTime ends the copying once the child has gone while something that it left running holds the stream open.
	quietTime = 200 * time.Millisecond
	// maxLateChunks does the same if that keeps writing. No pipe or terminal buffers as many reads.
	maxLateChunks = 256
)

// An Exit is how the child ended.
type Exit struct {
	Code   int       // 128 plus its number for a signal
	signal os.Signal // that killed it, if any
}

// copyOutput copies what the child writes to from into to and transcript, until there is no more after exited closes.
func copyOutput(from *os.File, to, transcript io.Writer, exited <-chan struct{}) {
	chunks, done := make(chan []byte), make(chan struct{})
	defer close(done)
	go func() {
		defer close(chunks)
		buffer := make([]byte, 64<<10)
		for {
			n, err := from.Read(buffer)
			if err != nil { // a pseudo-terminal's end is an error other than EOF
				return
			}
			select {
			case chunks <- slices.Clone(buffer[:n]):
			case <-done:
				return
			}
		}
	}()
	var quiet <-chan time.Time
	for late := 0; late < maxLateChunks; {
		select {
		case chunk, open := <-chunks:
			if !open {
				return
			}
			_, _ = transcript.Write(chunk) // it reports at its Close
			if _, err := to.Write(chunk); err != nil {
				from.Close() // so that the child meets the broken pipe itself
				return
			}
		case <-exited:
			exited = nil
		case <-quiet:
			return
		}
		if exited == nil {
			quiet = time.After(quietTime)
			late++
		}
	}
}

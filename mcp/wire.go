package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"

	"skel/index"
)

const (
	// progressInterval is the least time between two notifications of one call.
	progressInterval = 250 * time.Millisecond
	// lastCallsTimeout is how long calls may go on once the input has ended, so that requests piped
	// in from a file are answered while a client that has left does not wait for a cold index.
	lastCallsTimeout = 2 * time.Second
)

// A wire is the connection to the client. Each Write is one whole message.
type wire struct {
	in    io.Reader
	ended atomic.Bool // in has given EOF

	mu  sync.Mutex // guards out
	out io.Writer

	alive  context.Context // ends with the server, or lastCallsTimeout after the input
	hangUp context.CancelFunc
}

func newWire(ctx context.Context, in io.Reader, out io.Writer) *wire {
	w := &wire{in: in, out: out}
	w.alive, w.hangUp = context.WithCancel(ctx)
	return w
}

func (w *wire) Read(p []byte) (int, error) {
	n, err := w.in.Read(p)
	if errors.Is(err, io.EOF) && !w.ended.Swap(true) {
		time.AfterFunc(lastCallsTimeout, w.hangUp)
	}
	return n, err
}

func (w *wire) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(p)
}

// outliveInput returns a context that ends when the client cancels request, but not, as request
// itself does, the moment that the input ends.
func (w *wire) outliveInput(request context.Context) (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancel(w.alive)
	stop := context.AfterFunc(request, func() {
		if !w.ended.Load() {
			cancel()
		}
	})
	return ctx, func() {
		stop()
		cancel()
	}
}

type progressNotification struct {
	JSONRPC string                              `json:"jsonrpc"`
	Method  string                              `json:"method"`
	Params  protocol.ProgressNotificationParams `json:"params"`
}

// reportProgress tells a client that asked for it how far indexing has come, until stop is called.
// It bypasses mcp-go's queue, from which a notification could arrive after the call's answer.
func (w *wire) reportProgress(meta *protocol.Meta, progress func() index.Progress) (stop func()) {
	if meta == nil || meta.ProgressToken == nil || progress().Ready {
		return func() {}
	}
	done := make(chan struct{})
	go func() {
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		// The protocol wants each figure above the last, so none is sent twice.
		for sent := -1; ; {
			if p := progress(); !p.Ready && p.Done > sent {
				sent = p.Done
				// A client that has gone is noticed on the input.
				_ = json.NewEncoder(w).Encode(progressNotification{protocol.JSONRPC_VERSION, "notifications/progress",
					protocol.ProgressNotificationParams{ProgressToken: meta.ProgressToken,
						Progress: float64(p.Done), Total: float64(p.Total), Message: p.String()}})
			}
			select {
			case <-done:
				return
			case <-ticker.C:
			}
		}
	}()
	return func() { done <- struct{}{} }
}

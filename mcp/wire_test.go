package mcp

import (
	"bufio"
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"

	"skel/index"
)

func TestProgressRisesAndStopsWithTheCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		start := time.Now()
		progress := func() index.Progress {
			if time.Since(start) < time.Second {
				return index.Progress{}
			}
			return index.Progress{Done: 4, Total: 9}
		}
		w := newWire(t.Context(), nil, &out)
		w.reportProgress(&protocol.Meta{}, progress)() // not asked for
		stop := w.reportProgress(&protocol.Meta{ProgressToken: "p"}, progress)
		time.Sleep(3 * time.Second)
		stop()
		const head = `{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":"p",`
		want := head + `"progress":0,"message":"listing files"}}` + "\n" + head + `"progress":4,"total":9,"message":"indexing 4 of 9 files"}}` + "\n"
		if out.String() != want {
			t.Errorf("got\n%swant\n%s", out.String(), want)
		}
	})
}

func TestACallEndsWithItsCancellationButOutlivesTheInput(t *testing.T) {
	for inputEnds, want := range map[bool]time.Duration{false: 0, true: lastCallsTimeout} {
		synctest.Test(t, func(t *testing.T) {
			w := newWire(t.Context(), strings.NewReader(""), io.Discard)
			request, cancel := context.WithCancel(t.Context())
			ctx, release := w.outliveInput(request)
			defer release()
			if inputEnds {
				_, _ = bufio.NewReader(w).ReadByte()
			}
			start := time.Now()
			cancel()
			if <-ctx.Done(); time.Since(start) != want {
				t.Errorf("input ended: %v; the call lasted %v, want %v", inputEnds, time.Since(start), want)
			}
		})
	}
}

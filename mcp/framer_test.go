package mcp

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestBatchesAreJoinedAndCancelledCallsGetNoResponse(t *testing.T) {
	const a, b, cancel = `{"id":1,"method":"ping"}`, `{"id":2,"method":"ping"}`, `{"method":"notifications/cancelled","params":{"requestId":1}}`
	for in, want := range map[string]string{
		"[" + a + "," + b + "]":            `[{"id":1},{"id":2}]`,
		"[" + a + "," + b + "]\n" + cancel: `[{"id":2}]`,
		a + "\n" + b + "\n" + cancel:       `{"id":2}`,
	} {
		var out strings.Builder
		f := newFramer(strings.NewReader(in+"\n"), &out)
		if read, _ := io.ReadAll(f); !strings.HasPrefix(string(read), a+"\n"+b+"\n") {
			t.Errorf("%s was read as %s", in, read)
		}
		fmt.Fprintln(f, `{"id":1}`)
		fmt.Fprintln(f, `{"id":2}`)
		if out.String() != want+"\n" {
			t.Errorf("%s got %s, want %s", in, out.String(), want)
		}
	}
}

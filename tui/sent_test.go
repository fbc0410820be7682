package tui

import (
	"bufio"
	"image"
	"io"
	"os"
	"regexp"
	"testing"

	"skel/index"
	"skel/mcp"
)

// serveCalls makes calls to a real server on root, which logs them. Each is the params of a request.
func serveCalls(t *testing.T, root string, calls ...string) {
	t.Helper()
	requests, send := io.Pipe()
	answers, answer := io.Pipe()
	served := make(chan error)
	go func() {
		served <- mcp.Serve(t.Context(), requests, answer, mcp.Options{Root: root, Tools: index.Operations()})
	}()
	reader := bufio.NewReader(answers)
	for _, params := range calls {
		if _, err := io.WriteString(send, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":`+params+"}\n"); err != nil {
			t.Fatal(err)
		}
		if _, err := reader.ReadString('\n'); err != nil {
			t.Fatal(err)
		}
	}
	send.Close()
	if err := <-served; err != nil {
		t.Fatal(err)
	}
}

func TestAgentViewShowsArgumentsAsSent(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS(sample)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(root+"/.env", []byte("TOKEN=hunter2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	serveCalls(t, root, `{"name":"get_system_config","arguments":[1]}`, `{"name":"read_file","arguments":{"path":".env"}}`,
		`{"name":"find_references","arguments":{"target":"Cart.total","max_depth":2,"depth":"1","wait_for_previous":true}}`)
	u := newUser(t, openIndex(t, root), image.Pt(160, 45))
	for _, step := range []struct {
		keys []string
		want string
	}{
		{[]string{"<esc>", "5", "G"}, `refs \(ignored: max_depth\) Cart.total`},
		{nil, `target: "Cart.total" .*\n.*max_depth: 2  unknown, so ignored .*\n.*depth: "1" .*\n.*wait_for_previous: true  the client's own .*\n.*answer`},
		// Neither the server's note nor the masking of secrets is a difference.
		{[]string{"d"}, `no difference`},
		{[]string{"<esc>", "k", "d"}, `no difference`},
		{[]string{"<esc>", "k"}, `not an object: \[1\]`},
	} {
		u.press(step.keys...)
		u.wait()
		if !regexp.MustCompile(step.want).MatchString(u.screen()) {
			t.Fatalf("after %q, no %s on\n%s", step.keys, step.want, u.screen())
		}
	}
}

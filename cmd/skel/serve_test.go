package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"skel/index"
	"skel/index/eval"
)

// shopCalls has a call of each operation on testdata/shop, as JSON and as a command line.
var shopCalls = map[string]struct {
	arguments, words, shows string
	ofProcess               bool // the answer tells of the process that gives it
}{
	"search_symbol":            {`{"query":"cart total","limit":2}`, "cart total --limit 2", "src/cart.ts", false},
	"search_mcp_prewarm_cache": {`{"query":"money"}`, "money", "money.ts", false},
	"audit_structure":          {`{"kind":"cycles"}`, "cycles", "import cycles", false},
	"get_change_impact":        {`{"targets":"Cart.total"}`, "targets=Cart.total", "checkout", false},
	"get_file_skeleton":        {`{"filename":"src/cart.ts"}`, "src/cart.ts", "add(price: number)", false},
	"read_symbol_details":      {`{"symbolName":"format","filename":"src/cart.ts"}`, "format filename=src/cart.ts", "cents", false},
	"get_symbol_source":        {`{"symbolName":"Cart.total"}`, "--symbol-name Cart.total", "reduce", false},
	"find_references":          {`{"target":"money.ts#format","depth":2}`, "money.ts#format --depth 2", "checkout", false},
	"get_codebase_topology":    {`{"topK":3}`, "3", "format", false},
	"search_text":              {`{"pattern":"Please.p","regex":true}`, "Please.p --regex", "Please pay", false},
	"explore":                  {`{"question":"how does checkout work"}`, "how does checkout work", "checkout", false},
	"trace_flow":               {`{"from":"checkout"}`, "checkout", "Cart.total", false},
	"read_file":                {`{"path":"src/money.ts","lineRange":[2,3]}`, "src/money.ts --line-range 2-3", "toFixed", false},
	"repo_index":               {`{"targetDir":"src"}`, "src", "checkout", true},
	"get_system_config":        {`{}`, "", "files", true},
	"index_cache_stats":        {`{}`, "", "disk", true},
	"index_cache_invalidate":   {`{}`, "", "", true},
}

// A client talks to the real program over its standard streams.
type client struct {
	t      *testing.T
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr strings.Builder
	lastID int
}

type mcpResult struct {
	Instructions string
	IsError      bool
	Content      []struct{ Text string }
	Tools        []struct {
		Name        string
		InputSchema struct {
			Type       string
			Properties map[string]json.RawMessage
		}
		Annotations map[string]bool
	}
}

func (s *sandbox) connect(args ...string) *client {
	s.t.Helper()
	c := &client{t: s.t, cmd: s.command("skel", args...)}
	c.in, _ = c.cmd.StdinPipe()
	out, _ := c.cmd.StdoutPipe()
	c.out, c.cmd.Stderr = bufio.NewReader(out), &c.stderr
	if err := c.cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	return c
}

func (s *sandbox) serve(args ...string) (c *client, instructions string) {
	s.t.Helper()
	c = s.connect(append([]string{"--mcp"}, args...)...)
	hello := c.request("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`)
	fmt.Fprintln(c.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return c, hello.Instructions
}

func receive[T any](c *client) (message T) {
	c.t.Helper()
	if line, _ := c.out.ReadBytes('\n'); json.Unmarshal(line, &message) != nil {
		c.t.Fatalf("the program wrote %q", line)
	}
	return message
}

func (c *client) send(method, params string) {
	c.lastID++
	fmt.Fprintf(c.in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", c.lastID, method, params)
}

func (c *client) request(method, params string) mcpResult {
	c.t.Helper()
	c.send(method, params)
	return receive[struct{ Result mcpResult }](c).Result
}

func (c *client) call(tool, arguments string) (text string, isError bool) {
	c.t.Helper()
	result := c.request("tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, tool, arguments))
	if len(result.Content) != 1 {
		c.t.Fatalf("%s gave %+v, want one block of text", tool, result)
	}
	return result.Content[0].Text, result.IsError
}

// expectQuietExit waits for the program, which must have nothing more to say.
func (c *client) expectQuietExit() {
	c.t.Helper()
	rest, _ := io.ReadAll(c.out)
	if err := c.cmd.Wait(); err != nil || len(rest)+c.stderr.Len() > 0 {
		c.t.Errorf("the program ended with %v, %q and on standard error %q", err, rest, c.stderr.String())
	}
}

func (c *client) close() {
	c.t.Helper()
	c.in.Close()
	c.expectQuietExit()
}

// ownCounts are what an answer tells of the process that gives it: how often it was called, and what it has cached.
var ownCounts = regexp.MustCompile(`(?m)(?:^|; )(cache|session|memory|reads|freshness):.*|\d+ hits?, \d+ miss(es)?`)

func TestEveryWayInGivesTheSameText(t *testing.T) {
	s := newSandbox(t)
	s.output("skel", "index")
	server, _ := s.serve()
	batch := s.connect("batch")
	browser := s.terminal(400, 100, "skel") // wide enough to wrap no line
	browser.expect("entry points and areas")
	browser.press("\tz")
	for _, operation := range index.Operations() {
		call, found := shopCalls[operation.Name]
		if !found {
			t.Fatalf("shopCalls lacks %s", operation.Name)
		}
		words := strings.TrimSpace(operation.Command + " " + call.words)
		sent, isError := server.call(operation.Name, strings.Replace(call.arguments, `{"`, `{"wait_for_previous":true,"`, 1))
		if isError || !strings.Contains(sent, call.shows) {
			t.Errorf("%s by MCP gave\n%s\nwant %q in it", operation.Name, sent, call.shows)
		}
		fmt.Fprintf(batch.in, `{"tool":%q,"arguments":%s}`+"\n", operation.Name, call.arguments)
		shared := func(text string) string {
			if call.ofProcess {
				text = ownCounts.ReplaceAllString(text, "$1")
			}
			return strings.TrimSuffix(text, "\n")
		}
		for way, text := range map[string]string{
			"batch":              receive[index.Result](batch).Text,
			"the command line":   s.output("skel", strings.Fields(words)...),
			"the browser's pane": browser.paneAfter(words, operation.Name),
		} {
			if shared(text) != shared(sent) {
				t.Errorf("%s by %s gave\n%s\nand by MCP\n%s", operation.Name, way, text, sent)
			}
		}
	}
	server.close()
	batch.close()
	browser.press("q")
	browser.expectExit()

	var report eval.Report
	if err := json.Unmarshal([]byte(s.output("skel", "report", "--json")), &report); err != nil ||
		report.Summary.Calls != len(shopCalls) || report.Summary.Client != "test" {
		t.Errorf("the log gave (%v) %+v", err, report.Summary)
	}
}

func TestToolList(t *testing.T) {
	server, _ := newSandbox(t).serve()
	defer server.close()
	tools := server.request("tools/list", "{}").Tools
	if len(tools) != len(shopCalls) {
		t.Errorf("%d tools, want %d", len(tools), len(shopCalls))
	}
	for _, tool := range tools {
		hints := tool.Annotations
		if tool.InputSchema.Type != "object" || tool.InputSchema.Properties == nil || len(hints) != 4 || hints["destructiveHint"] ||
			hints["openWorldHint"] || hints["readOnlyHint"] == (tool.Name == "index_cache_invalidate") {
			t.Errorf("%+v", tool)
		}
	}
}

func TestChosenToolsAndNoLog(t *testing.T) {
	s := newSandbox(t)
	server, instructions := s.serve("--tools", "search_symbol,refs", "--no-log")
	if tools := server.request("tools/list", "{}").Tools; len(tools) != 2 || strings.Contains(instructions, "explore") {
		t.Errorf("offered %+v with %q", tools, instructions)
	}
	if text, isError := server.call("find_references", `{"target":"Cart","depth":"deep"}`); !isError || !strings.Contains(text, "depth") {
		t.Errorf("a wrong argument gave %q", text)
	}
	text, isError := server.call("search_symbol", `{"query":"Cart","fuzzy":true,"wait_for_previous":true}`)
	if isError || !strings.HasSuffix(text, `ignored: search_symbol has no argument "fuzzy"`) {
		t.Errorf("an unknown argument gave %q", text)
	}
	server.close()
	if list := s.output("skel", "report", "--list", "--json"); list != "[]\n" {
		t.Errorf("the sessions are %s", list)
	}
}

func TestAFailingLogFailsNoCall(t *testing.T) {
	s := newSandbox(t)
	s.env = append(s.env, "SKEL_STATE_DIR="+filepath.Join(s.project, "src", "cart.ts"))
	server, _ := s.serve()
	defer server.close()
	if text, isError := server.call("search_symbol", `{"query":"Cart"}`); isError {
		t.Error(text)
	}
}

func TestAHomeFolderIsServedOnlyByName(t *testing.T) {
	s := newSandbox(t)
	s.env = append(s.env, "HOME="+s.project)
	for _, args := range [][]string{nil, {"."}} {
		server, _ := s.serve(args...)
		if text, refused := server.call("search_symbol", `{"query":"Cart"}`); refused != (args == nil) || refused != strings.Contains(text, "home folder") {
			t.Errorf("with %q: %s", args, text)
		}
		server.close()
	}
}

func TestServerAnswersTheLastCallAndEndsOnEOFAndSIGTERM(t *testing.T) {
	s := newSandbox(t)
	server, _ := s.serve()
	server.send("tools/call", `{"name":"search_symbol","arguments":{"query":"Cart"}}`)
	server.in.Close()
	if result := receive[struct{ Result mcpResult }](server).Result; len(result.Content) != 1 {
		t.Errorf("the last call gave %+v", result)
	}
	server.expectQuietExit()

	server, _ = s.serve()
	if err := server.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	server.expectQuietExit()
}

func TestBatchOutlivesBadLines(t *testing.T) {
	batch := newSandbox(t).connect("batch")
	defer batch.close()
	for _, c := range [][2]string{
		{"\ufeff" + `{"tool": "search_symbol", "arguments": {"query": "Cart"}}` + "\r\n", "class Cart"},
		{`{"tool": `, "line 3 is not JSON"},
		{`[1]`, "line 4 names no tool"},
		{`{"tool": "search_symbol", "arguments": {"query": "` + strings.Repeat("x", 1<<20) + `"}}`, "shorten it"},
		{`{"tool": "get_system_config"}`, "files"},
	} {
		fmt.Fprintln(batch.in, c[0])
		if text := receive[index.Result](batch).Text; !strings.Contains(text, c[1]) {
			t.Errorf("%.60q gave %q, want %q", c[0], text, c[1])
		}
	}
}

//go:build integration

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"skel/index"
	"skel/index/eval"
	"skel/index/session"
)

// These tests drive the real Gemini CLI. No model is involved: a local server plays back scripted replies.

const geminiSettings = `{
  "privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "security": {"auth": {"selectedType": "gemini-api-key"}}, "tools": {"useRipgrep": false},
  "model": {"name": "gemini-2.5-flash"}
}`

// A reply is one scripted response of the model.
type reply struct {
	parts  []string // as JSON
	tokens session.ModelTokens
}

func says(text string) string { return fmt.Sprintf(`{"text":%q}`, text) }

func calls(tool, arguments string) string {
	return fmt.Sprintf(`{"functionCall":{"name":%q,"args":%s}}`, tool, arguments)
}

// A modelRequest is what the client sent to the model.
type modelRequest struct {
	Contents []struct {
		Parts []struct {
			Text             string
			FunctionResponse *struct {
				Name     string
				Response struct{ Output, Error string }
			}
		}
	}
	Tools []struct{ FunctionDeclarations []struct{ Name string } }
}

func (r modelRequest) declared() []string {
	var names []string
	for _, tool := range r.Tools {
		for _, function := range tool.FunctionDeclarations {
			names = append(names, function.Name)
		}
	}
	slices.Sort(names)
	return names
}

// outputs returns what each tool that succeeded gave the model, and under "" all other text.
func (r modelRequest) outputs() map[string]string {
	outputs := map[string]string{}
	for _, content := range r.Contents {
		for _, part := range content.Parts {
			if outputs[""] += part.Text; part.FunctionResponse != nil {
				outputs[part.FunctionResponse.Name] = part.FunctionResponse.Response.Output
			}
		}
	}
	return outputs
}

type geminiSandbox struct {
	*sandbox
	gemini string

	mu     sync.Mutex // guards script and last
	script []reply
	last   modelRequest
}

func newGemini(t *testing.T, script ...reply) *geminiSandbox {
	t.Helper()
	g := &geminiSandbox{sandbox: newSandbox(t), gemini: os.Getenv("SKEL_TEST_GEMINI"), script: script}
	if g.gemini == "" {
		t.Fatal("SKEL_TEST_GEMINI must name Gemini CLI; .ci/run installs it")
	}
	model := httptest.NewServer(g)
	t.Cleanup(model.Close)
	g.env = append(g.env, "GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL="+model.URL, "GEMINI_CLI_TRUST_WORKSPACE=true",
		"GEMINI_CLI_NO_RELAUNCH=true", "METADATA_SERVER_DETECTION=none")
	_ = os.Mkdir(filepath.Join(g.home, ".gemini"), 0o700)
	if err := os.WriteFile(filepath.Join(g.home, ".gemini", "settings.json"), []byte(geminiSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	return g
}

func (g *geminiSandbox) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !strings.HasSuffix(r.URL.Path, ":streamGenerateContent") || len(g.script) == 0 {
		http.Error(w, `{"error":{"message":"not in the script"}}`, http.StatusBadRequest)
		return
	}
	g.last = modelRequest{}
	if err := json.NewDecoder(r.Body).Decode(&g.last); err != nil {
		g.t.Error(err)
	}
	next := g.script[0]
	g.script = g.script[1:]
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, `data: {"candidates":[{"content":{"role":"model","parts":[%s]},"finishReason":"STOP"}],`+
		`"usageMetadata":{"promptTokenCount":%d,"cachedContentTokenCount":%d,"candidatesTokenCount":%d,"totalTokenCount":%d}}`+"\n\n",
		strings.Join(next.parts, ","), next.tokens.Input, next.tokens.Cached, next.tokens.Output, next.tokens.Input+next.tokens.Output)
}

// ask runs one headless prompt, and returns the last request that the model got.
func (g *geminiSandbox) ask(prompt string) modelRequest {
	g.t.Helper()
	g.output(g.gemini, "-p", prompt)
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.last
}

func skelTools() []string {
	var names []string
	for _, operation := range index.Operations() {
		names = append(names, "mcp_skel_"+operation.Name)
	}
	slices.Sort(names)
	return names
}

var done = reply{parts: []string{says("done")}}

func TestGeminiCallsEveryTool(t *testing.T) {
	var script []reply
	for _, operation := range index.Operations() {
		script = append(script, reply{parts: []string{calls("mcp_skel_"+operation.Name, shopCalls[operation.Name].arguments)}})
	}
	g := newGemini(t, append(script, done)...)
	g.output("skel", "setup", "gemini")
	outputs := g.ask("try everything").outputs()

	var summaries []eval.ReportSummary
	if err := json.Unmarshal([]byte(g.output("skel", "report", "--list", "--json")), &summaries); err != nil ||
		len(summaries) != 1 || summaries[0].Calls != len(script) || summaries[0].Errors > 0 {
		t.Errorf("the sessions are (%v) %+v, want one with a good call of each tool", err, summaries)
	}
	for tool, call := range shopCalls {
		if output := outputs["mcp_skel_"+tool]; output == "" || !strings.Contains(output, call.shows) {
			t.Errorf("%s gave the model %q, want %q in it", tool, output, call.shows)
		}
	}
}

func TestGeminiInStrictMode(t *testing.T) {
	g := newGemini(t, reply{parts: []string{calls("mcp_skel_read_file", `{"path":"src/money.ts"}`)}}, done,
		reply{parts: []string{calls("write_file", `{"file_path":"unasked.txt","content":"x"}`)}}, done, done)
	g.output("skel", "setup", "gemini", "--strict")
	request := g.ask("read it")
	if !slices.Equal(request.declared(), skelTools()) {
		t.Errorf("the model has %q, want %q", request.declared(), skelTools())
	}
	if output := request.outputs()["mcp_skel_read_file"]; !strings.Contains(output, "toFixed") {
		t.Errorf("read_file gave %q", output)
	}

	g.output("skel", "setup", "gemini", "--strict", "--allow-edits")
	g.ask("write it")
	if _, err := os.Stat(filepath.Join(g.project, "unasked.txt")); err == nil {
		t.Error("a file was written without asking")
	}

	g.output("skel", "setup", "gemini", "--remove")
	if declared := g.ask("and now").declared(); !slices.Contains(declared, "read_file") || slices.Contains(declared, "mcp_skel_read_file") {
		t.Errorf("after --remove the model has %q", declared)
	}
}

func TestGeminiLoadsTheExtension(t *testing.T) {
	g := newGemini(t, done)
	g.output("skel", "setup", "gemini", "--extension")
	linkable, _ := filepath.Abs("../../mcp/gemini")
	for _, dir := range []string{linkable, filepath.Join(g.home, ".gemini", "extensions", "skel")} {
		if out, err := g.command(g.gemini, "extensions", "validate", dir).CombinedOutput(); err != nil || !strings.Contains(string(out), "successfully") {
			t.Errorf("validating %s: %v\n%s", dir, err, out)
		}
	}
	// All that is left of the settings is the approval, so the server has to come from the extension.
	if err := os.WriteFile(filepath.Join(g.project, ".gemini", "settings.json"), []byte(`{"mcpServers":{"skel":{"trust":true}}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	request := g.ask("/skel:impact Cart.total")
	for _, want := range []string{"# Reading this repository with skel", "What does this change affect? Cart.total"} {
		if !strings.Contains(request.outputs()[""], want) {
			t.Errorf("the model was not told %q", want)
		}
	}
	if !slices.Contains(request.declared(), "mcp_skel_explore") {
		t.Errorf("the model has %q", request.declared())
	}
}

// A question mark, typed as fast as tmux does, would open the client's help.
const firstPrompt, secondPrompt = "Find where the total is worked out", "Now say what formats it"

var twoTurns = []reply{
	{[]string{calls("mcp_skel_search_symbol", `{"query":"Cart.total"}`)}, session.ModelTokens{Input: 1000, Output: 10}},
	{[]string{calls("mcp_skel_get_symbol_source", `{"symbolName":"src/cart.ts#Cart.total"}`)}, session.ModelTokens{Input: 1200, Cached: 900, Output: 20}},
	{[]string{says("In Cart.total, first answer.")}, session.ModelTokens{Input: 1400, Cached: 1100, Output: 30}},
	{[]string{calls("mcp_skel_read_symbol_details", `{"symbolName":"format"}`), calls("read_file", `{"file_path":"src/money.ts"}`)},
		session.ModelTokens{Input: 2000, Cached: 1300, Output: 40}},
	{[]string{says("It is format, second answer.")}, session.ModelTokens{Input: 2200, Cached: 1900, Output: 50}},
}

// checkTwoTurns checks the recording of twoTurns in the folder out.
func (g *geminiSandbox) checkTwoTurns() {
	t := g.t
	t.Helper()
	var report eval.Report
	page := g.read(filepath.Join(g.project, "out", "report.md"))
	if err := json.Unmarshal([]byte(g.output("skel", "report", "--json")), &report); err != nil || len(report.Turns) != 2 {
		t.Fatalf("want two turns (%v):\n%s", err, page)
	}
	for i, want := range []struct {
		prompt string
		calls  int
		tokens session.ModelTokens
	}{{firstPrompt, 2, session.ModelTokens{Input: 3600, Cached: 2000, Output: 60}}, {secondPrompt, 1, session.ModelTokens{Input: 4200, Cached: 3200, Output: 90}}} {
		if turn := report.Turns[i]; turn.Prompt != want.prompt || turn.Calls != want.calls || turn.ModelTokens == nil || *turn.ModelTokens != want.tokens {
			t.Errorf("turn %d is not %+v:\n%s", i+1, want, page)
		}
	}
	if m := report.Metrics; m.BuiltInsByName["read_file"] != 1 || m.Recall.At1.Count < 1 || m.SignalToNoise.Count != m.SignalToNoise.Of ||
		m.AmbiguityResolution.Of != 1 || report.Summary.Files == 0 || page != g.output("skel", "report") {
		t.Errorf("the report is\n%s", page)
	}
	for _, name := range []string{"conversation.md", "terminal.txt"} {
		text := g.read(filepath.Join(g.project, "out", name))
		if strings.Count(text, "first answer") != 1 || !strings.Contains(text, "second answer") || strings.Contains(text, "\x1b") {
			t.Errorf("%s is\n%s", name, text)
		}
	}
}

func TestGeminiRecordedHeadless(t *testing.T) {
	g := newGemini(t, twoTurns...)
	g.output("skel", "setup", "gemini")
	g.output("skel", "record", "--out", "out", "--", "sh", "-c", `"$0" -p "$1" && "$0" --resume latest -p "$2"`, g.gemini, firstPrompt, secondPrompt)
	g.checkTwoTurns()
}

func TestGeminiRecordedInTmux(t *testing.T) {
	g := newGemini(t, twoTurns...)
	g.output("skel", "setup", "gemini")
	socket := filepath.Join(t.TempDir(), "tmux")
	tmux := func(args ...string) string { return g.output("tmux", append([]string{"-S", socket}, args...)...) }
	expect := func(text string) {
		t.Helper()
		for start := time.Now(); !strings.Contains(tmux("capture-pane", "-p"), text); time.Sleep(200 * time.Millisecond) {
			if time.Since(start) > 2*time.Minute {
				t.Fatalf("the screen never showed %q:\n%s", text, tmux("capture-pane", "-p"))
			}
		}
	}
	enter := func(text string) {
		t.Helper()
		tmux("send-keys", "-l", text)
		expect(text)
		time.Sleep(time.Second) // or the client takes the key for part of a paste
		tmux("send-keys", "Enter")
	}
	tmux("new-session", "-d", "-x", "120", "-y", "60", "sh", "-c", `skel record --out out -- "$0"; echo "ended with $?"; cat`, g.gemini)
	t.Cleanup(func() { _ = exec.Command("tmux", "-S", socket, "kill-server").Run() })

	expect("Type your message")
	expect("1 MCP server")
	enter(firstPrompt)
	expect("first answer")
	enter(secondPrompt)
	expect("second answer")
	enter("/quit")
	expect("ended with 0")
	g.checkTwoTurns()
}

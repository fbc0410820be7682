package gemini

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"
)

const mainChat = `{"sessionId":"main-id","startTime":"2026-01-01T09:00:00.000Z","kind":"main"}
{"id":"0","timestamp":"2026-01-01T09:00:01.000Z","type":"user","content":[{"text":"from before the resume"}]}
{"id":"1","timestamp":"2026-01-01T10:00:00.000Z","type":"user","content":[{"text":"<session_context>…"}]}
{"id":"2","timestamp":"2026-01-01T10:00:01.000Z","type":"user","content":[{"text":"expanded"}],"displayContent":[{"text":"first"}]}
{"id":"3","timestamp":"2026-01-01T10:00:02.000Z","type":"gemini","content":"","tokens":{"input":100,"output":5,"cached":20}}
{"id":"3","timestamp":"2026-01-01T10:00:02.000Z","type":"gemini","content":"","tokens":{"input":100,"output":5,"cached":20},"toolCalls":[{"name":"mcp_skel_explore"},{"name":"invoke_agent"},{"name":"mcp_docs_find"}]}
{"id":"4","timestamp":"2026-01-01T10:00:05.000Z","type":"user","content":[{"functionResponse":{"name":"invoke_agent"}}]}
{"id":"5","timestamp":"2026-01-01T10:00:06.000Z","type":"gemini","content":[{"text":"hmm","thought":true},{"text":"done"}],"tokens":null}
{"$set":{"messages":[{"id":"9","timestamp":"2026-01-01T10:00:07.000Z","type":"user","content":"a summary"}]}}
{"id":"6","timestamp":"2026-01-01T10:00:08.000Z","type":"info","content":"compressed"}
{"id":"7","timestamp":"2026-01-01T10:00:09.000Z","type":"user","content":"second"}
{"$rewindTo":"7"}
{"id":"8","timestamp":"2026-01-01T10:00:10.0`

const subAgentChat = `{"sessionId":"sub-id","kind":"subagent"}
{"id":"a","timestamp":"2026-01-01T10:00:03.000Z","type":"user","content":"its task"}
{"id":"b","timestamp":"2026-01-01T10:00:04.000Z","type":"gemini","content":"found","tokens":{"input":7,"output":1}}
`

func TestChatsSince(t *testing.T) {
	home := t.TempDir()
	t.Setenv("GEMINI_CLI_HOME", home)
	since := time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)
	for name, text := range map[string]string{"session-a.jsonl": mainChat, "main-id/sub-id.jsonl": subAgentChat, "session-empty.jsonl": ""} {
		path := filepath.Join(home, ".gemini/tmp/shop/chats", name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		_ = os.WriteFile(path, []byte(text), 0o600)
		if err := os.Chtimes(path, since, since); err != nil {
			t.Fatal(err)
		}
	}
	var got strings.Builder
	for _, chat := range ChatsSince(since) {
		for _, turn := range chat.Turns {
			fmt.Fprintf(&got, "> %s\n", turn.Prompt)
			for _, step := range turn.Steps {
				fmt.Fprintf(&got, "%q %v %v", step.Text, step.Tokens, step.SubAgent)
				for _, use := range step.Tools {
					fmt.Fprintf(&got, " %s", use.Provider)
				}
				got.WriteByte('\n')
			}
		}
	}
	const want = `> first
"" &{100 20 5 0} false skel built-in other
"found" &{7 0 1 0} true
"done" <nil> false
> second
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", got.String(), want)
	}
}

// Gemini CLI's own validation passes a command file that is broken.
func TestExtensionFilesParse(t *testing.T) {
	if manifest, _ := Extension.ReadFile("gemini-extension.json"); !json.Valid(manifest) {
		t.Error("the manifest is not strict JSON")
	}
	names, _ := fs.Glob(Extension, "commands/skel/*.toml")
	if len(names) == 0 {
		t.Fatal("no commands")
	}
	for _, name := range names {
		var command struct{ Description, Prompt string }
		data, _ := Extension.ReadFile(name)
		if err := toml.Unmarshal(data, &command); err != nil || command.Description == "" || !strings.Contains(command.Prompt, "{{args}}") {
			t.Errorf("%s: (%v) %+v", name, err, command)
		}
	}
}

func TestALoopNudgeIsNoPrompt(t *testing.T) {
	for text, want := range map[string]bool{"System: Potential loop detected. Details: x": false, "Why this loop?": true} {
		if got := (message{Type: "user", Content: content{text: text}}).isPrompt(); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

package record

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"skel/index/session"
	"skel/mcp/gemini"
)

func TestScreenKeepsWhatWasLeftStanding(t *testing.T) {
	long := strings.Repeat("line\n", 3*liveLines)
	for output, want := range map[string]string{
		"\x1b[1;31mré世\x1b[0m\r\nb\tc":                                        "ré世\nb\tc\n",
		"\x1b]0;title\a\x1b]8;;file:///a\x1b\\link\x1b[?25l":                  "link\n",
		"10%\r100%\nab\bc":                                                    "100%\nac\n",
		"kept\nframe\n1\n\x1b[2K\x1b[1A\x1b[2K\x1b[1A\x1b[2K\x1b[Gframe\n2\n": "kept\nframe\n2\n",
		"before\n\x1b[2J\x1b[3J\x1b[Hafter\x1b[2;3Hx":                         "before\nafter\n  x\n",
		"first\n\x1b[Hsecond":                                                 "first\nsecond\n",
		"\x1b[99999999A\x1b[99999999Da\a\x00":                                 "a\n",
		long:                                                                  long,
	} {
		var got strings.Builder
		s := newScreen(&got)
		for _, b := range []byte(output) { // a read may end anywhere
			_, _ = s.Write([]byte{b})
		}
		if err := s.Close(); err != nil || got.String() != want {
			t.Errorf("%.80q gave (%v) %.80q, want %.80q", output, err, got.String(), want)
		}
	}
}

func TestOnlyThisClientsChatsAreTaken(t *testing.T) {
	start := time.Now()
	chat := func(prompt, reply, query string) gemini.Chat {
		step := session.Step{Text: reply}
		if query != "" {
			step.Tools = []session.ToolUse{{Name: "mcp_skel_search_symbol", Provider: session.ProviderSkel, Status: "success",
				Arguments: json.RawMessage(`{"wait_for_previous": true, "query": "` + query + `"}`)}}
		}
		return gemini.Chat{Started: start.Add(time.Second), Turns: []session.Turn{{Prompt: prompt, Steps: []session.Step{step}}}}
	}
	chats := []gemini.Chat{chat("Where is the cart?", "In cart.ts.", "Cart"), chat("Who pays?", "Nobody.", "pay"), chat("Say hello", "Hello!", "")}
	searched := []session.Call{{Tool: "search_symbol", Arguments: json.RawMessage(`{"query":"Cart"}`)}}
	for name, c := range map[string]struct {
		log            session.Session
		command, shown string
		want           []string
	}{
		"a wrapped prompt":         {command: "gemini", shown: "│ > Who\n│ pays? │", want: []string{"Who pays?"}},
		"a piped prompt":           {command: "gemini", shown: "Hello!", want: []string{"Say hello"}},
		"two chats, around /clear": {command: "gemini", shown: "Who pays? /clear Say hello", want: []string{"Who pays?", "Say hello"}},
		"calls alone":              {session.Session{Calls: searched}, "gemini", "", []string{"Where is the cart?"}},
		"calls to another server":  {session.Session{Calls: searched}, "gemini", "Who pays? Where is the cart?", []string{"Where is the cart?"}},
		"no evidence":              {command: "gemini --version", shown: "1.0"},
		"another client":           {session.Session{Header: session.Header{Client: "codex"}, Calls: searched}, "codex", "Say hello", nil},
	} {
		var got []string
		for _, own := range ownChats(chats, start, c.log, c.command, c.shown) {
			got = append(got, own.Turns[0].Prompt)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

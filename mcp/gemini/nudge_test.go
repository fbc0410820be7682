package gemini

import "testing"

func TestALoopNudgeIsNoPrompt(t *testing.T) {
	for text, want := range map[string]bool{"System: Potential loop detected. Details: x": false, "Why this loop?": true} {
		if got := (message{Type: "user", Content: content{text: text}}).isPrompt(); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

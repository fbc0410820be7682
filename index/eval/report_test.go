package eval

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"skel/index"
	"skel/index/session"
)

// workedExample is the session of docs/sessions.md, in version 1 of the log. It must stay readable as it is.
func workedExample(t *testing.T) session.Session {
	t.Helper()
	s, err := session.Read("testdata/session-v1.jsonl")
	if err != nil || s.Damaged > 0 {
		t.Fatalf("%v, %d damaged lines", err, s.Damaged)
	}
	return s
}

func TestMetricsOfTheWorkedExample(t *testing.T) {
	r := NewReport(workedExample(t), nil)
	m := r.Metrics
	for name, c := range map[string]struct {
		got       Share
		count, of int
	}{
		"signal to noise":      {m.SignalToNoise, 100 + 200 + 60 + 90 + 430, 1000},
		"repeat call rate":     {m.RepeatCallRate, 1, 8},
		"recall@1":             {m.Recall.At1, 1, 3},
		"recall@3":             {m.Recall.At3, 2, 3},
		"ambiguity resolution": {m.AmbiguityResolution, 2, 3},
		"shadow interference":  {m.ShadowInterference, 1, 2},
		"built-in calls":       {m.BuiltInCalls, 2, 10},
	} {
		if c.got.Count != c.count || c.got.Of != c.of || *c.got.Value != float64(c.count)/float64(c.of) {
			t.Errorf("%s is %+v, want %d of %d", name, c.got, c.count, c.of)
		}
	}
	if want := []ReportDepth{{Call: 6, Asked: 3, Reached: 2}}; !slices.Equal(m.ReferenceDepths, want) {
		t.Errorf("depths are %v, want %v", m.ReferenceDepths, want)
	}
	for i, want := range [][6]int{{3, 350, 3500, 5000, 3000, 100}, {5, 650, 3000, 12000, 9000, 100}} {
		c := r.Turns[i].ReportCost
		if got := [6]int{c.Calls, c.ReturnedTokens, *c.WholeFileTokens, c.ModelTokens.Input, c.ModelTokens.Cached, c.ModelTokens.Output}; got != want {
			t.Errorf("turn %d cost %v, want %v", i+1, got, want)
		}
	}
	if got := *r.Summary.WholeFileTokens; got != 5000 {
		t.Errorf("the session's files cost %d, want 5000: each counts once", got)
	}
}

func TestRecallAgainstASuite(t *testing.T) {
	key, err := ReadAnswerKey("testdata/session-suite.json")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := NewReport(workedExample(t), key).Metrics.Recall.Ranks, []int{1, 2, 0}; !slices.Equal(got, want) {
		t.Errorf("ranks are %v, want %v", got, want)
	}
}

// Set SKEL_UPDATE=1 to rewrite the pages for review. The JSON is a promise: fields may only be added.
func TestReportPages(t *testing.T) {
	s := workedExample(t)
	report := NewReport(s, nil)
	asJSON, _ := json.MarshalIndent(report, "", " ")
	for path, got := range map[string]string{"testdata/report-v1.md": report.Markdown(),
		"testdata/report-v1.json": string(asJSON) + "\n", "testdata/conversation.md": Conversation(s)} {
		if os.Getenv("SKEL_UPDATE") != "" {
			_ = os.WriteFile(path, []byte(got), 0o644)
		}
		if want, err := os.ReadFile(path); err != nil || got != string(want) {
			t.Errorf("%s differs (%v); got\n%s", path, err, got)
		}
	}
}

func TestNothingIsInvented(t *testing.T) {
	for _, line := range NewReport(session.Session{}, nil).MetricLines() {
		if !strings.HasPrefix(line.Value, notMeasurable+": ") {
			t.Errorf("an empty session has %s %s", line.Name, line.Value)
		}
	}
	s := workedExample(t)
	s.Turns, s.FileTokens = nil, nil
	for i := range s.Calls {
		s.Calls[i].Turn = 0
	}
	r := NewReport(s, nil)
	if r.Summary.Turns != nil || r.Summary.ModelTokens != nil || r.Summary.WholeFileTokens != nil || r.Metrics.BuiltInCalls.Value != nil ||
		r.Summary.ReturnedTokens != 1000 || !strings.HasPrefix(r.MetricLines()[0].Value, "at least") {
		t.Errorf("the call log alone gave\n%s", r.Markdown())
	}
}

func TestWhatCountsAsUsingAnAnswer(t *testing.T) {
	start := time.Unix(1000, 0)
	found := session.Call{Time: start, Duration: time.Second, Tool: toolSearch, Turn: 1, Arguments: json.RawMessage(`{"offset":5}`),
		Items: []index.Item{{Name: "Room.send", Kind: "method", File: "src/chat.ts", Line: 4}, {Name: "send", Kind: "function", File: "src/mail.ts", Line: 9},
			{Name: "notify", Kind: "key", File: "src/api.ts", Line: 2}}}
	for _, c := range []struct {
		tool, arguments string
		after           time.Duration
		rank            int
	}{
		{toolReferences, `{"target":"send"}`, time.Second, 7},
		{toolReferences, `{"target":"chat.ts#send"}`, time.Second, 6},
		{toolReferences, `{"target":"src/mail.ts:9"}`, time.Second, 7},
		{toolReferences, `{"target":"key:method:notify"}`, time.Second, 8},
		{toolSkeleton, `{"filename":"/shop/src/mail.ts"}`, time.Second, 7},
		{toolRead, `{"baseDir":"src","path":"./api.ts"}`, time.Second, 8},
		{toolSkeleton, `{"filename":"ail.ts"}`, time.Second, 0},
		{toolReferences, `{"target":"other.ts#send"}`, time.Second, 0},
		{toolReferences, `{"target":"send"}`, time.Millisecond, 0}, // made before the answer came
	} {
		next := session.Call{Time: start.Add(c.after), Tool: c.tool, Turn: 1, Arguments: json.RawMessage(c.arguments)}
		got := newTimeline(session.Session{Header: session.Header{Root: "/shop"}, Calls: []session.Call{found, next}}).calls[0]
		if got.rank() != c.rank || got.used != (c.rank > 0) {
			t.Errorf("%s %s: rank %d, used %v; want rank %d", c.tool, c.arguments, got.rank(), got.used, c.rank)
		}
	}
	for reply, want := range map[string]bool{"It calls `send`.": true, "resend and sender": false, "sender, then send": true} {
		if got := repliesOf(reply).names(found.Items[0], time.Time{}); got != want {
			t.Errorf("%q names Room.send: %v", reply, got)
		}
	}
}

func repliesOf(text string) replyIndex {
	return newReplyIndex([]session.Turn{{Steps: []session.Step{{Text: text}}}})
}

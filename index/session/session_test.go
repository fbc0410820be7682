package session

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"skel/index"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTestWriter(t *testing.T) (w *Writer, root string) {
	t.Setenv("SKEL_STATE_DIR", t.TempDir())
	t.Setenv(recordingVariable, "")
	root = t.TempDir()
	w, err := NewWriter(root)
	check(t, err)
	t.Cleanup(func() { w.Close() })
	return w, root
}

func search(arguments string) Call {
	return Call{Time: time.Now(), Tool: "search_symbol", Arguments: json.RawMessage(arguments), Text: "a <b>\n\x1b"}
}

func appendRaw(t *testing.T, path, text string) {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	check(t, err)
	defer file.Close()
	_, err = file.WriteString(text)
	check(t, err)
}

func TestALogIsPrivateAndExact(t *testing.T) {
	w, root := newTestWriter(t)
	if infos, _ := List(root); len(infos) > 0 {
		t.Errorf("a session without calls left %v", infos)
	}
	check(t, os.WriteFile(filepath.Join(root, "a.ts"), []byte("export const a = 1\n"), 0o600))
	first := search(`{"query":"a","limit":2}`)
	first.Items = []index.Item{{Name: "a", File: "a.ts", Address: "a.ts#a"}, {File: "gone.ts"}}
	w.SetClient("tester")
	for _, call := range []Call{first, search(`{"query":"b"}`), search(`{"limit": 2, "query": "a"}`)} {
		check(t, w.AppendCall(call))
	}
	check(t, w.Close())

	path, err := Find(root+"/.", "")
	check(t, err)
	s, err := Read(path)
	check(t, err)
	if s.Client != "tester" || len(s.Calls) != 3 || s.Calls[0].Text != first.Text || !slices.Equal(s.Calls[0].Items, first.Items) ||
		s.Calls[1].RepeatOf != 0 || s.Calls[2].RepeatOf != 1 || len(s.FileTokens) != 1 || s.FileTokens["a.ts"] == 0 {
		t.Errorf("read back %+v", s)
	}
	for _, private := range []string{path, filepath.Dir(path)} {
		if stat, _ := os.Stat(private); stat.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", private, stat.Mode())
		}
	}
}

func TestATornLineLosesOnlyItself(t *testing.T) {
	w, _ := newTestWriter(t)
	check(t, w.AppendCall(search(`{}`)))
	appendRaw(t, w.Path(), `{"version":1,"call":{"to`)
	for calls := 1; calls <= 2; calls++ {
		if s, err := Read(w.Path()); err != nil || len(s.Calls) != calls || s.Damaged != 1 {
			t.Errorf("got (%v) %d calls and %d damaged lines, want %d and 1", err, len(s.Calls), s.Damaged, calls)
		}
		check(t, w.AppendCall(search(`{}`)))
	}
}

func TestFollowerWaitsForTheRestOfALine(t *testing.T) {
	w, _ := newTestWriter(t)
	check(t, w.AppendCall(search(`{}`)))
	follower := Follow(w.Path())
	for _, step := range []struct {
		appended string
		calls    int
		changed  bool
	}{{"", 1, true}, {"", 1, false}, {`{"version":1,"call":{"tool":`, 1, false}, {`"x"}}` + "\n", 2, true}, {`{"version":1,"later":{}}` + "\n", 2, true}} {
		appendRaw(t, w.Path(), step.appended)
		if s, changed, err := follower.Poll(); err != nil || len(s.Calls) != step.calls || changed != step.changed || s.Damaged > 0 {
			t.Errorf("after %q: (%v) changed %v, %+v", step.appended, err, changed, s)
		}
	}
	appendRaw(t, w.Path(), `{"version":2,"call":[]}`+"\n")
	if _, _, err := follower.Poll(); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("a later format gave %v", err)
	}
}

func TestServersJoinARecording(t *testing.T) {
	_, root := newTestWriter(t)
	recording, err := NewRecording(root, "gemini")
	check(t, err)
	defer recording.Close()
	check(t, recording.AppendTurn(Turn{Time: time.Now().Add(-time.Minute)}))
	t.Setenv(recordingVariable, recording.Path())
	var servers sync.WaitGroup
	for range 4 {
		w, err := NewWriter(root)
		check(t, err)
		servers.Go(func() {
			defer w.Close()
			for range 50 {
				_ = w.AppendCall(search(`{}`)) // counted below
			}
		})
	}
	servers.Wait()
	s, err := Read(recording.Path())
	if infos, _ := List(root); err != nil || len(infos) != 1 || !s.Recorded || s.Program != "gemini" || len(s.Calls) != 200 || s.Calls[0].Turn != 1 {
		t.Errorf("got (%v) %d calls in %+v", err, len(s.Calls), infos)
	}
}

func TestPruningTakesTheOldestUnrecorded(t *testing.T) {
	dir := t.TempDir()
	oldestFirst := []string{"a/1" + recordedSuffix, "a/live.jsonl", "b/2.jsonl", "a/3.jsonl", "b/4.jsonl"}
	for i, name := range oldestFirst {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		check(t, os.WriteFile(path, make([]byte, 10), 0o600))
		check(t, os.Chtimes(path, time.Time{}, time.Unix(int64(1000+i), 0)))
	}
	prune(dir, 25, filepath.Join(dir, "a/live.jsonl"))
	for _, name := range oldestFirst {
		if _, err := os.Stat(filepath.Join(dir, name)); (err != nil) != (name == "b/2.jsonl") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// BenchmarkAppendCall is what the log adds to a call with an answer of 2,000 tokens.
func BenchmarkAppendCall(b *testing.B) {
	w := writerAt(filepath.Join(b.TempDir(), "root", "log"+recordedSuffix), b.TempDir())
	defer w.Close()
	call := search(`{"query":"a"}`)
	call.Text = strings.Repeat(" 12 export function send(message: Message): Promise<void>\n", 110)
	call.Items = slices.Repeat([]index.Item{{Name: "send", Kind: "function", File: "src/mail.ts", Address: "src/mail.ts#send"}}, 110)
	for b.Loop() {
		if err := w.AppendCall(call); err != nil {
			b.Fatal(err)
		}
	}
}

func TestTheLogsOfAFullDiskAreNoSessions(t *testing.T) {
	w, root := newTestWriter(t)
	check(t, w.AppendCall(search(`{}`)))
	for name, text := range map[string]string{"29990101-000000-aaaa": "", "29990101-000000-bbbb": `{"version":1,"sess`} {
		check(t, os.WriteFile(filepath.Join(filepath.Dir(w.Path()), name+logSuffix), []byte(text), 0o600))
	}
	if latest, err := Find(root, ""); latest != w.Path() {
		t.Errorf("the latest is %q (%v), want %q", latest, err, w.Path())
	}
}

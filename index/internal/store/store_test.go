package store

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
)

var sample = build{1, []*lang.Language{{Name: "x"}}}

func sampleState() *State {
	var b facts.Builder
	b.Reset()
	b.Problem(3, "unclosed")
	links := &graph.Links{Targets: [][]graph.FileID{{0, 1}}, States: []graph.ImportState{graph.Resolved}, Refs: []graph.Ref{{Line: 7}}, Faulted: true}
	return &State{Settings: 1, Surroundings: 2, Entries: []Entry{
		{File: graph.File{Path: "a.png"}, Skipped: "binary"},
		{File: graph.File{Path: "b.ts", Size: 5, Hash: 6, Language: sample.languages[0], Facts: b.Finish(), Links: links}, Young: true},
	}}
}

func encoded(t testing.TB, state *State) []byte {
	var file bytes.Buffer
	if err := sample.encode(&file, state); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestStateSurvivesTheFile(t *testing.T) {
	want := sampleState()
	got, err := sample.decodeChecked(encoded(t, want))
	if err != nil {
		t.Fatal(err)
	}
	source := got.Entries[1]
	if !reflect.DeepEqual(source.Links, want.Entries[1].Links) || source.Facts.Str(source.Facts.Info.Problem) != "unclosed" ||
		got.Entries[0].Skipped != "binary" || source.Path != "b.ts" || source.Hash != 6 || !source.Young || got.Surroundings != 2 {
		t.Errorf("got %+v", got)
	}
}

// FuzzDecode also reads past the checksum, which would stop nearly everything.
func FuzzDecode(f *testing.F) {
	file := encoded(f, sampleState())
	f.Add(file)
	f.Fuzz(func(t *testing.T, data []byte) {
		data = append(make([]byte, 0, len(data)+64), data...) // aligned
		if _, err := sample.decodeChecked(data); err == nil && storedChecksum(data) == storedChecksum(file) && !bytes.Equal(data, file) {
			t.Fatal("an altered file was accepted")
		}
		if sample.checkHeader(data) != nil {
			return
		}
		state, err := sample.decode(data)
		var size int64
		for i := 0; err == nil && i < len(state.Entries); i++ {
			if state.Entries[i].IsSource() {
				size += SizeOf(&state.Entries[i])
			}
		}
		if size > int64(len(data)) {
			t.Fatalf("%d bytes were read out of %d", size, len(data))
		}
	})
}

func TestPruneKeepsWhatIsRecentOrNotOurs(t *testing.T) {
	dir, now := t.TempDir(), time.Now()
	for name, age := range map[string]time.Duration{
		"new.skelidx": time.Hour, "second.skelidx": 2 * time.Hour, "over-the-size.skelidx": 3 * time.Hour,
		"in-use.skelidx": 2 * MaxAge, "expired.skelidx": 2 * MaxAge, "notes.txt": 2 * MaxAge,
		"writing.skelidx.tmp": time.Second, "killed.skelidx.tmp": time.Hour,
	} {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, make([]byte, 100), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, now.Add(-age), now.Add(-age)); err != nil {
			t.Fatal(err)
		}
	}
	left := func(maxBytes int64) (names []string) {
		prune(dir, filepath.Join(dir, "in-use.skelidx"), now, maxBytes)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names
	}
	want := []string{"in-use.skelidx", "new.skelidx", "notes.txt", "over-the-size.skelidx", "second.skelidx", "writing.skelidx.tmp"}
	if got := left(MaxBytes); !slices.Equal(got, want) {
		t.Errorf("by age: %v", got)
	}
	if got := left(250); !slices.Equal(got, slices.Delete(want, 3, 4)) {
		t.Errorf("by size: %v", got)
	}
}

//go:build integration

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestKilledProcessesLoseNothing runs a dozen writers on one cache and kills each a little later than the last.
func TestKilledProcessesLoseNothing(t *testing.T) {
	s := newSandbox(t)
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(s.project, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for i := range 200 {
		write(fmt.Sprintf("caller%d.ts", i), "import { hub } from './hub'\nexport const call = () => hub()\n")
	}
	for round := range 5 {
		write("hub.ts", fmt.Sprintf("export function hub(round%d) {}\n", round))
		var writers []*exec.Cmd
		for range 12 {
			writer := s.command("skel", "index")
			if err := writer.Start(); err != nil {
				t.Fatal(err)
			}
			writers = append(writers, writer)
		}
		for _, writer := range writers {
			time.Sleep(time.Duration(round*10) * time.Millisecond)
			_ = writer.Process.Kill() // it may have finished
			_ = writer.Wait()
		}
		if got := s.output("skel", "show", "hub"); !strings.Contains(got, fmt.Sprintf("hub(round%d)", round)) {
			t.Errorf("stale: %s", got)
		}
		if got := s.output("skel", "refs", "hub"); !strings.Contains(got, "200 calls in 200 files") {
			t.Errorf("wrong: %s", got)
		}
		if got := s.output("skel", "outline"); !strings.Contains(got, "cache: hit, disk") {
			t.Errorf("the cache is not in use: %s", got)
		}
	}
}

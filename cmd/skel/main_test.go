package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this program on PATH as skel.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"skel": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			outside := t.TempDir()
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("SKEL_CACHE_DIR", filepath.Join(outside, "cache"))
			env.Setenv("SKEL_STATE_DIR", filepath.Join(outside, "state"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command `exits CODE PROGRAM ARGS…`.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := err.(*exec.ExitError) //nolint:errorlint // Exec does not wrap it
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// A sandbox is a small project with a home, a cache and a state folder of its own.
type sandbox struct {
	t             *testing.T
	project, home string
	env           []string
}

func newSandbox(t *testing.T) *sandbox {
	t.Helper()
	s := &sandbox{t: t, project: filepath.Join(t.TempDir(), "shop"), home: t.TempDir()}
	if err := os.CopyFS(s.project, os.DirFS("testdata/shop")); err != nil {
		t.Fatal(err)
	}
	s.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.home, "TERM=xterm-256color", "LANG=C.UTF-8",
		"SKEL_CACHE_DIR=" + filepath.Join(s.home, "cache"), "SKEL_STATE_DIR=" + filepath.Join(s.home, "state")}
	return s
}

func (s *sandbox) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env = s.project, s.env
	return cmd
}

// output runs a command that must succeed.
func (s *sandbox) output(program string, args ...string) string {
	s.t.Helper()
	out, err := s.command(program, args...).Output()
	if exit, ok := err.(*exec.ExitError); ok { //nolint:errorlint // Output does not wrap it
		s.t.Fatalf("%s %q: %v\n%s%s", program, args, err, out, exit.Stderr)
	} else if err != nil {
		s.t.Fatal(err)
	}
	return string(out)
}

func (s *sandbox) read(path string) string {
	s.t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		s.t.Fatal(err)
	}
	return string(data)
}

//go:build integration

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"skel/mcp/gemini"
)

// freshCheckout copies what a build needs.
func freshCheckout(t *testing.T) string {
	checkout := t.TempDir()
	for _, name := range []string{"cmd", "index", "mcp", "tui"} {
		if err := os.CopyFS(filepath.Join(checkout, name), os.DirFS(filepath.Join("../..", name))); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join("../..", name))
		if err == nil {
			err = os.WriteFile(filepath.Join(checkout, name), text, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return checkout
}

func goInstall(checkout string, env ...string) (string, error) {
	install := exec.Command("go", "install", "./cmd/skel")
	install.Dir, install.Env = checkout, append(os.Environ(), env...)
	out, err := install.CombinedOutput()
	return string(out), err
}

func TestInstalledBinaryNeedsNoCheckout(t *testing.T) {
	checkout, bin := freshCheckout(t), t.TempDir()
	if out, err := goInstall(checkout, "GOBIN="+bin); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if err := os.RemoveAll(checkout); err != nil {
		t.Fatal(err)
	}
	if installed, _ := os.ReadDir(bin); len(installed) != 1 {
		t.Fatalf("installed %v", installed)
	}
	s, skel := newSandbox(t), filepath.Join(bin, "skel")
	s.env = append(s.env, "PATH="+bin) // no Go, git or Node.js
	for name, text := range map[string]string{
		"a.ts": "export function shared() {}", "a.go": "package a\nfunc shared() {}", "a.py": "def shared(): pass",
		"A.java": "class A { void shared() {} }", "B.scala": "object B { def shared() = 1 }",
	} {
		if err := os.WriteFile(filepath.Join(s.project, name), []byte(text+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got := s.output(skel, "search", "shared"); !strings.HasPrefix(got, "5 definitions") {
		t.Errorf("not every language is read:\n%s", got)
	}
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		if !strings.Contains(s.output(skel, "completion", shell), "__complete") {
			t.Errorf("no completion for %s", shell)
		}
	}
	s.output(skel, "setup", "gemini", "--extension")
	err := fs.WalkDir(gemini.Extension, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && s.read(filepath.Join(s.home, ".gemini/extensions/skel", name)) == "" {
			t.Errorf("the extension's %s is empty", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestMissingCompilerIsNamed(t *testing.T) {
	// Go turns cgo off by itself when PATH has no compiler.
	out, err := goInstall(freshCheckout(t), "GOBIN="+t.TempDir(), "PATH="+t.TempDir(), "CC=", "CGO_ENABLED=")
	if first, _, _ := strings.Cut(out, "\n"); err == nil || !strings.Contains(first, "skel needs a C compiler") {
		t.Errorf("%v\n%s", err, out)
	}
}

//go:build integration

package workspace_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skel/index/internal/workspace"
)

// git returns the NUL-separated fields that the command prints, sorted.
func git(t *testing.T, dir string, input []string, args ...string) []string {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(strings.Join(input, "\x00"))
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok {
		must(t, err)
	} else if args[0] != "check-ignore" || exit.ExitCode() != 1 {
		t.Fatalf("git %v: %s", args, exit.Stderr)
	}
	return slices.Sorted(strings.FieldsFuncSeq(string(out), func(r rune) bool { return r == 0 }))
}

func expectFiles(t *testing.T, w *workspace.Workspace, want []string, context string) {
	t.Helper()
	var got []string
	for _, file := range refresh(t, w).Files {
		got = append(got, file.Path)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%s\nonly skel lists %q\nonly git lists %q", context, without(got, want), without(want, got))
	}
}

func without(paths, others []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return slices.Contains(others, path) })
}

func expectLsFiles(t *testing.T, w *workspace.Workspace) {
	t.Helper()
	expectFiles(t, w, git(t, w.Root(), nil, "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "")
}

// randomRule leaves out "**" right after a literal, on which versions of git differ.
func (e *editor) randomRule() string {
	names := make([]string, 1+e.IntN(3)*e.IntN(2))
	for i := range names {
		names[i] = e.pick("a", "b", "ab", "*", "*", "**", "**", "***", "")
		if e.IntN(2) == 0 {
			names[i] = ""
			for range 1 + e.IntN(3) {
				names[i] += e.pick("a", "b", "a", "b", "*", "*", "*", "?", ".ts", "A", "é", " ", `\ `, `\*`, `\a`, `\`, `\#`, `\!`, "#", "[", "]",
					"[ab]", "[!a]", "[^b]", "[a-c]", "[c-a]", "[]a]", "[a-]", "[!]]", `[\]-b]`, "[a-b-z]", "[a/]", "[[:alpha:]]", "[[:upper:][:punct:]]", "[[:no:]]", "[[:a]")
			}
			for strings.Contains(names[i], "**") {
				names[i] = strings.ReplaceAll(names[i], "**", "*")
			}
		}
	}
	rule := e.pick("", "", "!") + e.pick("", "", "", "/") + strings.Join(names, "/") + e.pick("", "", "", "/", "  ")
	// An escaped slash next to "**" means something else again.
	return strings.ReplaceAll(rule, `\/`, "/") + e.pick("\n", "\n", "\r\n")
}

func TestAgreesWithGitCheckIgnore(t *testing.T) {
	root := sandbox(t)
	git(t, root, nil, "init", "-q")
	var files []string
	for _, dir := range []string{"", "a/", "ab/", "a/a/", "a/ab/", "ab/a/", "a/a/ab/", "a/a/a/"} {
		for _, name := range []string{".gitignore", "b", "ba", "A", "a.ts", "b.ts", "a b", "a ", "*", "#a", "!a", "]", "-", "[", "é", `a\`} {
			files = append(files, dir+name)
			write(t, root, dir+name, "")
		}
	}
	slices.Sort(files)
	w := open(t, root, true)
	e := &editor{Rand: rand.New(rand.NewPCG(1, 2))}
	for round := range 600 {
		context := fmt.Sprint("round ", round)
		for _, file := range []string{".gitignore", "a/.gitignore", "a/a/.gitignore", ".git/info/exclude", "../home/.config/git/ignore"} {
			text := ""
			for range e.IntN(4) {
				text += e.randomRule()
			}
			write(t, root, file, e.pick("", "", "\ufeff")+text)
			context += fmt.Sprintf("\n%s: %q", file, text)
		}
		expectFiles(t, w, without(files, git(t, root, files, "check-ignore", "-z", "--stdin", "--no-index")), context)
	}
}

func TestTrackedFilesAreListedThoughIgnored(t *testing.T) {
	for _, format := range []string{"2 sha1", "3 sha1", "4 sha1", "2 sha256", "4 sha256"} {
		t.Run(format, func(t *testing.T) {
			root, long := sandbox(t), "dist/"+strings.Repeat("n", 200)
			version, hash, _ := strings.Cut(format, " ")
			git(t, root, nil, "init", "-q", "--object-format="+hash)
			write(t, root, ".gitignore", "*.log\ndist/\n")
			for _, path := range []string{"a.log", "b.log", "dist/a.js", "dist/b.js", long, "dist/x/c.js", "src/a.log", "src/b.log", "src/c.ts"} {
				write(t, root, path, "")
			}
			whole, part := open(t, root, true), open(t, filepath.Join(root, "src"), true)
			steps := [][]string{
				{"add", "-f", "a.log", "dist/a.js", long, "src/a.log"},
				{"update-index", "--index-version", version},
				{"rm", "-q", "--cached", "dist/a.js", "src/a.log"},
			}
			if version != "2" {
				steps = append(steps, []string{"add", "-f", "--intent-to-add", "b.log"}) // sets extended flags
			}
			for _, step := range steps {
				git(t, root, nil, step...)
				expectLsFiles(t, whole)
				expectLsFiles(t, part)
			}
			write(t, root, ".skelignore", ".*\n*.log\ndist\n")
			expectListing(t, whole, "src/c.ts")
		})
	}
}

func TestWorktreeAndBranchSwitch(t *testing.T) {
	root := sandbox(t)
	git(t, root, nil, "init", "-q", "-b", "one")
	write(t, root, "src/a.ts", "")
	git(t, root, nil, "add", "-A")
	git(t, root, nil, "commit", "-qm", "one")
	git(t, root, nil, "checkout", "-qb", "two")
	must(t, os.Rename(filepath.Join(root, "src"), filepath.Join(root, "lib")))
	git(t, root, nil, "add", "-A")
	git(t, root, nil, "commit", "-qm", "two")

	git(t, root, nil, "worktree", "add", "-q", "--detach", "../linked", "one")
	write(t, root, ".git/info/exclude", "local.ts\n")
	write(t, root, "../linked/local.ts", "")
	w := open(t, filepath.Join(root, "../linked"), true)
	expectListing(t, w, "src/a.ts")
	git(t, w.Root(), nil, "checkout", "-q", "--detach", "two")
	expectListing(t, w, "lib/a.ts")
}

//go:build integration

package index_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	priceBefore = "export function price(count: number) {\n  return count * 2;\n}\n"
	priceAfter  = "export function price(count: number) {\n  return count * 3;\n}\n"
	priceUser   = "import { price } from './price';\nexport const total = () => price(1);\n"
	priceChange = "1 change in 1 file"
)

// shopRepository has one commit, with files in the folder app.
func shopRepository(t *testing.T) string {
	root := rootWith(t, map[string]string{"app/price.ts": priceBefore, "app/total.ts": priceUser, "tools/lint.ts": "export function lint() {}\n"})
	commitAll(t, root)
	return root
}

func wantImpact(t *testing.T, root, command, part string) {
	t.Helper()
	if got := ask(t, openIndex(t, root, false), command); got.IsError || !strings.Contains(got.Text, part) {
		t.Errorf("%s lacks %q:\n%s", command, part, got.Text)
	}
}

func stampsBelow(t *testing.T, root string) map[string]string {
	stamps := map[string]string{}
	must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			stamps[path] = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
		return err
	}))
	return stamps
}

// tripwire returns a program that leaves a mark, and a test for the mark.
func tripwire(t *testing.T) (program string, hasRun func() bool) {
	folder := t.TempDir()
	program, mark := filepath.Join(folder, "program"), filepath.Join(folder, "mark")
	must(t, os.WriteFile(program, []byte("#!/bin/sh\n: > "+mark+"\nexit 1\n"), 0o755))
	return program, func() bool { _, err := os.Stat(mark); return err == nil }
}

func TestImpactRunsAndWritesNothingOfTheRepository(t *testing.T) {
	root := shopRepository(t)
	program, hasRun := tripwire(t)
	for _, setting := range []string{"core.fsmonitor", "core.pager", "diff.external", "diff.x.textconv", "diff.x.command", "filter.x.clean", "filter.x.smudge"} {
		runGit(t, root, "config", setting, program)
	}
	writeFile(t, root, ".git/info/attributes", "* filter=x diff=x\n")
	must(t, os.MkdirAll(filepath.Join(root, ".git/hooks"), 0o755))
	for _, hook := range []string{"post-index-change", "reference-transaction", "post-checkout"} {
		must(t, os.Symlink(program, filepath.Join(root, ".git/hooks", hook)))
	}
	writeFile(t, root, "app/price.ts", priceAfter)
	must(t, os.Chtimes(filepath.Join(root, "app/total.ts"), time.Time{}, time.Now().Add(-time.Hour))) // git would refresh its index
	before := stampsBelow(t, root)
	wantImpact(t, root, "impact", priceChange)
	wantImpact(t, root, "impact main...", priceChange)
	if hasRun() || !maps.Equal(before, stampsBelow(t, root)) {
		t.Errorf("the repository has changed, or a program has run (%v)", hasRun())
	}
	if runGit(t, root, "status"); !hasRun() {
		t.Error("git itself does not run the program, so this test shows nothing")
	}
}

func TestImpactFetchesNothingIntoAPartialClone(t *testing.T) {
	origin, clone := shopRepository(t), filepath.Join(t.TempDir(), "clone")
	writeFile(t, origin, "app/price.ts", priceAfter)
	commitAll(t, origin)
	runGit(t, origin, "config", "uploadpack.allowFilter", "true")
	t.Setenv("GIT_NO_LAZY_FETCH", "0")
	runGit(t, origin, "clone", "-q", "--filter=blob:none", "file://"+origin, clone)
	program, hasRun := tripwire(t)
	runGit(t, clone, "config", "remote.origin.uploadpack", program)
	wantMention(t, openIndex(t, clone, false), "impact HEAD~1", "this partial clone lacks files", true)
	if hasRun() {
		t.Error("the remote was asked")
	}
}

func TestImpactSaysWhyItCannotCompare(t *testing.T) {
	plain, empty, root := rootWith(t, map[string]string{"price.ts": priceBefore}), rootWith(t, map[string]string{"price.ts": priceBefore}), shopRepository(t)
	runGit(t, empty, "init", "-q")
	writeFile(t, root, "app/price.ts", priceAfter)
	commitAll(t, root)
	shallow, written := filepath.Join(t.TempDir(), "shallow"), filepath.Join(t.TempDir(), "written")
	runGit(t, root, "clone", "-q", "--depth=1", "file://"+root, shallow)
	wantError := func(root, command, part string) {
		t.Helper()
		ix := openIndex(t, root, false)
		if got := ask(t, ix, command); !got.IsError || !strings.Contains(got.Text, part) || strings.Contains(got.Text, "\n") {
			t.Errorf("%s: want one line with %q, got %q", command, part, got.Text)
		}
		if got := ask(t, ix, "impact targets=price"); got.IsError {
			t.Error(got.Text)
		}
	}
	wantError(plain, "impact", "is in no git repository")
	wantError(empty, "impact", "has no commit yet")
	wantError(root, "impact nowhere", `no revision "nowhere"`)
	wantError(root, "impact HEAD~1..HEAD", "is a range")
	wantError(root, "impact base=--output="+written, "is no revision")
	wantError(shallow, "impact HEAD~1", "shallow clone")
	t.Setenv("PATH", t.TempDir())
	wantError(root, "impact", "git is not on PATH")
	if _, err := os.Stat(written); err == nil {
		t.Error("the base was taken for an option")
	}
}

func TestImpactLeavesIgnoredAndSecretFilesOfTheBaseUnread(t *testing.T) {
	root := rootWith(t, map[string]string{"price.ts": priceBefore, "private/plan.ts": "export function hiddenPlan() {}\n", ".env": "KEY=hiddenValue\n"})
	commitAll(t, root)
	writeFile(t, root, ".skelignore", "private/\n")
	must(t, os.RemoveAll(filepath.Join(root, "private")))
	writeFile(t, root, ".env", "KEY=other\n")
	writeFile(t, root, "price.ts", priceAfter)
	got := ask(t, openIndex(t, root, false), "impact")
	if !strings.Contains(got.Text, priceChange) || strings.Contains(got.Text, "hidden") || strings.Contains(got.Text, "plan.ts") {
		t.Error(got.Text)
	}
}

func TestImpactInEveryKindOfCheckout(t *testing.T) {
	for name, checkOut := range map[string]func(t *testing.T, origin, other string) (root, price string){
		"worktree": func(t *testing.T, origin, other string) (string, string) {
			runGit(t, origin, "worktree", "add", "-q", other)
			return other, "app/price.ts"
		},
		"subfolder": func(_ *testing.T, origin, _ string) (string, string) { return filepath.Join(origin, "app"), "price.ts" },
		"CRLF": func(t *testing.T, origin, other string) (string, string) {
			runGit(t, origin, "clone", "-q", "-c", "core.autocrlf=true", origin, other)
			return other, "app/price.ts"
		},
		"sparse": func(t *testing.T, origin, _ string) (string, string) {
			runGit(t, origin, "sparse-checkout", "set", "app")
			return origin, "app/price.ts"
		},
	} {
		t.Run(name, func(t *testing.T) {
			root, price := checkOut(t, shopRepository(t), filepath.Join(t.TempDir(), "other"))
			if got := ask(t, openIndex(t, root, false), "impact"); strings.Split(got.Text, "\n")[0] != "against HEAD: no declaration changed" {
				t.Error(got.Text)
			}
			text, err := os.ReadFile(filepath.Join(root, price))
			must(t, err)
			writeFile(t, root, price, strings.Replace(string(text), "* 2", "* 3", 1))
			wantImpact(t, root, "impact", priceChange)
			wantImpact(t, root, "impact", "2 total")
		})
	}
}

func TestImpactFollowsStagingAndCommitsInARunningIndex(t *testing.T) {
	root := shopRepository(t)
	ix := openIndex(t, root, true)
	writeFile(t, root, "app/price.ts", priceAfter)
	runGit(t, root, "add", "-A")
	writeFile(t, root, "app/tax.ts", "export function tax() {}\n")
	writeFile(t, root, "tools/lint.ts", "export function lint(fix: boolean) {}\n")
	wantMention(t, ix, "impact", "3 changes in 3 files", true)
	commitAll(t, root)
	wantMention(t, ix, "impact", "no declaration changed", true)
	wantMention(t, ix, "impact HEAD~1", "3 changes in 3 files", true)
}

// BenchmarkImpact changes the most central file before each call to a running index, and compares the call with git status.
func BenchmarkImpact(b *testing.B) {
	root := filepath.Join(b.TempDir(), "copy")
	copyRoot(b, root)
	commitAll(b, root)
	time.Sleep(3 * time.Second) // neither git nor the index trusts the stamp of a file that has just been written
	runGit(b, root, "status")
	ix := openIndex(b, root, true)
	file := ask(b, ix, "top kind=file").Items[0].File
	text, _ := os.ReadFile(filepath.Join(root, file))
	ask(b, ix, "impact")
	var impact, again, status time.Duration
	for n := 0; b.Loop(); n++ {
		writeFile(b, root, file, fmt.Sprintf("%s\nexport function freshlyAdded%d() {}\n", text, n))
		start := time.Now()
		if got := ask(b, ix, "impact"); !strings.Contains(got.Text, fmt.Sprint("freshlyAdded", n)) {
			b.Fatal(got.Text)
		}
		first := time.Now()
		ask(b, ix, "impact")
		second := time.Now()
		runGit(b, root, "status")
		impact, again, status = impact+first.Sub(start), again+second.Sub(first), status+time.Since(second)
	}
	b.ReportMetric(float64(impact)/float64(b.N), "ns/op")
	b.ReportMetric(float64(impact)/float64(status), "x-status")
	b.ReportMetric(float64(again)/float64(status), "again-x-status")
}

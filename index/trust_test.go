package index_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"skel/index"
)

func rootWith(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		writeFile(t, root, name, text)
	}
	return root
}

func wantMention(t *testing.T, ix *index.Index, command, part string, want bool) {
	t.Helper()
	if text := ask(t, ix, command).Text; strings.Contains(text, part) != want {
		t.Errorf("%s: having %q is not %v:\n%s", command, part, want, text)
	}
}

func TestTrustSecretFilesAreNamedAndMaskedForLogs(t *testing.T) {
	ix := openIndex(t, rootWith(t, map[string]string{".env": "TOKEN=abc123\n", "a.txt": "b=c\n"}), false)
	wantMention(t, ix, "status", "secret files: .env;", true)
	got := index.MaskedText(ask(t, ix, "read .env a.txt"))
	if !strings.Contains(got, "1 TOKEN=***\n") || !strings.Contains(got, "1 b=c") {
		t.Errorf("masked: %s", got)
	}
	writeFile(t, ix.Root(), ".skelignore", ".env\n")
	wantMention(t, ix, "status", "secret files", false)
}

func TestTrustAnIgnoredPackageIsNotReadThroughItsLink(t *testing.T) {
	root := rootWith(t, map[string]string{
		"package.json": `{"dependencies": {"billing": "*"}}`, ".skelignore": "billing/\n", "node_modules/.keep": "",
		"billing/package.json": `{"name": "billing", "main": "index.ts"}`, "billing/index.ts": "export const key = 'hidden'\n",
		"a.ts": "import {key} from 'billing'; console.log(key)\n",
	})
	must(t, os.Symlink("../billing", filepath.Join(root, "node_modules/billing")))
	ix := openIndex(t, root, false)
	for _, command := range []string{"source key", "source billing#key", "search key scope=*"} {
		wantMention(t, ix, command, "hidden", false)
	}
}

func TestTrustAReinstalledFileIsReadAgain(t *testing.T) {
	root := rootWith(t, map[string]string{"package.json": `{"dependencies": {"dep": "1"}}`,
		"node_modules/dep/package.json": `{"name": "dep", "types": "i.d.ts"}`})
	ix, packed := openIndex(t, root, false), time.Unix(499162500, 0)
	for _, signature := range []string{"f(a: A)", "f(b: B)"} {
		time.Sleep(20 * time.Millisecond) // past a tick of the file system's clock
		writeFile(t, root, "node_modules/dep/i.d.ts", "export declare function "+signature+": void")
		must(t, os.Chtimes(filepath.Join(root, "node_modules/dep/i.d.ts"), packed, packed))
		wantMention(t, ix, "show dep#f", signature, true)
	}
}

func TestTrustDeepSettingsAreAProblemOnly(t *testing.T) {
	deep := strings.Repeat("[", 700_000) + "\n"
	ix := openIndex(t, rootWith(t, map[string]string{"a.ts": "import 'x'; export function run() {}\n",
		"tsconfig.json": deep, "package.json": deep, ".skel.json": deep}), false)
	wantMention(t, ix, "search run", "run()", true)
	wantMention(t, ix, "status", ".skel.json: line 1: nested over 1000 levels deep", true)
}

func TestTrustANameThatNoCallCanSpellIsSkipped(t *testing.T) {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "lat\xe9n.ts"), []byte("export function latin() {}\n"), 0o644); err != nil {
		t.Skip(err)
	}
	ix := openIndex(t, root, false)
	wantMention(t, ix, "search latin", "latin()", false)
	wantMention(t, ix, "status", "name is not UTF-8", true)
}

func TestTrustCallLogsAreNotIndexed(t *testing.T) {
	root, link := rootWith(t, map[string]string{"state/sessions/r/a.jsonl": "needle\n", "state/own.txt": "needle\n"}), filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(root, link))
	t.Setenv("SKEL_STATE_DIR", filepath.Join(link, "state"))
	wantMention(t, openIndex(t, root, false), "grep needle", "1 line in 1 file\nstate/own.txt", true)
}

func TestTrustCacheStatsSaysWhyNothingIsWritten(t *testing.T) {
	t.Setenv("SKEL_CACHE_DIR", filepath.Join(rootWith(t, map[string]string{"file": ""}), "file", "cache"))
	wantMention(t, openIndex(t, t.TempDir(), false), "cache stats", "not written", true)
}

func TestTrustALinkedWorktreeIsNoSecondCopy(t *testing.T) {
	top := rootWith(t, map[string]string{
		"main/.git/HEAD": "ref: refs/heads/main\n", "main/a.txt": "needle\n",
		"main/.git/worktrees/w/HEAD": "ref: refs/heads/w\n", "main/.git/worktrees/w/commondir": "../..\n",
		"main/w/.git": "gitdir: ../.git/worktrees/w\n", "main/w/a.txt": "needle\n",
	})
	for _, root := range []string{".", "main", "main/w"} {
		ix := openIndex(t, filepath.Join(top, root), false)
		wantMention(t, ix, "grep needle", "1 line in 1 file", true)
		wantMention(t, ix, "status", "linked git worktree", root != "main/w")
	}
	writeFile(t, top, "main/.git/config", "[core]\nbare = true\n")
	wantMention(t, openIndex(t, filepath.Join(top, "main"), false), "grep needle", "w/a.txt", true)
}

func TestTrustAnEmptyAnswerTellsOfTheRepositoryAbove(t *testing.T) {
	const note = "a subfolder of the repository"
	top := rootWith(t, map[string]string{".git/HEAD": "ref: refs/heads/main\n", "app/a.ts": "export function run() {}\n"})
	part, whole := openIndex(t, filepath.Join(top, "app"), false), openIndex(t, top, false)
	for _, command := range []string{"search zebra", "grep zebra", "files zebra", "show zebra", "source zebra", "refs zebra", "refs run",
		"explore zebra", "trace zebra", "read zebra.ts"} {
		wantMention(t, part, command, note, true)
		wantMention(t, whole, command, note, false)
	}
	for _, command := range []string{"search run", "source run", "show run", "outline", "status", "cache stats"} {
		wantMention(t, part, command, note, false)
	}
}

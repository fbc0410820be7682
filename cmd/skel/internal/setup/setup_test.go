package setup

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var wanted = server{Command: "skel", Args: []string{"--mcp"}}

func editGemini(text string, options Options) (string, error) {
	return clients[0].editJSON(text, wanted, options, &Plan{})
}

var modes = map[string]Options{"plain": {}, "strict": {Strict: true}, "edits": {Strict: true, AllowEdits: true}}

func TestRemoveGivesBackTheSameBytes(t *testing.T) {
	for name, original := range map[string]string{
		"none":            "",
		"one line":        `{"ui": {"theme": "x"}}`,
		"tabs and CRLF":   "{\r\n\t\"ui\": {}\r\n}\r\n",
		"byte order mark": "\ufeff{\n  \"ui\": {}\n}\n",
		"last comment":    "{\n  \"ui\": {} // mine\n  // more\n}\n// end",
		"only a comment":  "{\n  // later\n}\n",
		"own allowlist":   "{\n  \"tools\": {\n    \"core\": [\n      \"glob\", // fast\n      \"run_shell_command(ls */)\"\n    ]\n  }\n}\n",
		"own edit tools":  `{"tools": {"core": ["write_file", "replace"], "confirmationRequired": ["replace", "write_file", "web_fetch"]}}`,
		"empty allowlist": `{"tools": {"core": []}}`,
		"duplicate keys":  `{"mcpServers": {"a": {}}, "mcpServers": {"b": {}}}`,
	} {
		for mode, options := range modes {
			t.Run(name+"/"+mode, func(t *testing.T) {
				text, err := editGemini(original, options)
				if err != nil {
					t.Fatal(err)
				}
				checkRegistered(t, text, options)
				if strings.Contains(original, "\r\n") && strings.Count(text, "\n") != strings.Count(text, "\r\n") {
					t.Errorf("mixed line ends in %q", text)
				}
				if again, _ := editGemini(text, options); again != text {
					t.Errorf("a second set-up changed\n%s\nto\n%s", text, again)
				}
				if back, err := editGemini(text, Options{Remove: true}); back != original {
					t.Errorf("removal from\n%s\ngave (%v)\n%s\nwant\n%s", text, err, back, original)
				}
			})
		}
	}
}

func checkRegistered(t rapid.TB, text string, options Options) {
	t.Helper()
	doc, err := parseDocument(text, false)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	var entry server
	doc.decode(keyPath{"mcpServers", "skel"}, &entry)
	core, hasCore := doc.list(coreList)
	confirmed, _ := doc.list(confirmList)
	switch {
	case entry.Command != "skel" || entry.Trust == nil || !*entry.Trust,
		hasCore && !slices.Contains(core, allSkelTools),
		options.AllowEdits && (len(core) != 3 || !containsAll(core, editTools) || !containsAll(confirmed, editTools)),
		options.Strict && !options.AllowEdits && len(core) != 1:
		t.Fatalf("not registered as %+v:\n%s", options, text)
	}
}

func TestCommentsSurviveInAnyLayout(t *testing.T) {
	tokens := strings.Fields(`{ "mcpServers" : { "skel" : { "command" : "old" } , "b" : { } } , "tools" : { "core" : [ "glob" , "mcp_skel_*" ] } , "z" : 1 }`)
	gaps := rapid.SampledFrom([]string{"", "", " ", "\n", "\n\t", " // note\n", "/* note */"})
	rapid.Check(t, func(t *rapid.T) {
		text, depth := "", 0
		for _, token := range tokens {
			text += token
			depth += strings.Count(token, "{") - strings.Count(token, "}")
			// Comments inside skel's own entry go with it.
			if gap := gaps.Draw(t, "gap"); depth < 3 && token != `"skel"` && !strings.HasSuffix(strings.TrimSpace(text), ":") {
				text += gap
			}
		}
		notes := strings.Count(text, "note")
		for _, mode := range rapid.SliceOfN(rapid.SampledFrom([]string{"plain", "strict", "edits"}), 0, 3).Draw(t, "modes") {
			text, _ = editGemini(text, modes[mode])
			checkRegistered(t, text, modes[mode])
		}
		text, err := editGemini(text, Options{Remove: true})
		doc, _ := parseDocument(text, false)
		const rest = `{"mcpServers":{"b":{}},"tools":{"core":["glob"]},"z":1}`
		if err != nil || doc == nil || doc.meaning() != rest || strings.Count(text, "note") != notes {
			t.Fatalf("removal gave (%v), with %d notes before:\n%s", err, notes, text)
		}
	})
}

func TestTheUsersAdditionsToTheEntryStay(t *testing.T) {
	text, err := editGemini(`{"mcpServers": {"skel": {"command": "/old/skel", "args": ["--mcp", "--no-log"], "timeout": 5}}}`, Options{})
	if want := `{"mcpServers": {"skel": {"command": "skel", "args": ["--mcp", "--no-log"], "timeout": 5, "trust": true}}}`; text != want {
		t.Errorf("got (%v) %s", err, text)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": }":                 "line 2",
		`[]`:                          "not a JSON object",
		`{"a": [1,]}`:                 "trailing comma",
		`{"mcpServers": []}`:          "mcpServers is not an object",
		`{"tools": {"core": "glob"}}`: "tools.core is not a list",
	} {
		if _, err := editGemini(text, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestRefusesNestingThatWouldOverflowTheStack(t *testing.T) {
	if _, err := editGemini(strings.Repeat("[", 5_000_000), Options{}); err == nil || !strings.Contains(err.Error(), "too many") {
		t.Errorf("got %v", err)
	}
	if _, err := editGemini(strings.Repeat("[", maxBrackets), Options{}); err == nil {
		t.Error("brackets that never close were accepted")
	}
}

func TestTOML(t *testing.T) {
	passed := "env_vars = " + quoteList(passedVariables) + "\n"
	table := "[mcp_servers.skel]\ncommand = \"skel\"\nargs = [\"--mcp\"]\n" + passed
	const other = "# mine\nnote = \"\"\"\n[mcp_servers.skel]\n\"\"\"\n\n[mcp_servers.docs]\ncommand = \"docs\" # keep\n"
	for _, c := range []struct{ before, set, removed string }{
		{"", table, ""},
		{other, other + "\n" + table, other},
		{"[mcp_servers.'skel']\nargs = [\n  \"serve\",\n]\ncommand = \"old\"\nenabled = true\n[mcp_servers.skel.env]\nA = \"1\"\n# next\n[z]\n",
			"[mcp_servers.'skel']\ncommand = \"skel\"\nargs = [\"--mcp\"]\n" + passed + "enabled = true\n[mcp_servers.skel.env]\nA = \"1\"\n# next\n[z]\n",
			"# next\n[z]\n"},
	} {
		set, err := editTOML(c.before, wanted, false)
		again, _ := editTOML(set, wanted, false)
		removed, _ := editTOML(set, wanted, true)
		if set != c.set || again != set || removed != c.removed {
			t.Errorf("from\n%s\ngot (%v)\n%s\nthen\n%s\nand after removal\n%s", c.before, err, set, again, removed)
		}
	}
	for _, text := range []string{"a = \n", "mcp_servers = {docs = {}}\n", "[mcp_servers]\nskel = {command = \"old\"}\n"} {
		if got, err := editTOML(text, wanted, false); err == nil {
			t.Errorf("%q became %q, want a refusal", text, got)
		}
	}
}

func TestApplyKeepsLinkAndModeAndSeesARivalEdit(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "dotfile"), filepath.Join(dir, "settings.json")
	if err := os.WriteFile(target, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	change := Change{Path: link, Before: "old", After: "new"}
	if err := change.Apply(); err != nil {
		t.Fatal(err)
	}
	text, _ := readText(target)
	stat, _ := os.Stat(link)
	if files, _ := os.ReadDir(dir); text != "new" || stat.Mode().Perm() != 0o600 || len(files) != 2 {
		t.Errorf("got %q with mode %v among %v", text, stat.Mode(), files)
	}
	if err := change.Apply(); err == nil {
		t.Error("a file that had changed was overwritten")
	}
}

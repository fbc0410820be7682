package setup

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skel/mcp/gemini"
)

const (
	manifestName = "gemini-extension.json"
	// installRecord is left by `gemini extensions install` and `link`, which then own the folder.
	installRecord = ".gemini-extension-install.json"
)

func extensionDir() (string, error) {
	dir, err := gemini.Dir()
	return filepath.Join(dir, "extensions", serverName), err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (p *Plan) finishGemini(options Options, command string) error {
	dir, err := extensionDir()
	switch {
	case options.Extension && err != nil:
		return err
	case options.Extension && exists(filepath.Join(dir, installRecord)):
		p.note("Gemini CLI itself installed the extension in %s, so it is left alone; `gemini extensions uninstall skel` removes it.", dir)
	case options.Extension:
		if err := p.editExtension(dir, command, options.Remove); err != nil {
			return err
		}
	case options.Remove && exists(filepath.Join(dir, manifestName)):
		p.note("The extension is still installed; --remove --extension removes it.")
	}
	if options.User || options.Extension {
		if err := p.editPolicy(options.Remove); err != nil {
			return err
		}
	}
	if options.Remove {
		return nil
	}
	// Only a note: setting up is right whatever else stands in the way, and --check explains errors.
	if user, err := readUserSettings(); err == nil {
		if trusted, err := isTrusted(options.Dir, user); err == nil && !trusted && !options.User {
			p.note("%s", untrusted(options.Dir))
		}
		if core, found := user.list(coreList); found && !slices.Contains(core, allSkelTools) && !options.User && !options.Strict {
			p.note("tools.core in your user settings hides skel's tools; `skel setup gemini --user` adds them to it.")
		}
	}
	return nil
}

func (p *Plan) editExtension(dir, command string, remove bool) error {
	if stat, err := os.Lstat(dir); err == nil && !stat.IsDir() {
		return fmt.Errorf("%s is a link or a file, which skel did not install; remove it and try again", dir)
	}
	return fs.WalkDir(gemini.Extension, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := gemini.Extension.ReadFile(name)
		text := string(data)
		if remove {
			text = ""
		} else if name == manifestName {
			text = strings.Replace(text, `"command": `+quote(serverName), `"command": `+quote(command), 1)
		}
		return p.edit(filepath.Dir(dir), filepath.Join(dir, name), func(string) (string, error) { return text, err })
	})
}

// readDocument gives an empty document for a file that does not exist.
func readDocument(path string, allowCommas bool) (*document, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	doc, err := parseDocument(text, allowCommas)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return doc, nil
}

func readGeminiFile(name string) (*document, error) {
	dir, err := gemini.Dir()
	if err != nil {
		return nil, err
	}
	return readDocument(filepath.Join(dir, name), false)
}

func readUserSettings() (*document, error) { return readGeminiFile("settings.json") }

func untrusted(dir string) string {
	return dir + " is not trusted by Gemini CLI, which starts no server there; run gemini in it and choose to trust the folder, or set GEMINI_CLI_TRUST_WORKSPACE=true for one run."
}

// isTrusted follows Gemini CLI: the environment, then the setting, then the longest rule that covers dir.
func isTrusted(dir string, user *document) (bool, error) {
	if os.Getenv("GEMINI_RESTRICTED_MODE") == "true" {
		return false, nil
	}
	if value := os.Getenv("GEMINI_CLI_TRUST_WORKSPACE"); value == "true" || value == "false" {
		return value == "true", nil
	}
	if enabled := true; user.decode(keyPath{"security", "folderTrust", "enabled"}, &enabled) && !enabled {
		return true, nil
	}
	home, err := gemini.Dir()
	if err != nil {
		return false, err
	}
	doc, err := readDocument(cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), filepath.Join(home, "trustedFolders.json")), false)
	if err != nil {
		return false, err
	}
	var rules map[string]string
	doc.decode(nil, &rules)
	trusted, longest := false, -1
	for path, level := range rules {
		covered := path
		if level == "TRUST_PARENT" {
			covered = filepath.Dir(path)
		}
		if below, err := filepath.Rel(realPath(covered), realPath(dir)); err == nil && filepath.IsLocal(below) && len(path) > longest {
			trusted, longest = level == "TRUST_FOLDER" || level == "TRUST_PARENT", len(path)
		}
	}
	return trusted, nil
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// geminiFaults lists the settings that keep skel's tools from the model. Later documents win.
func geminiFaults(entry server, settings []*document) []string {
	list := func(path ...string) (names []string, found bool) {
		for _, doc := range settings {
			if these, ok := doc.list(path); ok {
				names, found = these, true
			}
		}
		return names, found
	}
	// Exclusions are united across files.
	anyNames := func(name string, path ...string) bool {
		return slices.ContainsFunc(settings, func(doc *document) bool {
			names, _ := doc.list(path)
			return slices.Contains(names, name)
		})
	}
	var faults []string
	core, hasCore := list(coreList...)
	if hasCore && !slices.ContainsFunc(core, func(name string) bool { return strings.HasPrefix(name, "mcp_"+serverName+"_") }) {
		faults = append(faults, "tools.core hides skel's tools; add "+quote(allSkelTools)+" to it")
	} else if !hasCore && (entry.Trust == nil || !*entry.Trust) {
		faults = append(faults, "skel's tools are not approved, so each call asks and headless runs lack them; run `skel setup gemini`")
	}
	if anyNames("read_file", "tools", "exclude") {
		faults = append(faults, "tools.exclude names read_file, which removes skel's read_file too; use `skel setup gemini --strict` instead")
	}
	if anyNames(serverName, "mcp", "excluded") {
		faults = append(faults, "mcp.excluded names skel; take it out")
	}
	if allowed, _ := list("mcp", "allowed"); len(allowed) > 0 && !slices.Contains(allowed, serverName) {
		faults = append(faults, "mcp.allowed does not name skel; add it")
	}
	if doc, err := readGeminiFile("mcp-server-enablement.json"); err == nil {
		if enabled := true; doc.decode(keyPath{serverName, "enabled"}, &enabled) && !enabled {
			faults = append(faults, "the server is switched off; run `gemini mcp enable skel`")
		}
	}
	return faults
}

// planPolicy works only among the user's policies, not in a project or an extension.
const planPolicy = `# Written by skel setup: keeps skel's read-only tools in Plan Mode.
[[rule]]
mcpName = "skel"
toolName = "*"
toolAnnotations = { readOnlyHint = true }
decision = "allow"
priority = 100
modes = ["plan"]
`

func policyPath(geminiDir string) string {
	return filepath.Join(geminiDir, "policies", "skel-plan.toml")
}

// editPolicy leaves alone a file that the user wrote or changed.
func (p *Plan) editPolicy(remove bool) error {
	dir, err := gemini.Dir()
	if err != nil {
		return err
	}
	path := policyPath(dir)
	return p.edit(dir, path, func(text string) (string, error) {
		switch {
		case remove && text == planPolicy:
			return "", nil
		case !remove && text == "":
			p.note("The policy %s allows skel's read-only tools in Plan Mode.", path)
			return planPolicy, nil
		}
		return text, nil
	})
}

package ignore

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxIncludes ends a cycle of configuration files that include each other.
const maxIncludes = 32

// A config is the part of git's configuration that bears on ignoring.
type config struct {
	excludesFile string
	ignoreCase   bool
	sha256       bool
	bare         bool
}

type configReader struct {
	config
	sources      *sources
	home, gitDir string
	includes     int
}

// readConfig reads the system's, the user's and the repository's settings.
func readConfig(from *sources, gitDir, commonDir string) config {
	r := configReader{sources: from, gitDir: gitDir, home: os.Getenv("HOME")}
	if r.home == "" {
		r.home, _ = os.UserHomeDir()
	}
	if !isTrue(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		r.read(cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	userDir := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), r.home+"/.config") + "/git"
	r.excludesFile = cmp.Or(r.excludesFile, userDir+"/ignore")
	if global := os.Getenv("GIT_CONFIG_GLOBAL"); global != "" {
		r.read(global)
	} else {
		r.read(userDir + "/config")
		r.read(r.home + "/.gitconfig")
	}
	if gitDir != "" {
		r.read(commonDir + "/config")
	}
	return r.config
}

func (r *configReader) read(file string) {
	text := strings.TrimPrefix(r.sources.read(file, loadBytes), "\ufeff")
	text = strings.NewReplacer("\\\r\n", "", "\\\n", "").Replace(text)
	var section, subsection string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if header, ok := strings.CutPrefix(line, "["); ok {
			header, line, _ = strings.Cut(header, "]")
			section, subsection, _ = strings.Cut(header, " ")
			if subsection != "" {
				section += ".*"
			}
		}
		key, value, hasValue := strings.Cut(line, "=")
		value = configValue(value)
		switch strings.ToLower(section + "." + configValue(key)) {
		case "core.excludesfile":
			r.excludesFile = r.expandHome(value)
		case "core.bare":
			r.bare = !hasValue || isTrue(value)
		case "core.ignorecase":
			r.ignoreCase = !hasValue || isTrue(value)
		case "extensions.objectformat":
			r.sha256 = value == "sha256"
		case "include.path":
			r.include(file, value)
		case "includeif.*.path":
			if r.holds(file, configValue(subsection)) {
				r.include(file, value)
			}
		}
	}
}

func (r *configReader) include(from, file string) {
	if r.includes++; r.includes <= maxIncludes {
		r.read(relativeTo(filepath.Dir(from), r.expandHome(file)))
	}
}

// holds evaluates an includeIf condition on the repository's place. Conditions
// on its branch or remotes count as false.
func (r *configReader) holds(file, condition string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	if kind != "gitdir" && kind != "gitdir/i" {
		return false
	}
	gitDir := r.gitDir
	if pattern = r.expandHome(pattern); strings.HasPrefix(pattern, "./") {
		pattern = filepath.Dir(file) + pattern[1:]
	} else if !filepath.IsAbs(pattern) {
		pattern = "**/" + pattern
	}
	if pattern = filepath.ToSlash(pattern); strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	if kind == "gitdir/i" {
		pattern, gitDir = lowerASCII(pattern), lowerASCII(gitDir)
	}
	return gitDir != "" && compile(pattern).matches(gitDir)
}

func (r *configReader) expandHome(path string) string {
	if strings.HasPrefix(path, "~/") {
		return r.home + path[1:]
	}
	return path
}

// configValue removes quotes, escapes, a comment and the space around a value.
func configValue(raw string) string {
	var value []byte
	quoted, length := false, 0
	raw = strings.TrimSpace(raw)
	for i := 0; i < len(raw) && (quoted || raw[i] != '#' && raw[i] != ';'); i++ {
		if raw[i] == '"' {
			quoted = !quoted
			continue
		}
		if raw[i] == '\\' && i+1 < len(raw) {
			i++
		}
		value = append(value, raw[i])
		if quoted || raw[i] > ' ' {
			length = len(value)
		}
	}
	return string(value[:length])
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}

package setup

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

var (
	// ownTable matches the header of skel's table, and in group 1 what makes it a table below that.
	ownTable = regexp.MustCompile(`^\s*\[\s*["']?mcp_servers["']?\s*\.\s*["']?` + serverName + `["']?\s*(\..*)?\]`)
	ownKey   = regexp.MustCompile(`^\s*["']?(command|args)["']?\s*=`)
)

// tomlServer returns skel's entry in Codex's settings.
func tomlServer(text string) (entry server, found bool, err error) {
	var settings struct {
		Servers struct {
			Skel *server `toml:"skel"`
		} `toml:"mcp_servers"`
	}
	var decodeErr *toml.DecodeError
	switch err := toml.Unmarshal([]byte(strings.TrimPrefix(text, byteOrderMark)), &settings); {
	case errors.As(err, &decodeErr):
		line, column := decodeErr.Position()
		return server{}, false, fmt.Errorf("line %d, column %d: %s", line, column, strings.TrimPrefix(err.Error(), "toml: "))
	case err != nil || settings.Servers.Skel == nil:
		return server{}, false, err
	}
	return *settings.Servers.Skel, true, nil
}

// editTOML edits whole statements, and reads the result back to see that it means what was asked.
func editTOML(text string, want server, remove bool) (string, error) {
	old, found, err := tomlServer(text)
	want = want.keepingFlags(old)
	done := func(entry server, found bool) bool {
		if remove {
			return !found
		}
		return entry.Command == want.Command && slices.Equal(entry.Args, want.Args) && entry.EnvVars != nil
	}
	if err != nil || done(old, found) {
		return text, err
	}

	newline := newlineOf(text)
	keys := "command = " + quote(want.Command) + newline + "args = " + quoteList(want.Args) + newline
	if old.EnvVars == nil {
		keys += "env_vars = " + quoteList(passedVariables) + newline
	}
	body := strings.TrimPrefix(text, byteOrderMark)
	mark := text[:len(text)-len(body)]
	if body != "" && !strings.HasSuffix(body, "\n") {
		body += newline
	}
	switch {
	case remove:
		body = withoutOwnTables(body, newline)
	case found:
		body = withOwnKeys(body, keys)
	case body == "":
		body = "[mcp_servers." + serverName + "]" + newline + keys
	default:
		body += newline + "[mcp_servers." + serverName + "]" + newline + keys
	}
	if entry, found, err := tomlServer(body); err != nil || !done(entry, found) {
		return "", errors.New("its servers are not written as [mcp_servers.NAME] tables, the one form that skel edits")
	}
	return mark + body, nil
}

// statements splits valid TOML into comments, blank lines, headers and key-value pairs, which may span lines.
func statements(text string) []string {
	var all []string
	pending := ""
	for line := range strings.Lines(text) {
		if pending += line; toml.Unmarshal([]byte(pending), &struct{}{}) == nil {
			all, pending = append(all, pending), ""
		}
	}
	return append(all, pending)
}

func isHeader(statement string) bool { return strings.HasPrefix(strings.TrimSpace(statement), "[") }

func withOwnKeys(text, keys string) string {
	var result strings.Builder
	inside := false
	for _, statement := range statements(text) {
		if isHeader(statement) {
			match := ownTable.FindStringSubmatch(statement)
			if inside = match != nil && match[1] == ""; inside {
				statement += keys
			}
		} else if inside && ownKey.MatchString(statement) {
			continue
		}
		result.WriteString(statement)
	}
	return result.String()
}

// withoutOwnTables keeps the comments in them, which may be about the table that follows.
func withoutOwnTables(text, newline string) string {
	result, inside := "", false
	for _, statement := range statements(text) {
		if isHeader(statement) {
			if inside = ownTable.MatchString(statement); inside && strings.HasSuffix(result, newline+newline) {
				result = strings.TrimSuffix(result, newline)
			}
		}
		if code := strings.TrimSpace(statement); !inside || code == "" || code[0] == '#' {
			result += statement
		}
	}
	return result
}

// passedVariables are those that skel reads and Codex strips unless env_vars names them.
var passedVariables = []string{"JAVA_HOME", "GRADLE_USER_HOME", "COURSIER_CACHE", "MAVEN_ARGS", "MAVEN_OPTS",
	"GOMODCACHE", "GOPATH", "GOROOT", "VIRTUAL_ENV", "CONDA_PREFIX", "PYENV_VERSION", "CARGO_HOME",
	"XDG_CACHE_HOME", "XDG_STATE_HOME", "SKEL_CACHE_DIR", "SKEL_STATE_DIR", "SKEL_WATCH"}

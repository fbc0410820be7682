// Package setup registers skel's server in an MCP client's settings, and checks a registration.
// It changes only skel's own entries, leaves every other byte of a file alone, and never marks a
// folder as trusted.
package setup

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"skel/mcp/gemini"
)

// serverName is the key of skel's entry. Gemini CLI puts it into every tool's name.
const serverName = "skel"

// Options say what to register, and where.
type Options struct {
	Client string   // one of Clients
	Dir    string   // the project
	User   bool     // in the user's settings instead of the project's
	Flags  []string // for the server, after --mcp
	Remove bool

	// For Gemini CLI only.
	Strict     bool // leave the model only skel's tools
	AllowEdits bool // with Strict, also the editing tools, which still ask
	Extension  bool
}

// A client is where and how one program keeps its MCP servers.
type client struct {
	name         string
	projectFile  string
	userFile     func() (string, error)
	serversKey   string
	fixed        []member // beside command and args
	isTOML       bool
	startsAtHome bool   // a server of the user's settings
	allowCommas  bool   // trailing ones
	next         string // what is left for the user to do
}

var clients = []client{
	{name: "gemini", projectFile: ".gemini/settings.json", userFile: under(gemini.Dir, "", "settings.json"),
		serversKey: "mcpServers", fixed: []member{{"trust", "true"}}},
	{name: "claude", projectFile: ".mcp.json", userFile: under(os.UserHomeDir, "CLAUDE_CONFIG_DIR", ".claude.json"),
		serversKey: "mcpServers", next: "Claude Code asks once before it uses a project's server."},
	{name: "cursor", projectFile: ".cursor/mcp.json", userFile: under(os.UserHomeDir, "", ".cursor/mcp.json"),
		serversKey: "mcpServers", allowCommas: true, startsAtHome: true},
	{name: "vscode", projectFile: ".vscode/mcp.json", userFile: under(os.UserConfigDir, "", "Code/User/mcp.json"),
		serversKey: "servers", fixed: []member{{"type", `"stdio"`}}, allowCommas: true, startsAtHome: true},
	{name: "codex", projectFile: ".codex/config.toml", userFile: under(under(os.UserHomeDir, "", ".codex"), "CODEX_HOME", "config.toml"),
		serversKey: "mcp_servers", isTOML: true, next: "Codex reads a project's settings only if you trust the project."},
}

// under returns the path of name in the folder that variable names, or else in base.
func under(base func() (string, error), variable, name string) func() (string, error) {
	return func() (string, error) {
		if dir := os.Getenv(variable); dir != "" {
			return filepath.Join(dir, name), nil
		}
		dir, err := base()
		return filepath.Join(dir, name), err
	}
}

// Clients returns the names of the clients that can be set up.
func Clients() []string {
	var names []string
	for _, c := range clients {
		names = append(names, c.name)
	}
	return names
}

// resolve finds the client and makes Dir absolute.
func (o *Options) resolve() (client, error) {
	at := slices.IndexFunc(clients, func(c client) bool { return c.name == o.Client })
	if at < 0 {
		return client{}, fmt.Errorf("there is no client %q; choose from: %s", o.Client, strings.Join(Clients(), ", "))
	}
	if stat, err := os.Stat(o.Dir); err != nil || !stat.IsDir() {
		return client{}, fmt.Errorf("%s is not a folder; name the project with --root", o.Dir)
	}
	var err error
	o.Dir, err = filepath.Abs(o.Dir)
	return clients[at], err
}

func (c client) file(dir string, user bool) (string, error) {
	if user {
		return c.userFile()
	}
	return filepath.Join(dir, c.projectFile), nil
}

// A Plan is what a set-up would change. Making one writes nothing.
type Plan struct {
	Settings string   // the path of the settings file
	Changes  []Change // none if all is as asked
	Notes    []string // what the user should know afterwards
}

// NewPlan works out the changes for options. It fails on a settings file that it cannot parse.
func NewPlan(options Options) (Plan, error) {
	c, err := options.resolve()
	if err != nil {
		return Plan{}, err
	}
	path, err := c.file(options.Dir, options.User)
	if err != nil {
		return Plan{}, err
	}
	command, err := ownCommand()
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Settings: path}
	want := server{Command: command, Args: append([]string{"--mcp"}, options.Flags...)}
	base := options.Dir
	if options.User {
		base = filepath.Dir(path)
	}
	err = plan.edit(base, path, func(text string) (string, error) {
		if c.isTOML {
			return editTOML(text, want, options.Remove)
		}
		return c.editJSON(text, want, options, &plan)
	})
	if err == nil && c.name == "gemini" {
		err = plan.finishGemini(options, command)
	}
	if !options.Remove && command != serverName {
		plan.note("This skel is not on PATH, so the settings hold its full path; run setup again if it moves.")
	}
	if !options.Remove && !options.User && c.next != "" {
		plan.note("%s", c.next)
	}
	return plan, err
}

func (p *Plan) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// A server is an entry of a settings file, as far as skel reads it.
type server struct {
	Command string            `json:"command" toml:"command"`
	Args    []string          `json:"args" toml:"args"`
	Env     map[string]string `json:"env" toml:"env"`
	Cwd     string            `json:"cwd" toml:"cwd"`
	Trust   *bool             `json:"trust" toml:"-"`
	Enabled *bool             `json:"-" toml:"enabled"`
	// EnvVars holds names, or tables with a name.
	EnvVars []any `json:"-" toml:"env_vars"`
}

// keepingFlags returns s with the flags that the user gave the old entry, unless s has its own.
func (s server) keepingFlags(old server) server {
	if len(s.Args) == 1 && len(old.Args) > 0 && old.Args[0] == "--mcp" {
		s.Args = old.Args
	}
	return s
}

// over returns s with its gaps filled from base.
func (s server) over(base server) server {
	s.Command, s.Cwd, s.Trust = cmp.Or(s.Command, base.Command), cmp.Or(s.Cwd, base.Cwd), cmp.Or(s.Trust, base.Trust)
	s.Enabled = cmp.Or(s.Enabled, base.Enabled)
	if s.EnvVars == nil {
		s.EnvVars = base.EnvVars
	}
	if s.Args == nil {
		s.Args = base.Args
	}
	if s.Env == nil {
		s.Env = base.Env
	}
	return s
}

// ownCommand prefers the bare name, with which a project's settings work on every machine.
func ownCommand() (string, error) {
	if path, err := exec.LookPath(serverName); err == nil && isSelf(path) {
		return serverName, nil
	}
	return os.Executable()
}

func isSelf(path string) bool {
	self, _ := os.Executable() // without one, Stat fails
	selfStat, selfErr := os.Stat(self)
	stat, err := os.Stat(path)
	return selfErr == nil && err == nil && os.SameFile(selfStat, stat)
}

func (c client) editJSON(text string, want server, options Options, plan *Plan) (string, error) {
	doc, err := parseDocument(text, c.allowCommas)
	if err != nil {
		return "", err
	}
	before, entry := doc.meaning(), keyPath{c.serversKey, serverName}
	if options.Remove {
		doc.remove(entry)
	} else {
		var old server
		doc.decode(append(entry, "args"), &old.Args)
		want = want.keepingFlags(old)
		for _, m := range append([]member{{"command", quote(want.Command)}, {"args", quoteList(want.Args)}}, c.fixed...) {
			doc.set(append(entry, m.name), m.value)
		}
		if options.User && c.startsAtHome {
			doc.set(append(entry, "env", "SKEL_WORKSPACE"), quote("${workspaceFolder}"))
		}
	}
	if c.name == "gemini" {
		editToolLists(doc, options, plan)
	}
	switch {
	case doc.err != nil:
		return "", doc.err
	case doc.meaning() == before:
		return text, nil
	case doc.isEmpty():
		return "", nil
	}
	return doc.String(), nil
}

package setup

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"skel/mcp/gemini"
)

// A Finding is one line of a check.
type Finding struct {
	OK   bool
	Text string
}

type findings []Finding

func (f *findings) add(ok bool, format string, args ...any) {
	*f = append(*f, Finding{ok, fmt.Sprintf(format, args...)})
}

// Check reads the client's settings as the client would in the project, starts the server that they
// name, and says what works and what does not.
func Check(ctx context.Context, options Options) ([]Finding, error) {
	c, err := options.resolve()
	if err != nil {
		return nil, err
	}
	var found findings
	entry, settings, err := c.registration(options, &found)
	if err != nil {
		found.add(false, "%v", err)
		return found, nil
	}
	trusted := true
	if c.name == "gemini" {
		switch trusted, err = isTrusted(options.Dir, settings[0]); {
		case err != nil:
			found.add(false, "%v", err)
		case trusted:
			found.add(true, "%s is trusted", options.Dir)
		default:
			found.add(false, "%s", strings.TrimSuffix(untrusted(options.Dir), "."))
		}
		if dir, err := gemini.Dir(); err == nil && !exists(policyPath(dir)) {
			found.add(true, "Plan Mode needs a policy to use skel's tools unasked; `skel setup gemini --user` writes it")
		}
		for _, fault := range geminiFaults(entry, settings) {
			found.add(false, "%s", fault)
		}
	}

	if entry.Enabled != nil && !*entry.Enabled {
		found.add(false, "the server is switched off; take out `enabled = false`")
	}
	if c.startsAtHome && entry.Cwd == "" && (options.User || settings[len(settings)-1].find(keyPath{c.serversKey, serverName}) == nil) {
		entry.Cwd, _ = os.UserHomeDir() // without one, the project's folder is used
	}
	entry = entry.expanded(options.Dir)
	path, err := exec.LookPath(entry.Command)
	isPlainSkel := isSelf(path) && slices.Equal(entry.Args, []string{"--mcp"}) && len(entry.Env) == 0
	switch {
	case err != nil:
		found.add(false, "the binary %q is not found, or cannot be run; put it on PATH or run `skel setup %s` again", entry.Command, c.name)
	case !trusted && !isPlainSkel:
		found.add(false, "%s was not started: the settings of a folder that is not trusted could name any command", path)
	default:
		if tools, err := probe(ctx, path, entry, c.environment(entry)); err != nil {
			found.add(false, "%s: %v", path, err)
		} else {
			found.add(true, "%s starts and answers, with %d tools", path, tools)
		}
	}
	return found, nil
}

// registration returns the entry that counts, and the JSON settings that were read, the user's first.
func (c client) registration(options Options, found *findings) (entry server, settings []*document, err error) {
	var paths []string
	for _, user := range []bool{true, false} {
		path, err := c.file(options.Dir, user)
		if err != nil {
			return entry, nil, err
		}
		if user || !options.User {
			paths = append(paths, path)
		}
	}
	paths = slices.Compact(paths)
	if dir, err := extensionDir(); err == nil && c.name == "gemini" {
		if entry, _, err = c.readEntry(filepath.Join(dir, manifestName), found); err != nil {
			return entry, nil, err
		}
	}
	extension := entry
	for _, path := range paths {
		next, doc, err := c.readEntry(path, found)
		if err != nil {
			return entry, nil, err
		}
		settings = append(settings, doc)
		if c.isTOML {
			entry = next.over(entry)
		} else if doc.find(keyPath{c.serversKey, serverName}) != nil {
			entry = next.over(extension) // it replaces an earlier file's entry whole
		}
	}
	if entry.Command == "" {
		return entry, nil, fmt.Errorf("skel is not registered in %s; run `skel setup %s`", strings.Join(paths, " or "), c.name)
	}
	return entry, settings, nil
}

func (c client) readEntry(path string, found *findings) (entry server, doc *document, err error) {
	if c.isTOML {
		text, err := readText(path)
		if err != nil {
			return entry, nil, err
		}
		if entry, _, err = tomlServer(text); err != nil {
			return entry, nil, fmt.Errorf("%s: %w", path, err)
		}
	} else {
		if doc, err = readDocument(path, c.allowCommas); err != nil {
			return entry, nil, err
		}
		if at := (keyPath{c.serversKey, serverName}); doc.find(at) != nil && !doc.decode(at, &entry) {
			return entry, nil, fmt.Errorf("%s: %s is malformed; delete it and run `skel setup %s`", path, strings.Join(at, "."), c.name)
		}
	}
	if entry.Command != "" {
		found.add(true, "registered in %s", path)
	}
	return entry, doc, nil
}

// expanded fills in the variables that clients do, and makes paths absolute.
func (s server) expanded(dir string) server {
	expand := func(text string) string {
		return os.Expand(text, func(name string) string {
			if name == "workspacePath" || name == "workspaceFolder" {
				return dir
			}
			name, fallback, _ := strings.Cut(strings.TrimPrefix(name, "env:"), ":-")
			if value, ok := os.LookupEnv(name); ok {
				return value
			}
			return fallback
		})
	}
	result := server{Command: expand(s.Command), Cwd: expand(s.Cwd), Env: map[string]string{}, EnvVars: s.EnvVars}
	for _, arg := range s.Args {
		result.Args = append(result.Args, expand(arg))
	}
	for name, value := range s.Env {
		result.Env[name] = expand(value)
	}
	if !filepath.IsAbs(result.Cwd) {
		result.Cwd = filepath.Join(dir, result.Cwd)
	}
	if !filepath.IsAbs(result.Command) && filepath.Base(result.Command) != result.Command {
		result.Command = filepath.Join(result.Cwd, result.Command)
	}
	return result
}

package setup

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	// handshakeTimeout is what Codex, the least patient client, allows.
	handshakeTimeout = 10 * time.Second
	// callTimeout leaves time for a cold index of a very large repository.
	callTimeout = 2 * time.Minute
	probeTool   = "get_system_config"
)

// probe starts a server as a client would, and returns how many tools it offers.
func probe(ctx context.Context, path string, entry server, environment []string) (tools int, err error) {
	if slices.Contains(entry.Args, "--mcp") {
		entry.Args = append(entry.Args, "--no-log") // a check is not a session
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := exec.CommandContext(ctx, path, entry.Args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = entry.Cwd, environment, time.Second
	for name, value := range entry.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return 0, fmt.Errorf("it does not start: %w", err)
	}
	abort := func() {
		stop()
		out.Close()
	}
	tools, err = (&connection{in: in, out: bufio.NewReader(out), abort: abort}).converse()
	in.Close()
	defer time.AfterFunc(handshakeTimeout, abort).Stop()
	_ = cmd.Wait() // what matters is what it answered
	if said, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n"); err != nil && said != "" {
		err = fmt.Errorf("%w; it said: %.300s", err, said)
	}
	return tools, err
}

type connection struct {
	in     io.Writer
	out    *bufio.Reader
	abort  func()
	lastID int
}

// A result holds the parts of the three results that a probe reads.
type result struct {
	Tools   []struct{ Name string }
	IsError bool
	Content []struct{ Text string }
}

func (c *connection) converse() (tools int, err error) {
	const hello = `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"skel setup","version":"1"}}`
	if _, err := c.request("initialize", hello, handshakeTimeout); err != nil {
		return 0, err
	}
	fmt.Fprintln(c.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	list, err := c.request("tools/list", "{}", handshakeTimeout)
	if err != nil || !slices.Contains(list.Tools, struct{ Name string }{probeTool}) {
		return len(list.Tools), err
	}
	answer, err := c.request("tools/call", `{"name":"`+probeTool+`"}`, callTimeout)
	if err == nil && answer.IsError && len(answer.Content) > 0 {
		err = errors.New(answer.Content[0].Text)
	}
	return len(list.Tools), err
}

func (c *connection) request(method, params string, timeout time.Duration) (result, error) {
	timer := time.AfterFunc(timeout, c.abort)
	defer timer.Stop()
	c.lastID++
	// If the server has ended, the read below says so.
	fmt.Fprintf(c.in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", c.lastID, method, params)
	for {
		line, err := c.out.ReadBytes('\n')
		var reply struct {
			ID     int
			Result result
			Error  *struct{ Message string }
		}
		switch {
		case err != nil && !timer.Stop():
			return result{}, fmt.Errorf("no answer to %s within %v", method, timeout)
		case err != nil:
			return result{}, fmt.Errorf("it ended without answering %s", method)
		case json.Unmarshal(line, &reply) != nil:
			return result{}, fmt.Errorf("it printed %.80q, which is not MCP; its args need --mcp", strings.TrimSpace(string(line)))
		case reply.Error != nil:
			return result{}, fmt.Errorf("%s failed: %s", method, reply.Error.Message)
		case reply.ID == c.lastID:
			return reply.Result, nil
		}
	}
}

// codexVariables are those that Codex passes to every server, on Unix.
var codexVariables = []string{"HOME", "LOGNAME", "PATH", "SHELL", "USER", "LANG", "LC_ALL", "TERM", "TMPDIR", "TZ"}

// environment returns the variables that a server inherits from the client.
func (c client) environment(entry server) []string {
	if !c.isTOML || runtime.GOOS == "windows" {
		return os.Environ()
	}
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains(codexVariables, name) && !slices.Contains(entry.EnvVars, any(name))
	})
}

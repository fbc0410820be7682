// Package mcp serves the index's operations to an agent over standard input and output.
// It adds to an answer only a note on arguments that it ignored. It writes only protocol to its output, and never writes to standard
// error, which some clients do not drain.
package mcp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"skel/index"
	"skel/index/session"
)

const (
	// maxQueuedCalls is mcp-go's most. Beyond it calls block the reader, and with it cancellations.
	maxQueuedCalls = 10000
	// closeTimeout bounds the wait for the cache at exit: a client leaves a lingering server running.
	closeTimeout = 3 * time.Second
)

// Options adjust a server.
type Options struct {
	// Root is the folder to serve. If empty it is the current one, unless that is a home folder or
	// the file system's root, where a client was most likely started by accident.
	Root    string
	Index   index.Options
	Tools   []index.Operation // those to offer
	NoLog   bool
	Version string
}

type service struct {
	ix      *index.Index
	refusal error           // if set, ix is nil and this is every call's answer
	log     *session.Writer // nil if there is none
	wire    *wire
}

// Serve answers requests until in ends or ctx does. A process can serve only once at a time.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s, err := newService(options)
	if err != nil {
		return err
	}
	defer s.close()
	s.wire = newWire(ctx, in, out)
	defer s.wire.hangUp()

	mcpServer := server.NewMCPServer("skel", options.Version,
		server.WithToolCapabilities(false), server.WithInstructions(instructions(options.Tools)))
	for _, operation := range options.Tools {
		mcpServer.AddTool(toolOf(operation), s.handler(operation))
	}
	frames := newFramer(s.wire, s.wire)
	stdio := server.NewStdioServer(mcpServer)
	stdio.SetErrorLogger(log.New(io.Discard, "", 0))
	server.WithQueueSize(maxQueuedCalls)(stdio)
	if err := stdio.Listen(ctx, frames, frames); err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func newService(options Options) (*service, error) {
	root := options.Root
	if root == "" {
		var err error
		if root, err = projectDir(); err != nil {
			return &service{refusal: err}, nil
		}
	}
	ix, err := index.Open(root, options.Index)
	if err != nil {
		return nil, err
	}
	s := &service{ix: ix}
	if !options.NoLog {
		s.log, _ = session.NewWriter(ix.Root()) // a failing log never fails a call
	}
	return s, nil
}

func checkIsProject(dir string) error {
	const advice = "so skel will not index it; start the client in a project's folder, or run skel --mcp DIR"
	if filepath.Dir(dir) == dir {
		return fmt.Errorf("%s is the file system's root, %s", dir, advice)
	}
	home, _ := os.UserHomeDir() // without one, Stat fails
	homeStat, homeErr := os.Stat(home)
	dirStat, dirErr := os.Stat(dir)
	if homeErr == nil && dirErr == nil && os.SameFile(homeStat, dirStat) {
		return fmt.Errorf("%s is your home folder, %s", dir, advice)
	}
	return nil
}

func (s *service) close() {
	if s.log != nil {
		s.log.Close()
	}
	if s.ix == nil {
		return
	}
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		s.ix.Close()
	}()
	select {
	case <-closed:
	case <-time.After(closeTimeout):
	}
}

func (s *service) handler(operation index.Operation) server.ToolHandlerFunc {
	return func(ctx context.Context, request protocol.CallToolRequest) (*protocol.CallToolResult, error) {
		if s.refusal != nil {
			return protocol.NewToolResultError(s.refusal.Error()), nil
		}
		start := time.Now()
		arguments, ignored := knownArguments(operation, request.Params.RawArguments)
		client := clientName(ctx)
		ctx, release := s.wire.outliveInput(ctx)
		defer release()
		stop := s.wire.reportProgress(request.Params.Meta, s.ix.Progress)
		result := s.ix.Call(ctx, operation.Name, arguments)
		stop()
		if len(ignored) > 0 {
			result = index.WithNote(result, ignoredNote(operation, ignored))
		}
		if s.log != nil {
			s.log.SetClient(client)
			call := session.Call{
				Time: start.UTC(), Tool: operation.Name, Arguments: arguments, Ignored: ignored, Text: index.MaskedText(result),
				Items: result.Items, Total: result.Total, Tokens: result.Tokens, Duration: time.Since(start), IsError: result.IsError,
				Ambiguous: result.Meta.Ambiguous, Cancelled: result.IsError && ctx.Err() != nil,
			}
			if !bytes.Equal(request.Params.RawArguments, arguments) {
				call.Sent = request.Params.RawArguments
			}
			_ = s.log.AppendCall(call) // a failing log never fails a call
		}
		answer := protocol.NewToolResultText(result.Text)
		answer.IsError = result.IsError
		if result.Meta != (index.Meta{}) { // for programs; a client does not show it to its model
			answer.Meta = &protocol.Meta{AdditionalFields: map[string]any{index.MetaField: result.Meta}}
		}
		return answer, nil
	}
}

func clientName(ctx context.Context) string {
	if client, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
		return client.GetClientInfo().Name
	}
	return ""
}

// projectDir finds the folder to serve when none is named. An editor with no folder open may leave
// its variable unexpanded, which is no absolute path.
func projectDir() (string, error) {
	if dir := os.Getenv("SKEL_WORKSPACE"); filepath.IsAbs(dir) {
		return dir, checkIsProject(dir)
	}
	dir, err := os.Getwd()
	if err == nil {
		err = checkIsProject(dir)
	}
	if other := os.Getenv("CLAUDE_PROJECT_DIR"); err != nil && filepath.IsAbs(other) {
		return other, checkIsProject(other)
	}
	return dir, err
}

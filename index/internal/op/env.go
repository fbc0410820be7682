package op

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"

	"skel/index/internal/address"
	"skel/index/internal/deps"
	"skel/index/internal/fallback"
	"skel/index/internal/impact"
	"skel/index/internal/indexer"
	"skel/index/internal/lang"
	"skel/index/internal/link"
	"skel/index/internal/phrase"
	"skel/index/internal/render"
)

// A Session is what outlives a call.
type Session struct {
	Indexer *indexer.Indexer
	// Providers are asked, in order, about what the project lacks.
	Providers []deps.Provider

	baseline      impact.Baseline
	followers     link.Followers
	calls, tokens atomic.Int64
	observed      atomic.Pointer[projectState]
}

// Env is what one call may read.
type Env struct {
	*Session
	*indexer.Snapshot // nil for the operations on caches, which must not fill them
	layer             indexer.Layer
	names             *address.Resolver
	write             *render.Writer
	installed         map[lang.Family]lang.Installed // those that were asked for
}

// Result is an operation's answer.
type Result = render.Result

func (env *Env) refresh(ctx context.Context) (err error) {
	env.Snapshot, env.layer, err = env.Indexer.Serve(ctx)
	if err != nil {
		return err
	}
	env.names = address.NewResolver(env.Snapshot, env.Indexer.Workspace())
	env.write.Graph, env.write.Names = env.Graph, env.names
	return nil
}

// dependencies returns what asks the providers about this call's snapshot.
func (env *Env) dependencies() fallback.Finder {
	env.Observe(env.Snapshot)
	return fallback.Finder{Providers: env.Providers, Graph: env.Graph, Names: env.names}
}

// Table lists the operations in the order in which a newcomer needs them.
func Table() []Operation {
	return []Operation{exploreOperation, traceOperation, searchOperation, filesOperation, skeletonOperation, showOperation,
		sourceOperation, refsOperation, impactOperation, auditOperation, topOperation, grepOperation, outlineOperation, readOperation,
		statusOperation, cacheStatsOperation, cacheClearOperation}
}

// Call runs one operation on the latest state of the root.
func (s *Session) Call(ctx context.Context, tool string, arguments json.RawMessage) Result {
	result := s.answer(tool, func(env *Env) Result { return env.closeDependencies(env.run(ctx, tool, arguments)) })
	s.calls.Add(1)
	s.tokens.Add(int64(result.Tokens))
	return result
}

// answer runs a call, and runs it again if the cache file has changed under it.
func (s *Session) answer(name string, run func(*Env) Result) Result {
	result, snapshot := s.try(name, run)
	if snapshot != nil && !snapshot.Intact() { // the next one no longer lies in the cache file
		result, _ = s.try(name, run)
	}
	return result
}

// try also returns the snapshot that the answer is from, if any. A panic stays within it.
func (s *Session) try(name string, run func(*Env) Result) (result Result, snapshot *indexer.Snapshot) {
	env := &Env{Session: s, write: &render.Writer{Reads: s.Indexer.Reads}}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			result = render.Failure(fmt.Errorf("internal error in %s: %v; other calls are not affected", name, cause))
		}
		snapshot = env.Snapshot
	}()
	result = run(env)
	if env.Snapshot != nil && env.IsMapped() {
		result.CopyStrings()
	}
	return result, env.Snapshot
}

func (env *Env) run(ctx context.Context, tool string, arguments json.RawMessage) Result {
	table := Table()
	i := slices.IndexFunc(table, func(o Operation) bool { return o.Name == tool })
	if i < 0 {
		var names []string
		for _, o := range table {
			names = append(names, o.Name)
		}
		return render.Failure(fmt.Errorf("no tool %q; there are: %s", phrase.Clip(tool, 60), strings.Join(names, ", ")))
	}
	result, err := table[i].run(ctx, env, arguments)
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%s was cancelled; call it again", tool)
	}
	if err != nil {
		result = render.Failure(err)
	}
	_, notFound := errors.AsType[address.NotFound](err)
	isEmpty := !result.IsError && result.Total == 0 && len(table[i].Params) > 0 // without arguments, nothing was looked for
	if (notFound || isEmpty) && env.Snapshot != nil && env.Listing.Above != "" {
		return render.WithRootNote(result, env.Listing.Above)
	}
	return result
}

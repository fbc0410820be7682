package op

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"skel/index/internal/deps"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
)

// A Session is what outlives a call.
type Session struct {
	Indexer *indexer.Indexer
	// Providers are asked, in order, about what the project lacks.
	Providers []deps.Provider

	calls, tokens atomic.Int64
	observed      atomic.Pointer[projectState]
}

// Env is what one call may read.
type Env struct {
	*Session
	*indexer.Snapshot // nil for the operations on caches, which must not fill them
	layer             indexer.Layer
	g                 *graph.Graph
}

func (env *Env) refresh(ctx context.Context) (err error) {
	if env.Snapshot, env.layer, err = env.Indexer.Serve(ctx); err == nil {
		env.g = env.Graph
	}
	return err
}

// Table lists the operations in the order in which a newcomer needs them.
func Table() []Operation {
	return []Operation{exploreOperation, searchOperation, filesOperation, skeletonOperation, showOperation, sourceOperation,
		refsOperation, topOperation, grepOperation, outlineOperation, readOperation, statusOperation,
		cacheStatsOperation, cacheClearOperation}
}

// Call runs one operation on the latest state of the root. A panic stays within the call.
func (s *Session) Call(ctx context.Context, tool string, arguments json.RawMessage) (result Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result = Failure(fmt.Errorf("internal error in %s: %v; other calls are not affected", tool, cause))
		}
		s.calls.Add(1)
		s.tokens.Add(int64(result.Tokens))
	}()
	table := Table()
	i := slices.IndexFunc(table, func(o Operation) bool { return o.Name == tool })
	if i < 0 {
		var names []string
		for _, o := range table {
			names = append(names, o.Name)
		}
		return Failure(fmt.Errorf("no tool %q; there are: %s", clip(tool, 60), strings.Join(names, ", ")))
	}
	result, err := table[i].run(ctx, &Env{Session: s}, arguments)
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%s was cancelled; call it again", tool)
	}
	if err != nil {
		return Failure(err)
	}
	return result
}

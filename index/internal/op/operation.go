// Package op holds the operations, one to a file, and the rendering that they share. Each is declared
// once; the MCP tool, the subcommand and the browser's palette entry all come from that declaration.
// An operation reads one immutable snapshot and never parses or links.
package op

import (
	"context"
	"encoding/json"
	"reflect"
)

// An Operation describes one thing that skel can be asked.
type Operation struct {
	Name        string // the MCP tool
	Command     string // the subcommand; it may be two words
	Description string // for a model: what it gives and when to use it
	Example     string // a command line, after "skel"
	Params      []Param
	ReadOnly    bool // false if it changes skel's own caches; none changes the repository

	unindexed bool // it runs without building the index
	run       func(context.Context, *Env, json.RawMessage) (Result, error)
}

// declare derives an operation's parameters from the fields of Args; see Param for their tags.
func declare[Args any](o Operation, run func(context.Context, *Env, Args) (Result, error)) Operation {
	o.Params = paramsOf(reflect.TypeFor[Args](), nil)
	o.run = func(ctx context.Context, env *Env, raw json.RawMessage) (Result, error) {
		var args Args
		if err := o.decode(raw, reflect.ValueOf(&args).Elem()); err != nil {
			return Result{}, err
		}
		if !o.unindexed {
			if err := env.refresh(ctx); err != nil {
				return Result{}, err
			}
		}
		return run(ctx, env, args)
	}
	return o
}

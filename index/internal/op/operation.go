// Package op holds the operations, one thin file each. Each is declared once; the MCP tool, the subcommand and
// the browser's palette entry all come from that declaration. An operation reads its arguments with package address,
// asks package query, and hands what that finds to package render. It reads one immutable snapshot.
package op

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"skel/index/internal/render"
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
		env.write.Call = o.callOf(reflect.ValueOf(args))
		if paging := reflect.ValueOf(args).FieldByName("Paging"); paging.IsValid() {
			env.write.Paging, env.write.Pages = paging.Interface().(render.Paging), true
		}
		result, err := run(ctx, env, args)
		return env.write.Finish(result), err
	}
	return o
}

// callOf spells the arguments that were given, for the hints that repeat a call.
func (o Operation) callOf(args reflect.Value) render.Call {
	call := render.Call{Tool: o.Name}
	for i, p := range o.Params {
		field := args.FieldByIndex(p.field)
		value := fmt.Sprint(field)
		switch {
		case field.IsZero(), p.Name == "forceRefresh": // the next page needs no second parse
		case p.Type == TypeRange:
			call.Options = append(call.Options, render.Option{Name: p.Name, Value: fmt.Sprintf("%v-%v", field.Index(0), field.Index(1))})
		case i == 0 && !strings.HasPrefix(value, "-") && (p.Required || !strings.Contains(value, "=")):
			call.Subject = []string{value}
		default:
			call.Options = append(call.Options, render.Option{Name: p.Name, Value: value})
		}
	}
	return call
}

package op

import (
	"fmt"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/graph"
	"skel/index/internal/query"
)

// A resolveFunc reads one address.
type resolveFunc func(given string) (address.Target, error)

// symbolIn reads names as a file means them, if one is given.
func (env *Env) symbolIn(filename string) resolveFunc {
	return func(given string) (address.Target, error) { return env.names.Symbol(given, filename) }
}

// eachTarget answers each of the addresses in given. A name with several meanings takes the one that is joined to
// the other targets, if there is just one.
func (env *Env) eachTarget(given string, resolve resolveFunc, answer func(address.Target, error) (Result, error)) (Result, error) {
	addresses := env.names.Split(given)
	if len(addresses) > maxTargets {
		return Result{}, fmt.Errorf("%d addresses are too many for one call; pass at most %d", len(addresses), maxTargets)
	}
	targets, errs := map[string]address.Target{}, map[string]error{}
	var certain []graph.SymbolID
	for _, one := range addresses {
		t, err := resolve(one)
		t.Given = strings.TrimSpace(one)
		targets[one], errs[one] = t, err
		if err == nil && len(t.Starts()) == 1 {
			certain = append(certain, t.Starts()[0])
		}
	}
	return env.write.Each(addresses, func(one string) (Result, error) {
		t := targets[one]
		if len(t.Symbols) > 1 {
			if s, ok := address.Beside(env.Graph, t.Symbols, certain); ok {
				t.Symbols, t.PassedOver = []graph.SymbolID{s}, len(t.Symbols)-1
			}
		}
		return answer(t, errs[one])
	})
}

// maxTargets bounds the work of a call. No budget holds the answers to more.
const maxTargets = 40

// files reads the arguments that narrow the files of an answer. Each of scopes is a folder, a file, globs, or empty.
func (env *Env) files(tests string, scopes ...string) (query.Files, error) {
	files := query.Files{Tests: query.Tests(tests)}
	for _, scope := range scopes {
		if scope == "" {
			continue
		}
		within, err := env.names.FileFilter(scope)
		if err != nil {
			return files, err
		}
		outer := files.Within
		files.Within = func(file graph.FileID) bool { return within(file) && (outer == nil || outer(file)) }
	}
	return files, nil
}

package eval

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"skel/index"
)

// arguments holds those of every tool that eval and bench call.
type arguments struct {
	Query      string `json:"query,omitempty"`
	Question   string `json:"question,omitempty"`
	SymbolName string `json:"symbolName,omitempty"`
	Detail     string `json:"detail,omitempty"`
	Filename   string `json:"filename,omitempty"`
	Target     string `json:"target,omitempty"`
	TargetDir  string `json:"targetDir,omitempty"`
	Scope      string `json:"scope,omitempty"`
	Depth      int    `json:"depth,omitempty"`
	MaxTokens  int    `json:"maxTokens,omitempty"`
	Limit      int    `json:"limit,omitempty"`
	Offset     int    `json:"offset,omitempty"`
}

func call(ctx context.Context, ix *index.Index, tool string, args arguments) index.Result {
	raw, _ := json.Marshal(args) // strings and numbers cannot fail
	return ix.Call(ctx, tool, raw)
}

// allUses pages through the references to target.
func allUses(ctx context.Context, ix *index.Index, target declaration, depth int) ([]index.Item, error) {
	const largestPage = 500
	var uses []index.Item
	for args := (arguments{Target: target.String(), Depth: depth, Limit: largestPage}); ; {
		result := call(ctx, ix, "find_references", args)
		if result.IsError || result.Meta.Ambiguous {
			return nil, errors.New(gist(result))
		}
		uses = append(uses, result.Items...)
		if result.Meta.NextOffset <= args.Offset {
			return uses, nil
		}
		args.Offset = result.Meta.NextOffset
	}
}

// gist says in a few words what an answer offered first.
func gist(result index.Result) string {
	switch {
	case result.IsError:
		return result.Text
	case result.Meta.Ambiguous:
		return fmt.Sprintf("%d symbols to choose from", result.Total)
	case len(result.Items) == 0:
		return "nothing"
	default:
		return declaration{result.Items[0].File, result.Items[0].Name}.String()
	}
}

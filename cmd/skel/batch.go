package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"skel/index"
)

const batchShape = `{"tool": NAME, "arguments": {…}}`

func batchCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "batch",
		Short:   "Answer JSON calls from standard input, one a line",
		Long:    "Reads " + batchShape + " a line and answers each at once with one line of JSON, as --json prints it.",
		Example: `  echo '{"tool": "search_symbol", "arguments": {"query": "Cart"}}' | skel batch`,
		GroupID: groupAgents,
		Args:    noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ix, err := g.open(true)
			if err != nil {
				return err
			}
			defer closeIndex(ix)
			return answerLines(cmd.Context(), ix, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}

func answerLines(ctx context.Context, ix *index.Index, in io.Reader, out io.Writer) error {
	reader := bufio.NewReader(in)
	for number := 1; ; number++ {
		line, readErr := reader.ReadBytes('\n')
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) > 0 {
			if err := writeJSON(out, answerLine(ctx, ix, number, line)); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		} else if readErr != nil {
			return readErr
		}
	}
}

func answerLine(ctx context.Context, ix *index.Index, number int, line []byte) index.Result {
	var call struct {
		Tool      string          `json:"tool"`
		Arguments json.RawMessage `json:"arguments"`
	}
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(line, &call); {
	case errors.As(err, &syntax):
		return index.Failure(fmt.Errorf("line %d is not JSON (%w); send %s on one line", number, err, batchShape))
	case err != nil || call.Tool == "":
		return index.Failure(fmt.Errorf("line %d names no tool; send %s", number, batchShape))
	}
	return ix.Call(ctx, call.Tool, call.Arguments)
}

package eval

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"

	"skel/index"
)

// withServer starts command as an MCP server on standard input and output, and ends it after work.
func withServer(ctx context.Context, command []string, work func(asker) error) error {
	server, err := client.NewStdioMCPClient(command[0], nil, command[1:]...)
	if err != nil {
		return fmt.Errorf("the server %s does not start: %w", command[0], err)
	}
	defer server.Close()
	hello := mcp.InitializeParams{ProtocolVersion: mcp.LATEST_PROTOCOL_VERSION, ClientInfo: mcp.Implementation{Name: "skel bench", Version: "1"}}
	if _, err := server.Initialize(ctx, mcp.InitializeRequest{Params: hello}); err != nil {
		return fmt.Errorf("the server did not answer: %w; run %s to see why", err, strings.Join(command, " "))
	}
	return work(func(tool string, args arguments) (index.Result, error) {
		result, err := server.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: args}})
		if err != nil {
			return index.Result{}, fmt.Errorf("the server did not answer %s: %w", tool, err)
		}
		var text strings.Builder
		for _, content := range result.Content {
			text.WriteString(mcp.GetTextFromContent(content))
		}
		answer := index.Result{Text: text.String(), IsError: result.IsError}
		if result.Meta != nil {
			raw, _ := json.Marshal(result.Meta.AdditionalFields[index.MetaField]) // it was just decoded
			if err := json.Unmarshal(raw, &answer.Meta); err != nil {
				return answer, fmt.Errorf("the server's _meta for %s: %w", tool, err)
			}
		}
		return answer, nil
	})
}

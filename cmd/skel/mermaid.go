package main

import (
	"strings"

	"github.com/spf13/cobra"

	"skel/index"
)

func mermaidCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "mermaid",
		Short:   "Draw a trace, a neighbourhood or a folder's imports as a Mermaid flowchart",
		Example: "  skel mermaid trace placeOrder > flow.mmd",
		GroupID: groupAsk,
		RunE:    needSubcommand,
	}
	for _, diagram := range index.Diagrams() {
		cmd.AddCommand(commandOf(g, diagram, strings.TrimPrefix(diagram.Command, "mermaid "), (*index.Index).Draw))
	}
	return cmd
}

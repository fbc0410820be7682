package index

import (
	"context"
	"encoding/json"

	"skel/index/internal/op"
)

// Diagrams describes what Draw can draw: "mermaid trace", "mermaid around" and "mermaid folder". They are for people,
// so they are not among the Operations that an agent is offered.
func Diagrams() []Operation { return convert(op.Diagrams(), operationOf) }

// Draw is Call for one of the Diagrams, as in Draw(ctx, "mermaid around", `{"target": "Cart.total"}`).
// Unless the Result is an error, its Text is a Mermaid flowchart and its Items are the boxes.
func (ix *Index) Draw(ctx context.Context, diagram string, arguments json.RawMessage) Result {
	return resultOf(ix.session.Draw(ctx, diagram, arguments))
}

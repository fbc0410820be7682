package tui

import (
	"context"
	"fmt"
	"strings"

	"skel/index"
)

// A request makes a page, and makes it again when a file has changed.
type request func(context.Context, *source) page

const (
	// contextLines stand on either side of a use: enough to fill a tall pane.
	contextLines = 25
	// linesAhead are read when the cursor leaves an excerpt.
	linesAhead = 120
)

func answerTo(c call) request {
	return func(ctx context.Context, src *source) page {
		c := src.narrowed(c)
		return pageOf(c, src.run(ctx, c))
	}
}

func fixed(p page) request { return func(context.Context, *source) page { return p } }

// about makes item the subject of a page.
func (r request) about(item index.Item) request {
	return func(ctx context.Context, src *source) page {
		p := r(ctx, src)
		p.subject = item
		return p
	}
}

// detailsOf is the short form of anything: a symbol's details, a file's skeleton, a folder's outline.
func detailsOf(item index.Item) request {
	switch {
	case item.Kind == kindFolder:
		return answerTo(call{tool: toolOutline}.text("targetDir", item.File)).about(item)
	case isSymbol(item):
		return answerTo(call{tool: toolDetails}.text("symbolName", item.Address)).about(item)
	case item.Line > 1 || item.Kind == kindLine:
		return linesAround(item, "")
	}
	return func(ctx context.Context, src *source) page {
		if tree, err := src.fileTree(ctx); err == nil {
			if node := tree.nodes[item.File]; node != nil && node.isFolder {
				return detailsOf(folderItem(item.File))(ctx, src)
			} else if node != nil && node.SkeletonTokens == 0 {
				return sourceOf(item)(ctx, src)
			}
		}
		return answerTo(call{tool: toolSkeleton}.text("filename", item.File)).about(item)(ctx, src)
	}
}

// sourceOf is the long form.
func sourceOf(item index.Item) request {
	switch {
	case item.Kind == kindFolder:
		return detailsOf(item)
	case !isSymbol(item) && item.Line > 1:
		return linesAround(item, "")
	case !isSymbol(item):
		return answerTo(call{tool: toolRead}.text("path", item.File)).about(item)
	}
	return func(ctx context.Context, src *source) page {
		p := answerTo(call{tool: toolSource}.text("symbolName", item.Address)).about(item)(ctx, src)
		p.pickCallees(ctx, src)
		if p.startAt(func(l pageLine) bool { return l.number == item.Line }, "") {
			p.start.link, p.start.chosen = 0, true // the line's number, which stands for the declaration itself
		}
		return p
	}
}

// stepsOf is the abridged form of a symbol's source.
func stepsOf(item index.Item) request {
	if !isSymbol(item) {
		return sourceOf(item)
	}
	return bodyAt(call{tool: toolSource}.text("symbolName", item.Address).text("detail", "steps"), item, item.Line)
}

// bodyAt answers a call for source, with the cursor on a line or else on the last one before it.
func bodyAt(c call, subject index.Item, number int) request {
	return func(ctx context.Context, src *source) page {
		p := answerTo(c).about(subject)(ctx, src)
		p.pickCallees(ctx, src)
		for i, line := range p.lines {
			if line.number > p.lines[p.start.line].number && line.number <= number {
				p.start = p.positionOf(i)
			}
		}
		return p
	}
}

// flowOf is the trace from an entry point, or its source if that would be only its own row.
func flowOf(item index.Item) request {
	return func(ctx context.Context, src *source) page {
		c := traceFrom(item)
		result := src.run(ctx, c)
		if len(result.Items) == 1 {
			return sourceOf(item)(ctx, src)
		}
		p := pageOf(c, result)
		p.subject = item
		return p
	}
}

func traceFrom(item index.Item) call { return call{tool: toolTrace}.text("from", item.Address) }

// linesAround shows the line of item within its file, with the cursor on word.
func linesAround(item index.Item, word string) request {
	return excerpt(item, item.Line-contextLines, item.Line+contextLines, word)
}

func excerpt(item index.Item, from, to int, word string) request {
	return func(ctx context.Context, src *source) (p page) {
		// Very long lines may use up the answer before it reaches the one that matters.
		for _, first := range []int{max(1, from), item.Line} {
			c := call{tool: toolRead}.text("path", item.File).with("lineRange", fmt.Appendf(nil, "[%d,%d]", first, to))
			p = answerTo(c).about(item)(ctx, src)
			if p.centred = p.startAt(func(l pageLine) bool { return l.number == item.Line }, word); p.centred {
				break
			}
		}
		return p
	}
}

// callSite shows the source of caller at the line that names callee, or else the callee's own.
func callSite(caller, callee index.Item) request {
	return func(ctx context.Context, src *source) page {
		p, word := sourceOf(caller)(ctx, src), shortName(callee)
		names := func(l pageLine) bool { return l.linkTo(word) >= 0 }
		inBody := func(l pageLine) bool { return l.number > caller.Line && names(l) } // the first line names the caller
		calls := func(l pageLine) bool {
			return inBody(l) && strings.Contains(l.String(), word+"(") == (callee.Kind != kindKey)
		}
		if p.centred = p.startAt(calls, word) || p.startAt(inBody, word) || p.startAt(names, word); p.centred {
			return p
		}
		return sourceOf(callee)(ctx, src)
	}
}

func referencesOf(address string, callees bool) call {
	c := call{tool: toolRefs}.text("target", address)
	if callees {
		return c.text("direction", "out")
	}
	return c
}

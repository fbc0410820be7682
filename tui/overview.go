package tui

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"skel/index"
	"skel/tui/internal/paint"
)

// The groups of an overview's items. Any other is the kind of a key, and an item without one is a symbol of the area before it.
const (
	groupArea    = "area"
	groupProgram = "program"
)

// fewEntries of one kind are listed unfolded. More would push the areas off the first screen.
const fewEntries = 4

// overview is the first screen: where a repository is entered, and what its main areas are.
func overview(ctx context.Context, src *source, folds foldSet) (listing, error) {
	c := call{tool: toolExplore}.text("question", "an overview")
	result := src.remembered(ctx, c)
	if result.IsError {
		return listing{}, errors.New(result.Text)
	}
	l := listing{foot: paint.Dim.Line("entry points and areas"),
		empty: advice("No symbols here", "No source file in this folder declares anything.", "Press 2 for its files; this says what was skipped:", "", "  :status")}
	if len(result.Items) > 0 {
		head := row{key: "/", heads: true, label: paint.Title.Line(filepath.Base(src.ix.Root())), detail: paint.Dim.Line("overview"),
			preview: func(context.Context, *source) page { return pageOf(c, result) }}
		l.rows = asTree(append([]row{head}, overviewRows(ctx, src, result.Items, "", head.preview)...), folds)
	}
	return l, ctx.Err()
}

func isOverview(items []index.Item) bool {
	return slices.ContainsFunc(items, func(item index.Item) bool { return item.Group == groupArea })
}

// overviewRows returns the whole tree of an overview of a folder, for asTree to fold.
func overviewRows(ctx context.Context, src *source, items []index.Item, scope string, whole request) (rows []row) {
	programs := 0
	for i, item := range items {
		switch {
		case item.Group == groupArea:
			rows = append(rows, row{key: item.Address, item: item, depth: 1, fold: folded, preview: detailsOf(item),
				label: paint.Accent.Line(item.File + "/"), columns: paint.Dim.Line(" " + counted(item.Count, "file"))})
		case item.Group == "":
			rows = append(rows, row{key: item.Address, item: item, depth: 2, preview: detailsOf(item), label: labelOf(item, ""), detail: placeOf(item)})
		case item.Group == groupProgram:
			programs++
			if programs == 2 {
				rows = append(rows, row{key: "/programs", depth: 1, fold: folded, label: paint.Strong.Line("other programs"), preview: whole})
			}
			r := entryRow(item, min(programs, 2))
			r.detail = paint.Dim.Line(item.File) // most are called main
			rows = append(rows, r)
		case i == 0 || items[i-1].Group != item.Group:
			rows = append(rows, keyRows(ctx, src, item.Group, scope)...)
		}
	}
	return rows
}

// keyRows lists all routes, commands or tasks, of which an overview names only a few.
func keyRows(ctx context.Context, src *source, kind, scope string) []row {
	c := call{tool: toolSearch}.text("kind", kind).text("scope", scope)
	keys, _ := src.allItems(ctx, c) // the heading's preview shows an error
	keys = withoutTests(keys)       // nothing enters a program by them
	rows := []row{{key: "/" + kind, depth: 1, label: paint.Strong.Line(counted(len(keys), kind)), preview: answerTo(c), opens: resultsView{call: c}}}
	if len(keys) > fewEntries {
		rows[0].fold = folded
	}
	for _, key := range keys {
		rows = append(rows, entryRow(key, 2))
	}
	return rows
}

// entryRow shows what happens from an entry point.
func entryRow(item index.Item, depth int) row {
	return row{key: item.Address + "\x00" + item.Methods, item: item, depth: depth, label: labelOf(item, ""), detail: placeOf(item),
		preview: flowOf(item)}
}

package tui

import (
	"context"
	"path"
	"slices"
	"strconv"

	"skel/index"
	"skel/tui/internal/paint"
)

// referencesView is a tree of callers or callees that unfolds on demand.
type referencesView struct {
	root     index.Item
	callees  bool
	unfolded foldSet
}

const maxTreeDepth = 5

func (referencesView) tab() tab { return referencesTab }

func (referencesView) prompt() string { return "filter the tree" }

func (v referencesView) withFold(key string, open bool) view {
	v.unfolded = v.unfolded.with(key, open)
	return v
}

func (v referencesView) otherSide() (view, string) {
	other := referencesView{root: v.root, callees: !v.callees}
	return other, other.noun()
}

func (v referencesView) noun() string {
	switch {
	case isSymbol(v.root) && v.callees:
		return "callees"
	case isSymbol(v.root):
		return "callers"
	case v.callees:
		return "imports"
	default:
		return "importers"
	}
}

func (v referencesView) list(ctx context.Context, src *source, query string, _ int) (listing, error) {
	if v.root.Address == "" {
		return listing{empty: advice("Nothing chosen yet", "Press r on a symbol or a file, in any view, to see who uses it.", "Press 1 to search for one.")}, nil
	}
	root := row{key: "/", item: v.root, label: labelOf(v.root, ""), detail: paint.Dim.Line(v.root.File),
		preview: answerTo(referencesOf(v.root.Address, v.callees)).about(v.root)}
	rows, err := v.branch(ctx, src, []row{root}, root, []string{v.root.Address}, "")
	l := listing{rows: filtered(rows, query), title: v.noun() + " of " + shownName(v.root),
		empty: advice("No row matches", "The filter looks only at what is unfolded. Press / and then ctrl-u to clear it.")}
	if len(rows) == 1 {
		l.foot = paint.Warning.Line("no " + v.noun())
	}
	return l, err
}

// branch adds the rows below parent. Above holds the addresses from the root down to it.
func (v referencesView) branch(ctx context.Context, src *source, rows []row, parent row, above []string, guides string) ([]row, error) {
	items, err := src.allItems(ctx, referencesOf(parent.item.Address, v.callees))
	if err != nil {
		return nil, err
	}
	if len(items) == 0 && parent.depth > 0 {
		rows[len(rows)-1].label = parent.label.Then(paint.Dim.Of(" no " + v.noun()))
	}
	nth := map[string]int{} // a key without the line number survives an edit above it
	for i, item := range items {
		nth[item.Address]++
		r := row{key: parent.key + "\x00" + item.Address + "\x00" + strconv.Itoa(nth[item.Address]), item: item, depth: parent.depth + 1,
			preview: v.previewOf(parent.item, item), detail: paint.Dim.Line(lastFolderAndName(item.File) + ":" + strconv.Itoa(item.Line))}
		twig, trunk := "├", "│ "
		if i == len(items)-1 {
			twig, trunk = "╰", "  "
		}
		mark := paint.Rule.Of("─ ")
		if slices.Contains(above, item.Address) {
			mark, r.columns = paint.Warning.Of("↻ "), paint.Warning.Line(" cycle")
		} else if r.depth < maxTreeDepth && item.Kind != kindLine {
			r.fold = v.unfolded.state(r.key)
			mark = paint.Accent.Of(foldMarks[r.fold])
		}
		r.label = paint.Line{paint.Rule.Of(guides + twig), mark}.Then(labelOf(item, "")...)
		if item.Link == linkGuess {
			r.columns = r.columns.Then(paint.Bad.Of(" [guess]"))
		} else if item.Link != linkDirect && item.Link != "" {
			r.columns = r.columns.Then(paint.Literal.Of(" [" + item.Link + "]"))
		}
		if rows = append(rows, r); r.fold != unfolded {
			continue
		}
		if deeper, err := v.branch(ctx, src, rows, r, append(slices.Clip(above), item.Address), guides+trunk); err == nil {
			rows = deeper
		} else {
			rows[len(rows)-1].preview = answerTo(referencesOf(item.Address, v.callees)) // which says why
		}
	}
	return rows, nil
}

func (v referencesView) previewOf(parent, item index.Item) request {
	switch {
	case !v.callees:
		return linesAround(item, shortName(parent))
	case isSymbol(parent):
		return callSite(parent, item)
	default:
		return detailsOf(item)
	}
}

func lastFolderAndName(file string) string {
	return path.Join(path.Base(path.Dir(file)), path.Base(file))
}

package tui

import (
	"cmp"
	"context"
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

func (v referencesView) withFolds(open bool, keys ...string) view {
	v.unfolded = v.unfolded.with(open, keys)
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
	case v.root.Kind == kindKey:
		return "uses"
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
	root := row{key: "/", item: v.root, heads: true, label: labelOf(v.root, ""), detail: placeOf(v.root)}
	if v.root.Kind == kindKey && !v.callees { // all its handlers, not just this one
		root.item.Address, root.detail = v.root.Name, nil
	}
	root.preview = answerTo(referencesOf(root.item.Address, v.callees)).about(root.item)
	l := listing{rows: []row{root}, title: v.noun() + " of " + shownName(v.root),
		empty: advice("No row matches", "The filter looks only at what is unfolded. Press esc until it is cleared.")}
	err := v.branch(ctx, src, &l, root, []string{root.item.Address}, "")
	if len(l.rows) == 1 && l.hidden == 0 {
		l.foot = paint.Warning.Line("no " + v.noun())
	}
	l.rows = filtered(l.rows, query)
	return l, err
}

// branch adds the rows below parent. Above holds the addresses from the root down to it.
func (v referencesView) branch(ctx context.Context, src *source, l *listing, parent row, above []string, guides string) error {
	all, err := src.allItems(ctx, referencesOf(parent.item.Address, v.callees))
	if err != nil {
		return err
	}
	items := src.shown(all)
	l.hidden += len(all) - len(items)
	if len(items) == 0 && parent.depth > 0 {
		remark := cmp.Or(when(len(all) > 0, "only tests"), "no "+v.noun())
		l.rows[len(l.rows)-1].label = parent.label.Then(paint.Dim.Of(" (" + remark + ")"))
	}
	nth := map[string]int{} // a key without the line number survives an edit above it
	for i, item := range items {
		nth[item.Address]++
		r := row{key: parent.key + "\x00" + item.Address + "\x00" + strconv.Itoa(nth[item.Address]), item: item, depth: parent.depth + 1,
			preview: v.previewOf(parent.item, item), detail: placeOf(item), columns: linkMark(item.Link)}
		twig, trunk := "├", "│ "
		if i == len(items)-1 {
			twig, trunk = "╰", "  "
		}
		mark, name := paint.Rule.Of("─ "), labelOf(item, "")
		switch {
		case item.Kind == kindKey && item.Name == parent.item.Address && nth[item.Address] == 1:
			name, r.columns = paint.Literal.Line("handler"), nil
		case slices.Contains(above, item.Address):
			mark, r.columns = paint.Warning.Of("↻ "), paint.Warning.Line(" cycle").Then(r.columns...)
		case r.depth < maxTreeDepth && item.Kind != kindLine:
			r.fold = v.unfolded.state(r.key)
			mark = paint.Accent.Of(foldMarks[r.fold])
		}
		r.label = paint.Line{paint.Rule.Of(guides + twig), mark}.Then(name...)
		if !v.callees {
			r.columns = r.columns.Then(numberColumn(item.Line)...)
		}
		l.rows = append(l.rows, r)
		if r.fold != unfolded {
			continue
		}
		if err := v.branch(ctx, src, l, r, append(slices.Clip(above), item.Address), guides+trunk); err != nil {
			l.rows[len(l.rows)-1].preview = answerTo(referencesOf(item.Address, v.callees)) // which says why
		}
	}
	return nil
}

func linkMark(link string) paint.Line {
	switch link {
	case linkDirect, "":
		return nil
	case linkGuess:
		return paint.Bad.Line(" [guess]")
	default:
		return paint.Literal.Line(" [" + link + "]")
	}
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

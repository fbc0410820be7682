package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"skel/index"
	"skel/tui/internal/paint"
)

// topologyView ranks the symbols or files of the folder that the query names.
type topologyView struct {
	files bool
	focus index.Item // listed even if it ranks too low to be
}

const barWidth = len("generated")

func (topologyView) tab() tab { return topologyTab }

func (topologyView) prompt() string { return "within a folder" }

func (v topologyView) otherSide() (view, string) {
	if v.files {
		return topologyView{}, "symbols"
	}
	return topologyView{files: true}, "files"
}

func (v topologyView) list(ctx context.Context, src *source, query string, want int) (listing, error) {
	tree, err := src.fileTree(ctx)
	if err != nil {
		return listing{}, err
	}
	scope := tree.folderLike(query)
	if scope == "" {
		return listing{scope: ".", empty: advice("No such folder", "No folder is like "+query+".", "Type part of a folder's path, or press t on a folder in Files.")}, nil
	}
	c, prefix := call{tool: toolTop}, scope+"/"
	l := listing{scope: scope, foot: paint.Dim.Line("PageRank"), empty: advice("Nothing to rank", scope+" holds no source.", "Press h for the folder above.")}
	if scope != "." {
		c = c.text("scope", scope)
		if scope != strings.Trim(query, "/ ") {
			l.foot = paint.Path.Line(prefix)
		}
	}
	if v.files {
		c = c.text("kind", kindFile)
	}
	ranked, err := src.listed(ctx, c, want)
	items, best := ranked.items, 0.0
	for _, item := range items {
		if item.Group == "" || best == 0 { // a utility may outrank them all, and would dwarf their bars
			best = max(best, item.Rank)
		}
	}
	inScope := v.focus.Address != "" && (scope == "." || strings.HasPrefix(v.focus.File, prefix))
	if inScope && !slices.ContainsFunc(items, func(i index.Item) bool { return i.Address == v.focus.Address }) {
		items = append(items, v.focus)
	}
	for _, item := range items {
		r := row{key: item.Address, item: item, preview: surroundingsOf(item), label: paint.Line{paint.Space(barWidth + 1)},
			detail: placeOf(index.Item{Name: item.Name, File: strings.TrimPrefix(item.File, prefix)})}
		if item.Rank > 0 && best > 0 {
			r.label = paint.Bar(item.Rank/best, barWidth).Then(paint.Space(1))
			r.columns = paint.Dim.Line(fmt.Sprintf("%.2f%%", 100*item.Rank)).Right(7)
		}
		if item.Group != "" { // it is listed below its rank, and this says why
			r.label = paint.Dim.Line(item.Group).Fit(barWidth + 1)
		}
		if v.files {
			r.label = r.label.Then(paint.Plain.Of(item.Name))
			r.detail = paint.Dim.Line(strings.TrimSuffix(strings.TrimPrefix(item.File, prefix), item.Name))
		} else {
			r.label = r.label.Then(labelOf(item, "")...)
		}
		l.rows = append(l.rows, r)
	}
	l.more, l.hidden = ranked.more, ranked.hidden
	return l, err
}

// surroundingsOf is who imports a file or uses a symbol, with its neighbourhood.
func surroundingsOf(item index.Item) request {
	return func(ctx context.Context, src *source) page {
		c := src.narrowed(referencesOf(item.Address, false))
		users, used := src.run(ctx, c), src.run(ctx, src.narrowed(referencesOf(item.Address, true)))
		p := pageOf(c, users)
		p.subject, p.neighbourhood = item, &neighbourhood{name: shownName(item), users: sideOf(users), used: sideOf(used)}
		return p
	}
}

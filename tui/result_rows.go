package tui

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"skel/index"
	"skel/tui/internal/paint"
)

// addRows gives each item a row, under one for its section if the answer has sections.
func (v resultsView) addRows(rows []row, items []index.Item) []row {
	whole, highlight := rows[0].preview, occurrences(v.call.value("pattern"))
	section, above := "", []int(nil) // above: the Depth of each item on the way down to this one
	nth := map[string]int{}          // a key without the line number survives an edit above it
	keyOf := func(name string) string {
		nth[name]++
		return name + "\x00" + strconv.Itoa(nth[name])
	}
	for _, item := range items {
		if next := v.sectionOf(item); next != section {
			section, above = next, nil
			if section != "" {
				rows = append(rows, sectionRow(keyOf("/"+section), section, item, whole))
			}
		}
		r := v.rowOf(item, highlight)
		r.key, r.depth = keyOf(item.Address), 1
		if section != "" {
			r.depth++
		}
		if v.isTree() {
			for len(above) > 0 && above[len(above)-1] >= item.Depth {
				above = above[:len(above)-1]
			}
			r.depth += len(above)
			above = append(above, item.Depth)
		}
		if item.Impact == "removed" { // no key can act on what is gone
			r.item, r.preview = index.Item{File: item.File}, whole
		}
		if item.Cycle != "" {
			rows = append(rows, cycleRows(r)...)
		} else {
			rows = append(rows, r)
		}
	}
	return rows
}

// cyclePlace is one import in an item's Cycle. A path may hold spaces.
var cyclePlace = regexp.MustCompile(`(.+?):(\d+)(?: |$)`)

// cycleRows names the files of a cycle on its row, which unfolds to the imports.
func cycleRows(cycle row) []row {
	var imports []row
	var names []string
	for _, place := range cyclePlace.FindAllStringSubmatch(cycle.item.Cycle, -1) {
		line, _ := strconv.Atoi(place[2])
		file, item := fileItem(place[1]), lineItem(place[1], line)
		names = append(names, file.Name)
		imports = append(imports, row{key: cycle.key + "\x00" + file.File, item: item, depth: cycle.depth + 1, preview: linesAround(item, ""),
			label: labelOf(file, ""), detail: placeOf(file), columns: numberColumn(line)})
	}
	cycle.label, cycle.columns, cycle.fold = paint.Plain.Line(strings.Join(names, " → ")), nil, folded
	return append([]row{cycle}, imports...)
}

// sectionTitles spell the groups and impacts whose names say too little.
var sectionTitles = map[string]string{groupCaller: "called by", "tests": "used only by tests", "entry": "entry points", "test": "tests to run",
	"signature": "changed signature", "body": "changed body"}

const groupCaller = "caller"

func (v resultsView) sectionOf(item index.Item) string {
	if item.Excerpt != "" {
		return item.File
	}
	if v.call.tool == toolTop { // whose groups do not stand together
		return ""
	}
	if v.call.tool == toolRefs && !v.isTree() && item.Depth > 1 {
		return "depth " + strconv.Itoa(item.Depth)
	}
	name := cmp.Or(item.Group, item.Impact)
	return cmp.Or(sectionTitles[name], name)
}

// sectionRow heads the rows from first on.
func sectionRow(key, title string, first index.Item, whole request) row {
	if first.Excerpt == "" {
		return row{key: key, depth: 1, label: paint.Title.Line(title), preview: whole}
	}
	file := fileItem(first.File)
	return row{key: key, depth: 1, item: file, label: paint.Path.Line(file.Name), detail: placeOf(file), preview: linesAround(first, "")}
}

func (v resultsView) rowOf(item index.Item, highlight func(string) [][]int) row {
	r := row{item: item, label: labelOf(item, ""), detail: placeOf(item), columns: linkMark(item.Link), preview: detailsOf(item)}
	isUse := item.Use != "" || item.Group == groupCaller || item.Impact == "broken" || item.Impact == "caller" || v.isBackward() && item.Depth > 0
	switch {
	case item.Excerpt != "":
		text := paint.Plain.Line(item.Excerpt)
		for _, at := range highlight(text.String()) {
			text = text.Restyled(at[0], at[1], paint.Match)
		}
		r.label, r.detail = paint.Dim.Line(fmt.Sprintf("%4d ", item.Line)).Then(text...), nil
	case item.Origin != "":
		r.detail = paint.Dim.Line(item.Origin)
	case isUse || item.Kind == kindLine:
		r.preview, r.columns = linesAround(item, ""), r.columns.Then(numberColumn(item.Line)...)
	case v.isTree() && isSymbol(item):
		r.preview = stepsOf(item)
	case slices.Contains([]string{"route", "command", "task", "event"}, v.call.value("kind")):
		r.preview = flowOf(item)
	}
	if item.Count > 0 {
		r.columns = r.columns.Then(numberColumn(item.Count)...)
	}
	return r
}

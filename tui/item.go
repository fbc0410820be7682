package tui

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sahilm/fuzzy"

	"skel/index"
	"skel/tui/internal/paint"
)

const (
	kindFile   = "file"
	kindLine   = "line"
	kindKey    = "key"
	kindFolder = "folder"
	// kindWord is the browser's own: a name in code, not yet resolved, whose Address is what encloses it.
	kindWord = "word"

	keyPrefix = "key:"

	linkDirect = "direct"
	linkGuess  = "guess"
)

func fileItem(file string) index.Item {
	return index.Item{Name: path.Base(file), Kind: kindFile, File: file, Line: 1, Address: file}
}

func folderItem(folder string) index.Item {
	return index.Item{Name: path.Base(folder), Kind: kindFolder, File: folder, Address: folder}
}

// lineItem is a line of a file, whatever encloses it.
func lineItem(file string, line int) index.Item {
	return index.Item{Kind: kindLine, File: file, Line: line, Address: file}
}

func isSymbol(item index.Item) bool {
	return item.Kind != kindFile && item.Kind != kindLine && item.Kind != kindFolder
}

// shortName is the word by which code names an item.
func shortName(item index.Item) string {
	if parts := strings.SplitN(item.Name, ":", 3); item.Kind == kindKey {
		return parts[len(parts)-1]
	}
	name := strings.TrimSuffix(item.Name, ".constructor")
	return name[strings.LastIndexByte(name, '.')+1:]
}

// shownName is an item's name beside its badge.
func shownName(item index.Item) string {
	if item.Name == "" {
		return "(top level)"
	}
	if route, isRoute := strings.CutPrefix(item.Name, keyPrefix+"route:"); isRoute && item.Methods != "" {
		return item.Methods + " " + route
	}
	return strings.TrimPrefix(item.Name, keyPrefix)
}

// placeOf is where an item is: its file, or its folder if the file's name would tell nothing more.
func placeOf(item index.Item) paint.Line {
	folder, name := path.Split(item.File)
	if item.Kind == kindFile {
		return paint.Dim.Line(folder)
	}
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	repeats := slices.Contains(strings.FieldsFunc(strings.ToLower(item.Name), func(r rune) bool { return r == '.' || r == ':' }), stem)
	if strings.Count(folder, "/") > 1 && (repeats || stem == "index") {
		return paint.Dim.Line(folder)
	}
	return paint.Dim.Line(item.File)
}

var badges = map[string]paint.Span{
	"function": paint.Call.Of("fn  "), "method": paint.Call.Of("meth"), "constructor": paint.Call.Of("new "),
	"class": paint.Warning.Of("cls "), "interface": paint.Type.Of("intf"), "type": paint.Type.Of("type"),
	"enum": paint.Type.Of("enum"), "variable": paint.Keyword.Of("var "), "field": paint.Keyword.Of("fld "),
	"namespace": paint.Warning.Of("ns  "), kindKey: paint.Literal.Of("key "), kindFile: paint.Path.Of("file"),
	"test": paint.Literal.Of("test"), kindLine: paint.Dim.Of("·   "), kindFolder: paint.Accent.Of("dir "),
	"heading": paint.Path.Of("#   "), "table": paint.Type.Of("tbl "), "message": paint.Type.Of("msg "),
}

// labelOf is an item's kind and name, with what matches query picked out.
func labelOf(item index.Item, query string) paint.Line {
	badge, known := badges[item.Kind]
	if !known {
		badge = paint.Dim.Of(fmt.Sprintf("%-4.4s", item.Kind))
	}
	return paint.Line{badge, paint.Space(1)}.Then(matched(paint.Plain, shownName(item), query)...)
}

// matched picks out in text each word of query: whole if it is there, else its letters.
func matched(style paint.Style, text, query string) paint.Line {
	var offsets []int
	lower := strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if at := strings.LastIndex(lower, word); at >= 0 && len(lower) == len(text) {
			for i := range word {
				offsets = append(offsets, at+i)
			}
			continue
		}
		for _, from := range []int{strings.LastIndexAny(text, ".:") + 1, 0} { // a member's own name first
			if found := fuzzy.Find(word, []string{text[from:]}); len(found) > 0 {
				for _, at := range found[0].MatchedIndexes {
					offsets = append(offsets, from+at)
				}
				break
			}
		}
	}
	return style.Matched(text, offsets)
}

// numberColumn is a number at the end of a row.
func numberColumn(n int) paint.Line { return paint.Dim.Line(fmt.Sprintf(" %4d", n)) }

// grouped writes 12345 as 12,345.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// rounded writes a count in at most four cells.
func rounded(n int) string {
	switch {
	case n < 1000:
		return strconv.Itoa(n)
	case n < 9950:
		return fmt.Sprintf("%.1fk", float64(n)/1e3)
	case n < 999500:
		return fmt.Sprintf("%.0fk", float64(n)/1e3)
	case n < 9950000:
		return fmt.Sprintf("%.1fM", float64(n)/1e6)
	default:
		return fmt.Sprintf("%.0fM", float64(n)/1e6)
	}
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

package eval

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skel/index"
	"skel/index/internal/address"
	"skel/index/internal/lazy"
)

// A place is a symbol, a file or a line, as far as it was spelled out.
type place struct {
	file, name string
	line       int
}

func (t *timeline) relative(file string) string {
	if file == "" {
		return ""
	}
	return strings.TrimPrefix(path.Clean(filepath.ToSlash(file)), filepath.ToSlash(t.Root)+"/")
}

// placeOf reads an address. `cart.ts` could be a file or a member, so it stays a name, which matches both.
func (t *timeline) placeOf(given string) place {
	_, given = address.CutVerbs(given)
	if file, name, found := strings.Cut(given, "#"); found && file != "" && !strings.HasSuffix(file, ".") {
		return place{file: t.relative(file), name: name}
	}
	if strings.HasPrefix(given, "key:") {
		return place{name: given}
	}
	if file, line := cutLines(given); line > 0 {
		return place{file: t.relative(file), line: line}
	}
	if strings.HasPrefix(t.relative(given), "/") { // no file of the root
		return place{name: "key:route:" + given}
	}
	if strings.Contains(given, "/") {
		return place{file: t.relative(given)}
	}
	return place{name: given}
}

var lineSuffix = lazy.Regexp(`^(.+):(\d+)(-\d+)?$`)

// cutLines takes ":LINE" or ":FROM-TO" off a path, and returns the first line or 0.
func cutLines(given string) (file string, line int) {
	parts := lineSuffix().FindStringSubmatch(given)
	if parts == nil {
		return given, 0
	}
	line, _ = strconv.Atoi(parts[2]) // one that is too large becomes the largest there is
	return parts[1], line
}

func lastName(name string) string { return name[strings.LastIndexAny(name, ".:#")+1:] }

// bareKey takes "key:" and the kind off a key. The colons of a route's parameters stay.
func bareKey(name string) string {
	beforePath, _, _ := strings.Cut(name, "/")
	return name[strings.LastIndexByte(beforePath, ':')+1:]
}

// endsWith reports whether part is whole, or its end from a separator on.
func endsWith(whole, separator, part string) bool {
	return whole == part || strings.HasSuffix(whole, separator+part)
}

// find returns the index of the item that fits the place best, or -1.
func (p place) find(items []index.Item) int {
	inFile := func(item index.Item) bool { return p.file == "" || endsWith(item.File, "/", p.file) }
	fits := []func(index.Item) bool{
		func(item index.Item) bool { return inFile(item) && item.Line == p.line },
		inFile,
	}
	if p.name != "" {
		fits = []func(index.Item) bool{
			func(item index.Item) bool { return item.Address == p.file+"#"+p.name || item.Address == p.name },
			func(item index.Item) bool { return inFile(item) && item.Name == p.name },
			func(item index.Item) bool {
				return inFile(item) && (endsWith(item.Name, ".", p.name) || item.Kind == "key" && bareKey(item.Name) == bareKey(p.name))
			},
			func(item index.Item) bool {
				return item.Kind == "file" && endsWith(item.File, "/", cmp.Or(p.file, p.name))
			},
		}
	}
	for _, fit := range fits {
		if at := slices.IndexFunc(items, fit); at >= 0 {
			return at
		}
	}
	return -1
}

package setup

import (
	"fmt"
	"slices"
	"strings"
)

// Gemini CLI's tools.core is an allowlist: what it names runs unasked, and all else is gone. It is the
// one way to drop the built-in read_file that does not drop skel's, too.
var (
	coreList    = keyPath{"tools", "core"}
	confirmList = keyPath{"tools", "confirmationRequired"}
	editTools   = []string{"write_file", "replace"}
)

const (
	allSkelTools = "mcp_" + serverName + "_*"
	// replacedMark begins each line of the comment that keeps a user's own list for --remove.
	replacedMark = "// before skel setup: "
)

// editToolLists first undoes any earlier set-up, so that the result depends on options alone.
// Strict mode is known by skel's tools coming first in tools.core.
func editToolLists(doc *document, options Options, plan *Plan) {
	core, _ := doc.list(coreList)
	wasStrict := len(core) > 0 && core[0] == allSkelTools
	if wasStrict {
		ours := []string{allSkelTools}
		confirmed, _ := doc.list(confirmList)
		if containsAll(core, editTools) && containsAll(confirmed, editTools) {
			ours = append(ours, editTools...)
			doc.restore(confirmList, editTools)
		}
		doc.restore(coreList, ours)
	} else {
		doc.dropFromList(coreList, []string{allSkelTools})
	}

	own, hasOwn := doc.list(coreList)
	switch {
	case options.Remove:
	case options.AllowEdits:
		doc.override(coreList, append([]string{allSkelTools}, editTools...))
		confirmed, _ := doc.list(confirmList)
		doc.override(confirmList, append(confirmed, without(editTools, confirmed)...))
	case options.Strict, hasOwn && len(own) == 0:
		doc.override(coreList, []string{allSkelTools})
	case hasOwn && doc.err == nil:
		doc.add(doc.find(coreList), quote(allSkelTools))
	case wasStrict:
		plan.note("Strict mode is off again; pass --strict to keep it.")
	}
	if options.Strict && hasOwn {
		plan.note("Your own tools.core is kept in a comment; --remove puts it back.")
	}
}

func containsAll(list, names []string) bool { return len(without(names, list)) == 0 }

func without(list, names []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(name string) bool { return slices.Contains(names, name) })
}

// list returns the strings at path. Any other value there is an error of the document.
func (d *document) list(path keyPath) (names []string, found bool) {
	value := d.find(path)
	if value == nil {
		return nil, false
	}
	if value.Value.Kind() != '[' || !d.decode(path, &names) {
		d.err = fmt.Errorf("%s is not a list of names", strings.Join(path, "."))
		return nil, false
	}
	return names, true
}

func (d *document) dropFromList(path keyPath, unwanted []string) {
	names, _ := d.list(path)
	for i, name := range slices.Backward(names) {
		if slices.Contains(unwanted, name) && d.err == nil {
			d.drop(d.find(path), i)
		}
	}
}

// override sets a list, and keeps the one that was there in a comment inside it.
func (d *document) override(path keyPath, names []string) {
	text := quoteList(names)
	if old := d.find(path); old != nil {
		outer := d.newline + d.indentAt(old.StartOffset)
		kept := "["
		for line := range strings.Lines(d.source(old)) {
			kept += outer + d.step + replacedMark + strings.TrimRight(line, "\r\n")
		}
		text = kept + outer + d.step + text[1:len(text)-1] + outer + "]"
	}
	d.set(path, text)
}

// restore undoes override. Names that the user has added since stay.
func (d *document) restore(path keyPath, ours []string) {
	names, found := d.list(path)
	if !found {
		return
	}
	var kept []string
	for line := range strings.Lines(d.source(d.find(path))) {
		if text, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), replacedMark); found {
			kept = append(kept, strings.TrimRight(text, "\r\n"))
		}
	}
	added := without(names, ours)
	switch {
	case kept != nil:
		d.set(path, strings.Join(kept, d.newline))
		restored, _ := d.list(path)
		for _, name := range without(added, restored) {
			if d.err == nil {
				d.add(d.find(path), quote(name))
			}
		}
	case len(added) > 0:
		d.dropFromList(path, ours)
	default:
		d.remove(path)
	}
}

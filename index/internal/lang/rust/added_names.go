package rust

import (
	"bytes"
	"slices"
	"strings"

	"skel/index/internal/words"
)

// AddedNames returns, without parsing, all that AddedName may give for the exports of a file: the names of its macros,
// and those in the headers of its impl blocks. It lets a look-up in a dependency pass most files over.
func AddedNames(source []byte) (names []string) {
	for rest := source; len(rest) > 0; {
		line, next, _ := bytes.Cut(rest, []byte("\n"))
		line = bytes.TrimPrefix(bytes.TrimSpace(line), []byte("unsafe "))
		if macro, ok := bytes.CutPrefix(line, []byte("macro_rules!")); ok {
			for _, name := range words.Identifiers(string(macro)) {
				names = append(names, name+macroMark)
			}
		} else if bytes.HasPrefix(line, []byte("impl")) {
			header, _, _ := bytes.Cut(rest[:min(len(rest), maxHeader)], []byte("{"))
			names = append(names, namesInHeader(string(header))...)
		}
		rest = next
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// maxHeader is how much of an impl block's header is read.
const maxHeader = 1000

// namesInHeader also returns "" if the block is for a type parameter, whose name comes twice.
func namesInHeader(header string) (names []string) {
	for _, name := range words.Identifiers(header) {
		if len(names) > 0 && names[len(names)-1] == "for" && slices.Contains(names, name) {
			names = append(names, "")
		}
		names = append(names, name)
	}
	return names
}

// AddedName returns the name among AddedNames that a file has if it exports a macro or an impl block's member by a key.
func AddedName(key string) string {
	if strings.HasSuffix(key, macroMark) {
		return strings.TrimRight(key, macroMark) + macroMark
	}
	typeName, _, _ := strings.Cut(key, ".")
	return typeName
}

// MacroKey returns the name under which a crate exports a macro to others.
func MacroKey(name string) string { return strings.TrimSuffix(name, macroMark) + exportedMacroMark }

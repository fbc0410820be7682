package words

import (
	"iter"
	"path"
	"slices"
	"strings"
)

// Identifiers yields each run of letters, digits, "_" and "$" in text, with its offset.
func Identifiers(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && (isLower(text[i]) || isUpper(text[i]) || isDigit(text[i]) || text[i] == '_' || text[i] == '$') {
				i++
			}
			if i > start && !yield(start, text[start:i]) {
				return
			}
		}
	}
}

// IsDistinctive reports whether a name is made of several words, so that it is unlikely to occur by chance.
func IsDistinctive(name string) bool { return len(slices.Collect(Split(name))) > 1 }

const (
	mostConfiguration = 32 << 10 // larger files of these types are data or translations
	mostTemplate      = 512 << 10
)

// MayUseNames reports whether a file that is not parsed may hold uses of the project's names, as templates,
// configuration and other languages do. Prose, styles and data do not.
func MayUseNames(file string, size int) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".md", ".markdown", ".rst", ".txt", ".adoc", ".css", ".scss", ".less", ".svg", ".po", ".pot", ".xlf", ".csv", ".tsv",
		".lock", ".sum", ".map", ".snap", ".log", ".patch", ".diff", ".pem", ".eml", ".jsonl":
		return false
	case ".json", ".yaml", ".yml", ".toml", ".xml", ".properties":
		return size <= mostConfiguration
	case "":
		return size <= mostConfiguration && path.Base(file) != strings.ToUpper(path.Base(file)) // not LICENSE or README
	default:
		return size <= mostTemplate
	}
}

package indexer

import (
	"path"
	"slices"

	"skel/index/internal/lang"
	"skel/index/internal/lang/golang"
	"skel/index/internal/lang/java"
	"skel/index/internal/lang/python"
	"skel/index/internal/lang/scala"
	"skel/index/internal/lang/typescript"
)

// languages is the one place where a language is registered.
var languages = []*lang.Language{
	typescript.Language,
	java.Language,
	scala.Language,
	golang.Language,
	python.Language,
}

// Languages returns the registered languages, for reading the sources of dependencies.
func Languages() []*lang.Language { return languages }

func languageOf(file string) *lang.Language {
	extension := path.Ext(file)
	for _, l := range languages {
		if slices.Contains(l.Extensions, extension) {
			return l
		}
	}
	return nil
}

// IsSource reports whether a file's name is that of some language's source.
func IsSource(file string) bool { return languageOf(file) != nil }

// LineComment returns what starts a comment in a source file.
func LineComment(file string) string {
	if language := languageOf(file); language != nil {
		return language.LineComment
	}
	return ""
}

package indexer

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/lang/byname"
	"skel/index/internal/lang/c"
	"skel/index/internal/lang/csharp"
	"skel/index/internal/lang/golang"
	"skel/index/internal/lang/java"
	"skel/index/internal/lang/kotlin"
	"skel/index/internal/lang/outline"
	"skel/index/internal/lang/python"
	"skel/index/internal/lang/rust"
	"skel/index/internal/lang/scala"
	"skel/index/internal/lang/typescript"
	"skel/index/internal/secret"
)

// languages is the one place where a language is registered.
var languages = append([]*lang.Language{
	typescript.Language,
	java.Language,
	scala.Language,
	kotlin.Language,
	golang.Language,
	c.Language,
	python.Language,
	csharp.Language,
	rust.Language,
}, slices.Concat(byname.Languages, outline.Languages)...)

// Languages returns the registered languages.
func Languages() []*lang.Language { return languages }

// LanguageOf returns the language that a file's name belongs to, or nil. A secret file has no outline, so that
// nothing of it reaches the index.
func LanguageOf(file string) *lang.Language {
	extension := path.Ext(file)
	for _, l := range languages {
		if !slices.Contains(l.Extensions, extension) || l.Matches != nil && !l.Matches(file) {
			continue
		}
		if l.Outline && secret.IsFile(file) {
			return nil
		}
		return l
	}
	return nil
}

// IsSource reports whether a file's name is that of code in some language.
func IsSource(file string) bool {
	extension := path.Ext(file)
	return slices.ContainsFunc(languages, func(l *lang.Language) bool { return !l.Outline && slices.Contains(l.Extensions, extension) })
}

// languageOfScript returns the language of a file without an extension whose first line names an interpreter, or nil.
func languageOfScript(file string, text []byte) *lang.Language {
	first, _, _ := bytes.Cut(text[:min(len(text), 200)], []byte("\n"))
	command, isScript := bytes.CutPrefix(first, []byte("#!"))
	if !isScript || path.Ext(file) != "" {
		return nil
	}
	for word := range strings.FieldsSeq(string(command)) {
		program := strings.TrimRight(path.Base(word), "0123456789.")
		if program == "env" || word[0] == '-' || strings.Contains(word, "=") {
			continue
		}
		if i := slices.IndexFunc(languages, func(l *lang.Language) bool { return slices.Contains(l.Interpreters, program) }); i >= 0 {
			return languages[i]
		}
		break
	}
	return nil
}

// TierOf judges a file by its path and its header. One that is no source follows the conventions of any language.
func TierOf(f *graph.File) graph.Tier {
	role := lang.Ordinary
	if f.IsSource() {
		role = f.Language.RoleOf(f.Path, f.Facts.Str(f.Facts.Info.Package))
	}
	for _, l := range languages {
		if !f.IsSource() && !l.Outline {
			role = max(role, l.RoleOf(f.Path, ""))
		}
	}
	switch {
	case role == lang.Test:
		return graph.Test
	case role == lang.Generated, f.Facts.Info.Traits&facts.Generated != 0:
		return graph.Generated
	default:
		return graph.Main
	}
}

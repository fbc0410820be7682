package indexer

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/packs"
	"skel/index/internal/workspace"
)

// manifests remembers which packs each manifest declares, so that a refresh reads only those that changed.
type manifests map[string]manifest

type manifest struct {
	stamp workspace.Stamp
	young bool
	packs []string
}

// declared returns keys.Rules.Declared.
func (m *manifests) declared(w *workspace.Workspace, listing *workspace.Listing) map[string][]string {
	declared, next := map[string][]string{}, manifests{}
	declare := func(pack, folder string) {
		if !slices.Contains(declared[pack], folder) {
			declared[pack] = append(declared[pack], folder)
		}
	}
	for _, f := range listing.Files {
		folder, name := path.Split(f.Path)
		marks := marksOf()
		for _, mark := range marks.files[name] {
			if root, ok := strings.CutSuffix("/"+f.Path, "/"+mark.path); ok {
				declare(mark.pack, strings.TrimPrefix(root+"/", "/"))
			}
		}
		language := marks.languageOfManifest(name)
		if language == nil {
			continue
		}
		known, ok := (*m)[f.Path]
		if !ok || known.stamp != f.Stamp || known.young {
			known = manifest{f.Stamp, f.Young, packsOfManifest(w, f.Path, language)}
		}
		next[f.Path] = known
		for _, pack := range known.packs {
			declare(pack, folder)
		}
	}
	*m = next
	return declared
}

// marks are the names of the files that may turn a pack on.
type marks struct {
	files     map[string][]fileMark // by the last element of the path
	manifests map[string]*lang.Language
	globs     []string // the manifests that hold a "*"
}

type fileMark struct{ pack, path string }

var marksOf = sync.OnceValue(func() *marks {
	m := &marks{files: map[string][]fileMark{}, manifests: map[string]*lang.Language{}}
	for _, pack := range packs.All() {
		for _, file := range pack.Files {
			m.files[path.Base(file)] = append(m.files[path.Base(file)], fileMark{pack.Name, file})
		}
	}
	for _, language := range languages {
		for _, name := range language.Manifests {
			if m.manifests[name] = language; strings.Contains(name, "*") {
				m.globs = append(m.globs, name)
			}
		}
	}
	return m
})

func (m *marks) languageOfManifest(name string) *lang.Language {
	for _, glob := range m.globs {
		if keys.MatchesGlob(glob, name) {
			return m.manifests[glob]
		}
	}
	return m.manifests[name]
}

func packsOfManifest(w *workspace.Workspace, file string, language *lang.Language) (names []string) {
	text, err := w.Read(file)
	if err != nil {
		return nil // it is listed among the skipped files
	}
	dependencies := language.Dependencies
	if dependencies == nil {
		dependencies = wordsOfManifest
	}
	listed := dependencies(text)
	for _, pack := range packs.All() {
		if slices.Contains(pack.Families, string(language.Family)) && pack.IsDeclaredBy(listed) {
			names = append(names, pack.Name)
		}
	}
	return names
}

// wordsOfManifest returns what may be a dependency's name. Comments, and what is only needed indirectly, are left out.
func wordsOfManifest(text []byte) (words []string) {
	isBetween := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./", r)
	}
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), "#")
		if !strings.HasPrefix(line, "//") && !strings.HasSuffix(line, "// indirect") {
			words = append(words, strings.FieldsFunc(line, isBetween)...)
		}
	}
	return words
}

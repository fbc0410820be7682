package npm

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"skel/index/internal/lang/typescript"
)

// A sourceMap is read only for its sources: a declaration is found in them by name, which also works where
// the mappings are coarse or out of date.
type sourceMap struct {
	SourceRoot     string
	Sources        []string
	SourcesContent []string
}

// sourceMapOf reads the map that a file names in its last line, or else the one beside it.
func sourceMapOf(f *file, text []byte) (m sourceMap, dir string) {
	const marker = "# sourceMappingURL="
	address := path.Base(f.name) + ".map"
	if at := bytes.LastIndex(text, []byte(marker)); at >= 0 {
		line, _, _ := bytes.Cut(text[at+len(marker):], []byte("\n"))
		address = string(bytes.TrimSpace(line))
	}
	var data []byte
	dir = path.Dir(f.name)
	if _, encoded, inline := strings.Cut(address, ";base64,"); inline {
		data, _ = base64.StdEncoding.DecodeString(encoded)
	} else {
		data, _ = f.pkg.Read(path.Join(dir, address))
		dir = path.Dir(path.Join(dir, address))
	}
	_ = json.Unmarshal(data, &m) // a map that is absent or damaged has no sources
	return m, dir
}

// original finds names in the one source of built's map that declares them.
func (v *view) original(built passage, names []string, provenance string) (found passage, ok bool) {
	f := built.decls[0].unit.file
	m, dir := sourceMapOf(f, built.text)
	for i, written := range m.Sources {
		name := path.Join(dir, m.SourceRoot, written)
		if !slices.Contains(typescript.Language.Extensions, path.Ext(name)) || typingsName().MatchString(name) {
			continue
		}
		var text []byte
		if i < len(m.SourcesContent) && m.SourcesContent[i] != "" {
			text = []byte(m.SourcesContent[i])
		} else if f.pkg.Has(name) {
			text, _ = v.text(f.pkg, name)
		}
		if !bytes.Contains(text, []byte(withoutSuffix(names[0]))) {
			continue
		}
		source := &file{pkg: f.pkg, name: name, embedded: !f.pkg.Has(name)}
		if !fs.ValidPath(name) || strings.Contains(written, "://") {
			source.name = shortened(written)
		}
		if decls := counterparts(&unit{File: v.extract(name, text), file: source}, names); len(decls) > 0 {
			if ok {
				return passage{}, false
			}
			found, ok = passage{decls: decls, text: text, provenance: provenance}, true
		}
	}
	return found, ok
}

// shortened drops the scheme and the leading dots from a source like "webpack://name/./src/a.ts".
func shortened(written string) string {
	if _, rest, ok := strings.Cut(written, "://"); ok {
		written = rest
	}
	return strings.TrimPrefix(path.Clean("/"+written), "/")
}

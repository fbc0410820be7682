// Package gomod reads go.mod and go.work files and knows the conventions of import paths.
// It opens no file and runs no go command. A file that does not parse gives what it can.
package gomod

import (
	"bytes"
	"errors"
	"go/version"
	"path"
	"strings"
	"unicode"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// StandardModule is the path of the standard library's module, which is no prefix of its packages.
const StandardModule = "std"

// A File is a go.mod or a go.work. The methods of a nil File find nothing.
type File struct {
	Path      string
	Toolchain string // the least release that it asks for, such as "go1.24"
	Requires  []module.Version
	Indirect  map[string]bool // the paths of the requirements that are marked so
	Replaces  []Replacement
	Uses      []string // folders, as written
}

// A Replacement puts New in the place of Old. New has no version if it is a folder.
type Replacement struct{ Old, New module.Version }

// Parse reads a go.mod.
func Parse(text []byte) *File {
	text = withoutMark(text)
	f := &File{Path: modfile.ModulePath(text), Indirect: map[string]bool{}}
	parsed := leniently(text, func(text []byte) (*modfile.File, error) { return modfile.Parse("go.mod", text, nil) })
	if parsed != nil {
		for _, r := range parsed.Require {
			f.Requires, f.Indirect[r.Mod.Path] = append(f.Requires, r.Mod), r.Indirect
		}
		f.addShared(parsed.Go, parsed.Toolchain, parsed.Replace)
	}
	return f
}

// ParseWork reads a go.work.
func ParseWork(text []byte) *File {
	f := &File{}
	parsed := leniently(withoutMark(text), func(text []byte) (*modfile.WorkFile, error) { return modfile.ParseWork("go.work", text, nil) })
	if parsed != nil {
		for _, use := range parsed.Use {
			f.Uses = append(f.Uses, use.Path)
		}
		f.addShared(parsed.Go, parsed.Toolchain, parsed.Replace)
	}
	return f
}

func withoutMark(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\uFEFF")) }

// leniently parses again without the lines that were refused, such as a directive of a later Go release.
func leniently[T any](text []byte, parse func([]byte) (*T, error)) *T {
	parsed, err := parse(text)
	var refused modfile.ErrorList
	if errors.As(err, &refused) {
		lines := bytes.Split(text, []byte("\n"))
		for _, e := range refused {
			if line := e.Pos.Line; line >= 1 && line <= len(lines) {
				lines[line-1] = nil
			}
		}
		parsed, _ = parse(bytes.Join(lines, []byte("\n")))
	}
	return parsed
}

// addShared takes the directives that both sorts of file have.
func (f *File) addShared(language *modfile.Go, toolchain *modfile.Toolchain, replaces []*modfile.Replace) {
	if language != nil {
		f.Toolchain = "go" + language.Version
	}
	if toolchain != nil && version.Compare(toolchain.Name, f.Toolchain) > 0 {
		f.Toolchain = toolchain.Name
	}
	for _, r := range replaces {
		f.Replaces = append(f.Replaces, Replacement{r.Old, r.New})
	}
}

// Providing returns the requirement with the longest path that an import lies in.
func (f *File) Providing(importPath string) (best module.Version, found bool) {
	if f == nil {
		return best, false
	}
	for _, r := range f.Requires {
		if Within(importPath, r.Path) && len(r.Path) > len(best.Path) {
			best, found = r, true
		}
	}
	return best, found
}

// Replacing returns what stands in for a module. A replacement of that very version beats one of all.
func (f *File) Replacing(m module.Version) (replacement module.Version, found bool) {
	for _, r := range f.Replaces {
		if r.Old == m {
			return r.New, true
		} else if r.Old.Path == m.Path && r.Old.Version == "" {
			replacement, found = r.New, true
		}
	}
	return replacement, found
}

// Required returns a module with the version that the file requires, or with none.
func (f *File) Required(modulePath string) module.Version {
	if required, _ := f.Providing(modulePath); required.Path == modulePath {
		return required
	}
	return module.Version{Path: modulePath}
}

// Within reports whether an import path is prefix or lies below it.
func Within(importPath, prefix string) bool {
	rest, ok := strings.CutPrefix(importPath, prefix)
	return ok && (rest == "" || rest[0] == '/')
}

// PackageName returns the name that a package most likely has: yaml for gopkg.in/yaml.v3 and for x/go-yaml/v2.
func PackageName(importPath string) string {
	name := path.Base(importPath)
	if len(name) > 1 && name[0] == 'v' && name != "v1" && strings.Trim(name[1:], "0123456789") == "" && name != importPath {
		name = path.Base(path.Dir(importPath))
	}
	name = strings.TrimPrefix(name, "go-")
	if end := strings.IndexFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }); end > 0 {
		name = name[:end]
	}
	return name
}

// IsStandard reports whether an import path starts like one of the standard library.
func IsStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	switch first {
	case "archive", "bufio", "bytes", "cmp", "compress", "container", "context", "crypto", "database", "debug", "embed",
		"encoding", "errors", "expvar", "flag", "fmt", "go", "hash", "html", "image", "index", "internal", "io", "iter", "log",
		"maps", "math", "mime", "net", "os", "path", "plugin", "reflect", "regexp", "runtime", "slices", "sort", "strconv",
		"strings", "structs", "sync", "syscall", "testing", "text", "time", "unicode", "unique", "unsafe", "weak":
		return true
	}
	return false
}

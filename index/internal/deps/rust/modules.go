package rust

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/deps/internal/unitfile"
	"skel/index/internal/lang"
	language "skel/index/internal/lang/rust"
)

// A crate is the library of an installed package during one call. Its files go by their paths in its folder.
type crate struct {
	*call
	dependent
	folder, origin string
	byFile         map[string]*module
	sources        []source // nil until they are needed
}

// A source is a file of a crate that need not be parsed yet.
type source struct {
	file  string
	text  []byte
	names []string // see language.AddedNames
}

// A module is a file of a crate. A crate may have thousands, so a file's place is taken from its path where that
// is enough, and it is parsed only when its unit is asked for.
type module struct {
	*crate
	file, childFolder string
	name              string // with its crate's
	parent            *module
	loaded            *lang.Unit
}

func (c *crate) absolute(file string) string {
	return filepath.Join(c.folder, filepath.FromSlash(file))
}

func (c *crate) exists(file string) bool {
	_, err := os.Stat(c.absolute(file))
	return err == nil && filepath.IsLocal(file)
}

func (c *crate) root() *module {
	file := path.Clean(c.manifest.LibraryPath)
	if c.byFile[file] == nil {
		c.byFile[file] = &module{crate: c, file: file, childFolder: path.Dir(file), name: c.manifest.Library}
	}
	return c.byFile[file]
}

// child returns the module that m declares by a spec, or nil.
func (m *module) child(spec string) *module {
	for _, place := range language.PlacesOfModule(m.file, m.childFolder, spec) {
		if m.byFile[place.File] == nil && m.exists(place.File) {
			m.byFile[place.File] = &module{crate: m.crate, file: place.File, childFolder: place.Folder, parent: m,
				name: m.name + "::" + strings.ReplaceAll(place.Name, "/", "::")}
		}
		if found := m.byFile[place.File]; found != nil {
			return found
		}
	}
	return nil
}

// moduleAt returns the module of a file, or nil.
func (c *crate) moduleAt(file string) *module {
	m := c.root()
	if known := c.byFile[file]; known != nil {
		return known
	}
	inside, _ := unitfile.Inside(m.childFolder, strings.TrimSuffix(strings.TrimSuffix(file, ".rs"), "/mod"))
	spec := "" // folders without a file of their own are inline modules
	for name := range strings.SplitSeq(inside, "/") {
		spec = path.Join(spec, name)
		if child := m.child(spec); child != nil {
			m, spec = child, ""
		}
	}
	return c.byFile[file]
}

// unit returns nil for a module that is missing or cannot be read.
func (m *module) unit() *lang.Unit {
	if m == nil {
		return nil
	}
	if m.loaded == nil && m.exists(m.file) {
		if f := m.FactsOf(m.absolute(m.file)); f != nil {
			m.loaded = &lang.Unit{Facts: f, Language: language.Language, Module: m.name, Origin: m.origin, Import: m.resolve}
			m.modules[m.loaded] = m
		}
	}
	return m.loaded
}

// resolve returns the units that an import of m leads to, as far as they may export a name.
func (m *module) resolve(spec, name string) []*lang.Unit {
	if declared, ok := strings.CutPrefix(spec, language.ModulePrefix); ok {
		return unitfile.ListOf(m.child(declared).unit())
	}
	for i, segment := range strings.Split(spec, "::") {
		switch {
		case m == nil:
			return nil
		case segment == language.EveryFile:
			return m.exporting(name)
		case segment == "self":
		case segment == "crate":
			m = m.root()
		case segment == "super":
			m = m.parent
		case i > 0:
			m = m.child(segment)
		default:
			if other := m.dependency(&m.dependent, segment); other != nil {
				m = other.root()
			} else {
				m = m.root().child(segment) // as editions before 2018 have it
			}
		}
	}
	return unitfile.ListOf(m.unit())
}

// exporting returns the units that may export a macro, or a member that an impl block adds.
func (c *crate) exporting(name string) (units []*lang.Unit) {
	if name == "" {
		return nil
	}
	for _, s := range c.allSources() {
		if slices.Contains(s.names, language.AddedName(name)) {
			units = append(units, unitfile.ListOf(c.moduleAt(s.file).unit())...)
		}
	}
	return units
}

// allSources reads the files below the folder of the crate's root.
func (c *crate) allSources() []source {
	if c.sources != nil || !c.exists(c.root().file) {
		return c.sources
	}
	// A folder that cannot be listed is passed over, so the walk has no error.
	_ = fs.WalkDir(os.DirFS(c.folder), c.root().childFolder, func(file string, _ fs.DirEntry, _ error) error {
		if path.Ext(file) != ".rs" || language.Language.RoleOf(file, "") == lang.Test {
			return c.ctx.Err()
		}
		text, err := c.Read(c.absolute(file))
		if err != nil {
			c.Note("skipped %s of %s: %v", file, c.origin, err)
			return nil
		}
		c.sources = append(c.sources, source{file, text, language.AddedNames(text)})
		return nil
	})
	return c.sources
}

// mentioning returns the modules whose text holds a word, which is in lower case.
func (c *crate) mentioning(word []byte) (modules []*module) {
	for _, s := range c.allSources() {
		if m := c.moduleAt(s.file); m != nil && bytes.Contains(bytes.ToLower(s.text), word) {
			modules = append(modules, m)
		}
	}
	return modules
}

// Package cargo reads Cargo's manifests and lock files. It opens no file itself, and never runs Cargo.
package cargo

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// ManifestName is the name of a manifest's file.
const ManifestName = "Cargo.toml"

// A Manifest is what a Cargo.toml says of a package, of a workspace, or of both. Paths are as written.
type Manifest struct {
	Name string // of the package; "" if there is none
	// Library is the name by which code knows the package's library, and LibraryPath the root of its modules.
	Library, LibraryPath string
	Programs             []string // the roots that it lists for binaries, tests, examples and benchmarks
	// Dependencies are those of every kind and platform. They and Shared go by the name that code knows them by.
	Dependencies map[string]Dependency
	Shared       map[string]Dependency // what a workspace offers its members
	Patches      map[string]Dependency // what a workspace puts in place of a registry's package
	IsWorkspace  bool
}

// A Dependency is one entry of a table of dependencies.
type Dependency struct {
	Package   string // its name in the registry
	Path      string // of its folder, if it is local
	Renamed   bool   // code knows it by the entry's key rather than by its library's name
	Inherited bool   // the workspace has the rest
}

// CrateName returns the spelling of a package's name in code.
func CrateName(name string) string { return strings.ReplaceAll(name, "-", "_") }

// fields are the plain values of a TOML document by their dotted keys, in order. A manifest spells one table in many
// ways, and an entry may be a string or a table, so a flat list is easier to read than a decoded tree.
type fields []field

type field struct {
	key   []string
	value string
}

func readFields(text []byte) (all fields, err error) {
	var p unstable.Parser
	var table []string
	text = []byte(strings.TrimPrefix(string(text), "\ufeff"))
	for p.Reset(text); p.NextExpression(); {
		switch e := p.Expression(); e.Kind {
		case unstable.Table, unstable.ArrayTable:
			table = withKey(nil, e)
			all = append(all, field{key: table})
		case unstable.KeyValue:
			all = all.with(withKey(table, e), e.Value())
		default:
		}
	}
	if p.Error() == nil {
		return all, nil
	}
	// Only the decoder says where.
	var located *toml.DecodeError
	if errors.As(toml.Unmarshal(text, &struct{}{}), &located) {
		line, _ := located.Position()
		return all, fmt.Errorf("line %d: %w", line, located)
	}
	return all, p.Error()
}

func withKey(table []string, e *unstable.Node) []string {
	key := slices.Clone(table)
	for parts := e.Key(); parts.Next(); {
		key = append(key, string(parts.Node().Data))
	}
	return key
}

func (all fields) with(key []string, value *unstable.Node) fields {
	if value.Kind != unstable.InlineTable && value.Kind != unstable.Array {
		return append(all, field{key, string(value.Data)})
	}
	for children := value.Children(); children.Next(); {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			all = all.with(withKey(key, child), child.Value())
		} else {
			all = all.with(key, child)
		}
	}
	return all
}

// ParseManifest reads a Cargo.toml. With an error, it returns what stands before the fault.
func ParseManifest(text []byte) (*Manifest, error) {
	all, err := readFields(text)
	m := &Manifest{Dependencies: map[string]Dependency{}, Shared: map[string]Dependency{}, Patches: map[string]Dependency{}}
	for _, f := range all {
		key := f.key
		if key[0] == "target" && len(key) > 2 {
			key = key[2:]
		}
		m.IsWorkspace = m.IsWorkspace || key[0] == "workspace"
		switch whole := strings.Join(key, "."); {
		case whole == "package.name":
			m.Name = f.value
		case whole == "lib.name":
			m.Library = f.value
		case whole == "lib.path":
			m.LibraryPath = f.value
		case whole == "bin.path", whole == "test.path", whole == "example.path", whole == "bench.path":
			m.Programs = append(m.Programs, f.value)
		case strings.HasPrefix(whole, "workspace.dependencies."):
			noteDependency(m.Shared, key[2:], f.value)
		case key[0] == "patch" && len(key) > 2:
			noteDependency(m.Patches, key[2:], f.value)
		case strings.HasSuffix(key[0], "dependencies"):
			noteDependency(m.Dependencies, key[1:], f.value)
		}
	}
	m.Library, m.LibraryPath = CrateName(cmp.Or(m.Library, m.Name)), cmp.Or(m.LibraryPath, "src/lib.rs")
	return m, err
}

func noteDependency(table map[string]Dependency, key []string, value string) {
	if len(key) == 0 {
		return
	}
	d := table[CrateName(key[0])]
	d.Package = cmp.Or(d.Package, key[0])
	switch strings.Join(key[1:], ".") {
	case "path":
		d.Path = value
	case "package":
		d.Package, d.Renamed = value, true
	case "workspace":
		d.Inherited = value == "true"
	}
	table[CrateName(key[0])] = d
}

// DependencyNames returns the packages that a manifest depends on or offers its members, sorted.
func DependencyNames(text []byte) []string {
	m, _ := ParseManifest(text) // what stands before a fault still counts
	names := map[string]bool{}
	for _, table := range [...]map[string]Dependency{m.Dependencies, m.Shared} {
		for _, d := range table {
			names[d.Package] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

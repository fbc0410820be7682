// Package packagejson knows what a package.json means and how a specifier names a package. It serves both
// a repository's own packages and installed ones, and never touches the file system.
package packagejson

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"skel/index/internal/jsonc"
)

// A Manifest is the part of a package.json that decides where imports lead.
type Manifest struct {
	Name, Version        string
	Types, Typings       string
	Source, Module, Main string
	Type, Tsconfig       string
	Exports, Imports     Map
	TypesVersions        Map
	Workspaces           Workspaces

	Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]string
}

// Parse reads a package.json. A field of the wrong type is left empty.
func Parse(text []byte) (*Manifest, error) {
	m := new(Manifest)
	return m, Unmarshal(text, m)
}

// Unmarshal decodes JSON as people write configuration: it allows a byte order mark, comments and trailing
// commas, and passes over values of the wrong type.
func Unmarshal[T any](text []byte, into *T) error {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	err := json.Unmarshal(text, into)
	if _, malformed := errors.AsType[*json.SyntaxError](err); malformed {
		// The copy spares the caller's bytes, and its newline ends a comment on the last line.
		if text, err = jsonc.Standardize(slices.Concat(text, []byte("\n"))); err == nil {
			err = json.Unmarshal(text, into)
		}
	}
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return nil
	}
	return err
}

func (m *Manifest) dependencyGroups() [4]map[string]string {
	return [...]map[string]string{m.Dependencies, m.DevDependencies, m.OptionalDependencies, m.PeerDependencies}
}

// Dependency returns the version range under which the package depends on name, in any way.
func (m *Manifest) Dependency(name string) (version string, declared bool) {
	for _, group := range m.dependencyGroups() {
		if version, declared = group[name]; declared {
			break
		}
	}
	return version, declared
}

// DependencyNames returns, sorted, the packages that it depends on in any way.
func (m *Manifest) DependencyNames() []string {
	var names []string
	for _, group := range m.dependencyGroups() {
		for name := range group {
			if valid, _, _ := Split(name); valid == name {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Workspaces are the folder patterns of a monorepo's members.
type Workspaces []string

// UnmarshalJSON accepts a list, or an object with the list under "packages".
func (w *Workspaces) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return Unmarshal(text, (*[]string)(w))
	}
	var object struct{ Packages []string }
	err := Unmarshal(text, &object)
	*w = object.Packages
	return err
}

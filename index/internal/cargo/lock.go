package cargo

import (
	"slices"
	"strings"
)

// LockName is the name of a lock file.
const LockName = "Cargo.lock"

// A Lock lists every package of a build.
type Lock []Locked

// Locked is one package at one version.
type Locked struct {
	Name, Version string
	Source        string   // "" for a package of the workspace
	dependencies  []string // a name, followed by a version where several are locked
}

// FromRegistry reports whether Cargo unpacks the package into its registry folder.
func (p *Locked) FromRegistry() bool {
	return strings.HasPrefix(p.Source, "registry+") || strings.HasPrefix(p.Source, "sparse+")
}

// ParseLock reads a Cargo.lock. With an error, it returns what stands before the fault.
func ParseLock(text []byte) (lock Lock, err error) {
	all, err := readFields(text)
	for _, f := range all {
		if slices.Equal(f.key, []string{"package"}) {
			lock = append(lock, Locked{})
		}
		if len(f.key) != 2 || f.key[0] != "package" || lock == nil {
			continue
		}
		switch p := &lock[len(lock)-1]; f.key[1] {
		case "name":
			p.Name = f.value
		case "version":
			p.Version = f.value
		case "source":
			p.Source = f.value
		case "dependencies":
			p.dependencies = append(p.dependencies, f.value)
		}
	}
	return lock, err
}

// DependenciesOf returns the packages that p depends on.
func (lock Lock) DependenciesOf(p *Locked) (found []*Locked) {
	for _, written := range p.dependencies {
		words := append(strings.Fields(written), "", "")
		isIt := func(other Locked) bool {
			return other.Name == words[0] && (words[1] == "" || other.Version == words[1])
		}
		if i := slices.IndexFunc(lock, isIt); i >= 0 {
			found = append(found, &lock[i])
		}
	}
	return found
}

// Package rust answers look-ups in the crates that Cargo has unpacked into its registry folder, at the versions of
// Cargo.lock. It only finds and parses their files: the linker resolves names in them. It never runs Cargo.
package rust

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/cargo"
	"skel/index/internal/deps/internal/unitfile"
	"skel/index/internal/lang"
	language "skel/index/internal/lang/rust"
)

// Config is everything that a Provider is told.
type Config struct {
	// Root is absolute and free of links.
	Root string
	// Paths gives the repository's present files, relative to Root and sorted.
	Paths func() []string
}

// A Provider implements deps.Provider.
type Provider struct {
	unitfile.Cache
	config Config
}

// New does no I/O.
func New(config Config) *Provider { return &Provider{config: config} }

// Family implements deps.Provider.
func (*Provider) Family() lang.Family { return language.Language.Family }

// Installed implements deps.Provider.
func (p *Provider) Installed(ctx context.Context) lang.Installed { return p.open(ctx) }

// A call reads the lock files anew, so an update takes effect in the next one.
type call struct {
	*unitfile.Reader
	ctx     context.Context
	config  Config
	members map[string]*dependent // the project's packages, by their folders
	locks   map[string]cargo.Lock // by folder
	crates  map[string]*crate     // by origin
	modules map[*lang.Unit]*module
}

// A dependent is a package, of the project or not, as far as it says which crates it can name.
type dependent struct {
	manifest *cargo.Manifest
	lock     cargo.Lock
	locked   *cargo.Locked
}

func (p *Provider) open(ctx context.Context) *call {
	return &call{Reader: p.Open(ctx, language.Language, nil), ctx: ctx, config: p.config, members: map[string]*dependent{},
		locks: map[string]cargo.Lock{}, crates: map[string]*crate{}, modules: map[*lang.Unit]*module{}}
}

// Import implements lang.Installed.
func (c *call) Import(from, spec, name string) []*lang.Unit {
	first, rest, _ := strings.Cut(spec, "::")
	if found := c.dependency(c.memberAround(path.Dir(from)), first); found != nil {
		return found.root().resolve(strings.TrimSuffix("crate::"+rest, "::"), name)
	}
	return nil
}

func (c *call) has(file string) bool {
	_, isListed := slices.BinarySearch(c.config.Paths(), file)
	return isListed
}

// memberAround returns the project's package that a folder belongs to, or nil if no lock file lists it.
func (c *call) memberAround(folder string) *dependent {
	for !c.has(path.Join(folder, cargo.ManifestName)) {
		if folder == path.Dir(folder) {
			return nil
		}
		folder = path.Dir(folder)
	}
	member, known := c.members[folder]
	if known {
		return member
	}
	manifest := c.manifestIn(filepath.Join(c.config.Root, folder))
	for outer := folder; ; outer = path.Dir(outer) {
		lock := c.lockIn(outer)
		if i := slices.IndexFunc(lock, func(p cargo.Locked) bool { return p.Name == manifest.Name && p.Source == "" }); i >= 0 {
			member = &dependent{manifest, lock, &lock[i]}
			for name, shared := range c.manifestIn(filepath.Join(c.config.Root, outer)).Shared {
				if manifest.Dependencies[name].Inherited {
					manifest.Dependencies[name] = shared
				}
			}
		}
		if member != nil || outer == path.Dir(outer) {
			break
		}
	}
	c.members[folder] = member
	return member
}

// manifestIn returns as much of a folder's manifest as can be read.
func (c *call) manifestIn(folder string) *cargo.Manifest {
	text, _ := c.Read(filepath.Join(folder, cargo.ManifestName))
	manifest, _ := cargo.ParseManifest(text)
	return manifest
}

// lockIn also reads a lock file that is ignored, as a library's often is.
func (c *call) lockIn(folder string) cargo.Lock {
	lock, known := c.locks[folder]
	if !known {
		text, err := c.Read(filepath.Join(c.config.Root, folder, cargo.LockName))
		if err == nil {
			lock, err = cargo.ParseLock(text)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			c.Note("%s: %v", path.Join(folder, cargo.LockName), err)
		}
		c.locks[folder] = lock
	}
	return lock
}

// dependents returns the package of a file, or without one all packages of the project.
func (c *call) dependents(from string) (all []*dependent) {
	files := []string{from}
	if from == "" {
		files = c.config.Paths()
	}
	for _, file := range files {
		if path.Base(file) == cargo.ManifestName || file == from && path.Ext(file) == ".rs" {
			if member := c.memberAround(path.Dir(file)); member != nil {
				all = append(all, member)
			}
		}
	}
	return all
}

// dependency returns the installed crate that a package knows by a name, or nil.
func (c *call) dependency(d *dependent, name string) *crate {
	if d == nil {
		return nil
	}
	listed, isListed := d.manifest.Dependencies[name]
	for _, locked := range d.lock.DependenciesOf(d.locked) {
		if isListed && locked.Name != listed.Package {
			continue
		}
		// A library may have another name than its package, but hardly one with other letters.
		if !isListed && !strings.Contains(letters(locked.Name), letters(name)) {
			continue
		}
		if found := c.crate(d.lock, locked); found != nil && (isListed || found.manifest.Library == name) {
			return found
		}
	}
	return nil
}

func letters(name string) string {
	return strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
}

// crate returns nil for a package that is not in the registry folder.
func (c *call) crate(lock cargo.Lock, locked *cargo.Locked) *crate {
	origin := locked.Name + "@" + locked.Version
	found, known := c.crates[origin]
	if known || !locked.FromRegistry() {
		return found
	}
	if folder := unpacked(locked.Name + "-" + locked.Version); folder != "" {
		found = &crate{call: c, dependent: dependent{c.manifestIn(folder), lock, locked}, folder: folder, origin: origin, byFile: map[string]*module{}}
	}
	c.crates[origin] = found
	return found
}

// unpacked returns the folder of a package in any of Cargo's registries, or "".
func unpacked(name string) string {
	home, _ := os.UserHomeDir()
	registries := filepath.Join(cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(home, ".cargo")), "registry", "src")
	entries, _ := os.ReadDir(registries) // without the folder nothing is installed
	for _, registry := range entries {
		folder := filepath.Join(registries, registry.Name(), name)
		if _, err := os.Stat(filepath.Join(folder, cargo.ManifestName)); err == nil && filepath.Base(folder) == name {
			return folder
		}
	}
	return ""
}

// Package jvm answers look-ups in a project's classpath and the JDK, from class files and,
// where there are any, sources jars. It needs no JVM, and reads nothing until it is asked.
package jvm

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/classpath"
	"skel/index/internal/deps/jvm/repository"
	"skel/index/internal/lang"
)

// Config is everything that a Provider is told.
type Config struct {
	// Root, Classpath and Command are as in classpath.Options.
	Root      string
	Classpath []string
	Command   string
	// CacheDir holds the catalogs and the downloaded sources jars. Projects may share it.
	CacheDir string
	// Project gives the repository's present state. It is called once for each look-up.
	Project func() classpath.Project
	// Languages read the files of sources jars.
	Languages []*lang.Language
}

// A Provider implements deps.Provider.
type Provider struct {
	config Config

	// mutex guards everything below, and all that it leads to, for the whole of a call.
	mutex     sync.Mutex
	classpath *classpath.Classpath
	// libraries holds, by path, the classpath's and those that a coordinate asked for.
	libraries map[string]*library
}

// New does no I/O.
func New(config Config) *Provider { return &Provider{config: config} }

// Forget drops all that is held in memory, so that the next call finds the classpath anew.
func (p *Provider) Forget() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.classpath, p.libraries = nil, nil
}

func (p *Provider) cacheFolder(name string) string {
	if p.config.CacheDir == "" {
		return ""
	}
	return filepath.Join(p.config.CacheDir, name)
}

// within runs one call against an up-to-date view, unless the project has no classpath.
func within[T any](ctx context.Context, p *Provider, req deps.Request, call func(*view) (T, error)) (answer T, err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	v, err := p.openView(ctx, req)
	if err != nil {
		return answer, err
	}
	defer v.release()
	if err := v.pin(req.Coordinate); err != nil {
		return answer, err
	}
	return call(v)
}

func (p *Provider) openView(ctx context.Context, req deps.Request) (*view, error) {
	v := &view{ctx: ctx, provider: p, project: p.config.Project(), private: req.Private, sources: map[*class]*sourceClass{}, withoutSources: map[*library]bool{}}
	if err := p.refresh(ctx, v.project); err != nil {
		return v, err
	}
	v.notes = slices.Clone(p.classpath.Problems)
	for _, entry := range p.classpath.Entries {
		v.libraries = append(v.libraries, p.library(entry))
	}
	v.preferModuleOf(req.From)
	v.open()
	return v, nil
}

func (p *Provider) refresh(ctx context.Context, project classpath.Project) error {
	if p.classpath != nil && !p.classpath.Outdated(project) {
		return ctx.Err()
	}
	found := classpath.Discover(ctx, classpath.Options{
		Root: p.config.Root, List: p.config.Classpath, Command: p.config.Command, Fetched: p.cacheFolder("sources"),
	}, project)
	if err := ctx.Err(); err != nil {
		return err
	}
	kept := map[string]*library{}
	for _, entry := range found.Entries {
		if lib := p.libraries[entry.Path]; lib != nil && lib.Release == entry.Release {
			kept[entry.Path] = lib
		}
	}
	p.classpath, p.libraries = found, kept
	return nil
}

func (p *Provider) library(entry classpath.Entry) *library {
	if p.libraries[entry.Path] == nil {
		p.libraries[entry.Path] = &library{}
	}
	lib := p.libraries[entry.Path]
	lib.Entry, lib.stores = entry, p.classpath.Stores
	return lib
}

// preferModuleOf puts the libraries of the file's own module first, since modules may differ in versions.
func (v *view) preferModuleOf(file string) {
	module := ""
	for _, lib := range v.libraries {
		for _, dir := range lib.Modules {
			if len(dir) > len(module) && strings.HasPrefix(file, dir+"/") {
				module = dir
			}
		}
	}
	if module != "" {
		v.moveForward(func(lib *library) bool { return lib.JDK != "" || slices.Contains(lib.Modules, module) })
	}
}

func (v *view) moveForward(wanted func(*library) bool) {
	rest := slices.DeleteFunc(slices.Clone(v.libraries), wanted)
	v.libraries = append(slices.DeleteFunc(v.libraries, func(lib *library) bool { return !wanted(lib) }), rest...)
}

// pin puts first the artifact that a request names, which may be any that a local store has.
func (v *view) pin(name string) error {
	if name == "" {
		return nil
	}
	if v.pinned = v.librariesNamed(name); len(v.pinned) > 0 {
		v.moveForward(func(lib *library) bool { return slices.Contains(v.pinned, lib) })
		return nil
	}
	if !strings.Contains(name, ":") {
		v.libraries, v.notes = nil, nil // another ecosystem's
		return nil
	}
	c, err := repository.ParseCoordinate(name)
	if err != nil {
		return err
	}
	jar := v.provider.classpath.Stores.Locate(c, repository.Jar)
	switch {
	case c.Version == "":
		return fmt.Errorf("%s is not on the classpath; add its version, or leave out the coordinate", c)
	case jar == "":
		return fmt.Errorf("%s is neither on the classpath nor in a local cache; run mvn dependency:get -Dartifact=%[1]s, or leave out the coordinate", c)
	}
	lib := v.provider.library(classpath.Entry{Path: jar, Coordinate: c})
	if lib.open(); lib.err != nil {
		return fmt.Errorf("cannot read %s: %w; delete it and download it again", jar, lib.err)
	}
	v.pinned, v.libraries = []*library{lib}, append([]*library{lib}, v.libraries...)
	v.note("%s is not the project's: it is from a local cache", c)
	return nil
}

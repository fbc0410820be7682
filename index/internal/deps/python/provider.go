// Package python answers look-ups in Python's standard library and a project's installed packages. It only finds
// and parses their files: the linker resolves names in them, as it does in the project's. It never runs Python.
package python

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"skel/index/internal/deps/internal/filetime"
	"skel/index/internal/deps/python/environment"
	"skel/index/internal/facts"
	"skel/index/internal/lang"
	language "skel/index/internal/lang/python"
	"skel/index/internal/workspace"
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
	config Config

	mutex  sync.Mutex // guards parsed
	parsed map[string]parsedFile
}

type parsedFile struct {
	stamp [3]int64
	facts *facts.File
}

// maxParsed bounds the files whose facts stay in memory.
const maxParsed = 3000

// New does no I/O.
func New(config Config) *Provider { return &Provider{config: config} }

// Forget implements deps.Provider.
func (p *Provider) Forget() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.parsed = nil
}

// Family implements deps.Provider.
func (*Provider) Family() lang.Family { return language.Language.Family }

// Installed implements deps.Provider.
func (p *Provider) Installed(ctx context.Context) lang.Installed { return p.open(ctx) }

// A call finds the environments anew, so an installation takes effect in the next one.
type call struct {
	*Provider
	ctx                context.Context
	extractor          lang.Extractor // made when first needed
	byFolder, byPrefix map[string]*view
	notes              []string
}

// A view is one environment during one call.
type view struct {
	*call
	*environment.Environment
	units   map[string]*lang.Unit // by module; nil for one that is missing
	modules map[*lang.Unit]environment.Module
}

func (p *Provider) open(ctx context.Context) *call {
	return &call{Provider: p, ctx: ctx, byFolder: map[string]*view{}, byPrefix: map[string]*view{}}
}

func (c *call) Close() []string {
	if c.extractor != nil {
		c.extractor.Close()
	}
	return c.notes
}

func (c *call) note(format string, args ...any) {
	const mostNotes = 5
	if text := fmt.Sprintf(format, args...); len(c.notes) < mostNotes && !slices.Contains(c.notes, text) {
		c.notes = append(c.notes, text)
	}
}

func (c *call) viewFrom(folder string) *view {
	if c.byFolder[folder] == nil {
		env := environment.Find(c.config.Root, folder)
		if c.byPrefix[env.Prefix] == nil {
			c.byPrefix[env.Prefix] = &view{c, env, map[string]*lang.Unit{}, map[*lang.Unit]environment.Module{}}
		}
		c.byFolder[folder] = c.byPrefix[env.Prefix]
	}
	return c.byFolder[folder]
}

func isPython(file string) bool { return slices.Contains(language.Language.Extensions, path.Ext(file)) }

// views returns the environment of a file, or without one those of all Python projects in the root.
func (c *call) views(from string) (views []*view) {
	if from != "" {
		if isPython(from) {
			views = append(views, c.viewFrom(path.Dir(from)))
		}
		return views
	}
	paths := c.config.Paths()
	if !slices.ContainsFunc(paths, isPython) {
		return nil
	}
	for _, file := range paths {
		if name := path.Base(file); name == "pyproject.toml" || name == "setup.py" || name == "requirements.txt" {
			views = append(views, c.viewFrom(path.Dir(file)))
		}
	}
	var distinct []*view
	for _, v := range append(views, c.viewFrom(".")) {
		if !slices.Contains(distinct, v) {
			distinct = append(distinct, v)
		}
	}
	return distinct
}

func (c *call) Import(from, spec, _ string) []*lang.Unit {
	return listOf(c.viewFrom(path.Dir(from)).unit(spec))
}

func listOf(u *lang.Unit) []*lang.Unit {
	if u == nil {
		return nil
	}
	return []*lang.Unit{u}
}

// unit returns nil for a module that is missing or has no file.
func (v *view) unit(dotted string) *lang.Unit {
	u, known := v.units[dotted]
	if known {
		return u
	}
	if m, ok := v.Module(dotted); ok && m.Path != "" {
		if f := v.factsOf(m.Path); f != nil {
			u = &lang.Unit{Facts: f, Language: language.Language, Module: dotted, Origin: m.Origin, Standard: m.Standard,
				Import: func(spec, _ string) []*lang.Unit {
					return listOf(v.unit(language.AbsoluteModule(spec, dotted, m.Package)))
				}}
			v.modules[u] = m
		}
	}
	v.units[dotted] = u
	return u
}

// read leaves out the files of the root that are ignored, to which an editable install may lead.
func (c *call) read(file string) ([]byte, error) {
	if inside, ok := c.inRoot(file); ok && !strings.Contains("/"+inside, "/site-packages/") && !strings.Contains("/"+inside, "/lib/python") {
		if _, isListed := slices.BinarySearch(c.config.Paths(), inside); !isListed {
			return nil, errors.New("it is ignored")
		}
	}
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > workspace.MaxFileSize {
		return nil, fmt.Errorf("it is no file of up to %d MB", workspace.MaxFileSize>>20)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return workspace.Decode(text)
}

func (c *call) inRoot(file string) (string, bool) {
	inside, err := filepath.Rel(c.config.Root, file)
	return filepath.ToSlash(inside), err == nil && filepath.IsLocal(inside)
}

// factsOf returns nil for a file that cannot be read, and names it.
func (c *call) factsOf(file string) *facts.File {
	var stamp [3]int64
	if info, err := os.Stat(file); err == nil {
		stamp = [...]int64{info.Size(), info.ModTime().UnixNano(), filetime.Changed(info)}
	}
	c.mutex.Lock()
	known := c.parsed[file]
	c.mutex.Unlock()
	if known.facts != nil && known.stamp == stamp || c.ctx.Err() != nil {
		return known.facts
	}
	text, err := c.read(file)
	if err != nil {
		c.note("skipped %s: %v", file, err)
		return nil
	}
	if c.extractor == nil {
		c.extractor = language.Language.NewExtractor(nil)
	}
	f := c.extractor.Extract(filepath.Base(file), text)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.parsed == nil || len(c.parsed) >= maxParsed {
		c.parsed = map[string]parsedFile{}
	}
	c.parsed[file] = parsedFile{stamp, f}
	return f
}

// Package python answers look-ups in Python's standard library and a project's installed packages. It only finds
// and parses their files: the linker resolves names in them, as it does in the project's. It never runs Python.
package python

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"skel/index/internal/deps/internal/unitfile"
	"skel/index/internal/deps/python/environment"
	"skel/index/internal/lang"
	language "skel/index/internal/lang/python"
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

// A call finds the environments anew, so an installation takes effect in the next one.
type call struct {
	*unitfile.Reader
	config             Config
	ctx                context.Context
	byFolder, byPrefix map[string]*view
}

// A view is one environment during one call.
type view struct {
	*call
	*environment.Environment
	units   map[string]*lang.Unit // by module; nil for one that is missing
	modules map[*lang.Unit]environment.Module
}

func (p *Provider) open(ctx context.Context) *call {
	return &call{Reader: p.Open(ctx, language.Language, p.refuse), config: p.config, ctx: ctx, byFolder: map[string]*view{}, byPrefix: map[string]*view{}}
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
	return unitfile.ListOf(c.viewFrom(path.Dir(from)).unit(spec))
}

// unit returns nil for a module that is missing or has no file.
func (v *view) unit(dotted string) *lang.Unit {
	u, known := v.units[dotted]
	if known {
		return u
	}
	if m, ok := v.Module(dotted); ok && m.Path != "" {
		if f := v.FactsOf(m.Path); f != nil {
			u = &lang.Unit{Facts: f, Language: language.Language, Module: dotted, Origin: m.Origin, Standard: m.Standard,
				Import: func(spec, _ string) []*lang.Unit {
					return unitfile.ListOf(v.unit(language.AbsoluteModule(spec, dotted, m.Package)))
				}}
			v.modules[u] = m
		}
	}
	v.units[dotted] = u
	return u
}

// refuse leaves out the files of the root that are ignored, to which an editable install may lead.
func (p *Provider) refuse(file string) error {
	if inside, ok := unitfile.Inside(p.config.Root, file); ok && !strings.Contains("/"+inside, "/site-packages/") && !strings.Contains("/"+inside, "/lib/python") {
		if _, isListed := slices.BinarySearch(p.config.Paths(), inside); !isListed {
			return errors.New("it is ignored")
		}
	}
	return nil
}

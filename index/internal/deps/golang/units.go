package golang

import (
	"context"
	"path"

	"skel/index/internal/lang"
	language "skel/index/internal/lang/golang"
)

// Family implements deps.Provider.
func (*Provider) Family() lang.Family { return language.Language.Family }

// Installed implements deps.Provider.
func (p *Provider) Installed(ctx context.Context) lang.Installed {
	return &linkable{Provider: p, ctx: ctx, byFolder: map[string]*importer{}, byManifest: map[string]*importer{}}
}

// linkable is the modules as the linker sees them. It holds the provider's lock only while it is asked.
type linkable struct {
	*Provider
	ctx                  context.Context
	byFolder, byManifest map[string]*importer
}

// An importer is the view of one module of the project.
type importer struct {
	*view
	packages map[string][]*lang.Unit
}

func (l *linkable) Import(from, spec, _ string) []*lang.Unit {
	folder := path.Dir(from)
	if l.byFolder[folder] == nil {
		manifests, _ := l.manifests(from)
		nearest := append(manifests, "")[0]
		if l.byManifest[nearest] == nil {
			v := &view{Provider: l.Provider, ctx: l.ctx, env: readEnvironment()}
			v.readModules(manifests)
			l.byManifest[nearest] = &importer{v, map[string][]*lang.Unit{}}
		}
		l.byFolder[folder] = l.byManifest[nearest]
	}
	return l.byFolder[folder].unitsOf(spec)
}

func (im *importer) unitsOf(importPath string) []*lang.Unit {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	units, known := im.packages[importPath]
	if known {
		return units
	}
	if p, found, _ := im.locate(importPath); found { // of a module that is not on the disk, its imports still tell
		for _, file := range im.sourcesOf(p, im.env.system).files {
			units = append(units, &lang.Unit{Facts: file.File, Language: language.Language, Module: importPath, Origin: p.module.origin(),
				Standard: p.module.path == standardPath, Import: func(spec, _ string) []*lang.Unit {
					if spec == language.OwnPackage {
						spec = importPath
					}
					return im.unitsOf(spec)
				}})
		}
	}
	im.packages[importPath] = units
	return units
}

func (l *linkable) Close() []string { return nil }

package npm

import (
	"context"
	"path"
	"slices"
	"strings"

	"skel/index/internal/lang"
	"skel/index/internal/lang/typescript"
	"skel/index/internal/packagejson"
)

// Family implements deps.Provider.
func (*Provider) Family() lang.Family { return typescript.Language.Family }

// Installed implements deps.Provider. Its units are typings; a package's JavaScript tells too little of types.
func (p *Provider) Installed(ctx context.Context) lang.Installed {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	v := p.newView(ctx)
	if !v.mayHavePackages() {
		return nil
	}
	v.open()
	return &linkable{v, map[*unit]*lang.Unit{}}
}

// linkable is a view for the linker. It holds the provider's lock only while it is asked.
type linkable struct {
	*view
	units map[*unit]*lang.Unit
}

func (l *linkable) Import(from, spec, _ string) []*lang.Unit {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.unitsIn(l.importModule(spec, l.absolute(path.Dir(from)), asTypes))
}

func (l *linkable) unitsIn(m *module) (units []*lang.Unit) {
	if m == nil || isJavaScript(m.entry.name) || l.isOwn(m.pkg()) {
		return nil
	}
	for _, u := range m.units {
		if l.units[u] == nil {
			l.units[u] = l.newUnit(u)
		}
		units = append(units, l.units[u])
	}
	return units
}

func (l *linkable) newUnit(u *unit) *lang.Unit {
	module, isTypings := strings.CutPrefix(u.file.pkg.Name, "@types/")
	if scope, name, isScoped := strings.Cut(module, "__"); isTypings && isScoped {
		module = "@" + scope + "/" + name
	}
	if u.ambient != "" && !packagejson.IsRelative(u.ambient) {
		module = u.ambient
	}
	return &lang.Unit{Facts: u.File, Language: typescript.Language, Module: module, Origin: u.file.pkg.Origin(), Standard: u.file.pkg.Name == typesName("node"),
		Import: func(spec, _ string) []*lang.Unit {
			l.mutex.Lock()
			defer l.mutex.Unlock()
			return l.unitsIn(l.follow(u, spec))
		}}
}

// Close tells only of files that could not be read. That one package lacks another matters to a look-up, and hardly to a use.
func (l *linkable) Close() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.close()
	l.tree.Close()
	return slices.DeleteFunc(l.notes, func(note string) bool { return !strings.HasPrefix(note, "skipped ") })
}

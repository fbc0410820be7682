package jvm

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/deps/jvm/scalastub"
	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lang/java"
	"skel/index/internal/lang/scala"
)

// Family implements deps.Provider.
func (*Provider) Family() lang.Family { return java.Language.Family }

// Installed implements deps.Provider. A unit is a top-level class, written as source without bodies.
func (p *Provider) Installed(ctx context.Context) lang.Installed {
	return &linkable{provider: p, ctx: ctx, extractors: map[*lang.Language]lang.Extractor{}, units: map[unitKey]*lang.Unit{}}
}

// linkable is the classpath as the linker sees it. It holds the provider's lock only while it is asked.
type linkable struct {
	provider   *Provider
	ctx        context.Context
	view       *view // opened by the first import
	all        []*library
	from       string // the file whose module's libraries come first
	extractors map[*lang.Language]lang.Extractor
	units      map[unitKey]*lang.Unit
}

type unitKey struct {
	library *library
	name    string
}

func (l *linkable) Import(from, spec, name string) []*lang.Unit {
	l.provider.mutex.Lock()
	defer l.provider.mutex.Unlock()
	if l.view == nil {
		l.view, _ = l.provider.openView(l.ctx, deps.Request{}) // it fails only with ctx, and then has no libraries
		l.all = l.view.libraries
	}
	if from != l.from {
		l.from, l.view.libraries = from, slices.Clone(l.all)
		l.view.preferModuleOf(from)
	}
	// Another call may have found one broken meanwhile.
	l.view.libraries = slices.DeleteFunc(l.view.libraries, func(lib *library) bool { return lib.files == nil })
	owner, isWhole := strings.CutSuffix(strings.TrimPrefix(spec, "_root_."), ".*")
	parts := strings.Split(owner, ".")
	if isWhole && name == "" {
		return nil
	}
	if isWhole {
		if u := l.unit(strings.Join(parts, "/") + "/" + name); u != nil {
			return []*lang.Unit{u}
		}
		parts = append(parts, name)
	}
	for end := 2; end <= len(parts); end++ {
		if u := l.unit(strings.Join(parts[:end], "/")); u != nil {
			return []*lang.Unit{u}
		}
	}
	for end := len(parts) - 1; end > 0; end-- {
		if units := l.packageObjects(strings.Join(parts[:end], "/"), parts[end]); units != nil {
			return units
		}
	}
	return nil
}

// packageObjects returns the units of Scala that declare a name in a package, outside any class.
func (l *linkable) packageObjects(pkg, name string) (units []*lang.Unit) {
	for _, lib := range l.view.libraries {
		for _, object := range lib.packageObjectsOf(pkg) {
			if u := l.unit(object); u != nil && len(slices.Collect(u.Facts.Named(name))) > 0 {
				units = append(units, u)
			}
		}
	}
	return units
}

// unit returns nil for a name that no library has.
func (l *linkable) unit(name string) *lang.Unit {
	lib := l.view.holder(name)
	if lib == nil {
		return nil
	}
	u, known := l.units[unitKey{lib, name}]
	if known {
		return u
	}
	if found := l.factsOf(lib, name); found.facts != nil {
		from := l.from
		u = &lang.Unit{Facts: found.facts, Language: found.language, Module: notation.Qualified(path.Dir(name)), Origin: l.view.origin(lib, name),
			Standard: lib.JDK != "" || strings.HasPrefix(name, "scala/"), Import: func(spec, name string) []*lang.Unit { return l.Import(from, spec, name) }}
	}
	l.units[unitKey{lib, name}] = u
	return u
}

// unitFacts are those of a top-level class.
type unitFacts struct {
	facts    *facts.File
	language *lang.Language
}

func (l *linkable) factsOf(lib *library, name string) unitFacts {
	if known, ok := lib.units[name]; ok {
		return known
	}
	d, err := l.view.defineIn(lib, name)
	if err != nil {
		l.view.note("%v", err)
		return unitFacts{}
	}
	language, text := l.sourceOf(d.main())
	if l.extractors[language] == nil {
		l.extractors[language] = language.NewExtractor(nil)
	}
	if lib.units == nil || len(lib.units) >= maxParsedClasses {
		lib.units = map[string]unitFacts{}
	}
	lib.units[name] = unitFacts{l.extractors[language].Extract("stub"+language.Extensions[0], []byte(text)), language}
	return lib.units[name]
}

// sourceOf falls back on the JVM's view of a Scala class whose own signature cannot be read.
func (l *linkable) sourceOf(c *class) (*lang.Language, string) {
	lib := c.library
	load := func(name string) (*classfile.Class, error) {
		loaded, err := lib.load(name)
		if err != nil {
			return nil, err
		}
		return loaded.Class, nil
	}
	if c.Scala {
		var text string
		top, err := scalastub.TopLevel(c.Class, load)
		if err == nil {
			text, err = scalastub.Of(top, func(name string) ([]byte, error) { return lib.files.Read(name, nil) }, true)
		}
		if err == nil {
			return scala.Language, text
		}
		if !errors.Is(err, scalastub.ErrNoSignature) && !errors.Is(err, scalastub.ErrTooNew) {
			l.view.note("skipped the Scala signature of %s in %s: %v", notation.Qualified(c.Name), l.view.label(lib), err)
		}
	}
	return java.Language, notation.JavaStub(c.Class, load)
}

// Close leaves out what is wrong with the classpath as a whole, which a look-up tells.
func (l *linkable) Close() []string {
	for _, x := range l.extractors {
		x.Close()
	}
	if l.view == nil {
		return nil
	}
	l.provider.mutex.Lock()
	defer l.provider.mutex.Unlock()
	l.view.release()
	return slices.DeleteFunc(l.view.notes, func(note string) bool {
		return !strings.HasPrefix(note, "skipped ") && !strings.HasPrefix(note, "cannot read ")
	})
}

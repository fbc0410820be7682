package jvm

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"skel/index/internal/deps/jvm/catalog"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/classpath"
	"skel/index/internal/deps/jvm/notation"
)

// A view is the classpath as one call sees it.
type view struct {
	ctx      context.Context
	provider *Provider
	project  classpath.Project
	// libraries are in the order that classes are looked for. After open, all are readable.
	libraries []*library
	// pinned are the libraries that the request's coordinate names, if it has one.
	pinned  []*library
	private bool
	notes   []string
	// sources remembers, for this call, the source of each class; nil where there is none.
	sources map[*class]*sourceClass
	// withoutSources remembers, for this call, the libraries that have no sources jar.
	withoutSources map[*library]bool
	// stale is set once the banner about old classes has been given.
	stale bool
}

func (v *view) note(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(v.notes, line) {
		v.notes = append(v.notes, line)
	}
}

func inParallel(libraries []*library, work func(*library)) {
	queue := make(chan *library, len(libraries))
	for _, lib := range libraries {
		queue <- lib
	}
	close(queue)
	var workers sync.WaitGroup
	for range min(len(libraries), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for lib := range queue {
				work(lib)
			}
		})
	}
	workers.Wait()
}

// open refreshes the libraries, and drops and names those that cannot be read.
func (v *view) open() {
	inParallel(v.libraries, (*library).open)
	var skipped []string
	v.libraries = slices.DeleteFunc(v.libraries, func(lib *library) bool {
		if lib.err != nil {
			skipped = append(skipped, fmt.Sprintf("%s (%v)", v.label(lib), lib.err))
		}
		return lib.err != nil
	})
	if len(skipped) > 0 {
		v.note("skipped %s; download or build it again", abridge(skipped))
	}
}

// abridge names the first few of a list.
func abridge(names []string) string {
	const shown = 3
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

func (v *view) release() {
	for _, lib := range v.libraries {
		lib.files.Release()
		if lib.sourcesJar != nil {
			lib.sourcesJar.files.Release()
		}
	}
}

// catalogue gives each of the libraries its catalog.
func (v *view) catalogue(libraries []*library) error {
	lacking := slices.DeleteFunc(slices.Clone(libraries), func(lib *library) bool { return lib.catalog != nil })
	// The largest first, so that no worker is left alone with one at the end.
	slices.SortFunc(lacking, func(a, b *library) int { return cmp.Compare(len(b.files.Names), len(a.files.Names)) })
	inParallel(lacking, func(lib *library) {
		lib.catalog, _ = catalog.Load(v.ctx, v.provider.cacheFolder("catalogs"), lib.Path, lib.files) // fails only with ctx
	})
	if err := v.ctx.Err(); err != nil {
		return err
	}
	var damaged []string
	for _, lib := range libraries {
		if lib.catalog.Problem != "" {
			damaged = append(damaged, v.label(lib)+": "+lib.catalog.Problem)
		}
	}
	if len(damaged) > 0 {
		v.note("skipped unreadable classes in %s", abridge(damaged))
	}
	return nil
}

// A definition is what one name stands for: a class, a Scala object, or both.
type definition struct {
	class, object *class
}

// main is the class if there is one.
func (d definition) main() *class { return cmp.Or(d.class, d.object) }

func (d definition) parts() []*class {
	return slices.DeleteFunc([]*class{d.class, d.object}, func(c *class) bool { return c == nil })
}

// holder is the first library that has a class or an object of the name, or nil.
func (v *view) holder(name string) *library {
	file, object := name+".class", name+"$.class"
	for _, lib := range v.libraries {
		if lib.files.Has(file) || lib.files.Has(object) {
			return lib
		}
	}
	return nil
}

// define loads a name in internal form. The definition is empty if no library has it.
func (v *view) define(name string) (definition, error) {
	name = strings.TrimSuffix(name, "$")
	if lib := v.holder(name); lib != nil {
		return v.defineIn(lib, name)
	}
	return definition{}, nil
}

func (v *view) defineIn(lib *library, name string) (d definition, err error) {
	if lib.has(name) {
		d.class, err = lib.load(name)
	}
	if err == nil && lib.has(name+"$") && (d.class == nil || d.class.Scala) {
		d.object, err = lib.load(name + "$")
	}
	if err != nil {
		return definition{}, fmt.Errorf("cannot read %s in %s: %w; download or build it again", notation.Qualified(name), v.label(lib), err)
	}
	if d.object != nil && d.class != nil && onlyForwards(d.class) {
		d.class = nil
	}
	return d, nil
}

// onlyForwards recognises the class that Scala writes so that Java can call an object.
func onlyForwards(c *class) bool {
	return !c.Flags.Has(classfile.Interface) && !slices.ContainsFunc(c.Members, func(m classfile.Member) bool {
		return !m.Flags.Has(classfile.Static)
	})
}

// related loads a class that an answer mentions. Its failure is a note, and gives an empty definition.
func (v *view) related(name string) definition {
	d, err := v.define(name)
	if err != nil {
		v.note("%v", err)
	}
	return d
}

func (v *view) shows(flags classfile.Flags) bool {
	return v.private || flags.Has(classfile.Public|classfile.Protected)
}

// Package catalog is the result of the one full pass over an archive: the names of its
// public classes, their members and their supertypes, which searches and subtype lists
// need. It keeps no signature; those are read from the archive when they are shown.
package catalog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/notation"
)

// A Catalog never changes once built.
type Catalog struct {
	// Classes are those that code outside the archive can name, sorted by Name.
	Classes []Class
	// Problem says which class files could not be read, if any.
	Problem string
}

// A Class is a class together with its Scala object, or either alone.
type Class struct {
	// Name is in internal form, without an object's final "$".
	Name string
	// Symbol is the class under its simple name.
	Symbol
	Supertypes []string
	// Members are sorted, and overloads are one.
	Members []Symbol
}

// A Symbol is a name as source spells it.
type Symbol struct {
	Word string
	Kind deps.Kind
}

// Build reads every class of the archive that might be public. It fails only when ctx ends.
func Build(ctx context.Context, files *archive.Archive) (*Catalog, error) {
	files.Preload()
	defer files.Release()
	exported := Exported(files)
	catalog := &Catalog{}
	outlines := map[string]*classfile.Outline{}
	var buffer []byte
	unreadable := 0
	for _, file := range files.Names {
		name, isClass := strings.CutSuffix(file, archive.ClassSuffix)
		if !isClass || exported != nil && !exported[path.Dir(name)] || notation.IsShim(name) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var outline *classfile.Outline
		data, err := files.Read(file, buffer)
		if err == nil {
			buffer = data
			outline, err = classfile.ParseOutline(data)
		}
		if err != nil {
			if unreadable++; unreadable == 1 {
				catalog.Problem = fmt.Sprintf("%s (%v)", file, err)
			}
		} else if outline.Name == name { // else it is filed for another loader, as under BOOT-INF
			outlines[name] = outline
		}
	}
	if unreadable > 1 {
		catalog.Problem += fmt.Sprintf(" and %d more", unreadable-1)
	}
	catalog.Classes = publicClasses(outlines)
	return catalog, nil
}

// Exported is the set of packages that a JDK image lets programs use, or nil for any other archive.
func Exported(files *archive.Archive) (packages map[string]bool) {
	for _, name := range files.ModuleDescriptors() {
		data, err := files.Read(name, nil)
		if err != nil {
			continue
		}
		module, err := classfile.Parse(data)
		if err != nil {
			continue
		}
		if packages == nil {
			packages = map[string]bool{}
		}
		for _, exported := range module.Exports {
			packages[exported] = true
		}
	}
	return packages
}

func publicClasses(outlines map[string]*classfile.Outline) (classes []Class) {
	classes = make([]Class, 0, len(outlines))
	for _, name := range slices.Sorted(maps.Keys(outlines)) {
		outline := outlines[name]
		if !reachable(outline, outlines) {
			continue
		}
		parts := []*classfile.Outline{outline}
		if notation.IsObject(&outline.Header) {
			if name = strings.TrimSuffix(name, "$"); reachable(outlines[name], outlines) {
				continue // its class takes it along
			}
		} else if object := outlines[name+"$"]; object != nil && object.Scala {
			parts = append(parts, object)
		}
		class := Class{Name: name, Symbol: Symbol{notation.Simple(name), notation.ClassKind(outline.Flags)}}
		for _, part := range parts {
			class.Supertypes = append(class.Supertypes, part.Supertypes...)
			class.Members = slices.Grow(class.Members, len(part.Members))
			for _, m := range part.Members {
				// A var's setter goes by the var's name.
				if word := notation.MemberName(&part.Header, m); word != "" && !strings.HasSuffix(word, "_=") {
					class.Members = append(class.Members, Symbol{word, notation.MemberKind(m)})
				}
			}
		}
		slices.SortFunc(class.Members, func(a, b Symbol) int {
			if a.Word == b.Word {
				return cmp.Compare(a.Kind, b.Kind)
			}
			return strings.Compare(a.Word, b.Word)
		})
		class.Members = slices.Compact(class.Members)
		classes = append(classes, class)
	}
	return classes
}

// reachable reports whether a class and those around it are public or protected.
func reachable(outline *classfile.Outline, outlines map[string]*classfile.Outline) bool {
	if outline == nil || outline.Local || outline.Flags.Has(classfile.Synthetic) || !outline.Flags.Has(classfile.Public|classfile.Protected) {
		return false
	}
	// An outer class has a shorter name, which also ends any cycle.
	outer := outlines[outline.Outer]
	return outer == nil || len(outer.Name) >= len(outline.Name) || reachable(outer, outlines)
}

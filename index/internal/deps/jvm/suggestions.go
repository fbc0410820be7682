package jvm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/notation"
)

const maxNear = 3

// unknown explains a name that resolves to nothing. For a package that is an error; else it suggests names.
func (v *view) unknown(name string, missed []definition) (deps.Remarks, error) {
	parts := splitName(name)
	if parts == nil {
		return deps.Remarks{}, nil
	}
	if len(missed) == 0 && len(parts) > 1 && v.hasPackage(strings.Join(parts, ".")) {
		return deps.Remarks{}, fmt.Errorf("%s is a package; list it with search_symbol scope=%[1]s", name)
	}
	var near []string
	last := parts[len(parts)-1]
	for _, d := range missed[:min(len(missed), maxNear)] {
		near = append(near, v.nearMembers(d, last)...)
	}
	if len(missed) == 0 {
		near = v.nearPackages(parts)
	}
	if len(near) == 0 {
		near = v.nearClasses(parts)
	}
	near = slices.DeleteFunc(near, func(ref string) bool { return ref == name })
	return deps.Remarks{Notes: v.notes, Near: near[:min(len(near), maxNear)]}, nil
}

// nearMembers falls back on the class itself, whose details list what it has.
func (v *view) nearMembers(d definition, name string) []string {
	matcher := deps.NewMatcher(name)
	rank := func(word string) int {
		switch {
		case matcher.IsNear(word):
			return 0
		case matcher.Tier(word) <= deps.Substring:
			return 1
		case len(word) > 3 && deps.NewMatcher(word).Tier(name) == deps.Prefix:
			return 2
		}
		return -1
	}
	var words []string
	for _, m := range v.members(d, "", false) {
		if rank(m.name) >= 0 && !slices.Contains(words, m.name) {
			words = append(words, m.name)
		}
	}
	slices.SortFunc(words, func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(len(a), len(b)), strings.Compare(a, b))
	})
	owner := notation.Qualified(d.main().Name)
	for i, word := range words {
		words[i] = owner + "." + word
	}
	if len(words) == 0 {
		return []string{owner}
	}
	return words
}

// nearClasses takes the last part, then the one before it, as a class in the wrong package or misspelt.
func (v *view) nearClasses(parts []string) (near []string) {
	typed := strings.Join(parts, ".")
	for at := len(parts) - 1; at >= max(0, len(parts)-2) && len(near) == 0; at-- {
		if word := parts[at]; len(parts) > 1 && word == strings.ToLower(word) && at < len(parts)-1 {
			break // a package's name
		}
		matcher := deps.NewMatcher(parts[at])
		found := v.classesWhere(func(name string) bool { return matcher.IsNear(name[strings.LastIndexAny(name, "/$")+1:]) })
		slices.SortStableFunc(found, func(a, b definition) int {
			x, y := a.main().Name, b.main().Name
			return cmp.Or(
				cmp.Compare(matcher.Tier(notation.Simple(x)), matcher.Tier(notation.Simple(y))),
				cmp.Compare(sharedPrefix(typed, notation.Package(y)), sharedPrefix(typed, notation.Package(x))))
		})
		for _, d := range found[:min(len(found), maxNear)] {
			if notation.Simple(found[0].main().Name) == parts[at] && notation.Simple(d.main().Name) != parts[at] {
				break // the name is right, so only its package is wrong
			}
			ref := notation.Qualified(d.main().Name)
			if at < len(parts)-1 && v.inside(d, parts[at+1]).main() != nil {
				ref += "." + parts[at+1]
			}
			near = append(near, ref)
		}
	}
	return near
}

// nearPackages takes a dotted name in lower case as a misspelt package.
func (v *view) nearPackages(parts []string) (near []string) {
	typed := strings.Join(parts, "/")
	if len(parts) < 2 || typed != strings.ToLower(typed) {
		return nil
	}
	matcher := deps.NewMatcher(typed)
	for _, lib := range v.libraries {
		for _, file := range lib.files.Names {
			if !matcher.IsNear(file[:max(0, strings.LastIndexByte(file, '/'))]) || !strings.HasSuffix(file, archive.ClassSuffix) {
				continue
			}
			if name := notation.Package(file); !slices.Contains(near, name) {
				near = append(near, name)
			}
		}
	}
	return near
}

// sharedPrefix counts the leading parts that two dotted names have in common.
func sharedPrefix(a, b string) (n int) {
	left, right := strings.Split(a, "."), strings.Split(b, ".")
	for n < min(len(left), len(right)) && left[n] == right[n] {
		n++
	}
	return n
}

func (v *view) hasPackage(name string) bool {
	prefix := strings.ReplaceAll(name, ".", "/") + "/"
	return slices.ContainsFunc(v.libraries, func(lib *library) bool { return lib.hasUnder(prefix) })
}

func (lib *library) hasUnder(prefix string) bool {
	return slices.ContainsFunc(lib.files.Names, func(file string) bool {
		return strings.HasPrefix(file, prefix) && strings.HasSuffix(file, archive.ClassSuffix)
	})
}

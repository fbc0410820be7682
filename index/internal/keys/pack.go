package keys

import (
	"slices"
	"strings"
)

// A Pack describes one framework. One that names no imports, dependencies or files is part of its language.
type Pack struct {
	Name     string
	Families []string // see lang.Family
	// Imports turn the pack on for a file that has one of them. Dependencies turn it on for a project that declares one
	// in a manifest, and Files for one that has such a path, in any folder. The first two are globs.
	Imports, Dependencies, Files []string
	// Routers are globs for the types of routers and the functions that make one, which may have their package in front.
	// Chains are the methods that return the router that they are called on.
	Routers, Chains []string
	// Injects are the decorators whose argument is a placeholder for the value of the variable that they stand on.
	Injects    []string
	FileRoutes []FileRoutes
	// Patterns reads them when it is first called, so that a project pays only for the languages that it has.
	// The first that yields a key wins.
	Patterns func() []Pattern
}

func (p *Pack) isBuiltIn() bool { return len(p.Imports)+len(p.Dependencies)+len(p.Files) == 0 }

// IsDeclaredBy reports whether one of the names that a manifest depends on turns the pack on.
func (p *Pack) IsDeclaredBy(dependencies []string) bool {
	return slices.ContainsFunc(dependencies, func(name string) bool { return matchesAny(p.Dependencies, strings.ToLower(name)) })
}

// Rules are all that decides which keys a project has. Nil Rules find none.
type Rules struct {
	Own   []Pattern // the user's, which come first and hold in every language
	Packs []*Pack
	// Declared holds, by the name of a pack, the folders that declare it, each with its closing slash.
	Declared map[string][]string
}

// Identity is equal for Rules that give the same Facts.
func (r *Rules) Identity() (declared []string) {
	for _, pack := range r.Packs {
		if folders := r.Declared[pack.Name]; len(folders) > 0 {
			declared = append(declared, pack.Name)
			if len(pack.FileRoutes) > 0 {
				declared = append(declared, folders...)
			}
		}
	}
	return declared
}

// A rule is a Pattern that is ready to be matched.
type rule struct {
	*Pattern
	shape  shape
	callee string // Call without what marks its shape
	pack   int    // its place in table.packs, or ownPack
}

const ownPack = -1

type shape uint8

const (
	callShape shape = iota
	decoratorShape
	classShape
	assignmentShape
	objectShape
)

func ruleOf(p *Pattern, pack int) rule {
	if p.Call == "" {
		return rule{p, objectShape, "", pack}
	}
	for s, mark := range [...]string{decoratorShape: "@", classShape: "extends ", assignmentShape: "= "} {
		if callee, ok := strings.CutPrefix(p.Call, mark); ok && mark != "" {
			return rule{p, shape(s), callee, pack}
		}
	}
	return rule{p, callShape, p.Call, pack}
}

// A table finds the rules that a callee's last name allows, among those of one family of languages.
type table struct {
	packs   []*Pack
	always  []bool // by pack: it is on in every file
	all     []rule
	byLast  map[string][]int // places in all, by the last name of the rule's callee
	globs   []string         // those of the last names that hold a "*"
	objects []*rule
	byName  map[string][]*rule // filled as names are met
}

func newTable(rules *Rules, family string) table {
	t := table{byLast: map[string][]int{}, byName: map[string][]*rule{}}
	if rules == nil {
		return t
	}
	t.add(rules.Own, ownPack)
	for _, pack := range rules.Packs {
		if slices.Contains(pack.Families, family) {
			t.add(pack.Patterns(), len(t.packs))
			t.packs, t.always = append(t.packs, pack), append(t.always, pack.isBuiltIn() || len(rules.Declared[pack.Name]) > 0)
		}
	}
	for i := range t.all {
		r := &t.all[i]
		last := r.callee[strings.LastIndexByte(r.callee, '.')+1:]
		if strings.Contains(last, "*") && t.byLast[last] == nil {
			t.globs = append(t.globs, last)
		}
		if r.shape == objectShape {
			t.objects = append(t.objects, r)
		} else {
			t.byLast[last] = append(t.byLast[last], i)
		}
	}
	return t
}

func (t *table) add(patterns []Pattern, pack int) {
	for i := range patterns {
		t.all = append(t.all, ruleOf(&patterns[i], pack))
	}
}

func (t *table) named(name string) []*rule {
	found, ok := t.byName[name]
	if ok || name == "" || len(t.all) == 0 {
		return found
	}
	places := slices.Clone(t.byLast[name])
	for _, glob := range t.globs {
		if MatchesGlob(glob, name) {
			places = append(places, t.byLast[glob]...)
		}
	}
	slices.Sort(places)
	for _, i := range places {
		found = append(found, &t.all[i])
	}
	t.byName[strings.Clone(name)] = found
	return found
}

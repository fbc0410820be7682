package link

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// labelsOf returns those of the parameters of fn, or nil if it has none.
func (l *linker) labelsOf(fn *value) []uint32 {
	f := l.facts(fn.file)
	e := f.Exprs[fn.id]
	_, labels := f.CutLabels(f.List(facts.List(e.B))[:e.N])
	return labels
}

func labelText(f *facts.File, label uint32) string { return f.Str(facts.Str(f.Exprs[label].A)) }

// leavesOut reports whether a site's labels pass over a parameter of fn that has no default.
func (l *linker) leavesOut(fn *value, site callSite) bool {
	if site.labels == nil {
		return false
	}
	given := make([]int, len(site.args))
	for i := range given {
		given[i] = l.position(fn, site, i)
	}
	for i, label := range l.labelsOf(fn) {
		if name := labelText(l.facts(fn.file), label); name != facts.RestLabel && !strings.HasSuffix(name, facts.DefaultMark) && !slices.Contains(given, i) {
			return true
		}
	}
	return false
}

// position returns the number of the parameter of fn that takes an argument, or -1 if none has its label.
func (l *linker) position(fn *value, site callSite, argument int) int {
	f := l.facts(fn.file)
	e, names := f.Exprs[fn.id], l.labelsOf(fn)
	find := func(label string) int {
		return slices.IndexFunc(names, func(name uint32) bool { return strings.TrimSuffix(labelText(f, name), facts.DefaultMark) == label })
	}
	label := ""
	if argument < len(site.labels) {
		label = labelText(l.facts(site.file), site.labels[argument])
	}
	rest := -1
	if e.Variadic {
		rest = find(facts.RestLabel)
	}
	switch {
	case label == facts.LastLabel:
		return len(f.List(facts.List(e.B))) - int(e.N) - 1
	case label == "" && rest >= 0:
		return min(argument, rest)
	case label == "" || names == nil:
		return argument
	}
	if named := find(label); named >= 0 {
		return named
	}
	return rest
}

// paramsFor returns the types of the parameters of fn in the order of a site's arguments.
func (l *linker) paramsFor(fn *value, site callSite) []uint32 {
	_, _, params := l.parts(fn)
	if site.labels == nil {
		return params
	}
	ordered := make([]uint32, len(site.args))
	for i := range ordered {
		if at := l.position(fn, site, i); at >= 0 && at < len(params) {
			ordered[i] = params[at]
		}
	}
	return ordered
}

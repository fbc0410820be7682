package link

import (
	"slices"

	"skel/index/internal/facts"
)

// position returns the number of the parameter of fn that takes an argument, or -1 if none has its label.
func (l *linker) position(fn *value, site callSite, argument int) int {
	f := l.facts(fn.file)
	e := f.Exprs[fn.id]
	list := f.List(facts.List(e.B))
	_, names := f.CutLabels(list[:e.N])
	find := func(label string) int {
		return slices.IndexFunc(names, func(name uint32) bool { return f.Str(facts.Str(f.Exprs[name].A)) == label })
	}
	label := ""
	if argument < len(site.labels) {
		caller := l.facts(site.file)
		label = caller.Str(facts.Str(caller.Exprs[site.labels[argument]].A))
	}
	rest := -1
	if e.Variadic {
		rest = find(facts.RestLabel)
	}
	switch {
	case label == facts.LastLabel:
		return len(list) - int(e.N) - 1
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

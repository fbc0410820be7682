package render

import (
	"path"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
)

// entries writes a line for each sort of entry point, with at most so many names in it.
func (a *answer) entries(folder string, e query.Entries, most int) {
	if len(e.Programs)+len(e.Routes)+len(e.Commands)+len(e.Tasks) == 0 {
		return
	}
	a.section("entry points:")
	a.programs(e.Programs, most)
	a.routeGroups(folder, e.Routes, most)
	a.keyNames(folder, facts.KeyCommand, e.Commands, most)
	a.keyNames(folder, facts.KeyTask, e.Tasks, most)
}

// programs names each by its file, since most are called main. Those of one folder share a line.
func (a *answer) programs(starts []graph.SymbolID, most int) {
	g := a.Graph
	byFolder := map[string][]graph.SymbolID{}
	var folders []string
	for _, s := range starts {
		folder := path.Dir(g.Path(s))
		if byFolder[folder] == nil {
			folders = append(folders, folder)
		}
		byFolder[folder] = append(byFolder[folder], s)
	}
	shown := folders[:min(len(folders), (most+1)/2)]
	for _, folder := range shown {
		programs := byFolder[folder]
		if len(programs) == 1 {
			a.placed(programs[0]).Group = groupProgram
			continue
		}
		a.linked(Line{plain(" "), note("%s in %s/: ", phrase.Count(len(programs), "program"), folder)}, groupProgram, programs, most,
			func(s graph.SymbolID) string { return path.Base(g.Path(s)) })
	}
	if more := len(folders) - len(shown); more > 0 {
		a.line(note(" programs in %s", phrase.Count(more, "more folder")))
	}
}

// linked ends a line with the first few of symbols, each under a name.
func (a *answer) linked(line Line, group string, symbols []graph.SymbolID, most int, nameOf func(graph.SymbolID) string, after ...Span) {
	for i, s := range symbols[:min(len(symbols), most)] {
		if i > 0 {
			line = append(line, plain(", "))
		}
		item := a.itemOf(s)
		item.Group = group
		line = append(line, Span{Text: nameOf(s), Role: RoleName, Target: a.item(item)})
	}
	if len(symbols) > most {
		line = append(append(line, note(" and %d more", len(symbols)-most)), after...)
	}
	a.line(line...)
}

func listingOf(folder string, kind facts.KeyKind) Span {
	return note("; %s", callOf("search_symbol").with("kind", kind.String()).with("scope", folder))
}

func (a *answer) keyNames(folder string, kind facts.KeyKind, keys []graph.SymbolID, most int) {
	if len(keys) > 0 {
		a.linked(Line{plain(" "), note("%s: ", phrase.Count(len(keys), kind.String()))}, kind.String(), keys, most,
			func(s graph.SymbolID) string { return a.Graph.Registration(s).Key.Name }, listingOf(folder, kind))
	}
}

// routeGroups names the largest groups of routes. The item of each is its first route, with the group's size.
func (a *answer) routeGroups(folder string, routes []graph.SymbolID, most int) {
	if len(routes) == 0 {
		return
	}
	groups := query.GroupRoutes(a.Graph, routes)
	line := Line{plain(" "), note("%s: ", phrase.Count(len(routes), "route"))}
	for i, group := range groups[:min(len(groups), most)] {
		if i > 0 {
			line = append(line, plain(", "))
		}
		item := a.itemOf(group.First())
		item.Group, item.Count = facts.KeyRoute.String(), group.Size()
		line = append(line, Span{Text: phrase.Clip(group.Prefix, maxPrefix), Role: RoleName, Target: a.item(item)}, note(" (%d)", group.Size()))
	}
	if len(groups) > most {
		line = append(line, note(" and %d more", len(groups)-most))
	}
	a.line(append(line, listingOf(folder, facts.KeyRoute))...)
}

const maxPrefix = 100

package render

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/phrase"
	"skel/index/internal/search"
)

func dependencyItem(s deps.Symbol) Item {
	return Item{Name: s.Name, Kind: string(s.Kind), File: s.File, Line: s.Line, Address: s.Ref, Origin: s.Origin}
}

// splitOwner takes "Owner.member" apart.
func splitOwner(s deps.Symbol) (owner, short string) {
	dot := strings.LastIndexByte(s.Name, '.')
	if dot < 0 || s.Kind == deps.Namespace && !strings.Contains(s.Ref, "#") {
		return "", s.Name
	}
	return s.Name[:dot], s.Name[dot+1:]
}

// dependencyLine lists a symbol by its signature, cut at limit, after an optional label.
func (a *answer) dependencyLine(s deps.Symbol, label string, limit int) {
	target := a.item(dependencyItem(s))
	_, short := splitOwner(s)
	text := phrase.ClipWords(s.Signature, limit)
	spans := []Span{plain(" " + label), {Text: text, Role: RoleCode, Target: target}}
	if at := nameIndex(text, short); at >= 0 {
		spans[1].Text = text[:at]
		spans = append(spans, Span{Text: short, Role: RoleName, Target: target}, Span{Text: text[at+len(short):], Role: RoleCode, Target: target})
	}
	if s.Deprecated && !strings.Contains(strings.ToLower(text), "@deprecated") {
		spans = append(spans, remark("deprecated"))
	}
	a.line(spans...)
}

// dependencySymbol lists a symbol under its package and origin. A member's owner is named unless it is the scope.
func (a *answer) dependencySymbol(s deps.Symbol, scope string) {
	if group := s.Package + " (" + s.Origin + ")"; a.group != group && s.Signature != s.Origin {
		a.line(Span{Text: s.Package, Role: RolePath}, note("%s", strings.TrimPrefix(group, s.Package)))
		a.group = group
	}
	label := ""
	if owner, _ := splitOwner(s); owner != "" && !isMemberOf(s, scope) {
		label = owner + ": "
	}
	a.dependencyLine(s, label, listSignature)
}

const maxDependencyNotes = 5

func (a *answer) dependencyNotes(notes []string) {
	for _, text := range notes[:min(len(notes), maxDependencyNotes)] {
		a.line(note("%s", phrase.Clip(text, maxLineLength)))
	}
	if len(notes) > maxDependencyNotes {
		a.line(note("and %s of this kind", phrase.Count(len(notes)-maxDependencyNotes, "more note")))
	}
}

func isMemberOf(s deps.Symbol, scope string) bool {
	owner, _ := splitOwner(s)
	return owner != "" && (scope == owner || strings.HasSuffix(scope, "."+owner) || strings.HasSuffix(scope, "#"+owner))
}

func projectTier(hit search.Hit) deps.Tier {
	switch {
	case hit.Match <= search.Folded:
		return deps.ExactFolded
	case hit.Match <= search.Prefix:
		return deps.Prefix
	}
	return deps.Substring
}

// dependencyChoices lists the symbols that a name may mean.
func (w *Writer) dependencyChoices(name string, choices []deps.Symbol, remarks deps.Remarks) Result {
	a := w.begin()
	a.meta.Ambiguous = true
	a.line(heading("%s: %s in dependencies; pass one by its full name, as in %s", name, phrase.Count(len(choices), "definition"), choices[0].Ref))
	a.dependencyNotes(remarks.Notes)
	a.page(w.window(len(choices), defaultChoices), func(i int) { a.dependencySymbol(choices[i], "") })
	return a.result()
}

// DependencyLimit returns how many matches a provider must give for the page of a query within a scope.
func (w *Writer) DependencyLimit(query string) int {
	if query == "" {
		return w.Paging.Offset + cmp.Or(w.Paging.Limit, DefaultListing)
	}
	// Room for a class's overloads, which are cut down if the scope turns out to be larger.
	return w.Paging.Offset + cmp.Or(w.Paging.Limit, defaultMembers)
}

// DependencyListing shows the matches in, or the contents of, a scope that the project lacks.
func (w *Writer) DependencyListing(query deps.Query, listing deps.Listing) Result {
	a, defaultLimit := w.begin(), DefaultListing
	if query.Text == "" {
		a.line(heading("%s: %s", query.Scope, phrase.Count(listing.Total, "definition")))
	} else {
		a.line(heading("%s in %s: %s", query.Text, query.Scope, phrase.Count(listing.Total, "match")))
		defaultLimit = defaultMembers
		if slices.ContainsFunc(listing.Matches, func(m deps.Match) bool { return !isMemberOf(m.Symbol, query.Scope) }) {
			defaultLimit = DefaultHits
		}
	}
	a.dependencyNotes(listing.Notes)
	page := w.detailsWindow(listing.Total, defaultLimit)
	page.to = min(page.to, len(listing.Matches))
	a.page(page, func(i int) { a.dependencySymbol(listing.Matches[i].Symbol, query.Scope) })
	return a.result()
}

// Everywhere puts the dependencies' matches among the project's hits, each below the project's that match as well.
// Without a query it lists the dependencies.
func (w *Writer) Everywhere(query string, hits []search.Hit, listing deps.Listing) Result {
	a, defaultLimit := w.begin(), DefaultHits
	if query == "" {
		a.line(heading("dependencies: %d; each is a scope", listing.Total))
		defaultLimit = DefaultListing
	} else {
		a.line(heading("%s: %s in the project, %d in dependencies", query, phrase.Count(len(hits), "match"), listing.Total))
	}
	a.dependencyNotes(listing.Notes)
	page := w.detailsWindow(len(hits)+listing.Total, defaultLimit)
	var rows []func()
	for matches := listing.Matches; len(rows) < page.to && len(hits)+len(matches) > 0; {
		if len(matches) == 0 || len(hits) > 0 && projectTier(hits[0]) <= max(matches[0].Tier, deps.ExactFolded) {
			symbol := hits[0].Symbol
			rows, hits = append(rows, func() { a.symbol(symbol, listSignature) }), hits[1:]
		} else {
			symbol := matches[0].Symbol
			rows, matches = append(rows, func() { a.dependencySymbol(symbol, "") }), matches[1:]
		}
	}
	page.to = min(page.to, len(rows))
	a.page(page, func(i int) { rows[i]() })
	return a.result()
}

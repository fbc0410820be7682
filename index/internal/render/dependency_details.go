package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/phrase"
)

// maxDependencyRelatives bounds the subtypes that a large limit can ask for.
const maxDependencyRelatives = 100

// DependencyDetails shows a dependency's symbol, or those that its name may mean.
func (w *Writer) DependencyDetails(name string, found deps.Answer) Result {
	if found.Details == nil {
		return w.dependencyChoices(name, found.Choices, found.Remarks)
	}
	details := found.Details
	declarations, members := details.Declarations, sortedMembers(details)
	a := w.begin()
	a.dependencyHeading(declarations[0].Symbol)
	a.dependencyNotes(found.Notes)
	section := ""
	enter := func(title string) {
		if title != section {
			a.line(heading("%s", cmp.Or(title, "declared here")))
			section = title
		}
	}
	page := w.detailsWindow(len(declarations)+len(members), defaultMembers+max(0, len(declarations)-w.Paging.Offset))
	a.page(page, func(i int) {
		if i >= len(declarations) {
			m := members[i-len(declarations)]
			enter(memberSection(m, details.StaticHeading))
			a.dependencyLine(m.Symbol, "", listSignature)
			return
		}
		if d := declarations[i]; d.Static && details.StaticHeading != "" {
			enter(memberSection(d, details.StaticHeading))
		} else {
			enter(inheritance(d))
		}
		a.dependencyDoc(declarations, i)
		a.dependencyLine(declarations[i].Symbol, "", maxSignatureLength)
		if i == len(declarations)-1 {
			most := max(maxRelatives, min(w.Paging.Limit, maxDependencyRelatives))
			a.dependencyRelatives("supertypes", details.Supertypes, most)
			a.dependencyRelatives("subtypes", details.Subtypes, most)
		}
	})
	return a.result()
}

func (a *answer) dependencyHeading(s deps.Symbol) {
	item := dependencyItem(s)
	spans := []Span{{Text: s.Ref, Role: RoleHeading, Target: &item}, note(" (%s)", s.Origin)}
	if s.File != "" {
		spans = append(spans, plain(" "), Span{Text: item.File + ":" + strconv.Itoa(item.Line), Role: RolePath, Target: &item})
	}
	a.line(spans...)
}

// dependencyDoc shares the room for doc comments among the overloads, so that all of them fit the page.
func (a *answer) dependencyDoc(declarations []deps.Member, i int) {
	const leastForFirst = 4
	doc, room := declarations[i].Doc, maxDocLines/len(declarations)
	if i == 0 {
		room = max(room, leastForFirst)
	}
	if doc == "" || room == 0 || slices.ContainsFunc(declarations[:i], func(d deps.Member) bool { return d.Doc == doc }) {
		return
	}
	lines := slices.DeleteFunc(strings.Split(doc, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	for n, line := range lines[:min(len(lines), room)] {
		if n == room-1 && len(lines) > room {
			line += " …"
		}
		a.line(Span{Text: " // " + phrase.Clip(line, maxLineLength), Role: RoleDoc})
	}
}

func (a *answer) dependencyRelatives(title string, refs []string, most int) {
	if len(refs) == 0 {
		return
	}
	spans := []Span{heading("%s: ", title)}
	for i, ref := range refs[:min(len(refs), most)] {
		if i > 0 {
			spans = append(spans, plain(", "))
		}
		ref = phrase.Clip(ref, listSignature)
		spans = append(spans, Span{Text: ref, Role: RoleName, Target: &Item{Name: ref, Kind: string(deps.Class), Address: ref, Origin: a.items[0].Origin}})
	}
	if len(refs) > most && most < maxDependencyRelatives {
		spans = append(spans, note(" and %d more: limit=%d", len(refs)-most, min(len(refs), maxDependencyRelatives)))
	} else if len(refs) > most {
		spans = append(spans, note(" and %d more", len(refs)-most))
	}
	a.line(spans...)
}

func inheritance(m deps.Member) string {
	if m.InheritedFrom == "" {
		return ""
	}
	return "inherited from " + m.InheritedFrom
}

func memberSection(m deps.Member, staticHeading string) string {
	if !m.Static {
		return cmp.Or(inheritance(m), "members")
	}
	return strings.TrimSpace(cmp.Or(staticHeading, "static") + " " + inheritance(m))
}

// sortedMembers puts a type's own members before each supertype's, statics after the others, then goes
// by category and name. Names that an underscore marks as internal come last; an enum's constants first.
func sortedMembers(details *deps.Details) []deps.Member {
	type entry struct {
		order, index int
		name         string
	}
	owners := []string{""}
	entries := make([]entry, len(details.Members))
	for i := range details.Members {
		m := &details.Members[i]
		owner := slices.Index(owners, m.InheritedFrom)
		if owner < 0 {
			owner, owners = len(owners), append(owners, m.InheritedFrom)
		}
		e := entry{order: owner<<8 | int(m.Category)<<1, index: i}
		if _, e.name = splitOwner(m.Symbol); strings.HasPrefix(e.name, "_") {
			e.order |= 1
		}
		if m.Static {
			e.order |= 1 << 7
		}
		if owner == 0 && m.Category == deps.Values && details.Declarations[0].Kind == deps.Enum {
			e.order, e.name = -1, "" // in the order of the source
		}
		entries[i] = e
	}
	slices.SortFunc(entries, func(x, y entry) int {
		if x.order != y.order {
			return x.order - y.order
		}
		return cmp.Or(strings.Compare(x.name, y.name), x.index-y.index)
	})
	members := make([]deps.Member, len(entries))
	for i, e := range entries {
		members[i] = details.Members[e.index]
		members[i].Static = members[i].Static && e.order >= 0
	}
	return members
}

package unitfile

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/facts"
)

// Describe fills in what a declaration says of itself. For facts.Top that is only the doc and the line.
func Describe(s *deps.Symbol, f *facts.File, id facts.DeclID) {
	d := &f.Decls[id]
	s.Doc, s.Line = f.Str(d.Doc), max(int(d.Line), 1)
	if id != facts.Top {
		s.Name, s.Kind, s.Signature = f.QualifiedName(id), deps.Kind(d.Kind.String()), f.Str(d.Signature)
		s.Deprecated = d.Flags&facts.Deprecated != 0
	}
}

// AsMember gives a symbol its category.
func AsMember(s deps.Symbol, isAbstract bool) deps.Member {
	m := deps.Member{Symbol: s, Category: deps.Types}
	switch isFunction := s.Kind == deps.Method || s.Kind == deps.Function; {
	case s.Kind == deps.Constructor:
		m.Category = deps.Constructors
	case isFunction && isAbstract:
		m.Category = deps.AbstractMethods
	case isFunction:
		m.Category = deps.ConcreteMethods
	case s.Kind == deps.Field || s.Kind == deps.Variable:
		m.Category = deps.Values
	}
	return m
}

// Excerpt cuts a declaration out of the text of its file.
func Excerpt(s deps.Symbol, d *facts.Decl, text []byte, provenance string) deps.Excerpt {
	lines := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
	return deps.Excerpt{Symbol: s, Provenance: provenance, FirstLine: int(d.Start),
		Lines: lines[min(int(d.Start)-1, len(lines)):min(int(d.End), len(lines))]}
}

// Near returns the Refs of the first few members whose names are like the given one.
func Near(members []deps.Member, name string) (refs []string) {
	const most = 5
	matcher := deps.NewMatcher(name)
	for _, m := range members {
		own := m.Name[strings.LastIndexAny(m.Name, ".:")+1:]
		if len(refs) < most && (matcher.IsNear(own) || matcher.Tier(own) <= deps.Prefix) && !slices.Contains(refs, m.Ref) {
			refs = append(refs, m.Ref)
		}
	}
	return refs
}

// IsOrigin reports whether a name, with or without a version, means the dependency "name@version".
func IsOrigin(given, origin string) bool {
	name, _, _ := strings.Cut(origin, "@")
	return strings.EqualFold(given, origin) || strings.EqualFold(strings.ReplaceAll(given, "_", "-"), strings.ReplaceAll(name, "_", "-"))
}

// Spellings returns the full names, with dots, that a request may mean, those that its file's imports give first.
func Spellings(req deps.Request) (names []string) {
	name := strings.NewReplacer("#", ".", "::", ".", ":", ".").Replace(req.Name)
	first, _, _ := strings.Cut(name, ".")
	for _, imported := range req.Imports {
		if whole := strings.TrimSuffix(imported.Specifier+"."+imported.Name, ".*"); imported.Local == first {
			names = append(names, whole+name[len(first):])
		} else if imported.Local == "" {
			names = append(names, whole+"."+name)
		}
	}
	return append(names, name)
}

// LongestWord returns, in lower case, the word of a query that a file must hold to be worth parsing.
func LongestWord(query string) []byte {
	words := strings.FieldsFunc(strings.ToLower(query), func(r rune) bool { return r == ' ' || r == '.' || r == ':' })
	return []byte(slices.MaxFunc(append(words, ""), func(a, b string) int { return cmp.Compare(len(a), len(b)) }))
}

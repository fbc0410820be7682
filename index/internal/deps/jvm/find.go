package jvm

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/catalog"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/notation"
)

// Find implements deps.Provider. In a class it lists every overload; elsewhere a name is one match.
func (p *Provider) Find(ctx context.Context, query deps.Query) (deps.Listing, error) {
	return within(ctx, p, deps.Request{}, func(v *view) (listing deps.Listing, err error) {
		if len(v.libraries) > 0 {
			listing, err = v.find(query)
		}
		listing.Notes = v.notes
		return listing, err
	})
}

// A scope is a part of the classpath that is larger than a class.
type scope struct {
	libraries []*library
	// prefix is a package in internal form, with its final slash; module is one of the JDK's. Both may be empty.
	prefix, module string
	members        func(*library, *catalog.Class) []catalog.Symbol
}

func (v *view) find(query deps.Query) (deps.Listing, error) {
	name := strings.TrimSuffix(query.Scope, ".*")
	switch {
	case query.Scope == deps.Everything && query.Text == "":
		return v.listLibraries(query), nil
	case query.Scope == deps.Everything:
		return v.search(scope{libraries: v.libraries}, query)
	case !strings.ContainsAny(name, ":/@") && v.hasPackage(name):
		prefix := strings.ReplaceAll(name, ".", "/") + "/"
		holders := slices.DeleteFunc(slices.Clone(v.libraries), func(lib *library) bool { return !lib.hasUnder(prefix) })
		return v.search(scope{libraries: holders, prefix: prefix}, query)
	}
	if named := v.librariesNamed(name); len(named) > 0 {
		return v.search(scope{libraries: named, module: named[0].module(name)}, query)
	}
	targets, missed, err := v.resolve(deps.Request{Name: name})
	switch {
	case err != nil:
		return deps.Listing{}, err
	case len(targets) == 0:
		remarks, err := v.unknown(name, missed)
		return deps.Listing{Remarks: remarks}, err
	case len(targets) > 1:
		var refs []string
		for _, t := range targets {
			refs = append(refs, notation.Qualified(t.main().Name))
		}
		return deps.Listing{}, fmt.Errorf("the scope %q names %d classes; pass one of: %s", name, len(refs), abridge(refs))
	}
	return v.searchClass(targets[0], query), nil
}

func (v *view) listLibraries(query deps.Query) deps.Listing {
	listing := deps.Listing{Known: true}
	if query.Kind != "" && query.Kind != deps.Namespace {
		return listing
	}
	listing.Total = len(v.libraries)
	for _, lib := range v.libraries[:min(query.Limit, listing.Total)] {
		origin := v.origin(lib, "")
		listing.Matches = append(listing.Matches, deps.Match{Symbol: deps.Symbol{Ref: origin, Name: origin, Kind: deps.Namespace, Origin: origin, Signature: origin}})
	}
	return listing
}

// tierOf ranks a word; on the second, lenient try it takes only slips of the hand.
func tierOf(matcher deps.Matcher, word string, lenient bool) deps.Tier {
	if !lenient {
		return matcher.Tier(word)
	} else if matcher.IsNear(word) {
		return deps.Typo
	}
	return deps.NoMatch
}

func (v *view) searchClass(t target, query deps.Query) deps.Listing {
	all := t.members
	if all == nil {
		all = v.members(t.definition, "", false)
	}
	matcher := deps.NewMatcher(query.Text)
	var members []*member
	lenient := false
	for _, lenient = range []bool{false, true} {
		members = slices.DeleteFunc(slices.Clone(all), func(m *member) bool {
			return query.Kind != "" && m.kind != query.Kind || tierOf(matcher, m.name, lenient) == deps.NoMatch
		})
		if len(members) > 0 || query.Text == "" {
			break
		}
	}
	members = v.withoutHelpers(members, matcher)
	rank := func(m *member) int {
		if m.inherited {
			return 2*int(tierOf(matcher, m.name, lenient)) + 1
		}
		return 2 * int(tierOf(matcher, m.name, lenient))
	}
	slices.SortStableFunc(members, func(a, b *member) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a.name, b.name), cmp.Compare(len(a.Params), len(b.Params)))
	})
	listing := deps.Listing{Known: true, Total: len(members)}
	members = members[:min(query.Limit, len(members))]
	v.spell(func(s *speller) {
		listing.Matches = nil
		for i, m := range s.members(t.definition, members, false) {
			listing.Matches = append(listing.Matches, deps.Match{Symbol: m.Symbol, Tier: tierOf(matcher, members[i].name, lenient)})
		}
	})
	return listing
}

// withoutHelpers drops the protected members that merely contain the query, like _doWrite
// for "write", when there are better matches.
func (v *view) withoutHelpers(members []*member, matcher deps.Matcher) []*member {
	var helpers []string
	kept := slices.DeleteFunc(slices.Clone(members), func(m *member) bool {
		helper := m.Flags.Has(classfile.Protected) && matcher.Tier(m.name) == deps.Substring
		if helper && !slices.Contains(helpers, m.name) {
			helpers = append(helpers, m.name)
		}
		return helper
	})
	if len(kept) == 0 || len(helpers) == 0 {
		return members
	}
	v.note("left out, as protected: %s", abridge(helpers))
	return kept
}

// A hit is a class, one of its members, or with no class a subpackage.
type hit struct {
	library *library
	class   *catalog.Class
	symbol  catalog.Symbol
	member  bool
	tier    deps.Tier
	// rank orders the hits of a tier; ties keep the order of the classpath, then of names.
	rank int
}

func (v *view) search(in scope, query deps.Query) (deps.Listing, error) {
	if err := v.catalogue(in.libraries); err != nil {
		return deps.Listing{}, err
	}
	in.members = func(_ *library, class *catalog.Class) []catalog.Symbol { return class.Members }
	if query.Scope != deps.Everything {
		in.members = v.withWrittenMembers
	}
	var hits []hit
	if query.Text == "" {
		hits = in.list(query.Kind)
	} else if hits = in.match(query, false); len(hits) == 0 {
		hits = in.match(query, true)
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Or(cmp.Compare(a.tier, b.tier), cmp.Compare(a.rank, b.rank)) })
	listing := deps.Listing{Known: true, Total: len(hits)}
	hits = hits[:min(query.Limit, len(hits))]
	v.spell(func(s *speller) {
		listing.Matches = nil
		for _, h := range hits {
			listing.Matches = append(listing.Matches, deps.Match{Symbol: s.hit(h), Tier: h.tier})
		}
	})
	return listing, nil
}

// classes visits the classes of the scope, copies in later libraries included.
func (in scope) classes(visit func(*library, *catalog.Class)) {
	for _, lib := range in.libraries {
		for i := range lib.catalog.Classes {
			class := &lib.catalog.Classes[i]
			if strings.HasPrefix(class.Name, in.prefix) && (in.module == "" || lib.files.Module(class.Name+archive.ClassSuffix) == in.module) {
				visit(lib, class)
			}
		}
	}
}

// list gives a package's top-level classes and then its subpackages, or a library's top-level classes.
// With a kind it gives all symbols of that kind.
func (in scope) list(kind deps.Kind) (hits []hit) {
	seen := map[string]bool{}
	in.classes(func(lib *library, class *catalog.Class) {
		sub, _, deeper := strings.Cut(class.Name[len(in.prefix):], "/")
		switch topLevel := notation.IsPackageObject(class.Name); {
		case seen[class.Name]:
		case deeper && in.prefix != "":
			if name := strings.ReplaceAll(in.prefix+sub, "/", "."); !seen[name] && (kind == "" || kind == deps.Namespace) {
				seen[name] = true
				hits = append(hits, hit{library: lib, symbol: catalog.Symbol{Word: name, Kind: deps.Namespace}, rank: 1})
			}
		case !topLevel && (class.Kind == kind || kind == "" && class.Word == notation.Nested(class.Name)):
			hits = append(hits, hit{library: lib, class: class, symbol: class.Symbol})
		default:
			for _, m := range in.members(lib, class) {
				if m.Kind == kind || kind == "" && topLevel {
					hits = append(hits, hit{library: lib, class: class, symbol: m, member: true})
				}
			}
		}
		seen[class.Name] = true
	})
	slices.SortStableFunc(hits, func(a, b hit) int {
		if a.class == nil || b.class == nil {
			return cmp.Or(cmp.Compare(a.rank, b.rank), strings.Compare(a.symbol.Word, b.symbol.Word))
		}
		if order := strings.Compare(path.Dir(a.class.Name), path.Dir(b.class.Name)); order != 0 || a.library == b.library {
			return cmp.Or(order, strings.Compare(a.class.Name, b.class.Name))
		}
		return slices.Index(in.libraries, a.library) - slices.Index(in.libraries, b.library) // one heading for each
	})
	return hits
}

// match searches names. What comes before a query's last dot must occur in the name's qualifier.
func (in scope) match(query deps.Query, lenient bool) (hits []hit) {
	qualifier, word := "", query.Text
	if parts := splitName(query.Text); len(parts) > 0 {
		qualifier, word = strings.Join(parts[:len(parts)-1], "."), parts[len(parts)-1]
	}
	matcher, qualifierMatcher := deps.NewMatcher(word), deps.NewMatcher(qualifier)
	seen := map[string]*library{}
	consider := func(h hit) {
		if query.Kind != h.symbol.Kind && (query.Kind != "" || h.symbol.Kind == deps.Constructor) {
			return
		}
		if first := cmp.Or(seen[h.class.Name], h.library); first != h.library {
			return
		}
		// Types come before members; then the closer qualifier, the shorter name, the better known class.
		h.rank = len(h.symbol.Word)<<4 + obscurity(h.class.Name)
		if h.member {
			h.rank += 1 << 24
		}
		if qualifier != "" {
			owner := notation.Qualified(h.class.Name)
			if !h.member {
				owner = strings.TrimSuffix(owner, "."+h.symbol.Word)
			}
			if qualifierMatcher.Tier(owner) == deps.NoMatch {
				return
			} else if !strings.HasSuffix("."+owner, "."+qualifier) {
				h.rank += 1 << 25
			}
		}
		seen[h.class.Name], hits = h.library, append(hits, h)
	}
	in.classes(func(lib *library, class *catalog.Class) {
		if tier := tierOf(matcher, class.Word, lenient); tier != deps.NoMatch && !notation.IsPackageObject(class.Name) {
			consider(hit{library: lib, class: class, symbol: class.Symbol, tier: tier})
		}
		for _, m := range in.members(lib, class) {
			if tier := tierOf(matcher, m.Word, lenient); tier != deps.NoMatch {
				consider(hit{library: lib, class: class, symbol: m, tier: tier, member: true})
			}
		}
	})
	return hits
}

func (s *speller) hit(h hit) deps.Symbol {
	word := h.symbol.Word
	if h.class == nil {
		return deps.Symbol{Ref: word, Name: word, Kind: deps.Namespace, Package: word[:strings.LastIndexByte(word, '.')],
			Origin: s.origin(h.library, ""), Signature: "package " + word}
	}
	d, err := s.defineIn(h.library, h.class.Name)
	if err == nil && !h.member {
		return s.class(d, false)
	}
	if err == nil {
		if members := slices.DeleteFunc(s.view.members(d, word, false), func(m *member) bool { return m.nested.main() != nil }); len(members) > 0 {
			return s.summary(target{d, members})
		}
	}
	// Its name is known and no more: the class is damaged, or Scala has the member as private or not at all.
	symbol := deps.Symbol{Ref: notation.Qualified(h.class.Name), Name: notation.Nested(h.class.Name), Kind: h.symbol.Kind,
		Package: notation.Package(h.class.Name), Origin: s.origin(h.library, h.class.Name), Signature: word + " // not public, or the compiler's own"}
	if err != nil {
		s.note("%v", err)
		symbol.Signature = word
	}
	if h.member {
		symbol.Ref, symbol.Name = symbol.Ref+"."+word, symbol.Name+"."+word
	}
	return symbol
}

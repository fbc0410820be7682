package deps

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A Tier says how well a name matches a query; lower is better.
type Tier uint8

// The tiers, best first.
const (
	Exact Tier = iota
	ExactFolded
	Prefix
	Substring
	// AllWords: every word of a query of several occurs in the name.
	AllWords
	// Typo is left to callers to try, through IsNear, when the better tiers find nothing.
	Typo
	NoMatch
)

// A Matcher ranks names against one query. It does not allocate per name, since a
// classpath has hundreds of thousands. Case is folded for ASCII letters only.
type Matcher struct {
	query  string
	folded string
	words  []string
}

// NewMatcher prepares a query. The empty query matches every name as Exact.
func NewMatcher(query string) Matcher {
	words := strings.Fields(query)
	query = strings.Join(words, "")
	for i, word := range words {
		words[i] = foldString(word)
	}
	return Matcher{query: query, folded: foldString(query), words: words}
}

// Tier ranks a name. It never returns Typo.
func (m Matcher) Tier(name string) Tier {
	if m.query == "" || name == m.query {
		return Exact
	}
	switch at := indexFolded(name, m.folded); {
	case at == 0 && len(name) == len(m.folded):
		return ExactFolded
	case at == 0:
		return Prefix
	case at > 0:
		return Substring
	case len(m.words) < 2:
		return NoMatch
	}
	for _, word := range m.words {
		if indexFolded(name, word) < 0 {
			return NoMatch
		}
	}
	return AllWords
}

// IsNear reports whether name is the query but for case and a slip of the hand: one wrong,
// missing, extra or swapped letter, or two in a long name.
func (m Matcher) IsNear(name string) bool {
	const shortest, long = 4, 9
	slips := 0
	switch {
	case len(m.folded) >= long:
		slips = 2
	case len(m.folded) >= shortest:
		slips = 1
	}
	return withinSlips(m.folded, name, slips)
}

func withinSlips(folded, name string, slips int) bool {
	if len(folded)-len(name) > slips || len(name)-len(folded) > slips {
		return false
	}
	for folded != "" && name != "" && folded[0] == fold(name[0]) {
		folded, name = folded[1:], name[1:]
	}
	if folded == "" || name == "" {
		return true
	}
	if slips == 0 {
		return false
	}
	slips--
	swapped := len(folded) > 1 && len(name) > 1 && folded[0] == fold(name[1]) && folded[1] == fold(name[0])
	return swapped && withinSlips(folded[2:], name[2:], slips) ||
		withinSlips(folded[1:], name[1:], slips) ||
		withinSlips(folded[1:], name, slips) ||
		withinSlips(folded, name[1:], slips)
}

func indexFolded(name, folded string) int {
next:
	for at := 0; at+len(folded) <= len(name); at++ {
		for i := range len(folded) {
			if fold(name[at+i]) != folded[i] {
				continue next
			}
		}
		return at
	}
	return -1
}

func fold(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func foldString(s string) string {
	folded := []byte(s)
	for i, c := range folded {
		folded[i] = fold(c)
	}
	return string(folded)
}

// Rank lists the candidates that match a query, the best first: top-level names before members, and what is deprecated last.
// Without a text they keep their order. Names with a slip count only if no other matches.
func Rank(candidates []Symbol, query Query) Listing {
	matcher, isQualified := NewMatcher(query.Text), strings.ContainsAny(query.Text, ". ")
	var matches, typos []Match
	for _, s := range candidates {
		if query.Kind != "" && query.Kind != s.Kind {
			continue
		}
		m := Match{s, matcher.Tier(s.word())}
		if isQualified {
			m.Tier = min(m.Tier, matcher.Tier(s.Name), matcher.Tier(path.Base(s.Package)+"."+s.Name))
		}
		if m.Tier != NoMatch {
			matches = append(matches, m)
		} else if m.Tier = Typo; len(matches) == 0 && matcher.IsNear(s.word()) {
			typos = append(typos, m)
		}
	}
	if len(matches) == 0 {
		matches = typos
	}
	if query.Text != "" {
		slices.SortStableFunc(matches, func(a, b Match) int {
			return cmp.Or(cmp.Compare(a.Tier, b.Tier), a.demerits()-b.demerits(), len(a.word())-len(b.word()), a.depth()-b.depth())
		})
	}
	return Listing{Known: true, Total: len(matches), Matches: matches[:min(len(matches), max(query.Limit, 0))]}
}

// word is the last part of a symbol's name.
func (s *Symbol) word() string { return s.Name[strings.LastIndexAny(s.Name, "./")+1:] }

func (s *Symbol) demerits() (n int) {
	if s.Kind != Namespace && strings.Contains(s.Name, ".") {
		n += 2
	}
	if s.Deprecated {
		n++
	}
	return n
}

func (s *Symbol) depth() int {
	if strings.Contains(s.Package, "/") {
		return strings.Count(s.Package, "/")
	}
	return strings.Count(s.Package, ".")
}

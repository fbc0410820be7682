package search

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/sahilm/fuzzy"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/parallel"
	"skel/index/internal/words"
)

// Match says how a name matches, best first.
type Match uint8

// The ways to match. Up to Prefix they are tiers; the rest compete on their scores.
const (
	Exact  Match = iota
	Folded       // but for case and separators
	Prefix
	Typo
	Substring
	Abbreviation
	Fuzzy
	Words // not by its name as a whole
)

func (m Match) String() string {
	return [...]string{"exact", "exact but for case", "prefix", "typo", "substring", "abbreviation", "fuzzy", "words"}[m]
}

type nameMatch struct {
	how        Match
	similarity float32 // from 0 to 1
}

// A nameMatcher compares one token with many names.
type nameMatcher struct {
	token   string
	folded  string
	parts   []string // folded
	letters uint32
	typos   int
	buffer  []byte
	rows    [3][]int
}

func newNameMatcher(token string) *nameMatcher {
	m := &nameMatcher{token: token, letters: facts.Letters(token)}
	m.folded = string(m.fold(token))
	for part := range words.Split(token) {
		m.parts = append(m.parts, strings.ToLower(part))
	}
	// One slip in a short word makes another word; a long name survives several.
	for _, length := range [...]int{4, 8, 15} {
		if len(m.folded) >= length {
			m.typos++
		}
	}
	return m
}

// fold lowers ASCII letters and drops separators. The result lasts until the next call.
func (m *nameMatcher) fold(name string) []byte {
	m.buffer = m.buffer[:0]
	for i := range len(name) {
		switch c := name[i]; {
		case c >= 'A' && c <= 'Z':
			m.buffer = append(m.buffer, c|0x20)
		case c >= 'a' && c <= 'z', c >= '0' && c <= '9', c >= 0x80:
			m.buffer = append(m.buffer, c)
		}
	}
	return m.buffer
}

func (m *nameMatcher) match(name string, letters uint32) (nameMatch, bool) {
	if name == m.token {
		return nameMatch{Exact, 1}, true
	}
	if m.folded == "" {
		return nameMatch{}, false
	}
	folded := m.fold(name)
	share := float32(len(m.folded)) / float32(max(len(folded), len(m.folded)))
	complete := m.letters&^letters == 0
	if complete && len(folded) >= len(m.folded) && string(folded[:len(m.folded)]) == m.folded {
		if len(folded) == len(m.folded) {
			return nameMatch{Folded, 1}, true
		}
		return nameMatch{Prefix, 0.5 + 0.5*share}, true
	}
	if len(m.folded) == 1 { // most names hold any one letter
		return nameMatch{}, false
	}
	if bits.OnesCount32(letters&^m.letters) <= m.typos {
		if distance := m.distance(folded); distance <= m.typos {
			return nameMatch{Typo, 1 - 1.2*float32(distance)/float32(len(m.folded))}, true
		}
	}
	if !complete || !isSubsequence(m.folded, folded) {
		return nameMatch{}, false
	}
	if strings.Contains(string(folded), m.folded) {
		if m.startsWord(name) {
			return nameMatch{Substring, 0.6 + 0.35*share}, true
		}
		return nameMatch{Substring, 0.3 + 0.3*share}, true
	}
	if covered := m.abbreviates(name); covered > 0 {
		return nameMatch{Abbreviation, 0.4 + 0.35*covered + 0.15*share}, true
	}
	return nameMatch{Fuzzy, share}, len(m.folded) >= 3 && share >= minFuzzyShare
}

// minFuzzyShare keeps a short query from matching every long name by chance.
const minFuzzyShare = 0.35

func isSubsequence[Text string | []byte](short string, long Text) bool {
	for i := 0; i < len(long) && short != ""; i++ {
		if long[i]|0x20 == short[0]|0x20 {
			short = short[1:]
		}
	}
	return short == ""
}

func (m *nameMatcher) startsWord(name string) bool {
	folded, at := string(m.fold(name)), 0
	for part := range words.Split(name) {
		if strings.HasPrefix(folded[min(at, len(folded)):], m.folded) {
			return true
		}
		at += len(part)
	}
	return false
}

// abbreviates returns the share of the name's words that the token's words shorten, in order, or 0.
// A token of one word may be the name's initials.
func (m *nameMatcher) abbreviates(name string) float32 {
	rest, count, initials := m.parts, 0, 0
	for part := range words.Split(name) {
		if len(rest) > 0 && part[0]|0x20 == rest[0][0]|0x20 && isSubsequence(rest[0], part) {
			rest = rest[1:]
		}
		if initials == count && initials < len(m.folded) && part[0]|0x20 == m.folded[initials] {
			initials++
		}
		count++
	}
	switch {
	case len(rest) == 0 && len(m.parts) > 1:
		return float32(len(m.parts)) / float32(count)
	case initials == len(m.folded) && initials > 1:
		return float32(initials) / float32(count)
	default:
		return 0
	}
}

// distance counts wrong, missing, extra and swapped letters, giving up beyond m.typos.
func (m *nameMatcher) distance(name []byte) int {
	a, tooFar := m.folded, m.typos+1
	if m.typos == 0 || len(a)-len(name) > m.typos || len(name)-len(a) > m.typos {
		return tooFar
	}
	for i := range m.rows {
		m.rows[i] = slices.Grow(m.rows[i][:0], len(name)+1)[:len(name)+1]
	}
	older, old, row := m.rows[0], m.rows[1], m.rows[2]
	for j := range old {
		old[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(name); j++ {
			if row[j] = old[j-1]; a[i-1] != name[j-1] {
				row[j] = 1 + min(old[j-1], old[j], row[j-1])
				if i > 1 && j > 1 && a[i-1] == name[j-2] && a[i-2] == name[j-1] {
					row[j] = min(row[j], older[j-2]+1)
				}
			}
		}
		if slices.Min(row) > m.typos {
			return tooFar
		}
		older, old, row = old, row, older
	}
	return old[len(name)]
}

// matchNames returns how token matches the name of each symbol in scope that it matches at all.
func matchNames(g *graph.Graph, token string, scope Scope) map[graph.SymbolID]nameMatch {
	found := map[graph.SymbolID]nameMatch{}
	loose := map[string][]graph.SymbolID{}
	var gathering sync.Mutex
	const filesOfJob = 256
	parallel.Workers(int(scope.To-scope.From+filesOfJob-1)/filesOfJob, func(jobs iter.Seq[int]) {
		m := newNameMatcher(token)
		for job := range jobs {
			from := scope.From + graph.FileID(job*filesOfJob)
			m.scan(g, Scope{From: from, To: min(from+filesOfJob, scope.To), Outlines: scope.Outlines}, func(s graph.SymbolID, name string, match nameMatch) {
				gathering.Lock()
				defer gathering.Unlock()
				if match.how == Fuzzy {
					loose[name] = append(loose[name], s)
				} else {
					found[s] = match
				}
			})
		}
	})
	names := make([]string, 0, len(loose))
	for name := range loose {
		names = append(names, name)
	}
	for _, match := range fuzzy.FindNoSort(newNameMatcher(token).folded, names) {
		if similarity := fuzzySimilarity(match); similarity > 0 {
			for _, s := range loose[match.Str] {
				found[s] = nameMatch{Fuzzy, similarity}
			}
		}
	}
	return found
}

// scan tries the names of some files. Their letters and their lengths rule most out unread.
func (m *nameMatcher) scan(g *graph.Graph, scope Scope, found func(graph.SymbolID, string, nameMatch)) {
	for file := scope.From; file < scope.To; file++ {
		if g.Files[file].IsOutline() != scope.Outlines {
			continue
		}
		for d, key := range g.NameKeysIn(file) {
			missing, isClose := bits.OnesCount32(m.letters&^key.Letters), bits.OnesCount32(key.Letters&^m.letters) <= m.typos
			if missing > m.typos || missing > 0 && !isClose {
				continue
			}
			name := g.Files[file].Facts.Name(facts.DeclID(d))
			if len(name) < len(m.folded)-m.typos || !isClose && !isSubsequence(m.folded, name) {
				continue
			}
			if match, ok := m.match(name, key.Letters); ok {
				found(g.ID(file, facts.DeclID(d)), name, match)
			}
		}
	}
}

// fuzzySimilarity judges where the letters matched; the library's own score overflows and cannot be compared.
func fuzzySimilarity(match fuzzy.Match) float32 {
	scattered := 0
	for i, at := range match.MatchedIndexes {
		startsWord := at == 0 || match.Str[at] < 'a' || strings.IndexByte("_-/.", match.Str[at-1]) >= 0
		if !startsWord && (i == 0 || match.MatchedIndexes[i-1] != at-1) {
			scattered++
		}
	}
	letters := float32(len(match.MatchedIndexes))
	if float32(scattered) > letters/3 {
		return 0
	}
	return 0.3 + 0.5*letters/float32(len(match.Str)) - 0.3*float32(scattered)/letters
}

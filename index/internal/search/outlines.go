package search

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/parallel"
)

// Code and outlines are searched apart, each with its own counts of words, so that no document changes the order of
// the code. Their scores cannot be compared. This file judges by other means where a part of an outline stands.

// A standing is where a part of an outline stands among the code that matches.
type standing uint8

const (
	unlisted standing = iota
	last              // after all code
	beside            // at the end of the first page
	ahead             // before all code but what the query names
)

const (
	mostAhead  = 2
	besideFrom = 4 // the hits before one that stands beside the code

	// How much of a query a part must hold anywhere, how much its name must, and how much of its name that must be.
	heldIfAsked, heldUnasked  = 0.6, 0.9
	namedIfHinted, namedAlone = 0.3, 0.6
	leastOfName               = 0.5

	// What a part's score gains among the parts, since the weights are fitted to code, where names say less.
	namedBonus, tableBonus = 3, 6
	// numberedCost puts a migration, which a later one may have undone, behind the current schema.
	numberedCost = 4
)

var (
	// askingWords say that a document or a schema is wanted. hintingWords and tableWords are as often about code.
	askingWords = setOf(`doc docs documentation documented readme guide manual tutorial instructions faq
		yaml yml toml proto protobuf graphql`)
	hintingWords = setOf(`config configuration configure configured env environment variable
		install installation installing setup deploy deployment docker compose workflow ci rpc`)
	tableWords = setOf(`sql database schema table tables column columns migration`)
)

// Symbols returns what matches text, best first. Overloads and merged declarations count once.
// The Doubt is nil unless even the best match is poor.
func Symbols(g *graph.Graph, text string, scope Scope) ([]Hit, *Doubt) {
	var code []Hit
	var doubt *Doubt
	var found []partHit
	parallel.For(2, func(job int) {
		if job == 0 {
			code, doubt = codeHits(g, text, scope)
		} else {
			found = partsFor(g, text, scope)
		}
	})
	if len(code) == 0 && len(found) > 0 {
		if found[0].Match <= Prefix || found[0].held >= heldIfAsked {
			doubt = nil
		}
		return hitsOf(found), doubt
	}
	exact := 0
	for exact < len(code) && code[exact].Match <= Folded {
		exact++
	}
	var at [ahead + 1][]Hit
	for _, p := range found {
		place := p.standing(doubt != nil)
		if p.Match <= Prefix && IsOneWord(text) {
			place = p.standingByName(g, code[0])
		} else if p.Match <= Folded {
			place = max(place, beside)
		}
		if place == ahead && len(at[ahead]) == mostAhead || place == beside && len(at[ahead])+len(at[beside]) > 0 {
			place = last
		}
		at[place] = append(at[place], p.Hit)
	}
	if len(at[ahead]) > 0 {
		doubt = nil
	}
	cut := max(exact, min(besideFrom, len(code)))
	return slices.Concat(code[:exact], at[ahead], code[exact:cut], at[beside], code[cut:], at[last]), doubt
}

// Parts returns the parts of outlines that a question needs, best first, and whether they answer it better than code.
func Parts(g *graph.Graph, question string, scope Scope, codeMatchesPoorly bool) (parts []graph.SymbolID, lead bool) {
	for _, p := range partsFor(g, question, scope) {
		if place := p.standing(codeMatchesPoorly); place >= beside {
			parts, lead = append(parts, p.Symbol), lead || place == ahead
		}
	}
	return parts, lead
}

// A partHit is a part of an outline that matches.
type partHit struct {
	Hit
	// held is how much of the query is anywhere in it, and named how much is in its name, its owner's or its file's.
	// Unlike a share, they count the words that no outline has.
	held, named   float32
	order         float32
	ofName        float32 // see nameReading
	asked, hinted bool    // by the query
}

func hitsOf(parts []partHit) []Hit {
	hits := make([]Hit, len(parts))
	for i, p := range parts {
		hits[i] = p.Hit
	}
	return hits
}

func partsFor(g *graph.Graph, text string, scope Scope) []partHit {
	if g.Outlines().Files == 0 {
		return nil
	}
	scope.Outlines = true
	q := parse(text)
	m, names := q.match(g, scope)
	defer m.release()
	var hits []Hit
	if len(q.tokens) == 1 {
		hits = m.byName(names, scope)
	} else {
		hits = m.shortlist(scope, names).hits(names)
	}
	asked, hinted, wantsTables := q.asksHowTo() || q.hasWordOf(askingWords), q.hasWordOf(hintingWords), q.hasWordOf(tableWords)
	parts := make([]partHit, len(hits))
	for i, h := range hits {
		isWanted := wantsTables && (g.Decl(h.Symbol).Kind == facts.KindTable || g.Decl(g.Parent(h.Symbol)).Kind == facts.KindTable)
		p := partHit{Hit: h, asked: asked, hinted: hinted || isWanted, ofName: m.readName(g.ShortName(h.Symbol)).ofName}
		p.held, p.named = m.coverage(h.Symbol)
		p.order = h.Score + namedBonus*p.named*(1+p.ofName) + tableBonus*oneIf(isWanted) - numberedCost*oneIf(isNumbered(g.Path(h.Symbol)))
		parts[i] = p
	}
	if len(q.tokens) > 1 {
		slices.SortStableFunc(parts, func(a, b partHit) int {
			return cmp.Or(cmp.Compare(min(a.Match, Prefix), min(b.Match, Prefix)), cmp.Compare(b.order, a.order))
		})
	}
	return parts
}

// isNumbered reports whether a file is named as one of a series: "0042_tags" or "V3__tags".
func isNumbered(file string) bool {
	name := strings.TrimPrefix(path.Base(file), "V")
	return name != "" && unicode.IsDigit(rune(name[0]))
}

func (q *query) hasWordOf(set map[string]bool) bool {
	return len(q.typed) > 1 && slices.ContainsFunc(q.typed, func(word string) bool { return set[strings.ToLower(strings.Trim(word, ".,?"))] })
}

// asksHowTo tells a user's question, which a manual answers, from one about what the code does.
func (q *query) asksHowTo() bool {
	start := strings.ToLower(strings.Join(q.typed[:min(len(q.typed), 3)], " ")) + " "
	return slices.ContainsFunc([]string{"how to ", "how do i ", "how can i ", "how should i "}, func(p string) bool { return strings.HasPrefix(start, p) })
}

// coverage returns the held and named of a partHit.
func (m *textMatch) coverage(s graph.SymbolID) (held, named float32) {
	fm, i := m.placeOf(s)
	if i < 0 {
		return 0, 0
	}
	var all float32
	cells, inFile := fm.cells[i*len(m.share):][:len(m.share)], m.cellsOf(m.g.FileOf(s))
	for c, concept := range m.q.concepts {
		isHeld := cells[c].text > 0 || inFile[c].name > 0 || inFile[c].folder > 0
		isPointer := askingWords[concept.text] || hintingWords[concept.text] || tableWords[concept.text]
		inName := max(cells[c].name, cells[c].owner, inFile[c].name/2)
		if isPointer { // it says where to look, and not for what
			inName = max(cells[c].name, inFile[c].name)
		}
		if isPointer && inName == 0 && len(m.q.concepts) > 1 {
			continue
		}
		all += concept.weight
		held += concept.weight * oneIf(isHeld)
		named += concept.weight * inName
	}
	return held / max(all, leastScore), named / max(all, leastScore)
}

// standing judges a part that was found by its words.
func (p partHit) standing(codeMatchesPoorly bool) standing {
	switch {
	case p.asked && p.held >= heldIfAsked:
		return ahead
	case p.held < heldUnasked:
		return unlisted
	case codeMatchesPoorly, p.hinted && p.named >= namedAlone:
		return ahead
	case p.named >= namedAlone && p.ofName >= leastOfName, p.hinted && p.named >= namedIfHinted:
		return beside
	default:
		return unlisted
	}
}

// standingByName judges a part that the query names, beside the best of the code.
func (p partHit) standingByName(g *graph.Graph, best Hit) standing {
	kind := g.Decl(p.Symbol).Kind
	isLabel := kind == facts.KindField || kind == facts.KindHeading // of which any project has one for most plain words
	switch {
	case g.Tier(p.Symbol) == graph.Test:
		return last
	case p.Match <= Folded && !isLabel, p.Match < best.Match && best.Match > Prefix && (p.Match <= Folded || best.Match == Words):
		return ahead
	case p.Match <= Folded, p.Match < best.Match:
		return beside
	default:
		return last
	}
}

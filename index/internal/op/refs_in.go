package op

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/tokens"
)

const (
	maxGuessesShown = 10
	useTextLength   = 110
)

// A use is one using line.
type use struct {
	graph.Edge
	file  graph.FileID
	depth int
	site  *graph.KeySite // if it is a registration or trigger of the key that was asked for
}

type fileLine struct {
	file graph.FileID
	line uint32
}

// usingLines returns the lines that use any of symbols, each with its surest link.
func (env *Env) usingLines(symbols ...graph.SymbolID) []use {
	g := env.g
	var uses []use
	for _, s := range symbols {
		for _, e := range g.UsesOf(s) {
			uses = append(uses, use{Edge: e, file: g.FileOf(e.From)})
		}
	}
	slices.SortFunc(uses, func(a, b use) int {
		if a.file != b.file {
			return cmp.Compare(a.file, b.file)
		}
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Link, b.Link), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
	uses = slices.CompactFunc(uses, func(a, b use) bool { return a.file == b.file && a.Line == b.Line })
	// Guesses come last, and tests last before them.
	var groups [2][graph.Test + 1][]use
	for _, u := range uses {
		group := &groups[u.Link/graph.Guess][g.Tiers[u.file]]
		*group = append(*group, u)
	}
	return slices.Concat(append(groups[0][:], groups[1][:]...)...)
}

// collectUses goes breadth-first from the target to what uses it. A guess is listed but not followed.
func (env *Env) collectUses(t target, depth int) (uses []use, hiddenGuesses int) {
	g := env.g
	seen, listed := map[graph.SymbolID]bool{}, map[fileLine]bool{}
	level := env.keyUses(t.keys)
	frontier, guesses := t.symbols, 0
	for _, s := range t.starts() {
		seen[s] = true
	}
	for d := 1; d <= depth; d++ {
		if d > 1 || len(t.keys) == 0 {
			level = env.usingLines(frontier...)
		}
		frontier = nil
		for _, u := range level {
			if depth > 1 && listed[fileLine{u.file, u.Line}] {
				continue
			}
			if u.Link == graph.Guess {
				if guesses++; guesses > maxGuessesShown {
					continue
				}
			}
			u.depth = d
			uses = append(uses, u)
			if d == depth {
				continue
			}
			listed[fileLine{u.file, u.Line}] = true
			// A nested function runs on behalf of the function around it.
			for s := g.Primary(u.From); u.Link != graph.Guess && g.IsSymbol(s) && !seen[s]; s = g.Primary(g.Parent(s)) {
				if seen[s], frontier = true, append(frontier, s); g.Decl(s).Flags&facts.Local == 0 {
					break
				}
			}
		}
	}
	return uses, max(0, guesses-maxGuessesShown)
}

func (env *Env) useLevels(t target, args refsArgs) Result {
	uses, hiddenGuesses := env.collectUses(t, args.Depth)
	w := args.window(len(uses), anyNumber)
	// The first pass finds how much room the bare places leave; the second spends it on their text.
	a := env.renderUses(t, uses, w, args.Depth, 0)
	if spare := tokens.Cost(w.budget)*tokens.Per - a.cost; spare > 0 && len(a.items) == w.to-w.from {
		if richer := env.renderUses(t, uses, w, args.Depth, spare); len(richer.items) == len(a.items) {
			a = richer
		}
	}
	if len(t.keys) == 0 {
		a.noteLimits(env, t.symbols[0], uses, hiddenGuesses)
	}
	a.noteConstants(env, t.keys)
	a.noteOneSided(t.keys)
	a.notePassedOver(t)
	return a.result()
}

func (env *Env) renderUses(t target, uses []use, w window, depth int, spare tokens.Cost) *answer {
	g, a := env.g, &answer{}
	if len(t.keys) == 0 {
		a.line(heading("%s: %s", env.targetName(t), usesSummary(uses)))
	}
	section := ""
	a.page(w, func(i int) {
		u := uses[i]
		if u.site != nil && (i == w.from || uses[i-1].site.Key != u.site.Key) {
			a.section("%s", keySummary(u.site.Key))
			section = ""
		}
		if title := env.useSection(u, depth); title != section {
			a.section("%s", title)
			section = title
		}
		item := env.siteItem(u.From, int(u.Line))
		item.Depth, item.Link = u.depth, u.Link.String()
		a.path(item.File)
		target := a.item(item)
		line := Line{number(item.Line, target), {Text: cmp.Or(item.Name, "(top level)"), Role: RoleName, Target: target}}
		if u.site != nil && u.site.Registers {
			line = append(line[:1], env.signature(u.From, target, listSignature, true)...)
		}
		if line = append(line, env.handlerHome(u.From)...); u.site == nil {
			line = append(line, linkRemark(u.Link))
		}
		if u.depth > 1 {
			line = append(line, plain(" -> "), env.nameSpan(u.To))
		} else if spare > 0 && (u.site == nil || !u.site.Registers) {
			text := Line{plain(": "), {Text: env.lineText(&g.Files[u.file], item.Line), Role: RoleCode, Target: target}}
			if spare -= costOf(text); spare > 0 {
				line = append(line, text...)
			}
		}
		a.line(line...)
	})
	return a
}

// handlerHome names the function that registers a handler: "key:event:data" alone could be anywhere.
func (env *Env) handlerHome(s graph.SymbolID) []Span {
	g, home := env.g, s
	for g.Decl(home).Kind == facts.KindKey {
		home = g.Parent(home)
	}
	if home == s || !g.IsSymbol(home) {
		return nil
	}
	return []Span{plain(" in "), env.nameSpan(home)}
}

func (env *Env) useSection(u use, depth int) string {
	if u.site == nil {
		if depth == 1 {
			return ""
		}
		return fmt.Sprintf("depth %d", u.depth)
	}
	title := "triggered"
	if u.site.Registers {
		title = "registered"
	}
	if receiver := env.receiverName(u.site); receiver != "" {
		title += " on " + receiver
	}
	return title
}

func (env *Env) lineText(f *graph.File, line int) string {
	lines, _ := env.Indexer.Reads.Lines(f)
	if line < 1 || line > len(lines) {
		return ""
	}
	return clip(strings.TrimSpace(lines[line-1]), useTextLength)
}

func usesSummary(uses []use) string {
	if len(uses) == 0 {
		return "no uses"
	}
	files := map[graph.FileID]bool{}
	var byLink [graph.Guess + 1]int
	for _, u := range uses {
		files[u.file] = true
		byLink[u.Link]++
	}
	summary := fmt.Sprintf("%s in %s", count(len(uses), "use"), count(len(files), "file"))
	for link := graph.Interface; link <= graph.Guess; link++ {
		if byLink[link] > 0 {
			summary += fmt.Sprintf(", %d by %s", byLink[link], link)
		}
	}
	return summary
}

// noteLimits says where s is re-exported, and which places might use it without skel being able to tell.
func (a *answer) noteLimits(env *Env, s graph.SymbolID, uses []use, hiddenGuesses int) {
	g := env.g
	var places []string
	for _, part := range g.Namesakes(s) {
		for _, e := range g.To(part) {
			if e.Role == facts.RoleReexport {
				places = append(places, fmt.Sprintf("%s:%d", g.Path(e.From), e.Line))
			}
		}
	}
	for _, importer := range g.Importers(g.FileOf(s)) {
		if g.Decl(s).Parent == facts.Top && env.isListed(s) && env.passesOn(importer.File, g.FileOf(s)) {
			places = append(places, fmt.Sprintf("%s:%d", g.Files[importer.File].Path, importer.Line))
		}
	}
	if len(places) > 0 {
		a.line(note("re-exported at %s", some(places, 3)))
	}
	if implementations := g.Implementations(s); len(implementations) > 0 {
		a.line(note("%s: read_symbol_details", count(len(implementations), "implementation")))
	}
	if d := g.Decl(s); len(uses) == 0 && d.Receiver != 0 && d.Flags&facts.Private == 0 {
		a.line(note("a dependency may still call it, through an interface of its own"))
	}
	unresolved := g.UnresolvedUses(s)
	for _, u := range uses {
		if u.Link == graph.Guess && u.depth == 1 {
			unresolved--
		}
	}
	if unresolved = max(unresolved, hiddenGuesses); unresolved > 0 && g.Decl(s).Kind != facts.KindKey {
		a.line(note("not listed: %s of the name %s that could not be resolved; search_text finds them",
			count(unresolved, "use"), g.ShortName(s)))
	}
}

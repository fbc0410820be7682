package render

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
	"skel/index/internal/phrase"
	"skel/index/internal/query"
	"skel/index/internal/search"
)

const statusExamples = 5

// Status tells the health of the index, and what a session has cost so far.
func (w *Writer) Status(ix *indexer.Indexer, snapshot *indexer.Snapshot, calls, tokens int) Result {
	g := w.Graph
	a := w.begin()
	a.line(heading("root: %s", ix.Workspace().Root()))
	a.sizes(g)
	a.skipped(snapshot)
	a.secretFiles(snapshot.Listing)
	a.unresolvedImports(g)
	a.halfParsed("half-parsed", g, (*graph.File).IsSource)
	a.outlines(g)
	problems := slices.Concat(snapshot.Config.Problems, ix.ConfigProblems(snapshot))
	for _, problem := range problems[:min(len(problems), 4*statusExamples)] {
		a.line(Span{Text: phrase.Clip(problem, maxLineLength), Role: RoleError})
	}
	if problem := ix.DiskProblem(); problem != "" {
		a.line(plain("disk cache: " + problem))
	}
	a.line(plain("freshness: " + ix.Workspace().Mode()))
	a.line(plain(fmt.Sprintf("session: %s, %s", phrase.Count(calls, "call"), phrase.Count(tokens, "token"))))
	return a.result()
}

// halfParsed lists those of some files that have a problem.
func (a *answer) halfParsed(title string, g *graph.Graph, among func(*graph.File) bool) {
	var broken []*graph.File
	for i := range g.Files {
		if f := &g.Files[i]; among(f) && (f.Facts.Info.Problem != 0 || f.Links.Faulted) {
			broken = append(broken, f)
		}
	}
	a.line(plain(title + ": " + phrase.Count(len(broken), "file")))
	for _, f := range broken[:min(len(broken), 2*statusExamples)] {
		item := a.item(*fileItem(f.Path, max(1, int(f.Facts.Info.ProblemLine))))
		problem := f.Facts.Str(f.Facts.Info.Problem)
		if f.Links.Faulted {
			problem = "internal error while linking; some of its uses are missing"
		}
		a.line(plain(" "), Span{Text: fmt.Sprintf("%s:%d", item.File, item.Line), Role: RolePath, Target: item}, note(" %s", problem))
	}
	if more := len(broken) - 2*statusExamples; more > 0 {
		a.line(note(" and %d more", more))
	}
}

// outlines are counted apart from the source, and not at all if there are none.
func (a *answer) outlines(g *graph.Graph) {
	languages := map[string]int{}
	for i := range g.Files {
		if g.Files[i].IsOutline() {
			languages[g.Files[i].Language.Name]++
		}
	}
	if len(languages) > 0 {
		a.halfParsed("outlines: "+commonest(languages, len(languages))+"; broken", g, (*graph.File).IsOutline)
	}
}

// commonest spells the largest counts first.
func commonest(counts map[string]int, most int) string {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s (%d)", phrase.Clip(name, 100), counts[name])
	}
	return phrase.Some(names, most)
}

func (a *answer) sizes(g *graph.Graph) {
	languages, links := map[string]int{}, map[string]int{}
	var sources, source, skeleton int
	for _, f := range g.Files {
		if f.IsSource() {
			languages[f.Language.Name]++
			sources, source, skeleton = sources+1, source+int(f.Facts.Info.Tokens), skeleton+int(f.Facts.Info.SkeletonTokens)
		}
	}
	registered := 0
	for _, key := range g.Keys() {
		registered += len(key.Registrations())
	}
	var byLink [graph.Guess + 1]int
	edges := 0
	for e := range g.Edges() {
		if !g.InOutline(e.From) {
			edges++
			byLink[e.Link]++
		}
	}
	for link, n := range byLink {
		if n > 0 {
			links[graph.Link(link).String()] = n
		}
	}
	a.line(plain(strings.TrimSuffix(fmt.Sprintf("files: %d text, %d source: %s", len(g.Files), sources, commonest(languages, 9)), ": ")))
	if unparsed := unparsedSources(g); len(unparsed) > 0 {
		a.line(plain("not parsed: " + commonest(unparsed, statusExamples)))
	}
	a.line(plain(fmt.Sprintf("symbols: %d; string keys: %d, with %s", len(query.ByRank(g, search.Everywhere(g))), len(g.Keys()), phrase.Count(registered, "registration"))))
	computed := map[string]int{}
	for kind, name := range facts.KeyKindNames {
		if sites := g.ComputedKeys(facts.KeyKind(kind)); len(sites) > 0 {
			computed[name] = len(sites)
		}
	}
	if len(computed) > 0 {
		a.line(note(" unknown, since built at run time: %s", commonest(computed, len(computed))))
	}
	a.line(plain(strings.TrimSuffix(fmt.Sprintf("edges: %d: %s", edges, commonest(links, 4)), ": ")))
	a.line(plain(fmt.Sprintf("compression: %.1fx, from %d tokens of source to %d of skeletons", float64(source)/float64(max(skeleton, 1)), source, skeleton)))
}

// codeExtensions are those of programs and templates, in which uses of the project's names may hide.
const codeExtensions = ` .astro .html .htm .hbs .ejs .pug .jinja .j2 .erb .jsp .twig .liquid .mdx .ipynb .tmpl .gohtml .cshtml .razor
	.c .h .cc .cpp .hpp .cs .fs .rs .kt .kts .groovy .rb .php .swift .m .mm .dart .lua .ex .exs .erl .ml .hs .clj .r .jl .pl .zig .coffee .elm .pyx
	.sh .bash .ps1 .sql .proto .graphql .tf .s `

// unparsedSources counts, by extension, the files of code that no language reads.
func unparsedSources(g *graph.Graph) map[string]int {
	counts, known := map[string]int{}, strings.Fields(codeExtensions)
	for i := range g.Files {
		if extension := strings.ToLower(path.Ext(g.Files[i].Path)); !g.Files[i].IsParsed() && slices.Contains(known, extension) {
			counts[extension]++
		}
	}
	return counts
}

func (a *answer) skipped(snapshot *indexer.Snapshot) {
	byReason, total := map[string][]string{}, len(snapshot.Listing.Skipped)
	for _, skip := range snapshot.Listing.Skipped {
		byReason[skip.Reason] = append(byReason[skip.Reason], skip.Path)
	}
	for i := range snapshot.Entries {
		if e := &snapshot.Entries[i]; e.Skipped != "" {
			byReason[e.Skipped], total = append(byReason[e.Skipped], e.Path), total+1
		}
	}
	a.line(plain("skipped: " + phrase.Count(total, "file")))
	reasons := slices.Sorted(maps.Keys(byReason))
	for _, reason := range reasons[:min(len(reasons), 4*statusExamples)] {
		// Source files come first, since those are the ones that someone may miss.
		others := slices.DeleteFunc(slices.Clone(byReason[reason]), indexer.IsSource)
		paths := append(slices.DeleteFunc(byReason[reason], func(path string) bool { return !indexer.IsSource(path) }), others...)
		a.line(note(" %s: %s", reason, phrase.Clip(phrase.Some(paths, statusExamples), 2*maxLineLength)))
	}
}

func (a *answer) unresolvedImports(g *graph.Graph) {
	var specs [graph.Broken + 1]map[string]int
	var totals [graph.Broken + 1]int
	for state := range specs {
		specs[state] = map[string]int{}
	}
	for _, f := range g.Files {
		for i, written := range f.Facts.Imports {
			if state := f.Links.States[i]; written.Flags&(facts.Unwritten|facts.Tentative) == 0 {
				if totals[state]++; state != graph.Resolved {
					specs[state][f.Facts.Str(written.Spec)]++
				}
			}
		}
	}
	a.line(plain(fmt.Sprintf("imports: %d resolved, %d of dependencies, %d unresolved", totals[graph.Resolved], totals[graph.External], totals[graph.Broken])))
	if totals[graph.Broken] > 0 {
		a.line(note(" unresolved: %s", commonest(specs[graph.Broken], statusExamples)))
	}
	if totals[graph.External] > 0 {
		a.line(note(" dependencies: %s", commonest(specs[graph.External], statusExamples)))
	}
}

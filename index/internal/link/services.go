package link

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
)

// An rpc is a facts.Remote method of a schema. No import leads to it, so all files see all rpcs, and a change in them
// has every file linked again.
type rpc struct {
	at                              graph.Place
	inPackage, owner, name, request string
}

func rpcsOf(f *facts.File, file graph.FileID) (rpcs []rpc) {
	if f.Info.Traits&facts.HasRemote == 0 {
		return nil
	}
	for d := range facts.DeclID(len(f.Decls)) {
		if decl := &f.Decls[d]; decl.Flags&facts.Remote != 0 {
			rpcs = append(rpcs, rpc{graph.Place{File: file, Decl: d}, f.Str(f.Info.Package), f.Name(decl.Parent), f.Name(d),
				f.Str(facts.Str(f.Exprs[decl.Type].A))})
		}
	}
	return rpcs
}

// sameRPCs compares two versions of a file.
func sameRPCs(was, now *facts.File) bool {
	return slices.EqualFunc(rpcsOf(was, 0), rpcsOf(now, 0), func(a, b rpc) bool {
		a.at = b.at
		return a == b
	})
}

// A generator is one lang.Stubs with the rpcs by the names that it gives their methods.
type generator struct {
	*lang.Stubs
	rpcs    map[string][]rpc
	methods map[graph.Place][]string // of each service
}

func generatorsOf(language *lang.Language, files []graph.File, rpcs []rpc) (generators []generator) {
	if len(rpcs) == 0 {
		return nil
	}
	for i := range language.Stubs {
		g := generator{&language.Stubs[i], map[string][]rpc{}, map[graph.Place][]string{}}
		for _, r := range rpcs {
			name, service := r.name, r.service(files)
			if g.Method != nil {
				name = g.Method(name)
			}
			g.rpcs[name], g.methods[service] = append(g.rpcs[name], r), append(g.methods[service], name)
		}
		generators = append(generators, g)
	}
	return generators
}

func (r rpc) service(files []graph.File) graph.Place {
	return graph.Place{File: r.at.File, Decl: files[r.at.File].Facts.Decls[r.at.Decl].Parent}
}

// An rpcMatch is an rpc, and the origin.source of the name that tells of it.
type rpcMatch struct {
	rpc
	source string
}

// matching returns the rpcs for which one of origins is spelled as one of patterns.
func matching(rpcs []rpc, patterns string, origins []origin) (matches []rpcMatch) {
	for _, r := range rpcs {
		names := strings.Fields(strings.ReplaceAll(strings.ReplaceAll(patterns, "$", r.owner), "%", r.name))
		if i := slices.IndexFunc(origins, func(o origin) bool { return slices.Contains(names, o.name) }); i >= 0 {
			matches = append(matches, rpcMatch{r, origins[i].source})
		}
	}
	return matches
}

// addRPCEdges links to those of matches whose package and file the source spells best, as "v2" in an import tells two
// versions apart. Copies of one schema are all meant. If different services remain, each is a guess.
func (l *linker) addRPCEdges(ref graph.Ref, matches []rpcMatch) {
	split := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	scores := make([]int, len(matches))
	for i, m := range matches {
		schema := l.files[m.at.File].Path
		own := split(m.inPackage + " " + strings.TrimSuffix(path.Base(schema), path.Ext(schema)))
		for _, word := range split(m.source) {
			if slices.Contains(own, word) {
				scores[i]++
			}
		}
	}
	first := matches[slices.Index(scores, slices.Max(scores))]
	isFirst := func(m rpcMatch) bool { return m.inPackage == first.inPackage && m.owner == first.owner }
	var chosen []rpcMatch
	for i, m := range matches {
		if isFirst(m) {
			chosen = append(chosen, m)
		} else if scores[i] == slices.Max(scores) {
			chosen, ref.Link = append(chosen, m), graph.Guess
		}
	}
	for _, m := range chosen {
		ref.To = m.at
		l.addEdge(ref)
	}
}

// namesUsed returns the generated or external names that the file's code uses.
func (l *linker) namesUsed(f *facts.File) []origin {
	if l.used == nil {
		s := l.newOriginSearch("")
		for _, use := range f.Uses {
			l.resetBudget()
			if lastName(f, use.Expr) != 0 && !slices.ContainsFunc(l.referLeniently(scope{file: l.file}, use.Expr, facts.AsEither), l.isHandwritten) {
				clear(s.seen)
				s.followName(l.file, use.Expr, facts.AsEither)
			}
		}
		l.used = append([]origin{}, s.found...)
	}
	return l.used
}

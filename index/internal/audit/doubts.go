package audit

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/words"
)

// raiseDoubts marks what may be used in ways that no edge shows. Of a symbol's doubts the first counts, so those that
// are the likeliest to be well founded come first.
func (w *walk) raiseDoubts(project lang.Project) {
	w.doubtPublished(project)
	w.findExternalBases()
	variants := w.variants()
	for s := range w.judged() {
		if w.isPart(s) || w.nodes[s].wanted == byProgram {
			continue
		}
		doubt := w.doubtOf(s)
		if doubt == lang.NoDoubt && variants[s] {
			doubt = lang.Variant
		}
		if doubt != lang.NoDoubt {
			w.want(s, byProgram, doubt)
		}
	}
	w.doubtModules()
}

func (w *walk) doubtOf(s graph.SymbolID) lang.Doubt {
	g, f, owner := w.g, w.file(s), w.nodes[s].owner
	d := lang.Declared{Decl: g.Decl(s), Path: f.Path, Name: g.ShortName(s), Signature: g.Signature(s)}
	if w.isMember(s) {
		d.Owner, d.ExternalBase = g.Decl(owner), w.meetsExternal[owner]
		d.NamesOwnType = d.Kind == facts.KindMethod && len(w.typesInSignature(s)) > 0
	} else {
		d.ExternalBase = w.meetsExternal[s]
	}
	for outer := g.Parent(s); g.IsSymbol(outer); outer = g.Parent(outer) {
		d.Outermost = g.Signature(outer)
	}
	switch {
	case f.Facts.Info.Problem != 0 || f.Links.Faulted:
		return lang.HalfParsed
	case w.isDecorated(s):
		return lang.Decorated
	case d.Receiver != 0 && d.Owner == nil: // it is added to a dependency's object
		return lang.External
	case g.Decl(g.Parent(s)).Flags&facts.Addition != 0 && g.Decl(g.Parent(s)).Supers != 0 && len(w.overridden.of(s)) == 0:
		return lang.External // the interface that it implements is a dependency's
	case !isIdentifier(d.Name): // an operator or a computed name, which no search of the text finds
		return lang.Implicit
	}
	if doubt := f.Language.Doubt(d); doubt != lang.NoDoubt {
		return doubt
	}
	if d.Owner != nil && d.Flags&facts.Private == 0 && w.isDecorated(owner) {
		return lang.Decorated
	}
	return lang.NoDoubt
}

func isIdentifier(name string) bool {
	for _, identifier := range words.Identifiers(name) {
		return identifier == strings.TrimPrefix(name, "#")
	}
	return false
}

// isDecorated reports whether an "@" or a line of its own stands before the name of s.
func (w *walk) isDecorated(s graph.SymbolID) bool {
	if w.file(s).Language.JudgesDecorators {
		return false
	}
	signature := w.g.Signature(s)
	if end := strings.IndexAny(signature, "(=:"); end >= 0 {
		signature = signature[:end]
	}
	return strings.Contains(signature, "@") || w.g.Decl(s).Start < w.g.Decl(s).Line
}

// findExternalBases marks the types that have a base outside the project, their subtypes, and then the other bases of
// all those: a mixin's method may override one of the dependency that it is mixed with.
func (w *walk) findExternalBases() {
	var types []graph.SymbolID
	for s := range graph.SymbolID(w.g.Symbols()) {
		if d := w.g.Decl(s); d.Supers != 0 && len(w.file(s).Facts.List(d.Supers)) > len(w.supers.of(s)) {
			types = append(types, s)
		}
	}
	for _, next := range []*lists{&w.heirs, &w.supers} {
		w.meetsExternal = map[graph.SymbolID]bool{}
		queue := types
		for types = nil; len(queue) > 0; queue = queue[1:] {
			if t := queue[0]; !w.meetsExternal[t] && w.g.Tier(t) != graph.Test {
				w.meetsExternal[t] = true
				types, queue = append(types, t), append(queue, next.of(t)...)
			}
		}
	}
}

// doubtIdleClasses is for a class that is handed to a dependency without naming the interface that it has. The sign of
// that is that the project makes one, but calls under half of its methods.
func (w *walk) doubtIdleClasses() {
	for class := range w.judged() {
		if w.g.Decl(class).Kind != facts.KindClass || w.nodes[class].level < byProgram || !w.file(class).Language.DuckTyped {
			continue
		}
		var idle []graph.SymbolID
		methods := 0
		for _, member := range w.members.of(class) {
			if d := w.g.Decl(member); d.Kind == facts.KindMethod && d.Flags&(facts.Private|facts.IsStatic) == 0 {
				methods++
				if n := w.nodes[member]; n.proven < byProgram && (n.wanted < byProgram || n.doubt != lang.NoDoubt) {
					idle = append(idle, member)
				}
			}
		}
		if 2*len(idle) > methods {
			for _, method := range idle {
				w.want(method, byProgram, lang.External)
			}
		}
	}
	w.run()
}

// typesInSignature returns the project's types that the signature of s spells after its name.
func (w *walk) typesInSignature(s graph.SymbolID) (types []graph.SymbolID) {
	_, rest, _ := strings.Cut(w.g.Signature(s), w.g.ShortName(s))
	if w.g.Decl(s).Receiver != 0 {
		_, rest, _ = strings.Cut(w.g.Signature(s), ")")
	}
	for _, word := range words.Identifiers(rest) {
		for _, t := range w.types.of(s) {
			if w.g.ShortName(t) == word {
				types = append(types, t)
			}
		}
	}
	return types
}

// variants returns the declarations that another file of their package has too.
func (w *walk) variants() map[graph.SymbolID]bool {
	first, variants := map[[2]string]graph.SymbolID{}, map[graph.SymbolID]bool{}
	for s := range w.judged() {
		if f := w.file(s); f.Facts.Info.Traits&facts.Variant != 0 && w.g.Decl(s).Parent == facts.Top {
			key := [2]string{path.Dir(f.Path), w.g.Name(s)}
			if other, seen := first[key]; seen {
				variants[s], variants[other] = true, true
			}
			first[key] = s
		}
	}
	return variants
}

// doubtPublished marks what a library offers: its exports, their members, and the types that those hand out.
func (w *walk) doubtPublished(project lang.Project) {
	isPublished := map[*lang.Language]func(string) bool{}
	var offered []graph.SymbolID
	seenFiles := map[graph.FileID]bool{}
	for file := range graph.FileID(len(w.g.Files)) {
		f := &w.g.Files[file]
		if !f.IsSource() || w.g.Tiers[file] == graph.Test || f.Language.Published == nil {
			continue
		}
		if isPublished[f.Language] == nil {
			isPublished[f.Language] = f.Language.Published(project)
		}
		if isPublished[f.Language](f.Path) {
			offered = w.appendExports(offered, file, seenFiles)
		}
	}
	seen := map[graph.SymbolID]bool{}
	for i := 0; i < len(offered); i++ {
		s := offered[i]
		if seen[s] {
			continue
		}
		seen[s] = true
		w.want(s, byProgram, lang.Public)
		offered = append(append(offered, w.supers.of(s)...), w.typesInSignature(s)...)
		if w.g.Decl(s).Kind == facts.KindVariable { // it may be an instance of a class that is not exported
			for _, to := range w.uses.of(s) {
				if w.g.Decl(to).Kind == facts.KindClass {
					offered = append(offered, to)
				}
			}
		}
		for _, member := range w.members.of(s) {
			if w.g.Decl(member).Flags&(facts.Private|facts.Internal|facts.Local) == 0 {
				offered = append(offered, member)
			}
		}
	}
}

// appendExports adds all that a file offers, its own and what it passes on, unless the file has been seen.
func (w *walk) appendExports(exports []graph.SymbolID, file graph.FileID, seen map[graph.FileID]bool) []graph.SymbolID {
	if seen[file] {
		return exports
	}
	seen[file] = true
	f := &w.g.Files[file]
	for s := range w.symbolsOf(file) {
		if d := w.g.Decl(s); d.Parent == facts.Top && w.g.IsSymbol(s) && w.g.IsPublic(s) {
			exports = append(exports, s)
		}
	}
	exports = append(exports, w.reexports.of(w.g.ID(file, facts.Top))...)
	for _, export := range f.Facts.Exports {
		e := f.Facts.Exprs[export.Expr]
		if e.Op == facts.OpModule && f.Facts.Imports[e.A].Flags&facts.Unwritten == 0 && !f.Language.LoadsIndexFirst {
			for _, target := range f.Links.ImportTargets(int(e.A)) {
				exports = w.appendExports(exports, target, seen)
			}
		}
	}
	for i, written := range f.Facts.Imports {
		if written.Flags&facts.ReexportsAll != 0 {
			for _, target := range f.Links.ImportTargets(i) {
				exports = w.appendExports(exports, target, seen)
			}
		}
	}
	return exports
}

// doubtModules marks the exports of the files that nothing imports, and of the modules that are used as values.
func (w *walk) doubtModules() {
	g := w.g
	var whole, unimported []graph.SymbolID
	seen := map[graph.FileID]bool{}
	for file := range graph.FileID(len(g.Files)) {
		f := &g.Files[file]
		if !f.IsSource() || !f.Language.LoadsFiles || g.Tiers[file] == graph.Test {
			continue
		}
		for i, use := range importUses(f) {
			isVariant := f.Facts.Info.Traits&facts.ImportsVariants != 0 && len(f.Links.ImportTargets(i)) > 1 && f.Facts.Imports[i].Flags&facts.WholePackage == 0
			if use.isWhole() || isVariant {
				for _, target := range f.Links.ImportTargets(i) {
					whole = w.appendExports(whole, target, seen)
				}
			}
		}
	}
	for file := range graph.FileID(len(g.Files)) {
		if w.isJudged(file) && g.Files[file].Language.LoadsFiles && len(g.Importers(file)) == 0 {
			unimported = w.appendExports(unimported, file, seen)
		}
	}
	for _, s := range whole {
		w.want(s, byProgram, lang.WholeModule)
	}
	for _, s := range unimported {
		w.want(s, byProgram, lang.Unimported)
	}
}

// doubtWhatOnlyTestsImport is for a file that a tool loads, and that has tests. What those use is left to them.
func (w *walk) doubtWhatOnlyTestsImport() {
	g := w.g
	var exports []graph.SymbolID
	seen := map[graph.FileID]bool{}
	isCode := func(importer graph.Import) bool { return g.Tiers[importer.File] != graph.Test }
	for file := range graph.FileID(len(g.Files)) {
		if w.isJudged(file) && g.Files[file].Language.LoadsFiles && !slices.ContainsFunc(g.Importers(file), isCode) {
			exports = w.appendExports(exports, file, seen)
		}
	}
	for _, s := range exports {
		if w.nodes[s].level == unreached {
			w.want(s, byProgram, lang.Unimported)
		}
	}
	w.run()
}

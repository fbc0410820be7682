package audit

import (
	"context"
	"iter"
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/parallel"
	"skel/index/internal/query"
	"skel/index/internal/words"
)

// A mention is an occurrence of a symbol's name that no edge accounts for. It is the net under the linker: a use that
// it missed, for whatever reason, still spells the name.
type mention struct {
	from, to graph.SymbolID
	line     uint32
	// isAddress says that it is a string which names the file too, as in "mail.tasks.send".
	isAddress bool
}

// candidates are the symbols that nothing has marked yet, by name.
type candidates map[string][]graph.SymbolID

// findMentions reads every file that may use a name, once for all names. It also marks the variables whose value has effects.
func (w *walk) findMentions(ctx context.Context, in Input) error {
	names := candidates{}
	for s := range w.judged() {
		if n := w.nodes[s]; (n.level < byProgram && n.wanted < byProgram || n.proven < byProgram && n.doubt == lang.Unimported) && !w.isPart(s) {
			name := strings.TrimPrefix(w.g.ShortName(s), "#")
			names[name] = append(names[name], s)
		}
	}
	found, effects := make([][]mention, len(w.g.Files)), make([][]graph.SymbolID, len(w.g.Files))
	parallel.Workers(len(w.g.Files), func(jobs iter.Seq[int]) {
		var buffer []byte
		for file := range jobs {
			f := &w.g.Files[file]
			if ctx.Err() != nil || len(names) == 0 || !f.IsSource() && len(f.Spelled) == 0 {
				continue
			}
			text, _ := in.Read(f.Path, &buffer) // a file that has just gone has none
			if wrapper := f.Language.WrapperOf(f.Path); wrapper != nil {
				text = wrapper.Unwrap(text)
			}
			r := reader{walk: w, id: graph.FileID(file), f: f, text: string(text)}
			found[file], effects[file] = append(r.mentionsOf(names), r.renamedWithoutUse()...), r.variablesWithEffects()
		}
	})
	w.mentions = map[graph.SymbolID][]mention{}
	for _, m := range slices.Concat(found...) {
		w.mentions[m.from] = append(w.mentions[m.from], m)
	}
	for _, s := range slices.Concat(effects...) {
		w.want(s, byProgram, lang.Effects)
	}
	return ctx.Err()
}

// followMentions catches up for the code that was marked before its mentions were known.
func (w *walk) followMentions() {
	w.run()
	for s := range graph.SymbolID(w.g.Symbols()) {
		w.followMentionsIn(s)
	}
	w.run()
}

func (w *walk) followMentionsIn(s graph.SymbolID) {
	l := w.nodes[s].level
	for _, m := range w.mentions[s] {
		if m.isAddress && l == byProgram {
			w.want(m.to, l, lang.Implicit)
			w.nodes[m.to].doubt = lang.Implicit
		} else if w.nodes[m.to].wanted < l && !w.isWithin(s, m.to) {
			w.namedAt[m.to] = Line{w.g.FileOf(s), m.line}
			w.want(m.to, l, lang.Named)
		}
	}
}

// A reader goes through the text of one file.
type reader struct {
	*walk
	id   graph.FileID
	f    *graph.File
	text string
}

type nameOnLine struct{ hash, line uint32 }

func (r reader) mentionsOf(names candidates) (found []mention) {
	var explained map[nameOnLine]int
	var number uint32
	inComment := false
	for line := range strings.Lines(r.text) {
		number++
		if r.f.IsSource() && r.f.Language.LineComment == "//" && (inComment || strings.TrimSpace(line) == "/*") {
			_, line, _ = strings.Cut(line, "*/")
			inComment = line == ""
		}
		for start, name := range words.Identifiers(line) {
			symbols := names[name]
			if symbols == nil {
				continue
			}
			at := query.Occurrence{Before: line[:start], After: line[start+len(name):]}
			if r.isComment(at) {
				break
			}
			if explained == nil {
				explained = r.explained()
			}
			if key := (nameOnLine{facts.Hash(name), number}); explained[key] > 0 {
				explained[key]--
				continue
			}
			found = r.appendMentions(found, symbols, name, at, number)
		}
	}
	return found
}

// renamedWithoutUse is for the imports that no search for a name finds. If nothing seems to use one, the use was missed.
func (r reader) renamedWithoutUse() (found []mention) {
	for n, alias := range r.f.Facts.Aliases {
		target := r.f.Links.Aliases[n]
		if target.Decl == facts.Top || int(target.File) >= len(r.g.Files) {
			continue
		}
		s := r.g.At(target)
		if r.nodes[s].level == byProgram || r.g.ShortName(s) == r.f.Facts.Str(alias.Name) ||
			slices.ContainsFunc(r.f.Links.Refs, func(ref graph.Ref) bool { return ref.To == target }) {
			continue
		}
		if i, ok := originOf(r.f.Facts, alias.Expr); ok {
			found = append(found, mention{from: r.g.ID(r.id, facts.Top), to: s, line: r.f.Facts.Imports[i].Line})
		}
	}
	return found
}

func (r reader) appendMentions(found []mention, symbols []graph.SymbolID, name string, at query.Occurrence, line uint32) []mention {
	var holder graph.SymbolID
	known := false
	for _, s := range symbols {
		if !r.mayMean(s, name, at) {
			continue
		}
		if !known {
			holder, known = r.holderOf(line), true
		}
		// An import or an export names it at the top level, and is no use.
		isTop := !r.g.IsSymbol(holder) && !at.IsMember() && !at.IsString() && r.f.Facts.Info.Problem == 0
		if !isTop || !r.binds(name, line) && (!r.f.IsSource() || !strings.HasSuffix(at.Before, "/")) {
			found = append(found, mention{holder, s, line, at.IsString() && r.namesFileOf(s, at)})
		}
	}
	return found
}

// holderOf returns the declaration that a line belongs to. A line with several is taken for their owner's.
func (r reader) holderOf(line uint32) graph.SymbolID {
	if !r.f.IsSource() || r.f.Facts.Info.Problem != 0 {
		return r.g.ID(r.id, facts.Top)
	}
	s := r.g.Enclosing(r.id, line)
	if d := r.g.Decl(s); d.Start == line || d.End == line {
		for d, other := range r.f.Facts.Decls {
			sibling := r.g.ID(r.id, facts.DeclID(d))
			if sibling != s && d != 0 && other.Parent == r.g.Decl(s).Parent && other.Start <= line && line <= other.End {
				return r.g.Parent(s)
			}
		}
	}
	return s
}

// namesFileOf reports whether the last name of the module of s stands before an occurrence.
func (r reader) namesFileOf(s graph.SymbolID, at query.Occurrence) bool {
	home := r.file(s)
	if home.Language.Qualifier == nil || at.Before == "" || r.isMember(s) {
		return false
	}
	return strings.HasSuffix(at.Before[:len(at.Before)-1], path.Base(home.Language.Qualifier(home.Path)))
}

// binds reports whether the file imports a declaration of this name, or exports one of its own on a line.
func (r reader) binds(name string, line uint32) bool {
	for n, alias := range r.f.Facts.Aliases {
		target, isCalledSo := r.f.Links.Aliases[n], r.f.Facts.Str(alias.Name) == name
		if target.Decl != facts.Top && (isCalledSo || r.g.ShortName(r.g.At(target)) == name) {
			return true
		}
	}
	return slices.ContainsFunc(r.f.Facts.Exports, func(e facts.Export) bool {
		named := r.f.Facts.Exprs[e.Expr]
		return e.Line == line && named.Op == facts.OpNamed && r.f.Facts.Name(facts.DeclID(named.A)) == name
	})
}

// explained counts the declarations and the resolved uses of each name on each line.
func (r reader) explained() map[nameOnLine]int {
	counts := map[nameOnLine]int{}
	if !r.f.IsSource() {
		return counts
	}
	hashOf := func(f *facts.File, d facts.DeclID) uint32 { return facts.Hash(strings.TrimPrefix(f.Name(d), "#")) }
	for _, ref := range r.f.Links.Refs {
		if ref.Role.IsUse() || ref.Role == facts.RoleReexport {
			counts[nameOnLine{hashOf(r.g.Files[ref.To.File].Facts, ref.To.Decl), ref.Line}]++
		}
	}
	// One use may have several targets, and must not explain another beside it.
	for _, u := range r.f.Links.Unresolved {
		delete(counts, nameOnLine{facts.Hash(r.f.Facts.Str(u.Name)), u.Line})
	}
	for d, decl := range r.f.Facts.Decls {
		// A property of an object may be what another type declares, and a key's name may be that of its handler.
		if s := r.g.ID(r.id, facts.DeclID(d)); r.g.IsSymbol(s) && (!r.isPart(s) || decl.Kind == facts.KindConstructor) && decl.Kind != facts.KindKey {
			counts[nameOnLine{hashOf(r.f.Facts, facts.DeclID(d)), decl.Line}]++
		}
		if decl.Receiver != 0 {
			counts[nameOnLine{facts.Hash(r.f.Facts.Str(decl.Receiver)), decl.Line}]++
		}
	}
	return counts
}

// isComment leaves out a comment without a space after its mark, which may be a directive to a tool.
func (r reader) isComment(at query.Occurrence) bool {
	if !r.f.IsSource() {
		return false
	}
	mark, code := r.f.Language.LineComment, strings.TrimSpace(at.Before)+" "
	if mark == "//" && (strings.HasPrefix(code, "* ") || strings.HasPrefix(code, "/*")) && !strings.Contains(code, "*/") {
		return true
	}
	before, _, found := strings.Cut(" "+strings.ReplaceAll(at.Before, "\t", " "), " "+mark+" ")
	return found && !strings.ContainsAny(before, "\"'`")
}

// mayMean reports whether an occurrence of the name of s could be a use of it.
func (r reader) mayMean(s graph.SymbolID, name string, at query.Occurrence) bool {
	home, d := r.file(s), r.g.Decl(s)
	switch {
	case home == r.f:
		return true
	case !r.f.IsSource() || r.f.Language.LinksByName:
		return words.IsDistinctive(name) || at.LooksLikeCode()
	case home.Language.Family != r.f.Language.Family:
		return at.IsString() && words.IsDistinctive(name)
	case at.IsString():
		return true
	case r.isMember(s):
		return at.IsMember() || words.IsDistinctive(name) || d.Flags&facts.Private == 0 && r.f.Language.DuckTyped
	case !home.Language.LoadsFiles && path.Dir(home.Path) == path.Dir(r.f.Path):
		return true
	case !home.Language.LoadsFiles && at.IsMember():
		return strings.HasSuffix(at.Before, path.Base(path.Dir(home.Path))+".") || r.leavesUnresolved(name)
	case d.Flags&(facts.Exported|facts.Ambient) == 0:
		return at.IsMember() && words.IsDistinctive(name)
	}
	return at.IsMember() || words.IsDistinctive(name) || r.f.Facts.Info.Problem != 0 || r.leavesUnresolved(name)
}

// leavesUnresolved reports whether the file has the name from an import that leads to no declaration, or from nowhere.
func (r reader) leavesUnresolved(name string) bool {
	return slices.ContainsFunc(r.f.Links.Unresolved, func(u graph.Unresolved) bool { return u.Imported && r.f.Facts.Str(u.Name) == name })
}

// variablesWithEffects returns the unmarked variables of the file whose value comes from a call that may do more than make it.
func (r reader) variablesWithEffects() (variables []graph.SymbolID) {
	if !r.isJudged(r.id) {
		return nil
	}
	var lines []string
	for _, use := range r.f.Facts.Uses {
		s := r.g.ID(r.id, use.From)
		for r.isPart(s) && r.g.Decl(s).Kind == facts.KindField { // a property of an object
			s = r.g.Parent(s)
		}
		kind := r.g.Decl(s).Kind
		if use.Role != facts.RoleCall || r.nodes[s].level == byProgram || kind != facts.KindVariable && kind != facts.KindField || r.isPart(s) {
			continue
		}
		if lines == nil {
			lines = strings.Split(r.text, "\n")
		}
		if int(use.Line) > len(lines) || use.Line == 0 || !isPureCall(r.f, use, lines[use.Line-1]) {
			variables = append(variables, s)
		}
	}
	return variables
}

func isPureCall(f *graph.File, use facts.Use, line string) bool {
	e := f.Facts.Exprs[use.Expr]
	if e.Op == facts.OpFirst {
		e = f.Facts.Exprs[e.A]
	}
	var callee string
	switch e.Op {
	case facts.OpMember:
		callee = f.Facts.Str(facts.Str(e.B))
	case facts.OpGlobal, facts.OpBuiltin:
		callee = f.Facts.Str(facts.Str(e.A))
	}
	return slices.ContainsFunc(f.Language.PureCalls, func(pure string) bool {
		return pure[strings.LastIndexByte(pure, '.')+1:] == callee && strings.Contains(line, pure)
	})
}

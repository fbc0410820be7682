package op

import (
	"cmp"
	"errors"
	"strings"

	"skel/index/internal/config"
	"skel/index/internal/deps"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
)

// A projectState is what providers may know of a snapshot.
type projectState struct {
	snapshot *indexer.Snapshot
	paths    []string
}

// Observe makes ObservedPaths and ObservedConfig those of a snapshot. Call it before asking a provider.
func (s *Session) Observe(snapshot *indexer.Snapshot) {
	if known := s.observed.Load(); known != nil && known.snapshot == snapshot {
		return
	}
	paths := make([]string, 0, len(snapshot.Graph.Files))
	for i := range snapshot.Graph.Files {
		// What a test's sample project depends on is no dependency of this one.
		if path := snapshot.Graph.Files[i].Path; !strings.HasPrefix(path, "testdata/") && !strings.Contains(path, "/testdata/") {
			paths = append(paths, path)
		}
	}
	s.observed.Store(&projectState{snapshot, paths})
}

// ObservedPaths gives providers the project's text files, sorted.
func (s *Session) ObservedPaths() []string { return s.observed.Load().paths }

// ObservedConfig gives providers the project's settings.
func (s *Session) ObservedConfig() config.Config { return s.observed.Load().snapshot.Config }

// mayBeDependency reports whether a name that failed to resolve is worth asking the providers about.
// The package of "pkg#Name" can fail as a path in more ways than by not existing.
func mayBeDependency(name string, err error) bool {
	return errors.Is(err, errNotFound) || err != nil && strings.Contains(name, "#")
}

// dependencyRequest returns false if the request depends on a file that the project lacks.
func (env *Env) dependencyRequest(name, filename string) (deps.Request, bool) {
	req := deps.Request{Name: strings.TrimSuffix(strings.TrimSpace(name), "()")}
	if filename == "" {
		return req, true
	}
	file, err := env.file(filename)
	if err != nil {
		return req, strings.ContainsAny(name, ".#") // a full name, perhaps with the dependency's own file
	}
	req.From, req.Imports = env.g.Files[file].Path, importsOf(&env.g.Files[file])
	return req, true
}

// importsOf lists the names that a file takes from other modules, and the modules that it opens.
func importsOf(file *graph.File) (imports []deps.Import) {
	f := file.Facts
	for i, alias := range f.Aliases {
		if imported, ok := importBehind(f, alias.Expr, maxNameParts); ok && file.Links.Aliases[i].Decl == facts.Top {
			imported.Local = f.Str(alias.Name)
			imports = append(imports, imported)
		}
	}
	for _, written := range f.Imports {
		if whole := moduleImport(f, written); whole.Name == "*" && written.Flags&(facts.Open|facts.Qualified) != 0 && whole.Specifier != "" {
			imports = append(imports, whole)
		}
	}
	return imports
}

// moduleImport is what an import takes before any member is picked from it.
func moduleImport(f *facts.File, written facts.Import) deps.Import {
	spec := f.Str(written.Spec)
	if written.Flags&facts.Qualified == 0 {
		return deps.Import{Specifier: spec, Name: "*"}
	}
	dot := strings.LastIndexByte(spec, '.')
	return deps.Import{Specifier: spec[:max(dot, 0)], Name: spec[dot+1:]}
}

// importBehind follows an alias to its module. Of several readings it takes the first.
func importBehind(f *facts.File, id facts.ExprID, depth int) (imported deps.Import, ok bool) {
	qualified := len(f.Imports) > 0 && f.Imports[0].Flags&facts.Qualified != 0 // then the spec says it all
	switch e := f.Exprs[id]; {
	case depth == 0:
	case e.Op == facts.OpModule:
		return moduleImport(f, f.Imports[e.A]), true
	case e.Op == facts.OpFirst:
		if imported, ok = importBehind(f, facts.ExprID(e.A), depth-1); !ok {
			return importBehind(f, facts.ExprID(e.B), depth-1)
		}
	case e.Op == facts.OpMember:
		imported, ok = importBehind(f, facts.ExprID(e.A), depth-1)
		if !qualified {
			imported.Name = strings.TrimPrefix(imported.Name+"."+f.Str(facts.Str(e.B)), "*.")
		}
	}
	return imported, ok
}

// firstAnswer asks each provider until one has an answer. If none has, it returns the first
// provider's error, or else miss with what they suggest.
func firstAnswer[T any](env *Env, name string, miss error, ask func(deps.Provider) (T, deps.Remarks, bool, error)) (T, error) {
	env.Observe(env.Snapshot)
	var nothing T
	var all deps.Remarks
	var failure error
	for _, provider := range env.Providers {
		answer, remarks, found, err := ask(provider)
		if found && err == nil {
			return answer, nil
		}
		failure = cmp.Or(failure, err)
		all.Near, all.Notes = append(all.Near, remarks.Near...), append(all.Notes, remarks.Notes...)
	}
	if failure != nil || len(all.Near) == 0 && (len(all.Notes) == 0 || !errors.Is(miss, errNotFound)) {
		return nothing, cmp.Or(failure, miss)
	}
	message := miss.Error()
	switch near := strings.Join(all.Near, ", "); {
	case near == "":
	case strings.HasPrefix(message, "no symbol") && strings.Contains(message, "; near: ") && !sharesOwner(name, all.Near[0]), strings.Contains(message, "declared as: "):
		message += "; in dependencies: " + near
	default:
		message = `no symbol "` + name + `"; near: ` + near
	}
	// A look-up that could not see everything must not pass for a name that does not exist.
	return nothing, notFound("%s", strings.Join(append([]string{message}, all.Notes...), "; "))
}

// sharesOwner reports whether a suggestion is the owner that name starts with, or another of its members.
func sharesOwner(name, suggestion string) bool {
	owner := name[:max(0, strings.LastIndexByte(name, '.'))]
	return owner != "" && strings.Contains("."+strings.ReplaceAll(suggestion, "#", ".")+".", "."+owner+".")
}

func dependencyItem(s deps.Symbol) Item {
	return Item{Name: s.Name, Kind: string(s.Kind), File: s.File, Line: s.Line, Address: s.Ref, Origin: s.Origin}
}

// splitOwner takes "Owner.member" apart.
func splitOwner(s deps.Symbol) (owner, short string) {
	dot := strings.LastIndexByte(s.Name, '.')
	if dot < 0 || s.Kind == deps.Namespace && !strings.Contains(s.Ref, "#") {
		return "", s.Name
	}
	return s.Name[:dot], s.Name[dot+1:]
}

// dependencyLine lists a symbol by its signature, cut at limit, after an optional label.
func (a *answer) dependencyLine(s deps.Symbol, label string, limit int) {
	target := a.item(dependencyItem(s))
	_, short := splitOwner(s)
	text := clip(s.Signature, limit)
	spans := []Span{plain(" " + label), {Text: text, Role: RoleCode, Target: target}}
	if at := nameIndex(text, short); at >= 0 {
		spans[1].Text = text[:at]
		spans = append(spans, Span{Text: short, Role: RoleName, Target: target}, Span{Text: text[at+len(short):], Role: RoleCode, Target: target})
	}
	if s.Deprecated && !strings.Contains(strings.ToLower(text), "@deprecated") {
		spans = append(spans, remark("deprecated"))
	}
	a.line(spans...)
}

// dependencySymbol lists a symbol under its package and origin. A member's owner is named unless it is the scope.
func (a *answer) dependencySymbol(s deps.Symbol, scope string) {
	if group := s.Package + " (" + s.Origin + ")"; a.group != group && s.Signature != s.Origin {
		a.line(Span{Text: s.Package, Role: RolePath}, note("%s", strings.TrimPrefix(group, s.Package)))
		a.group = group
	}
	label := ""
	if owner, _ := splitOwner(s); owner != "" && !isMemberOf(s, scope) {
		label = owner + ": "
	}
	a.dependencyLine(s, label, listSignature)
}

const maxDependencyNotes = 5

func (a *answer) dependencyNotes(notes []string) {
	for _, text := range notes[:min(len(notes), maxDependencyNotes)] {
		a.line(note("%s", clip(text, maxLineLength)))
	}
	if len(notes) > maxDependencyNotes {
		a.line(note("and %s of this kind", count(len(notes)-maxDependencyNotes, "more note")))
	}
}

// dependencyChoices lists the symbols that a name may mean.
func dependencyChoices(name string, choices []deps.Symbol, remarks deps.Remarks, p paging) Result {
	a := answer{meta: Meta{Ambiguous: true}}
	a.line(heading("%s: %s in dependencies; pass one by its full name, as in %s", name, count(len(choices), "definition"), choices[0].Ref))
	a.dependencyNotes(remarks.Notes)
	a.page(p.window(len(choices), defaultChoices), func(i int) { a.dependencySymbol(choices[i], "") })
	return a.result()
}

// forgetDependencies makes the next call look at every dependency anew.
func (env *Env) forgetDependencies() {
	for _, provider := range env.Providers {
		provider.Forget()
	}
}

package npm

import (
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/facts"
	"skel/index/internal/workspace"
)

// A passage is some declarations in the text of one file.
type passage struct {
	decls      []decl
	text       []byte
	provenance string
}

// excerpts returns the best text of each declaration of t: the original source, else JavaScript, else typings.
func (v *view) excerpts(t target) ([]deps.Excerpt, error) {
	if len(t.decls) == 0 {
		return nil, fmt.Errorf("%s is a whole module; list it with scope %[1]s, then ask for one of its names", t.ref())
	}
	var excerpts []deps.Excerpt
	for rest := slices.Clone(t.decls); len(rest) > 0; {
		first := rest[0]
		var alike []decl
		rest = slices.DeleteFunc(rest, func(d decl) bool {
			if d.unit != first.unit || isErased(d) != isErased(first) {
				return false
			}
			alike = append(alike, d)
			return true
		})
		for _, excerpt := range v.cut(t, v.bestPassage(t, alike)) {
			if !slices.ContainsFunc(excerpts, func(e deps.Excerpt) bool { return e.File == excerpt.File && e.FirstLine == excerpt.FirstLine }) {
				excerpts = append(excerpts, excerpt)
			}
		}
	}
	return excerpts, nil
}

// isErased reports whether d leaves no trace in JavaScript.
func isErased(d decl) bool {
	kind := d.facts().Kind
	return d.id != facts.Top && (kind == facts.KindInterface || kind == facts.KindType || isErased(d.parent()))
}

func (v *view) bestPassage(t target, decls []decl) passage {
	first := decls[0]
	f := first.unit.file
	own := passage{decls: decls, provenance: "typings"}
	own.text, _ = v.text(f.pkg, f.name)
	switch {
	case isJavaScript(f.name):
		own.provenance = "JavaScript"
		return v.unmapped(own, t.path)
	case !f.isTypings():
		own.provenance = "source"
		return own
	}
	if original, ok := v.original(own, pathOf(first), "declaration map"); ok {
		return original
	}
	// A module's functions are often typed as the members of an interface, or of its default export.
	if len(t.path) > 1 && t.path[0] == "default" && isErased(first) {
		t.path = t.path[1:]
	}
	if !isErased(first) || first.facts().Kind == facts.KindMethod && len(t.path) == 1 {
		for _, compiled := range v.compiled(t, first) {
			compiled.text, _ = v.text(compiled.decls[0].unit.file.pkg, compiled.decls[0].unit.file.name)
			if best := v.unmapped(compiled, pathOf(first)); !workspace.Minified(best.decls[0].unit.file.name, best.text) {
				return best
			}
		}
	}
	return own
}

// unmapped returns the original of some JavaScript if its source map has it, and else the JavaScript.
// The names that it is known by are tried too, since bundlers rename.
func (v *view) unmapped(compiled passage, knownAs []string) passage {
	for _, names := range slices.CompactFunc([][]string{pathOf(compiled.decls[0]), knownAs}, slices.Equal) {
		if original, ok := v.original(compiled, names, "source map"); ok {
			return original
		}
	}
	return compiled
}

// compiled returns where JavaScript defines what d describes: beside the typings, or as the package exports it.
func (v *view) compiled(t target, d decl) []passage {
	var found []passage
	add := func(decls []decl) {
		if len(decls) > 0 {
			found = append(found, passage{decls: decls, provenance: "JavaScript"})
		}
	}
	f := d.unit.file
	if sibling := withExtension(f.pkg, typingsName().ReplaceAllString(f.name, ""), asRuntime); sibling != "" {
		add(counterparts(v.unitsOf(v.file(f.pkg, sibling))[0], pathOf(d)))
	}
	if m := v.importModule(t.scope.spec, t.scope.dir, asRuntime); m != nil && len(found) == 0 {
		e := entity{module: m}
		for i, name := range t.path {
			if i == 0 {
				e = v.named(scope{spec: t.scope.spec, module: m}, name)
			} else {
				e = v.member(e, name)
			}
		}
		if add(e.decls); !e.exists() {
			add(counterparts(m.units[0], t.path))
		}
	}
	return found
}

// counterparts finds in u what another file declares under path. Compilers wrap classes and modules in
// functions, so a declaration further down counts too, if it is the only one of its name and owner.
func counterparts(u *unit, path []string) []decl {
	e := entity{decls: []decl{{unit: u}}}
	for _, name := range path {
		var next entity
		for _, d := range e.decls {
			next.add(declared(d, withoutSuffix(name)))
			next.add(declared(d, name))
		}
		e = next
	}
	if e.exists() {
		return e.decls
	}
	var found []decl
	for id := 1; id < len(u.Decls); id++ {
		d := decl{u, facts.DeclID(id)}
		if d.name() != path[len(path)-1] {
			continue
		}
		kind := d.facts().Kind
		if len(path) == 1 && (kind == facts.KindFunction || kind == facts.KindClass) ||
			len(path) > 1 && slices.Contains([]string{u.Str(d.facts().Receiver), d.parent().name()}, path[len(path)-2]) {
			found = append(found, d)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found
}

// withoutSuffix undoes a bundler's renaming of "Name" to "Name$1".
func withoutSuffix(name string) string {
	if stem := strings.TrimRight(name, "0123456789"); stem != name && len(stem) > 1 && strings.HasSuffix(stem, "$") {
		return stem[:len(stem)-1]
	}
	return name
}

func (v *view) cut(t target, p passage) []deps.Excerpt {
	lines := strings.Split(strings.ReplaceAll(string(p.text), "\r\n", "\n"), "\n")
	t.entity = entity{decls: p.decls}
	var excerpts []deps.Excerpt
	for i, symbol := range v.symbols(t) {
		if own := p.decls[i].facts(); int(own.End) <= len(lines) {
			excerpts = append(excerpts, deps.Excerpt{Symbol: symbol, Provenance: p.provenance, FirstLine: int(own.Start), Lines: lines[own.Start-1 : own.End]})
		}
	}
	return excerpts
}

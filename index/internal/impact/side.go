package impact

import (
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/abridge"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
)

// A side is one of the two states that are compared.
type side struct {
	g     *graph.Graph
	texts map[string][]byte // of the files that are not as on disk
	reads *indexer.ReadCache
	plain map[graph.FileID][]abridge.PlainLine
}

// lines returns the code of a file, without comments and spaces.
func (s *side) lines(file graph.FileID) []abridge.PlainLine {
	if plain, ok := s.plain[file]; ok {
		return plain
	}
	f := &s.g.Files[file]
	var lines []string
	if text, ok := s.texts[f.Path]; ok {
		if wrapper := f.Language.WrapperOf(f.Path); wrapper != nil {
			text = wrapper.Unwrap(text)
		}
		for line := range strings.Lines(string(text)) {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
	} else {
		lines, _ = s.reads.Lines(f) // a file that has just gone has no code
	}
	if s.plain == nil {
		s.plain = map[graph.FileID][]abridge.PlainLine{}
	}
	s.plain[file] = abridge.Plain(lines, f.Language.LineComment, f.Language.Indented)
	return s.plain[file]
}

// from returns the lines of a file from one on. There is always at least one.
func (s *side) from(file graph.FileID, line uint32) []abridge.PlainLine {
	if lines := s.lines(file); line >= 1 && int(line) <= len(lines) {
		return lines[line-1:]
	}
	return []abridge.PlainLine{{}}
}

// parts returns the declarations within owner that are compared on their own. Locals count as the code around them.
func (s *side) parts(owner graph.SymbolID) (parts []graph.SymbolID) {
	for _, child := range s.g.Children(owner) {
		if s.isPart(child) {
			parts = append(parts, child)
		} else {
			parts = append(parts, s.parts(child)...)
		}
	}
	return parts
}

func (s *side) isPart(symbol graph.SymbolID) bool {
	d := s.g.Decl(symbol)
	return s.g.IsSymbol(symbol) && (d.Flags&(facts.Local|facts.Implied) == 0 || d.Kind == facts.KindKey || d.Kind == facts.KindTest)
}

// partAround returns the part that holds a symbol, which may be itself or its file.
func (s *side) partAround(symbol graph.SymbolID) graph.SymbolID {
	for s.g.Decl(symbol).Kind != facts.KindFile && !s.isPart(symbol) {
		symbol = s.g.Parent(symbol)
	}
	return symbol
}

// label is what a declaration is known by in both states.
func (s *side) label(symbol graph.SymbolID) string {
	g, d := s.g, s.g.Decl(symbol)
	if d.Kind == facts.KindKey {
		site := g.Registration(symbol)
		return site.Verbs.String() + " " + site.Key.String()
	}
	if d.Receiver != 0 {
		return g.Name(symbol)
	}
	return g.ShortName(symbol)
}

// wholeCode returns the code of a declaration with all that it holds.
func (s *side) wholeCode(symbol graph.SymbolID) string { return s.code(symbol, nil) }

// ownCode leaves out the lines of its parts. Of a file it leaves out the imports too.
func (s *side) ownCode(symbol graph.SymbolID) string {
	g, skipped := s.g, map[uint32]bool{}
	owner := g.Decl(symbol)
	for _, part := range s.parts(symbol) {
		for line := g.Decl(part).Start; line <= g.Decl(part).End; line++ {
			skipped[line] = line != owner.Line || owner.Kind == facts.KindFile
		}
	}
	if owner.Kind == facts.KindFile {
		s.skipImports(g.FileOf(symbol), skipped)
	}
	return s.code(symbol, skipped)
}

var trailingCommas = strings.NewReplacer(",)", ")", ",]", "]", ",}", "}")

func (s *side) code(symbol graph.SymbolID, skipped map[uint32]bool) string {
	d, file := s.g.Decl(symbol), s.g.FileOf(symbol)
	lines, from, to := s.lines(file), d.Start, d.End
	if d.Kind == facts.KindFile {
		from, to = 1, uint32(len(lines))
	} else if s.sharesLine(symbol) {
		return s.signature(symbol)
	}
	var code strings.Builder
	indents := []int{0} // those of the blocks that are open
	for n := max(from, 1); n <= min(to, uint32(len(lines))); n++ {
		line := lines[n-1]
		if skipped[n] || line.Text == "" {
			continue
		}
		if line.Starts && s.g.Files[file].Language.Indented {
			if code.Len() == 0 {
				indents[0] = line.Indent
			}
			indents = append(slices.DeleteFunc(indents, func(indent int) bool { return indent >= line.Indent }), line.Indent)
			code.WriteString("\n" + strconv.Itoa(len(indents)) + "\n")
		}
		code.WriteString(line.Text)
	}
	return trailingCommas.Replace(code.String())
}

// sharesLine reports whether symbol is a field or variable on one line with its owner or with another, as in an enum.
func (s *side) sharesLine(symbol graph.SymbolID) bool {
	g, d := s.g, s.g.Decl(symbol)
	if d.Start != d.End || d.Kind.Callable() {
		return false
	}
	owner := g.Parent(symbol)
	return g.IsSymbol(owner) && (g.Decl(owner).Line == d.Line ||
		slices.ContainsFunc(g.Children(owner), func(other graph.SymbolID) bool { return other != symbol && g.Decl(other).Line == d.Line }))
}

func (s *side) signature(symbol graph.SymbolID) string {
	return trailingCommas.Replace(strings.Join(strings.Fields(s.g.Signature(symbol)), ""))
}

// skipImports marks the statements that only say where names come from or go, which differ when a file moves.
func (s *side) skipImports(file graph.FileID, skipped map[uint32]bool) {
	f, lines := s.g.Files[file].Facts, s.lines(file)
	isWiring := map[uint32]bool{}
	for _, written := range f.Imports {
		isWiring[written.Line] = isWiring[written.Line] || written.Flags&(facts.Unwritten|facts.Tentative) == 0
	}
	for _, use := range f.Uses {
		isWiring[use.Line] = isWiring[use.Line] || use.Role == facts.RoleReexport
	}
	if name := f.Str(f.Info.Package); name != "" {
		at := slices.IndexFunc(lines, func(l abridge.PlainLine) bool { return l.Shape != "" && len(l.NameAt(name)) > 0 })
		isWiring[uint32(at+1)] = true
	}
	for from := 0; from < len(lines); {
		to, holdsWiring := from+1, isWiring[uint32(from+1)]
		for ; to < len(lines) && !lines[to].Starts; to++ {
			holdsWiring = holdsWiring || isWiring[uint32(to+1)]
		}
		for ; from < to; from++ {
			skipped[uint32(from+1)] = skipped[uint32(from+1)] || holdsWiring
		}
	}
}

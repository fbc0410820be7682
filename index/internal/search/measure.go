package search

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
	"skel/index/internal/words"
)

// This file measures the signals that a file or a symbol has by itself. The divisors only bring them near 0 to 1.

// docRead is how many bytes of a file's doc say what it is for.
const docRead = 300

func (m *textMatch) fileSignals(file graph.FileID) *fileSignals {
	g, f, s := m.g, &m.g.Files[file], &fileSignals{}
	cells := m.cellsOf(file)
	for c, cell := range cells {
		s.Held += m.share[c] * cell.held
		s.Declared += m.share[c] * cell.declared
		s.Home += m.share[c] * cell.home
		s.OnlyName += m.share[c] * cell.onlyName
		s.Folders += m.share[c] * cell.folder
	}
	for _, p := range m.q.pairs {
		switch {
		case cells == nil, cells[p.first].held == 0, cells[p.second].held == 0, !m.pairOf(p).InFile(f.Facts):
		case p.inIdentifier:
			s.Identifiers += m.shareOf(p)
		default:
			s.Pairs += m.shareOf(p)
		}
	}
	stem, parent := stemOf(f)
	name := m.readName(stem)
	s.Name = max(name.share, m.shareWithin(stem))
	s.Subject, s.Aside = name.early*name.ofName, name.early*(1-name.ofName)
	s.NamedAs, s.Parent = m.spelledOut(stem, strings.EqualFold), m.readName(parent).share
	s.Doc = m.readName(phrase.Clip(g.Doc(g.ID(file, facts.Top)), docRead)).share
	size := log1p(float32(f.Facts.Info.Words)/30) / 4
	s.Size, s.Depth = size*size, log1p(float32(strings.Count(f.Path, "/")))
	s.Test = oneIf(g.Tiers[file] == graph.Test && !m.q.wantsTests)
	s.Generated = oneIf(g.Tiers[file] == graph.Generated && !m.q.wantsTests)
	s.Stub = oneIf(f.Facts.Info.Traits&facts.Stub != 0)
	return s
}

// stemOf returns what a file is known by, which for an index is its folder, and the folder that that lies in.
func stemOf(f *graph.File) (stem, folder string) {
	stem, _, _ = strings.Cut(path.Base(f.Path), ".")
	folder = path.Dir(f.Path)
	if slices.Contains(f.Language.IndexNames, stem) && folder != "." {
		stem, folder = path.Base(folder), path.Dir(folder)
	}
	return stem, path.Base(folder)
}

// symbolSignals also returns the share of the query that is in the symbol's doc.
func (m *textMatch) symbolSignals(symbol graph.SymbolID) (s symbolSignals, inDoc float32) {
	g, d := m.g, m.g.Decl(symbol)
	s.Text = m.of(symbol)
	if fm, i := m.placeOf(symbol); i >= 0 {
		cells := fm.cells[i*len(m.share):][:len(m.share)]
		for c, cell := range cells {
			s.Held += m.shareInSymbols[c] * oneIf(cell.text > 0)
			s.Owner += m.shareInSymbols[c] * max(0, cell.owner-cell.name)
			inDoc += m.shareInSymbols[c] * cell.doc
		}
		for _, p := range m.q.pairs {
			if cells[p.first].text > 0 && cells[p.second].text > 0 && m.pairOf(p).InDecl(g.Files[g.FileOf(symbol)].Facts, fm.decls[i]) {
				s.Pairs += m.shareOf(p)
			}
		}
		isSame := func(a, b string) bool { return a == b }
		if slices.ContainsFunc(cells, func(cell declCell) bool { return cell.name > 0 }) {
			s.NameShare = m.readName(g.ShortName(symbol)).ofName
		}
		s.NamedAs = m.spelledOut(g.ShortName(symbol), isSame) + m.spelledOut(g.ShortName(g.Parent(symbol)), isSame)
	}
	length := float32(d.Length)
	if d.Kind == facts.KindClass { // whose words are those of its members
		length = max(length, 3*float32(d.End-d.Start))
	}
	s.Size, s.Users = log1p(min(length, 600)/10)/3, log1p(float32(len(g.To(symbol))))/3
	s.Rank = log1p(float32(g.Rank(symbol))*float32(g.Code().Symbols)) / 3
	s.Method, s.Class = oneIf(d.Kind == facts.KindMethod), oneIf(d.Kind == facts.KindClass)
	s.Type = oneIf(d.Kind == facts.KindInterface || d.Kind == facts.KindType || d.Kind == facts.KindEnum)
	s.Variable, s.Key = oneIf(d.Kind == facts.KindVariable), oneIf(d.Kind == facts.KindKey)
	s.Field = oneIf(d.Kind == facts.KindField || d.Kind == facts.KindConstructor || d.Kind == facts.KindNamespace)
	s.Local, s.Abstract = oneIf(d.Flags&facts.Local != 0), oneIf(d.Kind == facts.KindMethod && d.Flags&facts.Abstract != 0)
	s.View = oneIf(d.Flags&facts.Markup != 0 && !m.q.wantsViews)
	if m.q.intent == Definition { // which a type or a constant is as likely to be as anything
		s.Class, s.Type, s.Variable, s.Abstract = 0, 0, 0, 0
	}
	return s, inDoc
}

func (m *textMatch) pairOf(p pair) words.Pair {
	return words.PairOf(m.q.concepts[p.first].terms[0].word, m.q.concepts[p.second].terms[0].word)
}

func (m *textMatch) shareOf(p pair) float32 { return (m.share[p.first] + m.share[p.second]) / 2 }

// A nameReading is how the words of a name meet those of the query. Each figure is from 0 to 1.
type nameReading struct {
	share  float32
	ofName float32 // how many of the name's words are the query's
	early  float32 // 1 if it has the query's first word, a half for the second, and so on
}

func (m *textMatch) readName(name string) (r nameReading) {
	var count float32
	var seen uint64 // a bit for each concept
	for part := range words.Split(name) {
		w := words.Of(part)
		strength, c := m.strengthOf(w)
		count, r.ofName = count+oneIf(w != words.None), r.ofName+strength
		if strength > 0 && seen&(1<<c) == 0 {
			seen |= 1 << c
			r.share += strength * m.share[c]
			r.early = max(r.early, strength*m.q.concepts[c].weight/float32(1+c))
		}
	}
	r.ofName /= max(count, 1)
	return r
}

// shareWithin returns the share in a name whose words are run together, as those of many files are.
func (m *textMatch) shareWithin(name string) (share float32) {
	name = strings.ToLower(name)
	for c, concept := range m.q.concepts {
		if len(concept.stem) >= leastRoot && strings.Contains(name, concept.stem) {
			share += m.share[c]
		}
	}
	return share
}

// spelledOut returns more than 0 if the query has name as an identifier, and the more the more of the query that is.
func (m *textMatch) spelledOut(name string, isSame func(a, b string) bool) float32 {
	if !slices.ContainsFunc(m.q.identifiers, func(given string) bool { return isSame(given, name) }) {
		return 0
	}
	return saturate(m.readName(name).share, 0.3)
}

// Package outline reads the files that are not code but have named parts: documents, schemas and settings. It finds
// the parts and their lines with small scanners. It never checks a file against its format's rules, so what is
// invalid is a Problem only where parts may be missing because of it.
package outline

import (
	"slices"
	"strings"
	"unsafe"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
)

// Languages are the outlines. The first that matches a file reads it.
var Languages = slices.Concat([]*lang.Language{changelog, markdown, protobuf, graphql, sql}, jsonLanguages, yamlLanguages, tomlLanguages)

// outlineOf completes a language with what all outlines share.
func outlineOf(l lang.Language, read func(b *facts.Builder, text string)) *lang.Language {
	l.Outline, l.Family = true, lang.Family(l.Name)
	l.NewExtractor = func(*keys.Rules) lang.Extractor { return &extractor{read: read} }
	return &l
}

type extractor struct {
	builder facts.Builder
	read    func(b *facts.Builder, text string)
}

// mostSearched is the size beyond which only the names of a file's parts are searched, and not their text.
const mostSearched = 128 << 10

func (x *extractor) Extract(_ string, source []byte) *facts.File {
	b := &x.builder
	b.Reset()
	if len(source) > mostSearched {
		b.Info().Traits |= facts.HeadsOnly
	}
	// The builder copies what it keeps, so a large file need not be copied first.
	x.read(b, strings.TrimPrefix(unsafe.String(unsafe.SliceData(source), len(source)), "\ufeff"))
	return b.Finish()
}

func (x *extractor) Close() {}

const (
	maxName      = 120
	maxSignature = 200
	maxDoc       = 300
)

// oneLine returns text with single spaces, cut to limit bytes.
func oneLine(text string, limit int) string {
	var line extract.Line
	line.Write(text[:min(len(text), 8*limit)])
	return extract.Clip(strings.TrimSpace(strings.ToValidUTF8(string(line), "")), limit)
}

// note adds a line to the skeleton that is no symbol.
func note(b *facts.Builder, parent facts.DeclID, line uint32, text string) facts.DeclID {
	return b.Declare(facts.Decl{Kind: facts.KindNote, Signature: b.Store(text), Parent: parent, Line: line, Start: line, End: line})
}

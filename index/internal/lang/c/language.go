// Package c reads C. It runs no preprocessor: directives are read by a scanner, all conditional code is kept, and what
// macros make of the syntax is masked before the grammar sees it. Then one walk finds the declarations and scopes, and
// uses and types are lowered to facts.Expr. Pointers and arrays have the type of what they lead to.
package c

import (
	"path"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/lang/byname"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lazy"
	"skel/index/internal/reuse"
	"skel/index/internal/syntax"
)

// Language is C. A header that holds C++ is read as that.
var Language = &lang.Language{
	Name: "C", Family: byname.CFamily, Extensions: []string{".c", ".h"}, LineComment: "//", HasPrototypes: true,
	NewExtractor: newExtractor, NewResolver: newResolver,
	Conventions: lang.Conventions{TestPrefixes: []string{"test_", "test-"}, VendorFolders: []string{"deps", "external"}},
	Usage:       lang.Usage{Doubt: doubt, Published: published},
	Keywords: `break case const continue default do else enum extern for goto if inline register return sizeof static struct switch
		typedef union void volatile while`,
}

// doubt leaves only what a file keeps to itself: a linker may want any other name, and a macro may paste one together.
func doubt(d lang.Declared) lang.Doubt {
	switch {
	case d.Kind == facts.KindField || d.Owner != nil:
		return lang.Data
	case d.Flags&facts.Macro != 0:
		return lang.Implicit
	case d.Flags&facts.Exported != 0:
		return lang.Public
	}
	return lang.NoDoubt
}

func published(lang.Project) func(string) bool { return isHeader }

func isHeader(file string) bool { return path.Ext(file) == ".h" }

type node = syntax.ID

const none = syntax.None

// An extractor holds the state of the file being read.
type extractor struct {
	syntax.Tree
	parser   *syntax.Parser
	cpp      lang.Extractor // made when first needed
	b        facts.Builder
	scopes   extract.Scopes
	lowering extract.Lowering

	unit         *unit
	isHeader     bool
	owners       []facts.DeclID // by node
	declares     map[node]bool  // the names that are no uses
	pending      []definition
	bodies       []macroBody
	listedFields []listedField
	// topLevel holds the file's own names by their keys; see tagKey.
	topLevel    map[string][]facts.DeclID
	records     map[node]facts.DeclID // the structs, unions and enums that have a body
	near, whole facts.ExprID          // the sources of the folder, and of the project
}

func newExtractor(*keys.Rules) lang.Extractor { return &extractor{parser: syntax.NewParser()} }

func (x *extractor) Close() {
	if x.parser.Close(); x.cpp != nil {
		x.cpp.Close()
	}
}

var looksLikeCPP = lazy.Regexp(`(?m)^[ \t]*(?:namespace(?: [\w:]+)?\s*\{|template ?<|class (?:\w+ )?\w+(?: final)?\s*(?:\{|: *(?:public|private|protected))|(?:public|private|protected):)`)

func (x *extractor) Extract(file string, source []byte) *facts.File {
	if x.isHeader = isHeader(file); x.isHeader && holdsCPP(source) {
		if x.cpp == nil {
			x.cpp = byname.NewExtractor(byname.CPP)
		}
		return x.cpp.Extract(file, source)
	}
	x.b.Reset()
	x.unit = scan(source)
	tree, err := x.parser.Parse(grammar(), x.unit.code)
	if err != nil {
		x.b.Problem(1, err.Error())
		return x.b.Finish()
	}
	x.Tree, x.owners, x.pending = tree, reuse.Slice(x.owners, len(tree.Nodes)), x.pending[:0]
	x.declares, x.topLevel, x.records = map[node]bool{}, map[string][]facts.DeclID{}, map[node]facts.DeclID{}
	x.bodies, x.listedFields = nil, nil
	x.scopes.Reset()
	x.lowering.Reset(&x.b, &x.Tree)
	extract.RecordProblems(&x.b, &x.Tree)
	x.b.Info().Traits |= facts.Variant | facts.ExportsAlternatives
	for _, include := range x.unit.includes {
		x.b.Import(include.spec, include.line, facts.Open|facts.ReexportsAll)
	}
	x.near = x.b.Module(x.b.Import(sameFolder, 1, facts.Unwritten|facts.WholePackage))
	x.whole = x.b.Module(x.b.Import(byname.AllFiles, 1, facts.Unwritten|facts.WholePackage))
	x.declareAll()
	x.scopes.Seal()
	x.finishDeclarations()
	x.findUses()
	return x.b.Finish()
}

// holdsCPP is false for a header of C that has a part for C++.
func holdsCPP(source []byte) bool {
	text := string(source)
	if !strings.Contains(text, "namespace") && !strings.Contains(text, "class ") && !strings.Contains(text, "template") {
		return false
	}
	at := looksLikeCPP().FindStringIndex(text)
	return at != nil && !strings.Contains(text[:at[0]], "def __cplusplus")
}

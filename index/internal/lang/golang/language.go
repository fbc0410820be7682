// Package golang reads Go with the standard library's parser. One pass declares the top-level names;
// a second lowers each declaration to facts.Expr in the order of the source, which is the order in which
// Go brings local names into scope. It runs no go command, and evaluates no build constraint.
package golang

import (
	_ "embed"
	"go/ast"
	"go/token"
	"path"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/gomod"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
)

//go:embed prelude.txt
var prelude string

const family = "go"

// Language is Go.
var Language = &lang.Language{
	Name:         "Go",
	Stubs:        stubs,
	Extensions:   []string{".go"},
	LineComment:  "//",
	NewExtractor: newExtractor,
	Manifests:    []string{"go.mod"},
	NewResolver:  newResolver,
	IsConfig:     isConfig,
	Qualifier:    path.Dir,
	Prelude:      prelude,
	Family:       family,
	PlainName:    withoutPointer,
	Conventions:  conventions,
	Library: lang.Library{IsStandard: gomod.IsStandard, Separator: "#",
		Acting: []string{"os", "os/exec", "net", "net/http", "net/smtp", "database/sql"}},
	Usage: usage,
	Keywords: `break case chan const continue default defer else fallthrough for func go goto if import interface map package
		range return select struct switch type var`,
}

var conventions = lang.Conventions{DocNames: []string{"doc"}, TestSuffix: "_test"}

// An extractor holds the state of the file being read.
type extractor struct {
	source
	b      facts.Builder
	finder *keys.Finder[ast.Node]
	notes  notes

	isMain   bool
	scopes   scopes
	unnamed  []facts.ExprID // the imported modules whose package name could not be told from their path
	generics map[facts.DeclID][]facts.ExprID
	objects  map[[2]facts.ExprID]facts.ExprID // containers by key and element
	elements map[facts.ExprID]facts.ExprID    // the reverse
	pending  []func()                         // what the first pass leaves for the second

	owner facts.DeclID // of the code being lowered
	quiet bool         // the code has been lowered before, so its uses are known
	line  extract.Line
}

func newExtractor(rules *keys.Rules) lang.Extractor {
	x := &extractor{}
	x.finder = keys.NewFinder(rules, family, keySource{x}, &x.b)
	return x
}

func (x *extractor) Close() {}

func (x *extractor) Extract(_ string, text []byte) *facts.File {
	x.b.Reset()
	x.source = parse(text, &x.b)
	x.scopes.reset()
	x.notes.reset()
	x.unnamed, x.pending, x.owner, x.quiet = nil, nil, facts.Top, false
	x.generics, x.objects = map[facts.DeclID][]facts.ExprID{}, map[[2]facts.ExprID]facts.ExprID{}
	x.elements = map[facts.ExprID]facts.ExprID{}

	x.isMain = x.file.Name.Name == "main"
	x.b.Info().Package = x.b.Intern(x.file.Name.Name)
	x.b.Info().Traits |= facts.Variant // a constraint may be in the name of the file, which an extractor does not see
	if ast.IsGenerated(x.file) {       // the mark may follow a long licence
		x.b.Info().Traits |= facts.Generated
	}
	x.b.Decl(facts.Top).Doc = x.b.Store(docOf(x.file.Doc))
	x.imports()
	for _, d := range x.file.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			x.declareFunction(d)
		case *ast.GenDecl:
			x.declareGroup(d)
		}
	}
	for _, lower := range x.pending {
		lower()
	}
	x.findKeys()
	x.flushUses()
	x.source, x.pending = source{}, nil
	return x.b.Finish()
}

// use records an occurrence of what target refers to.
func (x *extractor) use(target facts.ExprID, at token.Pos, role facts.Role) {
	if !x.quiet && target > facts.External {
		x.notes.uses = append(x.notes.uses, pendingUse{target, x.owner, at, role})
	}
}

// withoutPointer rewrites "(*Type).Method".
func withoutPointer(name string) string {
	if before, after, ok := strings.Cut(name, "(*"); ok {
		return before + strings.Replace(after, ").", ".", 1)
	}
	return name
}

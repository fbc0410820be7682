// Package python reads Python, its .pyi stubs and its notebooks. One walk over the tree finds the declarations and where
// each name is bound; then, with every name known, uses and types are lowered to facts.Expr. It runs no
// interpreter and never opens a second file.
package python

import (
	"bytes"
	_ "embed"
	"path"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/reuse"
	"skel/index/internal/syntax"
)

//go:embed prelude.txt
var prelude string

// Language is Python.
var Language = &lang.Language{
	Name:         "Python",
	Stubs:        stubs,
	Extensions:   []string{".py", ".pyi", notebookExtension},
	Wrapper:      notebookFormat,
	LineComment:  "#",
	NewExtractor: newExtractor,
	NewResolver:  newResolver,
	Qualifier:    modulePath,
	Prelude:      prelude + djangoPrelude,
	IsConfig:     mayNameSettings,
	Family:       family,
	Manifests:    []string{"pyproject.toml", "requirements*.txt", "requirements*.in", "setup.py", "setup.cfg", "Pipfile"},
	Interpreters: []string{"python", "pypy"},
	Conventions: lang.Conventions{
		VendorFolders: []string{"_vendor", "site-packages", ".ipynb_checkpoints"},
		TestEndings:   []string{"conftest"}, TestPrefixes: []string{"test_"}, GeneratedEndings: []string{"pb2"},
		IndexNames: []string{packageStem}, DocNames: []string{packageStem},
		Starts: func(path, name string) bool {
			return name == "Command" && strings.Contains(path, "management/commands/")
		},
	},
	Indented: true, NamedArguments: true, SelfNames: []string{"self", "cls"},
	Library: lang.Library{IsStandard: isOfStandardLibrary, Separator: ".",
		Acting: []string{"os", "shutil", "subprocess", "socket", "smtplib", "imaplib", "sqlite3", "urllib.request", "http.client"},
		Described: []string{"builtins", "typing", "typing_extensions", "collections", "collections.abc", "abc", "contextlib", "dataclasses",
			"enum", "functools", "itertools"}},
	Usage: usage,
	Keywords: `and as assert async await break class continue def del elif else except finally for from global if import in is
		lambda nonlocal not or pass raise return self try while with yield`,
}

// modulePath returns the place of a module, which for a package is its folder.
func modulePath(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), "/"+packageStem)
}

const family = "python"

type node = syntax.ID

const none = syntax.None

var operandKinds = syntax.KindsWhere(func(kind syntax.Kind) bool { return kind != kComment && kind < tAsync })

// An extractor holds the state of the file being read.
type extractor struct {
	syntax.Tree
	parser   *syntax.Parser
	b        facts.Builder
	lowering extract.Lowering
	header   extract.Header
	finder   *keys.Finder[node]
	marks    []mark // parallel to Nodes

	module      *scope
	opened      map[node]*scope // by the function, class or comprehension
	definitions []definition
	uses        []node
	attributes  []node            // that are assigned to, which may make a field
	calls       map[string][]node // by the last name of what is called
	imports     imports
	types       map[node]facts.ExprID // see typeOf; a node may be lowered as a value too
	typeVars    map[node]facts.ExprID
	typeDepth   int
}

// A mark is what the walk notes about one node.
type mark struct {
	scope  *scope
	owner  facts.DeclID // the innermost declaration around it
	notUse bool         // a name that declares or labels
	inType bool
}

func newExtractor(rules *keys.Rules) lang.Extractor {
	x := &extractor{parser: syntax.NewParser()}
	x.finder = keys.NewFinder(rules, family, keySource{x}, &x.b)
	x.header = extract.Header{Tree: &x.Tree, Elide: x.elision}
	return x
}

func (x *extractor) Close() { x.parser.Close() }

func (x *extractor) Extract(file string, source []byte) *facts.File {
	x.b.Reset()
	if path.Ext(file) == notebookExtension {
		return x.extractNotebook(file, source)
	}
	x.read(file, source)
	return x.b.Finish()
}

func (x *extractor) read(file string, source []byte) {
	tree, err := x.parse(source)
	if err != nil {
		x.b.Problem(1, err.Error())
		return
	}
	x.start(tree)
	x.b.Info().Traits |= facts.Untyped | facts.Linearized
	if path.Ext(file) == ".pyi" {
		x.b.Info().Traits |= facts.Stub
	}
	x.b.Decl(facts.Top).Doc = x.b.Store(x.docstring(syntax.Root))
	x.visit(syntax.Root, mark{scope: x.module})
	x.declareFields()
	x.openStarImports()
	for _, d := range x.definitions {
		x.finish(d)
	}
	x.finishModels()
	x.findKeys()
	for _, n := range x.uses {
		x.use(n)
	}
	x.finishQueries()
	x.finishSettings()
	x.finishFixtures()
	x.export()
}

// parse tries again with a masked source if there are errors. All text is taken from the original.
func (x *extractor) parse(source []byte) (syntax.Tree, error) {
	thinned := thinComments(source)
	tree, err := x.parser.Parse(grammar(), thinned)
	tree.Source = source
	if err != nil || !tree.HasError {
		return tree, err
	}
	masked, brokenLine := repair(thinned)
	if brokenLine > 0 {
		x.b.Problem(brokenLine, "syntax error")
	}
	if !bytes.Equal(masked, thinned) {
		tree, err = x.parser.Parse(grammar(), masked)
		tree.Source = source
		restoreLines(&tree)
	}
	return tree, err
}

func (x *extractor) start(tree syntax.Tree) {
	x.Tree = tree
	x.OperandKinds = operandKinds
	x.marks = reuse.Slice(x.marks, len(tree.Nodes))
	x.definitions, x.uses, x.attributes = x.definitions[:0], x.uses[:0], x.attributes[:0]
	x.opened, x.types, x.typeVars, x.typeDepth = map[node]*scope{}, map[node]facts.ExprID{}, map[node]facts.ExprID{}, 0
	x.imports = imports{modules: map[moduleKey]facts.ExprID{}, bound: map[node]reference{}}
	x.calls = map[string][]node{}
	x.module = x.open(syntax.Root, nil)
	x.lowering.Reset(&x.b, &x.Tree)
	extract.RecordProblems(&x.b, &x.Tree)
}

func (x *extractor) unwrapped(n node) node {
	for x.Kind(n) == kParentheses {
		n = x.First(n)
	}
	return n
}

// lastName returns c of "a.b.c", "a.b.c(d)" or "a.b.c[d]".
func (x *extractor) lastName(n node) string {
	switch x.Kind(n) {
	case kName:
		return x.Text(n)
	case kAttribute:
		return x.Text(x.Child(n, fAttribute))
	case kCall, kSubscript, kType, kDecorator:
		return x.lastName(x.First(n))
	}
	return ""
}

// Package rust reads Rust. The arguments of macros are parsed as code and put into the tree; one walk then finds the
// declarations and the scopes of names; and with every name known, uses and types are lowered to facts.Expr. It expands
// no macro, evaluates no cfg and never opens a second file.
package rust

import (
	_ "embed"
	"path"
	"strings"

	"skel/index/internal/cargo"
	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/reuse"
	"skel/index/internal/syntax"
)

//go:embed prelude.txt
var prelude string

// Language is Rust.
var Language = &lang.Language{
	Name:              "Rust",
	Family:            "rust",
	Extensions:        []string{".rs"},
	LineComment:       "//",
	NewExtractor:      newExtractor,
	NewResolver:       newResolver,
	ResolvesByExports: true,
	Manifests:         []string{cargo.ManifestName},
	Dependencies:      cargo.DependencyNames,
	IsConfig:          isManifest,
	CheckConfig:       checkManifest,
	ProjectName:       projectName,
	Qualifier:         modulePath,
	PlainName:         withDots,
	Prelude:           prelude,
	SelfNames:         []string{"self"},
	Conventions: lang.Conventions{TestFolders: []string{"benches", "fuzz_targets"}, TestEndings: []string{"testutil", "testutils"},
		IndexNames: []string{"mod", "lib"}, DocNames: []string{"mod", "lib"}},
	Usage:   lang.Usage{Doubt: doubt, Published: published, AllowsCycles: true, JudgesDecorators: true},
	Library: lang.Library{Separator: "::", IsStandard: func(module string) bool { return isStandard(strings.Split(module, "::")[0]) }},
	Keywords: `as async await break const continue crate dyn else enum extern fn for if impl in let loop macro_rules match mod
		move mut pub ref return self static struct super trait type union unsafe use where while`,
}

type node = syntax.ID

const none = syntax.None

var operandKinds = syntax.KindsWhere(func(kind syntax.Kind) bool { return kind < kComment || kind > kMutable })

// Rust keeps fields, types and other values apart. What a path names as a value has the meaning of a method, so that
// a field never hides the function of its name.
const (
	asField = facts.AsValue
	asType  = facts.AsType
	asItem  = facts.AsMethod
	// asFree is the meaning of a function or constant of a module, which the linker also asks for as a plain value.
	asFree = facts.AsValue | facts.AsMethod
)

// An extractor holds the state of the file being read; its slices are reused for the next.
type extractor struct {
	syntax.Tree
	parser   parser
	b        facts.Builder
	scopes   extract.Scopes
	lowering extract.Lowering
	header   extract.Header

	marks     []mark // parallel to Nodes
	declared  []node // parallel to the builder's declarations
	uses      []node
	leaves    []leaf
	globs     map[node][]int32 // the leaves that end in "*", by their module
	bounds    map[node][]node  // memo for boundsOf
	imports   map[importKey]facts.ExprID
	following int // how many leaves are being lowered for one another
}

// A mark is what the walk notes about one node.
type mark struct {
	owner  facts.DeclID // the innermost declaration; at a declaration's own node, that one
	module node         // the inline module around it, or none
	holder node         // the declaration around it that says what Self is
	leaf   int32        // of a name that a use declaration binds, its place in leaves plus one
	notUse bool         // a name that declares, or that is part of a longer path
}

func newExtractor(*keys.Rules) lang.Extractor {
	x := &extractor{parser: parser{Parser: syntax.NewParser()}}
	x.header = extract.Header{Tree: &x.Tree, Elide: x.elision}
	return x
}

func (x *extractor) Close() { x.parser.Close() }

func (x *extractor) Extract(_ string, source []byte) *facts.File {
	x.b.Reset()
	tree, err := x.parser.parse(source)
	if err != nil {
		x.b.Problem(1, err.Error())
		return x.b.Finish()
	}
	x.start(tree)
	x.visit(syntax.Root, context{scope: syntax.Root})
	x.scopes.Seal()
	x.finishImports()
	x.finishDeclarations()
	for _, n := range x.uses {
		x.use(n)
	}
	return x.b.Finish()
}

func (x *extractor) start(tree syntax.Tree) {
	x.Tree = tree
	x.OperandKinds = operandKinds
	x.marks = reuse.Slice(x.marks, len(tree.Nodes))
	x.declared, x.uses, x.leaves = append(x.declared[:0], none), x.uses[:0], x.leaves[:0]
	x.imports, x.globs, x.bounds = map[importKey]facts.ExprID{}, map[node][]int32{}, map[node][]node{}
	x.scopes.Reset()
	x.lowering.Reset(&x.b, &x.Tree)
	extract.RecordProblems(&x.b, &x.Tree)
	x.b.Info().Traits |= facts.TakesAdditions
	x.b.Decl(facts.Top).Doc = x.b.Store(x.innerDoc(syntax.Root))
	x.wholeCrate()
	x.everyFile()
}

// name returns the text of a name, without the mark of a raw one.
func (x *extractor) name(n node) string { return strings.TrimPrefix(x.Text(n), "r#") }

// maxPosition bounds the arguments and the parts of a pattern that get a type by their place.
const maxPosition = 64

// position returns the place of n among the operands of its parent, unless it is far back or ".." stands before it.
func (x *extractor) position(n node) (place int, ok bool) {
	for c := range x.Children(x.Parent(n)) {
		if c == n || x.Kind(c) == kRest || place == maxPosition {
			return place, c == n
		}
		if x.IsOperand(c) && x.Nodes[c].Field != fType {
			place++
		}
	}
	return 0, false
}

// isCapitalized tells, by Rust's conventions, a type, a variant or a constant from a variable, a function or a module.
func isCapitalized(name string) bool {
	name = strings.TrimLeft(name, "_")
	return name != "" && name[0] >= 'A' && name[0] <= 'Z'
}

// withDots rewrites a path such as "crate::sink::Sink::matched". One that holds a file's name or a title is left alone.
func withDots(name string) string {
	before, own, inFile := strings.Cut(name, ".rs#")
	if inFile {
		return before + ".rs#" + withDots(own)
	}
	if !strings.Contains(name, "::") || strings.ContainsAny(name, "./ #") {
		return name
	}
	return strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(name, "::"), "crate::"), "::", ".")
}

// modulePath returns the path of a file's module as far as the folders tell it.
func modulePath(file string) string {
	module := strings.TrimSuffix(file, ".rs")
	if base := path.Base(module); base == "mod" || base == "lib" || base == "main" {
		module = path.Dir(module)
	}
	return cargo.CrateName(strings.TrimSuffix(strings.ReplaceAll(module+"/", "/src/", "/"), "/"))
}

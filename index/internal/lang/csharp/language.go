// Package csharp reads C#. One walk over the tree finds the declarations and the scopes of names; then, with every
// name known, uses and types are lowered to facts.Expr. It runs neither a compiler nor MSBuild, and its extractor
// never opens a second file.
package csharp

import (
	_ "embed"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/reuse"
	"skel/index/internal/syntax"
)

//go:embed prelude.cs.txt
var prelude string

const (
	extension             = ".cs"
	family    lang.Family = "dotnet"
)

// Language is C#.
var Language = &lang.Language{
	Name:              "C#",
	Family:            family,
	Extensions:        []string{extension},
	LineComment:       "//",
	NewExtractor:      newExtractor,
	NewResolver:       newResolver,
	ResolvesByExports: true,
	IsConfig:          isBuildFile,
	CheckConfig:       checkBuildFile,
	Prelude:           prelude,
	Manifests:         []string{"*.csproj", "Directory.Build.props", "Directory.Packages.props"},
	Library:           library,
	Conventions:       conventions,
	Usage:             lang.Usage{Doubt: doubt, Published: published},
	Keywords: `abstract as async await base break case catch checked class const continue default delegate do else enum event
		explicit extern finally fixed for foreach get global goto if implicit in init interface internal is lock namespace new
		operator out override params partial private protected public readonly record ref required return sealed set sizeof
		stackalloc static struct switch this throw try typeof unchecked unsafe using var virtual void volatile when where while
		with yield`,
}

type node = syntax.ID

const none = syntax.None

var operandKinds = syntax.KindsWhere(func(kind syntax.Kind) bool {
	return kind != kComment && kind != kModifier && kind != kAttributes
})

// An extractor holds the state of the file being read; its slices are reused for the next.
type extractor struct {
	syntax.Tree
	parser   *syntax.Parser
	b        facts.Builder
	scopes   extract.Scopes
	lowering extract.Lowering
	header   extract.Header
	finder   *keys.Finder[node]

	marks    []mark // parallel to Nodes
	declared []node // parallel to the builder's declarations, but for those that are added after the walk
	classes  []class
	uses     []node

	fileNamespace string                  // that of "namespace N;"
	modules       map[string]facts.ExprID // the Tentative imports, by spec
	statics       []node                  // the types of "using static"

	action     node          // the method whose attributes are being shown to the finder
	reassigned map[node]bool // the declared names of the variables that are assigned to; nil until it is needed
}

// A mark is what the walk notes about one node.
type mark struct {
	owner    facts.DeclID // the innermost declaration; at a declaration's own node, that one
	class    int32        // the innermost class whose body holds the node
	returned node         // of a lambda, the first value that it returns
	notUse   bool         // a name that declares or labels, or that is part of a longer one
}

// A class is a type with members. Number 0 stands for the file.
type class struct {
	decl  facts.DeclID
	whole node
	outer int32
	// open says that the file does not show all its members: it has a base, or other parts.
	open bool
}

func newExtractor(rules *keys.Rules) lang.Extractor {
	x := &extractor{parser: syntax.NewParser()}
	x.header = extract.Header{Tree: &x.Tree, Elide: x.elision}
	x.finder = keys.NewFinder(rules, string(family), keySource{x}, &x.b)
	return x
}

func (x *extractor) Close() { x.parser.Close() }

func (x *extractor) Extract(_ string, source []byte) *facts.File {
	x.b.Reset()
	tree, err := parse(x.parser, source)
	if err != nil {
		x.b.Problem(1, err.Error())
		return x.b.Finish()
	}
	x.start(tree)
	x.b.Info().Traits |= facts.Nominal | facts.Reified | facts.CallsExtensions
	if isGenerated(source) {
		x.b.Info().Traits |= facts.Generated
	}
	x.openNamespaces()
	x.visit(syntax.Root, context{block: syntax.Root})
	x.scopes.Seal()
	x.exportGlobalUsings()
	x.finishDeclarations()
	x.findKeys()
	for _, n := range x.uses {
		x.use(n)
	}
	return x.b.Finish()
}

func (x *extractor) start(tree syntax.Tree) {
	x.Tree = tree
	x.OperandKinds = operandKinds
	x.marks = reuse.Slice(x.marks, len(tree.Nodes))
	x.declared, x.classes, x.uses = append(x.declared[:0], none), append(x.classes[:0], class{}), x.uses[:0]
	x.modules, x.statics = map[string]facts.ExprID{}, x.statics[:0]
	x.scopes.Reset()
	x.lowering.Reset(&x.b, &x.Tree)
	extract.RecordProblems(&x.b, &x.Tree)
}

// Package java reads Java. One walk over the tree finds the declarations and the scopes of names; then,
// with every name known, uses and types are lowered to facts.Expr. It runs no compiler and never opens
// a second file.
package java

import (
	"bytes"
	_ "embed"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/reuse"
	"skel/index/internal/syntax"
)

//go:embed prelude.java.txt
var prelude string

// Language is Java, which shares its packages with Scala.
var Language = &lang.Language{
	Name:              "Java",
	Stubs:             stubs,
	Extensions:        []string{".java"},
	LineComment:       "//",
	NewExtractor:      newExtractor,
	NewResolver:       jvm.NewResolver,
	ResolvesByExports: true,
	Prelude:           prelude,
	Family:            jvm.Family,
	Manifests:         jvm.Manifests,
	Conventions:       lang.Conventions{FoldersSpellPackage: true, TestFolders: []string{"testFixtures", "androidTest"}, DocNames: []string{"package-info"}},
	Library:           jvm.Library,
	Usage:             lang.Usage{Doubt: jvm.Doubt, Published: jvm.Published},
	Keywords: `abstract break case catch class continue default do else enum extends final finally for if implements import
		instanceof interface native new package permits private protected public record return sealed static super switch
		synchronized this throw throws try var void volatile when while yield`,
}

type node = syntax.ID

const none = syntax.None

var operandKinds = syntax.KindsWhere(func(kind syntax.Kind) bool {
	return kind != kComment && kind != kModifiers && kind != kAnnotation && kind < tPublic
})

// An extractor holds the state of the file being read; its slices are reused for the next.
type extractor struct {
	syntax.Tree
	parser   *syntax.Parser
	b        facts.Builder
	scopes   extract.Scopes
	lowering extract.Lowering
	imports  jvm.Imports
	header   extract.Header
	finder   *keys.Finder[node]

	marks    []mark // parallel to Nodes
	declared []node // parallel to the builder's declarations, but for the hidden ones at their end
	classes  []class
	uses     []node

	reassigned map[node]bool // the declared names of the variables that are assigned to; nil until it is needed

	importedMembers map[string][]facts.ExprID // the owners that static imports name, by member
	importedOwners  []facts.ExprID            // the types whose members are all imported
}

// A mark is what the walk notes about one node.
type mark struct {
	owner    facts.DeclID // the innermost declaration; at a declaration's own node, that one
	class    int32        // the innermost class whose body holds the node
	returned node         // of a lambda, the first value that it returns
	notUse   bool         // a name that declares or labels
}

// A class is the body of a type, named or not. Number 0 stands for the file.
type class struct {
	decl     facts.DeclID
	body     node
	outer    int32
	inherits bool
}

func newExtractor(rules *keys.Rules) lang.Extractor {
	x := &extractor{parser: syntax.NewParser()}
	x.header = extract.Header{Tree: &x.Tree, Elide: x.elision}
	x.finder = keys.NewFinder(rules, string(jvm.Family), keySource{x}, &x.b)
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
	x.b.Info().Traits |= facts.Nominal
	x.readImports()
	x.visit(syntax.Root, context{block: syntax.Root})
	x.scopes.Seal()
	x.finishDeclarations()
	if bytes.Contains(source, []byte("lombok.")) {
		x.generateLombok()
	}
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
	x.importedMembers, x.importedOwners = map[string][]facts.ExprID{}, x.importedOwners[:0]
	x.scopes.Reset()
	x.lowering.Reset(&x.b, &x.Tree)
	x.imports.Reset(&x.b)
	extract.RecordProblems(&x.b, &x.Tree)
}

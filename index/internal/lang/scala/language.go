// Package scala reads Scala 2 and 3. One walk over the tree finds the declarations and the scopes of names;
// then, with every name known, uses and types are lowered to facts.Expr. It runs no compiler and never
// opens a second file, so it applies no implicit conversion and finds no given.
package scala

import (
	_ "embed"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/scala/internal/ast"
	"skel/index/internal/reuse"
	"skel/index/internal/syntax"
)

//go:embed prelude.scala.txt
var prelude string

// Language is Scala, which shares its packages with Java.
var Language = &lang.Language{
	Name:              "Scala",
	Extensions:        []string{".scala"},
	LineComment:       "//",
	NewExtractor:      newExtractor,
	NewResolver:       jvm.NewResolver,
	ResolvesByExports: true,
	Prelude:           prelude,
	Family:            jvm.Family,
	Manifests:         []string{"build.sbt"},
	Conventions:       lang.Conventions{FoldersSpellPackage: true, IndexNames: []string{"package"}},
	NamedArguments:    true,
	Library:           jvm.Library,
	Usage:             usage,
	Keywords: `abstract case catch class def do else enum export extends extension final finally for given if implicit import lazy
		match new object override package private protected return sealed super then this throw trait try type using val
		var while with yield`,
}

type node = syntax.ID

const none = syntax.None

// asTerm is the meaning of every name that is no type. It finds Java's fields and methods alike.
const asTerm = facts.AsValue | facts.AsMethod

// An extractor holds the state of the file being read; its slices are reused for the next.
type extractor struct {
	syntax.Tree
	parser   ast.Parser
	b        facts.Builder
	scopes   extract.Scopes
	lowering extract.Lowering
	imports  jvm.Imports
	header   extract.Header
	finder   *keys.Finder[node]

	marks      []mark // parallel to Nodes
	declared   []node // parallel to the builder's declarations, but for the hidden ones at their end
	openings   []opening
	uses       []node
	extensions map[extensionKey][]facts.DeclID
	clauses    []node   // imports and exports
	packages   []string // those whose members the file sees, outermost first

	companions map[companionKey]facts.DeclID
	opened     map[openedKey]facts.ExprID
}

// A mark is what the walk notes about one node.
type mark struct {
	owner   facts.DeclID // the innermost declaration; at a declaration's own node, that one
	class   facts.DeclID // the innermost class or object whose body holds the node
	opening int32        // the innermost one
}

func newExtractor(rules *keys.Rules) lang.Extractor {
	x := &extractor{}
	x.header = extract.Header{Tree: &x.Tree, Elide: x.elision}
	x.finder = keys.NewFinder(rules, string(jvm.Family), keySource{x}, &x.b)
	return x
}

func (x *extractor) Close() {}

func (x *extractor) Extract(_ string, source []byte) *facts.File {
	x.start(x.parser.Parse(source))
	x.b.Info().Traits |= facts.Nominal
	x.visitChildren(syntax.Root, context{scope: syntax.Root, members: true, pkg: x.readPackage()})
	x.scopes.Seal()
	x.readImports()
	x.finishDeclarations()
	x.findKeys()
	for _, n := range x.uses {
		x.use(n)
	}
	return x.b.Finish()
}

func (x *extractor) start(tree syntax.Tree) {
	x.Tree = tree
	x.marks = reuse.Slice(x.marks, len(tree.Nodes))
	x.declared, x.openings = append(x.declared[:0], none), append(x.openings[:0], opening{})
	x.uses, x.clauses, x.packages = x.uses[:0], x.clauses[:0], x.packages[:0]
	x.extensions = map[extensionKey][]facts.DeclID{}
	x.companions, x.opened = map[companionKey]facts.DeclID{}, map[openedKey]facts.ExprID{}
	x.b.Reset()
	x.scopes.Reset()
	x.lowering.Reset(&x.b, &x.Tree)
	x.imports.Reset(&x.b)
	extract.RecordProblems(&x.b, &x.Tree)
}

// name returns the text of a name without its backquotes.
func (x *extractor) name(n node) string { return strings.Trim(x.Text(n), "`") }

func (x *extractor) nameOf(n node) string { return x.name(x.Child(n, ast.NameField)) }

func (x *extractor) owner(n node) node { return x.Child(n, ast.OwnerField) }

// operands returns the children of n that play no special role.
func (x *extractor) operands(n node) []node { return x.inField(n, 0) }

func (x *extractor) inField(n node, field syntax.Field) (found []node) {
	for c := range x.Children(n) {
		if x.Nodes[c].Field == field && x.isOperand(c) {
			found = append(found, c)
		}
	}
	return found
}

func (x *extractor) isOperand(n node) bool {
	return x.Kind(n) != ast.Comment && x.Kind(n) != ast.Implicit
}

// position returns the number of n among the children of its parent that play its role.
func (x *extractor) position(n node) (index int) {
	for c := x.Parent(n) + 1; c < n; c = x.Nodes[c].After {
		if x.Nodes[c].Field == x.Nodes[n].Field && x.isOperand(c) {
			index++
		}
	}
	return index
}

func (x *extractor) hasModifier(n node, kind syntax.Kind) bool {
	return x.Has(x.ChildOfKind(n, ast.Modifiers), kind)
}

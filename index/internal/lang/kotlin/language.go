// Package kotlin reads Kotlin. One walk over the tree finds the declarations, the scopes of local names and the
// implicit receivers; then uses and types are lowered to facts.Expr. It runs no compiler and never opens a second file.
package kotlin

import (
	_ "embed"
	"path"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
	"skel/index/internal/reuse"
	"skel/index/internal/syntax"
)

//go:embed prelude.kt.txt
var prelude string

// Language is Kotlin, which shares its packages with Java and Scala.
var Language = &lang.Language{
	Name:              "Kotlin",
	Extensions:        []string{".kt", ".kts"},
	LineComment:       "//",
	NewExtractor:      newExtractor,
	NewResolver:       jvm.NewResolver,
	ResolvesByExports: true,
	NamedByPath:       func(file string) bool { return !isScript(file) }, // Java reaches its top level as FileKt
	NamedArguments:    true,
	Prelude:           prelude,
	Family:            jvm.Family,
	Manifests:         jvm.Manifests,
	Conventions: lang.Conventions{FoldersSpellPackage: true, TestFolders: []string{"testFixtures", "androidTest", "androidUnitTest",
		"androidHostTest", "androidDeviceTest", "androidInstrumentedTest", "commonTest", "jvmTest", "jsTest", "wasmJsTest", "nativeTest",
		"iosTest", "appleTest", "desktopTest"}},
	Library: jvm.Library,
	Usage:   lang.Usage{Doubt: doubt, Published: jvm.Published},
	Keywords: `abstract actual annotation as break by catch class companion const constructor continue data do else enum expect
		final finally for fun if import in infix init inline inner interface internal is lateinit object open operator override
		package private protected public return sealed super suspend this throw try typealias val var vararg when where while`,
}

func isScript(file string) bool { return path.Ext(file) == ".kts" }

type node = syntax.ID

const none = syntax.None

var operandKinds = syntax.KindsWhere(func(kind syntax.Kind) bool { return kind != ast.Comment })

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

	isScript  bool
	marks     []mark // parallel to Nodes
	declared  []node // parallel to the builder's declarations, but for the hidden ones at their end
	receivers []receiver
	uses      []node

	ownPackage   facts.ExprID
	imported     map[string][]importedName // by the name that the file uses
	opened       []facts.ExprID            // the classes whose members are all imported
	companions   map[facts.DeclID]facts.DeclID
	nested       map[memberKey]facts.DeclID // the types inside classes
	memberNames  map[string]bool            // of all classes
	superclasses map[node]node
	ownOffers    map[offerKey]facts.ExprID
	offered      map[offerKey][]facts.DeclID
	narrowings   map[string][]narrowing // by how the value is written
}

type memberKey struct {
	class facts.DeclID
	name  string
}

// A mark is what the walk notes about one node.
type mark struct {
	owner    facts.DeclID // the innermost declaration; at a declaration's own node, that one
	receiver int32        // the innermost one
}

func newExtractor(rules *keys.Rules) lang.Extractor {
	x := &extractor{}
	x.header = extract.Header{Tree: &x.Tree, Elide: x.elision}
	x.finder = keys.NewFinder(rules, string(jvm.Family), keySource{x}, &x.b)
	return x
}

func (x *extractor) Close() {}

func (x *extractor) Extract(file string, source []byte) *facts.File {
	x.start(x.parser.Parse(source))
	x.isScript = isScript(file)
	x.b.Info().Traits |= facts.Nominal
	x.readImports()
	x.visitChildren(syntax.Root, context{block: syntax.Root})
	x.scopes.Seal()
	x.finishDeclarations()
	x.addGeneratedMembers()
	x.publishOffers()
	x.publishToJava(file)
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
	x.declared, x.receivers = append(x.declared[:0], none), append(x.receivers[:0], receiver{})
	x.uses, x.opened = x.uses[:0], x.opened[:0]
	x.imported, x.companions = map[string][]importedName{}, map[facts.DeclID]facts.DeclID{}
	x.offered, x.narrowings = map[offerKey][]facts.DeclID{}, map[string][]narrowing{}
	x.nested, x.memberNames = map[memberKey]facts.DeclID{}, map[string]bool{}
	x.superclasses, x.ownOffers = map[node]node{}, map[offerKey]facts.ExprID{}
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

func (x *extractor) typeOf(n node) node { return x.Child(n, ast.TypeField) }

func (x *extractor) valueOf(n node) node { return x.Child(n, ast.ValueField) }

// all returns the children of n that are of a kind.
func (x *extractor) all(n node, kind syntax.Kind) (found []node) {
	for c := range x.Children(n) {
		if x.Kind(c) == kind {
			found = append(found, c)
		}
	}
	return found
}

// plainOperands returns the operands of n that play no special role.
func (x *extractor) plainOperands(n node) (found []node) {
	for c := range x.Children(n) {
		if x.Nodes[c].Field == 0 && x.IsOperand(c) {
			found = append(found, c)
		}
	}
	return found
}

func (x *extractor) params(n node) []node { return x.all(x.ChildOfKind(n, ast.Params), ast.Param) }

func (x *extractor) arguments(n node) []node {
	return x.all(x.ChildOfKind(n, ast.Arguments), ast.Argument)
}

// operand returns what follows the operator of n.
func (x *extractor) operand(n node) node {
	return x.valueOf(x.ChildOfKind(x.ChildOfKind(n, ast.Arguments), ast.Argument))
}

// keyword returns the word that tells sorts of a declaration apart, such as "var" or "interface".
func (x *extractor) keyword(n node) string { return x.Text(x.ChildOfKind(n, ast.Keyword)) }

func (x *extractor) hasModifier(n node, word string) bool {
	for c := range x.Children(x.ChildOfKind(n, ast.Modifiers)) {
		if x.Kind(c) == ast.Keyword && x.Text(c) == word {
			return true
		}
	}
	return false
}

func (x *extractor) annotations(n node) []node {
	return x.all(x.ChildOfKind(n, ast.Modifiers), ast.Annotation)
}

// annotation returns that of a declaration with a name, qualified or not, or none.
func (x *extractor) annotation(n node, name string) node {
	for c := range x.Children(x.ChildOfKind(n, ast.Modifiers)) {
		if x.Kind(c) == ast.Annotation && x.nameOf(x.typeOf(c)) == name {
			return c
		}
	}
	return none
}

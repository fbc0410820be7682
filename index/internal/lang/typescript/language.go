// Package typescript reads TypeScript and JavaScript, also in Vue and Svelte files. One walk over the tree finds the declarations and
// the scopes of names; then, with every name known, uses and types are lowered to facts.Expr.
// It runs no compiler and never opens a second file.
package typescript

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/typescript/internal/component"
	"skel/index/internal/lang/typescript/internal/modules"
	"skel/index/internal/packagejson"
	"skel/index/internal/reuse"
	"skel/index/internal/syntax"
)

//go:embed prelude.d.ts
var prelude string

// Language is TypeScript and JavaScript, which import each other freely.
var Language = &lang.Language{
	Name:           "TypeScript/JavaScript",
	Stubs:          stubs,
	Extensions:     []string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", component.Vue, component.Svelte},
	NamedByPath:    component.Is,
	SuppliedName:   suppliedName,
	LineComment:    "//",
	NewExtractor:   newExtractor,
	NewResolver:    modules.New,
	IsConfig:       modules.IsConfig,
	CheckConfig:    modules.CheckConfig,
	Prelude:        prelude,
	Family:         family,
	Manifests:      []string{"package.json"},
	Dependencies:   dependencies,
	Interpreters:   []string{"node", "nodejs", "deno", "bun", "tsx", "ts-node"},
	MayInjectNames: true,
	DefaultExport:  "default",
	PlainName:      func(name string) string { return strings.Replace(name, ".prototype.", ".", 1) },
	ProjectName:    projectName,
	Conventions: lang.Conventions{
		TestFolders:   []string{"__tests__", "__mocks__", "__fixtures__", "spec", "stories", ".storybook", "cypress"},
		VendorFolders: []string{".yarn", "public"},
		TestEndings:   []string{"spec", "stories", "story", "e2e-spec"},
		StubEnding:    ".d", IndexNames: []string{"index"},
	},
	Library: lang.Library{IsStandard: packagejson.IsBuiltin, Separator: "#",
		Acting: []string{"fs", "fs/promises", "child_process", "http", "https", "net", "worker_threads"}},
	Usage: usage,
	Keywords: `abstract as async await break case catch class const constructor continue declare default delete do else enum
		export extends finally for from function get if implements import in infer instanceof interface keyof let namespace
		new of override private protected public readonly return satisfies set static super switch this throw try type
		typeof var void while yield`,
}

const family = "javascript"

type node = syntax.ID

const none = syntax.None

var operandKinds = syntax.KindsWhere(func(kind syntax.Kind) bool { return kind < firstToken && kind != kComment })

// An extractor holds the state of the file being read; its slices are reused for the next.
type extractor struct {
	syntax.Tree
	parser *syntax.Parser
	b      facts.Builder
	finder *keys.Finder[node]

	view         *view // nil unless the file is a component
	javascript   bool
	typings      bool // a .d.ts file
	isModule     bool
	listsExports bool // it has an export list or assignment, so a .d.ts file exports nothing else

	marks    []mark // parallel to Nodes
	scopes   extract.Scopes
	lowering extract.Lowering
	declared []declared // parallel to the builder's declarations
	topLevel map[string]facts.DeclID
	imports  map[importKey]int
	tested   map[string]bool              // the names whose type some condition tests
	routers  map[string]keys.Origin[node] // by name; see noteRouter

	expectations map[node]facts.ExprID // see expected
	notTests     map[node]bool         // see rejectOwnRunners

	// What the walk leaves for the second pass.
	uses        []pendingUse
	exports     []pendingExport
	tests       []pendingTest
	assignments []pendingUse
	spreads     []node
	namespaces  []facts.DeclID

	shared map[sharedName]facts.DeclID // see shareNamespaces
	docs   docTypes
	line   extract.Line // the signature being written
}

// A mark is what the passes note about one node.
type mark struct {
	decl facts.DeclID // the declaration that owns the node's subtree, if it starts here
	// chain links a function to its last return statement, and each of those to the one before.
	chain  node
	notUse bool // a name that declares, exports or labels rather than uses
}

type pendingUse struct {
	at   node
	from facts.DeclID
}

func newExtractor(rules *keys.Rules) lang.Extractor {
	x := &extractor{parser: syntax.NewParser()}
	x.finder = keys.NewFinder(rules, family, keySource{x}, &x.b)
	return x
}

func (x *extractor) Close() { x.parser.Close() }

func (x *extractor) Extract(file string, source []byte) *facts.File {
	x.b.Reset()
	if isTemplate(file) {
		return x.extractTemplate(source)
	}
	extension := path.Ext(file)
	tree, err := x.parseFile(file, source)
	if err != nil {
		x.b.Problem(1, err.Error())
		return x.b.Finish()
	}
	x.notTests = map[node]bool{}
	x.walk(tree, extension)
	// A test is declared before its runner's name can be looked up, so the rare file that misled the walk gets another.
	if x.rejectOwnRunners() {
		x.b.Reset()
		x.walk(tree, extension)
	}
	x.shareNamespaces()
	x.finishAssignments()
	x.finishSpreads()
	x.finishAliases()
	x.finishExports()
	x.finishDeclarations()
	x.finishComponent()
	x.finishDocDefinitions()
	x.finishUses()
	x.finder.Flush()
	x.finishAngular(file)
	x.b.Import(modules.AutoImports, 1, facts.Supplied|facts.Unwritten|facts.WholePackage)
	return x.b.Finish()
}

// parseFile parses source in the dialect that the file's name says.
func (x *extractor) parseFile(file string, source []byte) (syntax.Tree, error) {
	if component.Is(file) {
		return x.parseComponent(file, source)
	}
	extension := path.Ext(file)
	x.view, x.javascript = nil, strings.Contains(extension, "js")
	x.typings = strings.HasSuffix(strings.TrimSuffix(file, extension), ".d")
	if x.javascript || extension == ".tsx" {
		return x.parse(tsxGrammar(), source)
	}
	return x.parse(tsGrammar(), source)
}

// walk is the first pass: it finds the declarations and the scopes.
func (x *extractor) walk(tree syntax.Tree, extension string) {
	x.start(tree)
	x.b.Info().Traits |= facts.ImportsVariants
	x.isModule = extension[1] == 'm' || extension[1] == 'c'
	top := context{block: syntax.Root, function: syntax.Root}
	if x.view != nil {
		x.walkComponent(top)
	} else {
		x.visit(syntax.Root, top)
	}
	x.scopes.Seal()
}

func (x *extractor) start(tree syntax.Tree) {
	x.Tree = tree
	x.OperandKinds = operandKinds
	x.marks = reuse.Slice(x.marks, len(tree.Nodes))
	x.scopes.Reset()
	x.declared = append(x.declared[:0], declared{})
	x.topLevel, x.imports = map[string]facts.DeclID{}, map[importKey]int{}
	x.uses, x.exports, x.assignments = x.uses[:0], x.exports[:0], x.assignments[:0]
	x.finder.Reset()
	x.routers, x.tested, x.expectations = map[string]keys.Origin[node]{}, map[string]bool{}, map[node]facts.ExprID{}
	x.spreads, x.namespaces, x.tests, x.shared = x.spreads[:0], x.namespaces[:0], x.tests[:0], nil
	x.listsExports, x.docs = false, docTypes{}
	x.lowering.Reset(&x.b, &x.Tree)
	if x.view != nil && x.view.Problem != "" {
		x.b.Problem(x.view.ProblemLine, x.view.Problem)
	}
	extract.RecordProblems(&x.b, &x.Tree)
}

// operand returns the operand of n with the given number, from 0, or none.
func (x *extractor) operand(n node, index int) node {
	for c := range x.Children(n) {
		if x.IsOperand(c) {
			if index == 0 {
				return c
			}
			index--
		}
	}
	return none
}

// position returns the number of n among the comma-separated operands of its parent.
func (x *extractor) position(n node) int {
	parent := x.Parent(n)
	index, from := 0, x.Nodes[parent].Start
	for c := range x.Children(parent) {
		index += bytes.Count(x.Source[min(from, x.Nodes[c].Start):x.Nodes[c].Start], []byte{','})
		if c == n {
			break
		}
		from = x.Nodes[c].End
	}
	return index
}

// bare looks through parentheses and the operators that only adjust a type.
func (x *extractor) bare(n node) node {
	for {
		switch x.Kind(n) {
		case kParenthesizedExpression, kAsExpression, kSatisfiesExpression, kNonNullExpression:
			n = x.operand(n, 0)
		case kTypeAssertion:
			n = x.operand(n, 1)
		default:
			return n
		}
	}
}

// dressed is the inverse of bare: the outermost expression that stands for n.
func (x *extractor) dressed(n node) node {
	for {
		switch parent := x.Parent(n); x.Kind(parent) {
		case kParenthesizedExpression, kAsExpression, kSatisfiesExpression, kNonNullExpression, kTypeAssertion:
			n = parent
		default:
			return n
		}
	}
}

func (x *extractor) isFunction(n node) bool {
	return x.Kind(n) == kArrowFunction || x.Kind(n) == kFunctionExpression
}

// stringValue returns the text of a string, or of a template with no substitution.
func (x *extractor) stringValue(n node) (string, bool) {
	if kind := x.Kind(n); kind != kString && (kind != kTemplateString || x.Has(n, kTemplateSubstitution)) {
		return "", false
	}
	if text := x.Text(n); len(text) >= 2 {
		return text[1 : len(text)-1], true
	}
	return "", false
}

// nameText returns the name that n spells, without quotes.
func (x *extractor) nameText(n node) string {
	if text, ok := x.stringValue(n); ok {
		return text
	}
	if x.Kind(n) == kComputedPropertyName {
		if text, ok := x.stringValue(x.operand(n, 0)); ok {
			return text
		}
		return strings.Join(strings.Fields(x.Text(n)), "")
	}
	return x.Text(n)
}

// calleeName returns the last name of what a call calls.
func (x *extractor) calleeName(call node) string {
	switch callee := x.Child(call, fFunction); x.Kind(callee) {
	case kIdentifier:
		return x.Text(callee)
	case kMemberExpression:
		return x.Text(x.Child(callee, fProperty))
	default:
		return ""
	}
}

func (x *extractor) argument(call node, index int) node {
	if arguments := x.Child(call, fArguments); x.Kind(arguments) == kArguments {
		return x.operand(arguments, index)
	}
	return none
}

func projectName(read func(path string) ([]byte, error)) string {
	var manifest struct{ Name string }
	text, err := read("package.json")
	if err != nil || json.Unmarshal(text, &manifest) != nil {
		return ""
	}
	return manifest.Name[strings.LastIndexByte(manifest.Name, '/')+1:]
}

func dependencies(text []byte) (names []string) {
	manifest, err := packagejson.Parse(text)
	if err != nil {
		return nil // CheckConfig reports it
	}
	for _, listed := range [...]map[string]string{manifest.Dependencies, manifest.DevDependencies, manifest.PeerDependencies} {
		names = slices.AppendSeq(names, maps.Keys(listed))
	}
	return names
}

package typescript

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/typescript/internal/component"
	"skel/index/internal/lang/typescript/internal/repair"
	"skel/index/internal/syntax"
)

// A view is what the extractor knows of a Vue or Svelte file, beyond the tree of its code.
//
// The component is a function that takes its props, and a tag is a call of it. It owns the template and the statements
// that run for each instance, and its members are its props and what Vue's options declare. The scripts' other
// declarations are the file's, like those of any module.
type view struct {
	*component.Component
	name   string
	svelte bool

	// The rest is found anew by each walk.
	id       facts.DeclID
	template node
	members  map[string]facts.DeclID
	// options is the object that Vue's "export default" holds, and registered has the values of its "components" by tag.
	options    node
	registered map[string]node
	// props is the call that returns the props, as in "const { a } = defineProps()", if they are fields of some type.
	props node
	bases []base
	// retyped are the members whose types are not those of their values.
	retyped []retypedMember
}

// parseComponent returns one tree for the scripts and the template, with the lines of the file itself.
func (x *extractor) parseComponent(file string, source []byte) (syntax.Tree, error) {
	c := component.Read(file, source)
	x.view = &view{Component: c, name: component.Name(file), svelte: path.Ext(file) == component.Svelte}
	x.javascript = !slices.ContainsFunc(c.Scripts, func(s component.Script) bool { return strings.HasPrefix(s.Lang, "ts") })
	x.typings = false
	joined, from := syntax.NewJoin(c.Code, kProgram), 0
	add := func(piece syntax.Tree) {
		joined.Append(piece)
		joined.HasError, joined.TooDeep = joined.HasError || piece.HasError, joined.TooDeep || piece.TooDeep
	}
	for _, script := range c.Scripts {
		grammar := tsxGrammar
		if script.Lang == "ts" {
			grammar = tsGrammar
		}
		piece, err := x.parse(grammar(), c.Code[from:script.End])
		if err != nil {
			return piece, err
		}
		add(piece)
		from = script.End
	}
	template, err := repair.Parse(x.parser, tsGrammar(), c.Code[from:])
	if err != nil {
		return template, err
	}
	add(template)
	for n := syntax.Root + 1; int(n) < len(joined.Nodes); n++ {
		line := &joined.Nodes[n].Line
		*line = c.Lines[min(int(*line), len(c.Lines))-1]
	}
	return joined.Tree, nil
}

// scriptOf returns the script that n lies in, or nil if that is the template.
func (x *extractor) scriptOf(n node) *component.Script {
	for i, script := range x.view.Scripts {
		if int(x.Nodes[n].Start) < script.End {
			return &x.view.Scripts[i]
		}
	}
	return nil
}

func (x *extractor) isPerInstance(n node) bool {
	script := x.scriptOf(n)
	return script != nil && script.PerInstance
}

// walkComponent is the first pass over a component.
func (x *extractor) walkComponent(top context) {
	v := x.view
	*v = view{Component: v.Component, name: v.name, svelte: v.svelte, template: node(len(x.Nodes)),
		members: map[string]facts.DeclID{}, registered: map[string]node{}}
	x.isModule = true
	exported := none
	for n := range x.Children(syntax.Root) {
		if x.scriptOf(n) == nil {
			v.template = min(v.template, n)
		} else if x.Kind(n) == kExportStatement && x.Has(n, tDefault) && !v.svelte {
			exported = n
		}
	}
	if class := x.Child(exported, fDeclaration); x.Kind(class) == kClassDeclaration { // the class is the component
		x.visit(exported, top)
		v.id = x.marks[class].decl
	} else {
		x.declareComponent(exported)
	}
	inner := context{owner: v.id, block: syntax.Root, function: syntax.Root, local: true}
	for n := range x.Children(syntax.Root) {
		switch {
		case n == exported && x.declared[v.id].class != none:
		case n == exported && x.Child(n, fDeclaration) == none, n >= v.template, x.isPerInstance(n) && x.onlyRuns(n):
			x.visit(n, inner)
		default:
			x.visit(n, top)
		}
	}
	x.bindGenerics()
	x.bindReactive()
}

// isInstanceVariable reports whether d is a variable that each instance of the component computes. The calls in its
// value are the component's, or a trace would miss "const cart = useCart()".
func (x *extractor) isInstanceVariable(d facts.DeclID) bool {
	decl := x.b.Decl(d)
	return x.view != nil && x.view.id != facts.Top && decl.Kind == facts.KindVariable && decl.Parent == facts.Top && x.isPerInstance(x.declared[d].at)
}

// onlyRuns reports whether a statement at the top of a script declares nothing.
func (x *extractor) onlyRuns(n node) bool {
	switch x.Kind(n) {
	case kExpressionStatement:
		return x.Kind(x.operand(n, 0)) != kNamespace
	case kIfStatement, kForStatement, kForInStatement, kStatementBlock, syntax.Other:
		return true
	}
	return false
}

// declareComponent declares the component and its members. exported is Vue's "export default", or none.
func (x *extractor) declareComponent(exported node) {
	v := x.view
	doc := v.Doc
	if doc == "" {
		doc = x.docBefore(exported)
	}
	start := max(v.Start, 1)
	v.id = x.b.Declare(facts.Decl{
		Name: x.b.Intern(v.name), Signature: x.b.Store("component " + v.name), Doc: x.b.Store(extract.Clip(doc, extract.MaxDoc)),
		Kind: facts.KindFunction, Flags: facts.Exported | facts.Markup, Line: start, Start: start, End: max(v.End, start),
	})
	x.declared = append(x.declared, declared{})
	x.offer("default", x.b.Named(v.id), start)
	x.declareOptions(x.operand(exported, 0))
	for n := range x.Children(syntax.Root) {
		if x.isPerInstance(n) {
			x.declareProps(n)
		}
	}
}

// bindGenerics makes the type parameters of <script generic="…">, which stand on the template's function, those of the file.
func (x *extractor) bindGenerics() {
	if int(x.view.template) == len(x.Nodes) {
		return
	}
	for p := range x.Children(x.Child(x.bare(x.operand(x.view.template, 0)), fTypeParameters)) {
		x.bind(x.Child(p, fName), syntax.Root, binding{Meaning: facts.AsType})
	}
}

// bindReactive binds the variables that Svelte declares for "$: total = …".
func (x *extractor) bindReactive() {
	for n := range x.Children(syntax.Root) {
		if !x.view.svelte || !strings.HasPrefix(x.Text(n), "$:") {
			continue
		}
		assignment := x.operand(x.ChildOfKind(n, kExpressionStatement), 0)
		name := x.Child(assignment, fLeft)
		text := x.Text(name)
		if x.Kind(assignment) == kAssignmentExpression && x.Kind(name) == kIdentifier && text[0] != '$' &&
			x.topLevel[text] == facts.Top && x.view.members[text] == facts.Top {
			x.bind(name, syntax.Root, binding{Meaning: facts.AsValue})
		}
	}
}

// finishComponent gives the component and its members their types.
func (x *extractor) finishComponent() {
	v := x.view
	if v == nil || x.declared[v.id].class != none {
		return
	}
	for _, m := range v.retyped {
		t := m.lower(x.declared[m.id].at)
		x.b.Decl(m.id).Type = t
	}
	var supers []facts.ExprID
	for _, b := range v.bases {
		supers = append(supers, b.lower(b.at))
	}
	instance := x.b.Self(v.id)
	signature := x.b.Func(nil, []facts.ExprID{instance}, false, instance)
	d := x.b.Decl(v.id)
	d.Type, d.Supers = x.b.Merge(x.b.Static(v.id), signature), x.b.List(supers)
	// With a meaning it would merge with what the script declares under the same name.
	if b := x.scopes.Find(v.name, syntax.Root, facts.AsEither); b == nil || b.Decl == facts.Top {
		d.Meaning = facts.AsEither
	}
}

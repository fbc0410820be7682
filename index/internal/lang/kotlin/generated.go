package kotlin

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
	"skel/index/internal/syntax"
)

const static = facts.IsStatic | facts.EitherSide

// addGeneratedMembers declares what the compiler adds to classes, as far as types flow through it.
func (x *extractor) addGeneratedMembers() {
	for i, n := range x.declared {
		id := facts.DeclID(i)
		switch class := x.b.Decl(id).Parent; {
		case x.Kind(n) == ast.Object:
			jvm.Hidden(&x.b, id, facts.NewMember, static, x.b.Func(nil, nil, false, x.b.Self(id))) // so that it is a type too
			jvm.Hidden(&x.b, id, "INSTANCE", static, x.b.Self(id))
		case x.Kind(n) == ast.Class:
			x.addToClass(id, n)
		case x.Kind(n) == ast.Fun && x.isMember(n) && x.owner(n) == none:
			if x.nameOf(n) == "invoke" && x.hasModifier(n, "operator") || x.valueOf(n) == none && x.hasModifier(x.declared[class], "fun") {
				jvm.Hidden(&x.b, class, facts.CallMember, facts.EitherSide, x.b.Decl(id).Type)
			}
		}
	}
}

func (x *extractor) addToClass(id facts.DeclID, n node) {
	self := x.b.Self(id)
	if object, ok := x.companions[id]; ok {
		x.forward(id, facts.DelegatesMember, []facts.Property{{Name: x.b.Str(x.b.Decl(object).Name), Expr: x.b.Self(object)}})
	}
	switch {
	case x.hasModifier(n, "enum"):
		jvm.Hidden(&x.b, id, "values", static, x.b.Func(nil, nil, false, x.arrayOf(self)))
		jvm.Hidden(&x.b, id, "valueOf", static, x.b.Func(nil, []facts.ExprID{facts.External}, false, self))
		jvm.Hidden(&x.b, id, "entries", static, x.builtin("List", self))
	case x.hasModifier(n, "data"):
		params := x.params(x.ChildOfKind(n, ast.Constructor))
		jvm.Hidden(&x.b, id, "copy", 0, x.function(nil, params, true, self))
		for i, param := range params {
			jvm.Hidden(&x.b, id, component(i), 0, x.b.Func(nil, nil, false, x.variable(param)))
		}
	}
}

func component(index int) string { return "component" + strconv.Itoa(index+1) }

func (x *extractor) forward(class facts.DeclID, member string, properties []facts.Property) {
	x.b.Info().Traits |= facts.Forwards
	jvm.Hidden(&x.b, class, member, facts.EitherSide, x.b.Object(properties))
}

func capitalized(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// accessorNames returns the methods by which Java reads and writes a property.
func accessorNames(property string) (getter, setter string) {
	if rest, ok := strings.CutPrefix(property, "is"); ok && jvm.IsTypeName(rest) {
		return property, "set" + rest
	}
	return "get" + capitalized(property), "set" + capitalized(property)
}

// jvmName returns what the annotation JvmName among some says, or "".
func (x *extractor) jvmName(annotations []node, target string) string {
	for _, a := range annotations {
		if x.nameOf(x.typeOf(a)) == "JvmName" && x.keyword(a) == target {
			return strings.Trim(x.Text(x.operand(a)), `"`)
		}
	}
	return ""
}

// javaNames returns the names besides its own by which Java knows a declaration.
func (x *extractor) javaNames(n node) []string {
	annotations := x.annotations(n)
	if x.Kind(n) == ast.Fun {
		return []string{x.jvmName(annotations, "")}
	}
	getter, setter := accessorNames(x.nameOf(n))
	if renamed := x.jvmName(annotations, "get") + x.jvmName(x.annotations(x.ChildOfKind(n, ast.Accessor)), ""); renamed != "" {
		getter = renamed
	}
	if renamed := x.jvmName(annotations, "set"); renamed != "" {
		setter = renamed
	}
	if x.keyword(n) == "var" {
		return []string{getter, setter}
	}
	return []string{getter}
}

// publishToJava gives properties their accessors' names, and the file's top level the name of its class.
func (x *extractor) publishToJava(file string) {
	views := map[facts.DeclID][]facts.Property{}
	for i, n := range x.declared {
		id := facts.DeclID(i)
		d := *x.b.Decl(id)
		isVisible := d.Flags&facts.Exported != 0 || d.Parent != facts.Top && d.Flags&(facts.Private|facts.Local) == 0
		if kind := x.Kind(n); !isVisible || kind != ast.Fun && kind != ast.Property && kind != ast.Param {
			continue
		}
		names := x.javaNames(n)
		if d.Parent == facts.Top {
			names = append(names, x.nameOf(n))
		}
		for _, name := range names {
			if name != "" {
				views[d.Parent] = append(views[d.Parent], facts.Property{Name: name, Expr: x.b.Named(id), Refers: true})
			}
		}
	}
	for i := range x.declared {
		view := x.unambiguous(views[facts.DeclID(i)])
		switch {
		case len(view) == 0:
		case facts.DeclID(i) == facts.Top:
			x.b.ExportUnlisted(x.facadeName(file), x.b.Object(view), 1)
		default:
			x.forward(facts.DeclID(i), facts.ForwardedMember, view)
		}
	}
}

// unambiguous drops the names that JvmName gives to several symbols, among which only a call's arguments could choose.
func (x *extractor) unambiguous(view []facts.Property) []facts.Property {
	origins, isShared := map[string]facts.Str{}, map[string]bool{}
	for _, p := range view {
		origin := x.b.Decl(facts.DeclID(x.b.Expr(p.Expr).A)).Name
		if known, ok := origins[p.Name]; ok && known != origin {
			isShared[p.Name] = true
		}
		origins[p.Name] = origin
	}
	return slices.DeleteFunc(view, func(p facts.Property) bool { return isShared[p.Name] })
}

func (x *extractor) facadeName(file string) string {
	for _, modifiers := range x.all(syntax.Root, ast.Modifiers) {
		if name := x.jvmName(x.all(modifiers, ast.Annotation), "file"); name != "" {
			return name
		}
	}
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return capitalized(strings.NewReplacer("-", "_", ".", "_").Replace(stem)) + "Kt"
}

package java

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
)

const staticMember = facts.IsStatic | facts.EitherSide

var loggers = []string{"Slf4j", "XSlf4j", "Log", "Log4j", "Log4j2", "CommonsLog", "JBossLog", "Flogger", "CustomLog"}

// generateLombok declares the members that Lombok adds to the file's classes, so that types flow through them.
func (x *extractor) generateLombok() {
	members := map[facts.DeclID][]facts.DeclID{}
	for i := 1; i < len(x.declared); i++ {
		parent := x.b.Decl(facts.DeclID(i)).Parent
		members[parent] = append(members[parent], facts.DeclID(i))
	}
	for i, n := range x.declared {
		if kind := x.Kind(n); kind == kClass || kind == kEnum || kind == kRecord {
			g := generator{extractor: x, class: facts.DeclID(i), members: members}
			g.generate(n)
		}
	}
}

type generator struct {
	*extractor
	class   facts.DeclID
	members map[facts.DeclID][]facts.DeclID
}

func (g generator) generate(n node) {
	var fields []facts.DeclID
	for _, id := range g.members[g.class] {
		switch d, at := *g.b.Decl(id), g.declared[id]; {
		case d.Kind == facts.KindField && g.Kind(at) != kEnumConstant:
			g.accessors(id)
			if d.Flags&facts.IsStatic == 0 {
				fields = append(fields, id)
			}
		case d.Kind.Callable() && g.hasAnnotation(at, "Builder"):
			g.builder(at, nil)
		}
	}
	if g.annotation(n, "Builder", "SuperBuilder") != none {
		g.builder(n, fields)
	}
	g.constructors(n, fields)
	if g.annotation(n, loggers...) != none {
		jvm.Hidden(&g.b, g.class, "log", staticMember, facts.External)
	}
	for _, name := range []string{"AllArgsConstructor", "RequiredArgsConstructor", "NoArgsConstructor", "Data", "Value"} {
		if factory := g.option(g.annotation(n, name), "staticName", g.option(g.annotation(n, name), "staticConstructor", "")); factory != "" {
			g.method(g.class, factory, staticMember, g.b.Func(nil, []facts.ExprID{facts.Unknown}, true, g.b.Self(g.class)))
		}
	}
}

// constructors declares Lombok's constructors beside written ones, which would otherwise be given their calls.
func (g generator) constructors(n node, fields []facts.DeclID) {
	name := g.b.Str(g.b.Decl(g.class).Name)
	if g.written(g.class, name) == facts.Top {
		return
	}
	for _, sort := range []string{"NoArgsConstructor", "RequiredArgsConstructor", "AllArgsConstructor"} {
		annotation := g.annotation(n, sort)
		if annotation == none {
			continue
		}
		var params []facts.ExprID
		for _, field := range fields {
			whole := g.statementOf(g.declared[field])
			final := slices.Contains(strings.Fields(g.Text(g.ChildOfKind(whole, kModifiers))), "final")
			unset := g.Child(g.declared[field], fValue) == none
			required := unset && (final || g.hasAnnotation(whole, "NonNull"))
			if sort == "AllArgsConstructor" && (unset || !final) || sort == "RequiredArgsConstructor" && required {
				params = append(params, g.b.Decl(field).Type)
			}
		}
		line := g.Nodes[annotation].Line
		g.b.Declare(facts.Decl{Name: g.b.Intern(name), Parent: g.class, Kind: facts.KindConstructor, Flags: facts.Implied,
			Signature: g.b.Store("@" + sort + " " + name + "(…)"), Type: g.b.Func(nil, params, false, facts.Unknown), Line: line, Start: line, End: line})
	}
}

func (g generator) accessors(field facts.DeclID) {
	d, n, self := *g.b.Decl(field), g.statementOf(g.declared[field]), g.b.Self(g.class)
	asked := func(names ...string) node {
		if own := g.annotation(n, names[0]); own != none || d.Flags&facts.IsStatic != 0 {
			return own
		}
		return g.annotation(g.declared[g.class], names...)
	}
	name, flags, value := g.b.Str(d.Name), d.Flags&staticMember, []facts.ExprID{d.Type}
	stem, get := capitalized(name), "get"
	if g.Text(g.Child(n, fType)) == "boolean" {
		if get = "is"; len(name) > 2 && name[:2] == "is" && !unicode.IsLower(rune(name[2])) {
			stem = name[2:]
		}
	}
	getter, setter, fluent := get+stem, "set"+stem, g.option(asked("Accessors"), "fluent", "false")
	if fluent == "true" {
		getter, setter = name, name
	}
	if asked("Getter", "Data", "Value") != none {
		g.method(g.class, getter, flags, g.b.Func(nil, nil, false, d.Type))
	}
	if asked("Setter", "Data") != none {
		result := facts.External
		if g.option(asked("Accessors"), "chain", fluent) == "true" {
			result = self
		}
		g.method(g.class, setter, flags, g.b.Func(nil, value, false, result))
	}
	if asked("With") != none {
		g.method(g.class, "with"+stem, flags, g.b.Func(nil, value, false, self))
	}
}

// builder declares the builder that a class, a constructor or a method at n asks for.
func (g generator) builder(n node, fields []facts.DeclID) {
	annotation, built := g.annotation(n, "Builder", "SuperBuilder"), g.b.Self(g.class)
	if g.Kind(n) == kMethod {
		built = g.writtenType(n)
	}
	name := g.option(annotation, "builderClassName", g.b.Str(g.b.Decl(g.class).Name)+"Builder")
	builder := g.written(g.class, name)
	if builder == facts.Top {
		line := g.b.Decl(g.class).Line
		builder = g.b.Declare(facts.Decl{Name: g.b.Intern(name), Parent: g.class, Kind: facts.KindNote, Meaning: facts.AsEither,
			Flags: staticMember | facts.Implied, Line: line, Start: line, End: line})
		static := g.b.Static(builder)
		g.b.Decl(builder).Type = static
	}
	self := g.b.Self(builder)
	step := func(name string, params ...facts.ExprID) {
		g.method(builder, name, 0, g.b.Func(nil, params, false, self))
	}
	prefix := g.option(annotation, "setterPrefix", "")
	setter := func(name string, t facts.ExprID) {
		if prefix != "" {
			name = prefix + capitalized(name)
		}
		step(name, t)
	}
	for _, field := range fields {
		d := *g.b.Decl(field)
		name := g.b.Str(d.Name)
		setter(name, d.Type)
		if singular := g.annotation(g.statementOf(g.declared[field]), "Singular"); singular != none {
			setter(g.option(singular, "value", strings.TrimSuffix(name, "s")), facts.Unknown)
			step("clear" + capitalized(name))
		}
	}
	if kind := g.Kind(n); kind == kMethod || kind == kConstructor {
		for _, parameter := range g.Operands(g.Child(n, fParameters)) {
			setter(g.Text(g.parameterName(parameter)), g.writtenType(parameter))
		}
	}
	g.method(builder, g.option(annotation, "buildMethodName", "build"), 0, g.b.Func(nil, nil, false, built))
	g.method(g.class, g.option(annotation, "builderMethodName", "builder"), staticMember, g.b.Func(nil, nil, false, self))
	if g.option(annotation, "toBuilder", "") == "true" {
		g.method(g.class, "toBuilder", 0, g.b.Func(nil, nil, false, self))
	}
}

// method declares a method unless the source does, in which case Lombok adds none.
func (g generator) method(owner facts.DeclID, name string, flags facts.Flags, t facts.ExprID) {
	if name != "" && g.written(owner, name) == facts.Top {
		line := g.b.Decl(owner).Line
		g.b.Declare(facts.Decl{Name: g.b.Intern(name), Parent: owner, Kind: facts.KindNote, Meaning: facts.AsMethod,
			Flags: flags | facts.Implied, Type: t, Line: line, Start: line, End: line})
	}
}

// written returns the method or class of a name that the source gives to owner, or Top.
func (g generator) written(owner facts.DeclID, name string) facts.DeclID {
	wanted := g.b.Intern(name)
	for _, id := range g.members[owner] {
		if d := g.b.Decl(id); d.Name == wanted && d.Kind != facts.KindField {
			return id
		}
	}
	return facts.Top
}

// annotation returns the first annotation of a declaration that has one of the names, or none.
func (x *extractor) annotation(n node, names ...string) node {
	for annotation := range x.Children(x.ChildOfKind(n, kModifiers)) {
		if slices.Contains(names, x.annotationName(annotation)) {
			return annotation
		}
	}
	return none
}

// option returns an annotation's argument, without quotes.
func (x *extractor) option(annotation node, key, fallback string) string {
	for argument := range x.Children(x.ChildOfKind(annotation, kAnnotationArguments)) {
		if x.Kind(argument) == kString && key == "value" {
			return strings.Trim(x.Text(argument), `"`)
		}
		if x.Text(x.Child(argument, fKey)) == key {
			return strings.Trim(x.Text(x.Child(argument, fValue)), `"`)
		}
	}
	return fallback
}

func capitalized(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

package angular

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lazy"
)

// A template names a class by a selector or a pipe's name, without an import. So the class's file declares that as a global
// name, which no code can spell. Its value has the class and an instance as members.
const (
	selectorPrefix = "%selector "
	pipePrefix     = "%pipe "
	exportPrefix   = "%exportAs "

	classMember    = "class"
	instanceMember = "instance"
)

// Names are what a class's decorator says that templates call it.
type Names struct{ Selector, Pipe, ExportAs string }

var (
	negation = lazy.Regexp(`:not\([^)]*\)`)
	// plainSelector is a tag, an attribute, or a tag with an attribute.
	plainSelector = lazy.Regexp(`^[\w-]*(\[[\w-]+\])?$`)
)

// Offer lets every template find a class by its names.
func Offer(b *facts.Builder, class facts.DeclID, names Names) {
	declare := func(prefix, list string) {
		for name := range strings.SplitSeq(negation().ReplaceAllString(list, ""), ",") {
			if name = strings.TrimSpace(name); name == "" || !plainSelector().MatchString(name) {
				continue
			}
			members := []facts.Property{{Name: classMember, Expr: b.Named(class), Refers: true}, {Name: instanceMember, Expr: b.Self(class)}}
			line := b.Decl(class).Line
			b.Declare(facts.Decl{Name: b.Intern(prefix + name), Line: line, Start: line, End: line, Kind: facts.KindNote,
				Meaning: facts.AsValue, Flags: facts.Implied | facts.Ambient, Type: b.Object(members)})
		}
	}
	declare(selectorPrefix, names.Selector)
	declare(pipePrefix, names.Pipe)
	declare(exportPrefix, names.ExportAs)
}

func isCustom(tag string) bool { return strings.Contains(tag, "-") && !strings.HasPrefix(tag, "ng-") }

// bound returns the name of an attribute without the marks of its binding.
func (a attribute) bound() string { return strings.Trim(a.name.text, "[]()*") }

// isBrowsers reports whether an attribute is too common in plain HTML to be a directive's or an input's.
func isBrowsers(name string) bool {
	prefix, _, hasDash := strings.Cut(name, "-")
	return name == "" || strings.ContainsAny(name, ".#@") || slices.Contains([]string{"class", "style", "i18n", "role"}, name) ||
		hasDash && slices.Contains([]string{"aria", "data", "i18n", "let"}, prefix)
}

func (r *reader) element(tag item) {
	// A structural directive wraps the element, so the other attributes see its locals.
	for _, a := range tag.attributes {
		if strings.HasPrefix(a.name.text, "*") {
			r.parser(a.value).structural()
		} else if name, isLet := strings.CutPrefix(a.name.text, "let-"); isLet {
			r.declare(name, facts.Unknown)
		}
	}
	classes := r.classesOn(tag)
	for _, a := range tag.attributes {
		role := facts.RoleWrite
		if strings.HasPrefix(a.name.text, "(") {
			role = facts.RoleRead
		}
		if classes > facts.External && !isBrowsers(a.bound()) {
			r.useIfFound(r.b.Member(classes, a.bound()), a.name.line, role)
		}
		r.value(a)
	}
}

// classesOn records the uses of the component and the directives of an element, and returns an instance of any of them.
func (r *reader) classesOn(tag item) facts.ExprID {
	var instances []facts.ExprID
	use := func(offered facts.ExprID, line uint32, role facts.Role) {
		r.useIfFound(r.b.Member(offered, classMember), line, role)
		instances = append(instances, r.b.Member(offered, instanceMember))
	}
	if isCustom(tag.name) {
		use(r.b.Builtin(selectorPrefix+tag.name), tag.code.line, facts.RoleCall)
	}
	for _, a := range tag.attributes {
		if !isBrowsers(a.bound()) {
			selector := "[" + a.bound() + "]"
			use(r.b.First(r.b.Builtin(selectorPrefix+tag.name+selector), r.b.Builtin(selectorPrefix+selector)), a.name.line, facts.RoleRead)
		}
	}
	return r.b.Union(instances...)
}

func (r *reader) value(a attribute) {
	switch name := a.name.text; {
	case strings.HasPrefix(name, "[") || strings.HasPrefix(name, "("):
		p := r.parser(a.value)
		p.isTwoWay = strings.HasPrefix(name, "[(")
		p.statements()
	case !strings.HasPrefix(name, "*"):
		for rest := a.value; strings.Contains(rest.text, "{{"); {
			rest.take(strings.Index(rest.text, "{{") + len("{{"))
			code, _ := rest.takeCode("}}")
			r.parser(code).statements()
		}
	}
}

package jvm

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/classpath"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/lazy"
)

// A target is a definition, or with members one name in it.
type target struct {
	definition
	members []*member
}

var (
	typeArguments = lazy.Regexp(`(\w)(<[\w?].*>|\[.*\])`)
	javadocMember = lazy.Regexp(`([A-Z][\w$]*)(?:#|::)([\w<])`)
)

// splitName takes a name apart at its dots. It also accepts what stack traces, Javadoc and
// signatures add to a name, and gives nil for a path or another ecosystem's name.
func splitName(name string) []string {
	if owner, quoted, ok := strings.Cut(name, ".`"); ok { // Scala lets such a name hold anything
		if parts := splitName(owner); parts != nil && len(quoted) > 1 {
			return append(parts, strings.TrimSuffix(quoted, "`"))
		}
	}
	name, _, _ = strings.Cut(strings.TrimSpace(name), "(")
	if strings.ContainsAny(name, "<[#:") {
		name = javadocMember().ReplaceAllString(typeArguments().ReplaceAllString(name, "$1"), "$1.$2")
	}
	parts := strings.Split(name, ".")
	for _, part := range parts {
		if part == "" || strings.ContainsAny(part, "/#@ ") && strings.ContainsFunc(part, isLetter) && !strings.Contains(part, "_") {
			return nil
		}
	}
	return parts
}

func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// resolve finds what a request names: nothing, one target, or several to choose from.
// With nothing, missed holds the definitions that lack only the member.
func (v *view) resolve(req deps.Request) (targets []target, missed []definition, err error) {
	parts := splitName(req.Name)
	if parts == nil || len(v.libraries) == 0 {
		return nil, nil, nil
	}
	readings, imported := readingsOf(parts, req)
	for _, reading := range readings {
		found, owner, err := v.resolveQualified(reading)
		switch {
		case err != nil:
			return nil, nil, err
		case found.main() != nil:
			return []target{found}, nil, nil
		case owner.main() != nil && (len(parts) > 1 || imported):
			return nil, []definition{owner}, nil
		}
	}
	if imported || req.From != "" && !classpath.IsSource(req.From) {
		return nil, nil, nil
	}
	for _, d := range v.endingIn(parts) {
		targets = append(targets, target{definition: d})
	}
	if len(targets) > 0 || len(parts) == 1 {
		return targets, nil, nil
	}
	missed = v.endingIn(parts[:len(parts)-1])
	for _, d := range missed {
		if found := v.inside(d, parts[len(parts)-1]); found.main() != nil {
			targets = append(targets, found)
		}
	}
	return targets, missed, nil
}

// readingsOf lists the qualified names that a name may stand for in the requesting file, in the
// compiler's order. If the file imports it by name, that reading is the only one.
func readingsOf(parts []string, req deps.Request) (readings [][]string, imported bool) {
	under := func(prefix string, rest []string) []string { return append(strings.Split(prefix, "."), rest...) }
	readings = [][]string{parts}
	for _, i := range req.Imports {
		if i.Local == parts[0] && i.Name != "*" {
			return [][]string{under(i.Specifier+"."+i.Name, parts[1:])}, true
		}
		if i.Name == "*" && i.Local == "" {
			readings = append(readings, under(i.Specifier, parts))
		}
	}
	if strings.HasSuffix(req.From, ".scala") {
		readings = append(readings, under("scala", parts), under("scala.Predef", parts))
	}
	if req.From == "" || classpath.IsSource(req.From) {
		readings = append(readings, under("java.lang", parts))
	}
	return readings, false
}

// resolveQualified returns the target of a full name or, failing that, the definition of all but its last part.
func (v *view) resolveQualified(parts []string) (found target, owner definition, err error) {
	if found.definition, err = v.defineQualified(parts); err != nil || found.main() != nil || len(parts) == 1 {
		return found, owner, err
	}
	outer, name := parts[:len(parts)-1], parts[len(parts)-1]
	if owner, err = v.defineQualified(outer); err != nil {
		return found, owner, err
	} else if owner.main() != nil {
		return v.inside(owner, name), owner, nil
	}
	for _, d := range v.packageObjects(strings.Join(outer, "/")) {
		if found = v.inside(d, name); found.main() != nil {
			break
		}
	}
	return found, owner, nil
}

// defineQualified tries each place where the package could end and nested classes begin.
func (v *view) defineQualified(parts []string) (definition, error) {
	for split := len(parts) - 1; split >= 0; split-- {
		name := strings.Join(append(parts[:split:split], notation.Encode(strings.Join(parts[split:], "$"))), "/")
		if d, err := v.define(name); err != nil || d.main() != nil {
			return d, err
		}
	}
	for split := len(parts) - 1; split > 0; split-- {
		for _, holder := range v.packageObjectNames(strings.Join(parts[:split], "/")) {
			if d, err := v.define(holder + "$" + notation.Encode(strings.Join(parts[split:], "$"))); err != nil || d.main() != nil {
				return d, err
			}
		}
	}
	return v.aliased(parts), nil
}

// aliased follows "val List = immutable.List" in a package object or Predef, which stands beside an alias of the type.
func (v *view) aliased(parts []string) definition {
	outer, name := strings.Join(parts[:len(parts)-1], "/"), notation.Encode(parts[len(parts)-1])
	if outer != "scala/Predef" {
		outer += "/package"
	}
	if object := v.related(outer).object; object != nil {
		for _, m := range object.Members {
			if m.Name == name && len(m.Params) == 0 && strings.HasSuffix(m.Type.Name, "/"+name+"$") {
				return v.related(m.Type.Name)
			}
		}
	}
	return definition{}
}

// packageObjects hold what Scala declares at the top level of a package.
func (v *view) packageObjects(pkg string) (objects []definition) {
	for _, name := range v.packageObjectNames(pkg) {
		if d := v.related(name); d.main() != nil {
			objects = append(objects, d)
		}
	}
	return objects
}

func (v *view) packageObjectNames(pkg string) (names []string) {
	for _, lib := range v.libraries {
		names = append(names, lib.packageObjectsOf(pkg)...)
	}
	return names
}

// inside finds one name among a definition's members; the target is empty without it.
func (v *view) inside(d definition, name string) target {
	if name == "new" || name == "this" || name == classfile.Constructor || name == notation.Simple(d.main().Name) {
		constructors := slices.DeleteFunc(v.members(d, constructorName(d.main()), true), func(m *member) bool { return m.kind != deps.Constructor })
		if len(constructors) > 0 {
			return target{d, constructors}
		}
	}
	members := v.members(d, name, true)
	switch {
	case len(members) == 0:
		return target{}
	case members[0].nested.main() != nil:
		return target{definition: members[0].nested}
	}
	return target{d, members}
}

func constructorName(c *class) string {
	if c.Scala {
		return scalaConstructor
	}
	return notation.Simple(c.Name)
}

// endingIn finds the usable classes whose full name ends in the given parts, the best known first.
func (v *view) endingIn(parts []string) (found []definition) {
	suffix, last := "."+strings.ReplaceAll(strings.Join(parts, "."), "$", "."), notation.Encode(parts[len(parts)-1])
	return v.classesWhere(func(name string) bool {
		return strings.HasSuffix(name, last) && strings.HasSuffix("."+notation.Qualified(name), suffix)
	})
}

// classesWhere loads the usable classes whose name passes a test. It needs no catalog.
func (v *view) classesWhere(test func(name string) bool) (found []definition) {
	seen := map[string]bool{}
	for _, lib := range v.searched() {
		for _, file := range lib.files.Names {
			name, isClass := strings.CutSuffix(file, archive.ClassSuffix)
			if name = strings.TrimSuffix(name, "$"); !isClass || !test(name) || seen[name] || notation.IsShim(name) || !lib.exports(name) {
				continue
			}
			seen[name] = true
			if d := v.related(name); d.main() != nil && v.shows(d.main().Flags) && strings.TrimSuffix(d.main().Name, "$") == name {
				found = append(found, d)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b definition) int {
		return cmp.Or(cmp.Compare(obscurity(a.main().Name), obscurity(b.main().Name)), strings.Compare(a.main().Name, b.main().Name))
	})
	return found
}

// searched are the libraries that a partial name may come from.
func (v *view) searched() []*library {
	if len(v.pinned) > 0 {
		return v.pinned
	}
	return v.libraries
}

// obscurity ranks namesakes: the JDK's core, then libraries, then the rest of the JDK,
// nested classes, and last what a library marks as its own business.
func obscurity(class string) int {
	has := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(class, prefix) })
	}
	for _, word := range []string{"/internal/", "/impl/", "/shaded/", "/repackaged/"} {
		if strings.Contains(class, word) {
			return 4
		}
	}
	switch {
	case strings.Contains(strings.TrimSuffix(class, "$"), "$"):
		return 3
	case has("java/awt/", "javax/swing/", "com/sun/", "sun/", "jdk/"):
		return 2
	case has("java/"):
		return 0
	}
	return 1
}

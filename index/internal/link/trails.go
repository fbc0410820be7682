package link

import (
	"strings"
	"unicode"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A trail is what the project's own text tells of an external value. Only a Follower's linkers leave trails.
type trail struct {
	graph.OutsideName
	// qualified says that Module is a dotted name which goes on past its package, to a type or a member.
	qualified bool
	// onValue says that the way leads through an instance, whose type may only inherit the member.
	onValue bool
	// mayHoldOwn says that the instance was given arguments, so its members may be of the project's types.
	mayHoldOwn bool
}

// isNameless reports whether v is external, and of no known type.
func isNameless(v *value) bool { return isExternal(v) && v.id == 0 }

func trailOf(found []entity) *trail {
	if leadsOut(found) {
		return found[0].value.trail
	}
	return nil
}

func (l *linker) trailing(t trail) *value {
	if !l.leavesTrails {
		return external
	}
	v := l.newValue(externalForm, scope{}, 0)
	v.trail = &t
	return v
}

func (l *linker) externalModule(file graph.FileID, index int) *value {
	f := l.facts(file)
	return l.trailing(trail{OutsideName: graph.OutsideName{Module: f.Str(f.Imports[index].Spec)}, qualified: f.Imports[index].Flags&facts.Qualified != 0})
}

func (l *linker) externalGlobal(name string) []entity {
	if !l.leavesTrails || strings.HasPrefix(name, "%") {
		return externalEntity
	}
	return []entity{{value: l.trailing(trail{OutsideName: graph.OutsideName{Name: name}})}}
}

func (l *linker) externalMember(owner *value, name string) []entity {
	if owner.trail == nil || strings.HasPrefix(name, "%") {
		return externalEntity
	}
	t := *owner.trail
	switch {
	case t.Name != "":
		t.Name += "." + name
	case t.qualified:
		module, _, isThere := strings.Cut(t.Module+".", "."+name+".")
		if !isThere { // an import of a whole package, which may or may not have the name
			return externalEntity
		}
		t.Module, t.Name = module, name
	case name != l.files[l.file].Language.DefaultExport:
		t.Name = name
	}
	return []entity{{value: l.trailing(t)}}
}

func (l *linker) externalInstance(class *value, site callSite) *value {
	if class.trail == nil {
		return external
	}
	t := *class.trail
	t.onValue, t.mayHoldOwn = true, t.mayHoldOwn || len(site.typeArgs)+len(site.args) > 0
	return l.trailing(t)
}

// betterWayOut picks between two results that lead out of the project. A base class may have any member, so what an
// import names is likelier, and so is a global with the name of a type.
func betterWayOut(first, second []entity) []entity {
	a, b := trailOf(first), trailOf(second)
	if a == nil || b != nil && a.onValue && !b.onValue && (b.Module != "" || b.Name != "" && unicode.IsUpper(rune(b.Name[0]))) {
		return second
	}
	return first
}

package jvm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/notation"
)

// Get implements deps.Provider.
func (p *Provider) Get(ctx context.Context, req deps.Request) (deps.Answer, error) {
	return within(ctx, p, req, func(v *view) (answer deps.Answer, err error) {
		var t target
		if t, answer.Choices, answer.Remarks, err = v.choose(req); t.main() == nil {
			return answer, err
		}
		details := &deps.Details{}
		if t.members != nil {
			v.spell(func(s *speller) { details.Declarations = s.members(t.definition, t.members, true) })
		} else if details, err = v.details(t.definition); err != nil {
			return answer, err
		}
		if t.class != nil && t.object != nil {
			details.StaticHeading = notation.WithColon("object " + notation.Simple(t.class.Name))
		}
		return deps.Answer{Details: details, Remarks: deps.Remarks{Notes: v.notes}}, nil
	})
}

// choose returns the one target of a request, or else what to answer in its place.
func (v *view) choose(req deps.Request) (t target, choices []deps.Symbol, remarks deps.Remarks, err error) {
	targets, missed, err := v.resolve(req)
	switch {
	case err != nil:
		return t, nil, remarks, err
	case len(targets) == 0:
		remarks, err = v.unknown(req.Name, missed)
		return t, nil, remarks, err
	case len(targets) > 1:
		v.spell(func(s *speller) {
			choices = nil
			for _, t := range targets {
				choices = append(choices, s.summary(t))
			}
		})
		return t, choices, deps.Remarks{Notes: v.notes}, nil
	}
	main := targets[0].main()
	if len(v.pinned) > 0 && !slices.Contains(v.pinned, main.library) {
		return t, nil, remarks, fmt.Errorf("%s is not in %s but in %s; leave out the coordinate", req.Name, req.Coordinate, v.origin(main.library, main.Name))
	}
	v.remarkOn(main)
	return targets[0], nil, remarks, nil
}

// remarkOn notes what is unusual about the class that an answer is about.
func (v *view) remarkOn(c *class) {
	var others []string
	for _, lib := range v.libraries {
		if lib == c.library || !lib.has(c.Name) {
			continue
		}
		name := v.origin(lib, c.Name)
		if label := v.label(lib); lib.JDK == "" && label != name {
			name = label + " (" + name + ")"
		}
		others = append(others, name)
	}
	if len(others) > 0 {
		v.note("%s is also in %s, later on the classpath", notation.Nested(c.Name), abridge(others))
	}
	if !c.library.exports(c.Name) {
		v.note("%s is internal to the JDK: its module does not export it", notation.Package(c.Name))
	}
}

func (v *view) details(d definition) (*deps.Details, error) {
	details := &deps.Details{}
	main, members, beside := d.main(), v.members(d, "", true), v.namesakes(d)
	v.spell(func(s *speller) {
		details.Declarations = []deps.Member{{Symbol: s.class(d, true), Category: deps.Types}}
		if len(beside.members) > 0 {
			details.Declarations = append(details.Declarations, s.members(beside.definition, beside.members, true)...)
		}
		details.Members = s.members(d, members, false)
	})
	for _, super := range main.Supertypes {
		if super.Name != classfile.Object {
			details.Supertypes = append(details.Supertypes, notation.Qualified(super.Name))
		}
	}
	var err error
	details.Subtypes, err = v.subtypes(main)
	return details, err
}

// subtypes lists the public direct subtypes, those nearest to the class first.
func (v *view) subtypes(c *class) (refs []string, err error) {
	names := slices.Clone(c.Permits)
	if len(names) == 0 && !c.Flags.Has(classfile.Final|classfile.Enum|classfile.IsAnnotation) && c.Name != classfile.Object {
		// The JDK extends no library.
		libraries := slices.DeleteFunc(slices.Clone(v.libraries), func(lib *library) bool { return lib.JDK != "" && lib != c.library })
		if err := v.catalogue(libraries); err != nil {
			return nil, err
		}
		for _, lib := range libraries {
			for i := range lib.catalog.Classes {
				if sub := &lib.catalog.Classes[i]; slices.Contains(sub.Supertypes, c.Name) && sub.Name != c.Name {
					names = append(names, sub.Name)
				}
			}
		}
	}
	type subtype struct {
		ref             string
		near, obscurity int
	}
	ranked := make([]subtype, len(names))
	for i, name := range names {
		ranked[i] = subtype{notation.Qualified(name), sharedPrefix(notation.Package(name), notation.Package(c.Name)), obscurity(name)}
	}
	slices.SortFunc(ranked, func(a, b subtype) int {
		return cmp.Or(cmp.Compare(b.near, a.near), cmp.Compare(a.obscurity, b.obscurity), strings.Compare(a.ref, b.ref))
	})
	for _, sub := range ranked {
		refs = append(refs, sub.ref)
	}
	return slices.Compact(refs), nil
}

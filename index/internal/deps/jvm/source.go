package jvm

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/facts"
)

// Source implements deps.Provider.
func (p *Provider) Source(ctx context.Context, req deps.Request) (deps.Sources, error) {
	return within(ctx, p, req, func(v *view) (answer deps.Sources, err error) {
		var t target
		if t, answer.Choices, answer.Remarks, err = v.choose(req); t.main() == nil {
			return answer, err
		}
		if t.members == nil {
			answer.Excerpts = v.classExcerpts(t.definition)
		} else {
			answer.Excerpts = v.memberExcerpts(t)
		}
		if len(answer.Excerpts) == 0 {
			return answer, v.whyNoSource(t)
		}
		// Source shows no compiled signature, so the remark on those does not apply.
		answer.Notes = slices.DeleteFunc(v.notes, func(line string) bool { return strings.HasPrefix(line, jvmView) })
		return answer, nil
	})
}

func (v *view) classExcerpts(d definition) (excerpts []deps.Excerpt) {
	var symbol deps.Symbol
	v.spell(func(s *speller) { symbol = s.class(d, false) })
	for _, part := range d.parts() {
		source := v.sourceOf(part)
		if source != nil && (part == d.main() || source.facts != nil && source.facts.Decls[source.decl].Flags&facts.Singleton != 0) {
			excerpts = append(excerpts, v.excerpt(symbol, source, source.decl))
		}
	}
	return excerpts
}

func (v *view) memberExcerpts(t target) (excerpts []deps.Excerpt) {
	var spelled []deps.Member
	v.spell(func(s *speller) { spelled = s.members(t.definition, t.members, false) })
	var lacking []string
	for i, m := range t.members {
		source := v.sourceOf(m.owner)
		switch {
		case m.source != nil && !m.source.stub:
			excerpts = append(excerpts, v.excerpt(spelled[i].Symbol, m.source, m.decl))
		case source != nil && source.facts == nil:
			return []deps.Excerpt{v.excerpt(spelled[i].Symbol, source, facts.Top)}
		default:
			lacking = append(lacking, spelled[i].Signature)
		}
	}
	if len(lacking) > 0 {
		v.note("no source for %s", abridge(lacking))
	}
	return excerpts
}

// excerpt cuts out a declaration; Top is the whole file.
func (v *view) excerpt(symbol deps.Symbol, source *sourceClass, d facts.DeclID) deps.Excerpt {
	excerpt := deps.Excerpt{Symbol: symbol, Provenance: source.provenance, FirstLine: 1}
	excerpt.File, excerpt.Line = source.name, 1
	last := len(source.text)
	if d != facts.Top {
		decl := &source.facts.Decls[d]
		excerpt.Line, excerpt.FirstLine, last = int(decl.Line), int(decl.Start), int(decl.End)
	} else if source.facts == nil {
		v.note("this is the whole file: skel does not match compiled members to its language")
	}
	number := 0
	for line := range strings.Lines(source.text) {
		if number++; number > last {
			break
		} else if number >= excerpt.FirstLine {
			excerpt.Lines = append(excerpt.Lines, strings.TrimRight(line, "\r\n"))
		}
	}
	return excerpt
}

func (v *view) whyNoSource(t target) error {
	c, name := t.main(), notation.Qualified(t.main().Name)
	if t.members != nil {
		c, name = t.members[0].owner, name+"."+t.members[0].name
	}
	lib := c.library
	source, err := v.findSource(c)
	const instead = "read_symbol_details gives its signatures"
	switch coordinate := lib.coordinate(); {
	case err != nil:
		return err
	case source != nil || c.Scala && t.members != nil && lib.sourcesJar != nil:
		return fmt.Errorf("%s has no text of its own: the compiler generated it; try get_symbol_source of %s", name, notation.Qualified(c.Name))
	case lib.sourcesJar != nil:
		return fmt.Errorf("%s exists, but %s does not declare it; %s", name, lib.sourcesJar.path, instead)
	case lib.JDK != "":
		return fmt.Errorf("%s exists, but the JDK has no %s; install its sources (on Debian: apt install openjdk-%s-source); %s",
			name, lib.Sources[0], strings.Split(strings.TrimPrefix(lib.JDK, "1."), ".")[0], instead)
	case coordinate.Complete():
		return fmt.Errorf("%s exists, but no sources jar is present for %s; run skel deps fetch, or mvn dependency:get -Dartifact=%[2]s:jar:sources; %s", name, coordinate, instead)
	case lib.stamp.IsDir():
		return fmt.Errorf("%s exists in %s, but its source %s was not found; %s", name, v.label(lib), sourcePath(c), instead)
	}
	return fmt.Errorf("%s exists, but no sources jar is present for %s; put %s-sources.jar beside it; %s", name, v.label(lib), strings.TrimSuffix(v.label(lib), ".jar"), instead)
}

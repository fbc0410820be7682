package pom

import (
	"slices"
	"strings"
)

// maxReferences bounds the properties that one value may draw on. Ten that each
// name the one before ten times would otherwise fill the memory.
const maxReferences = 100

// maxValue is the longest property that is put into a value: no coordinate or path is longer.
const maxValue = 4096

// expand replaces each ${name}, and those in what it gives. One that is unknown or circular stays.
func expand(text string, lookUp func(name string) (string, bool)) string {
	e := expansion{lookUp: lookUp}
	return e.of(text, nil)
}

type expansion struct {
	lookUp     func(string) (string, bool)
	references int
}

func (e *expansion) of(text string, within []string) string {
	done := ""
	for {
		before, rest, _ := strings.Cut(text, "${")
		name, after, closed := strings.Cut(rest, "}")
		if !closed || e.references == maxReferences {
			return done + text
		}
		e.references++
		value, known := e.lookUp(name)
		if known && len(value) <= maxValue && !slices.Contains(within, name) {
			if strings.Contains(value, "${") {
				value = e.of(value, append(within, name))
			}
			done += before + value
		} else {
			done += before + "${" + name + "}"
		}
		text = after
	}
}

// Unexpanded returns the first ${name} that is left in a dependency's coordinates or path, or "".
func (d *Dependency) Unexpanded() string {
	for _, text := range []string{d.Group, d.Artifact, d.Version, d.Type, d.Classifier, d.SystemPath} {
		if _, rest, found := strings.Cut(text, "${"); found {
			name, _, _ := strings.Cut(rest, "}")
			return name
		}
	}
	return ""
}

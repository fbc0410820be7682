package pom

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A Profile adds its Content to a POM when it is active.
type Profile struct {
	ID string
	Content
	when activation
}

// In an activation, a condition that is not written is "" or nil.
type activation struct {
	byDefault          bool
	jdk                string
	os, property, file map[string]string
}

// IsTrue reads a boolean as Maven does.
func IsTrue(text string) bool { return strings.EqualFold(text, "true") }

// A selector picks the active profiles for one POM and its ancestors.
type selector struct {
	*Builder
	// dir is the folder of the project that is being built. It is "" for an artifact of the repository,
	// whose profiles neither -P nor a relative path can activate.
	dir string
	// given has the properties that count as the user's.
	given map[string]string
	// unknown is a property that the profile under test needed and that only a running JVM has.
	unknown string
}

// active returns the active profiles of a POM, or with nil those of the settings.
func (s *selector) active(owner *POM, profiles []Profile) []*Profile {
	var active, defaults []*Profile
	for i := range profiles {
		p := &profiles[i]
		switch {
		case s.dir != "" && slices.Contains(s.Inactive, p.ID):
		case s.dir != "" && slices.Contains(s.Active, p.ID), owner == nil && p.when.byDefault, s.holds(owner, p):
			active = append(active, p)
		case p.when.byDefault:
			defaults = append(defaults, p)
		}
	}
	if len(active) == 0 {
		return defaults
	}
	return active
}

// holds reports whether a profile has conditions and all of them are met.
func (s *selector) holds(owner *POM, p *Profile) bool {
	when := p.when
	conditions := []struct {
		written bool
		met     func() bool
	}{
		{when.jdk != "", func() bool { return matchesJDK(s.system("java.version"), when.jdk) }},
		{when.os != nil, func() bool { return s.matchesOS(when.os) }},
		{when.property != nil, func() bool { return s.matchesProperty(when.property["name"], when.property["value"]) }},
		{when.file != nil, func() bool { return s.matchesFile(owner, when.file["exists"], when.file["missing"]) }},
	}
	written, undecided := false, ""
	for _, c := range conditions {
		if !c.written {
			continue
		}
		written, s.unknown = true, ""
		if met := c.met(); !met && s.unknown == "" {
			return false
		}
		undecided = cmp.Or(undecided, s.unknown)
	}
	// A library's profiles that only set properties are nearly all about its own build.
	matters := len(p.Dependencies)+len(p.Managed) > 0 || s.dir != "" && len(p.Properties) > 0
	if undecided != "" && matters {
		s.Source.Undecided(owner, p.ID, undecided)
	}
	return written && undecided == ""
}

// jvmProperties start the names of the properties that a JVM or Maven sets by itself.
var jvmProperties = []string{"java.", "os.name", "os.version", "sun.", "user.", "file.encoding", "maven.version", "maven.home"}

func (s *selector) system(name string) string {
	if value, ok := s.given[name]; ok {
		return value
	}
	value, ok := s.Source.System(name)
	if !ok && slices.ContainsFunc(jvmProperties, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		s.unknown = name
	}
	return value
}

func (s *selector) matchesProperty(name, wanted string) bool {
	name, absent := strings.CutPrefix(name, "!")
	if name == "" {
		return false
	}
	value := s.system(name)
	if wanted == "" {
		return (value == "") == absent
	}
	wanted, negated := strings.CutPrefix(wanted, "!")
	return (value == wanted) != negated
}

func (s *selector) matchesOS(wanted map[string]string) bool {
	unknown := ""
	for _, field := range []string{"family", "arch", "name", "version"} {
		value, negated := strings.CutPrefix(strings.ToLower(wanted[field]), "!")
		if value == "" {
			continue
		}
		s.unknown = ""
		var matches bool
		if field == "family" {
			matches = isFamily(strings.ToLower(s.system("os.name")), value)
		} else {
			actual := strings.ToLower(s.system("os." + field))
			matches = actual == value
			if actual == "windows" && strings.HasPrefix(value, "windows ") {
				s.unknown = "os.name" // a JVM adds the edition
			}
		}
		if matches == negated && s.unknown == "" {
			return false
		}
		unknown = cmp.Or(unknown, s.unknown)
	}
	s.unknown = unknown
	return len(wanted) > 0
}

func isFamily(system, family string) bool {
	windows := strings.Contains(system, "windows")
	switch family {
	case "unix":
		return !windows
	case "dos", "winnt":
		return windows
	}
	return strings.Contains(system, family)
}

func (s *selector) matchesFile(owner *POM, exists, missing string) bool {
	file := expand(cmp.Or(exists, missing), func(name string) (string, bool) {
		if name == "basedir" || name == "project.basedir" {
			return s.dir, s.dir != ""
		}
		if owner != nil && owner.Properties[name] != "" {
			return owner.Properties[name], true
		}
		value := s.system(name)
		return value, value != ""
	})
	if file == "" || s.dir == "" && !filepath.IsAbs(file) {
		return false
	}
	file = filepath.FromSlash(strings.ReplaceAll(file, `\`, "/"))
	if !filepath.IsAbs(file) {
		file = filepath.Join(s.dir, file)
	}
	return s.Source.Exists(file) == (exists != "")
}

// matchesJDK takes a prefix, "!" and a prefix, or a range. Maven compares three numbers here,
// so 17.0.2 is above the range (,17], and it reads only the first interval.
func matchesJDK(version, wanted string) bool {
	if wanted[0] != '[' && wanted[0] != '(' {
		prefix, negated := strings.CutPrefix(wanted, "!")
		return strings.HasPrefix(version, prefix) != negated
	}
	low, rest, _ := strings.Cut(wanted, ",")
	high, _, _ := strings.Cut(rest, ",")
	actual, from, to := jdkNumbers(version), jdkNumbers(low), jdkNumbers(high)
	above, below := slices.Compare(actual[:], from[:]), slices.Compare(to[:], actual[:])
	if above == 0 {
		return low[0] == '['
	}
	return above > 0 && (to == [3]int{} || below > 0 || below == 0 && strings.HasSuffix(high, "]"))
}

func jdkNumbers(version string) (numbers [3]int) {
	parts := strings.FieldsFunc(version, func(r rune) bool { return r < '0' || r > '9' })
	for i, digits := range parts[:min(len(parts), len(numbers))] {
		numbers[i], _ = strconv.Atoi(digits)
	}
	return numbers
}

// Package repository finds artifacts by their Maven coordinates in the caches that Maven,
// Gradle and Coursier keep. Only Fetcher uses the network or writes anything.
package repository

import (
	"fmt"
	"path"
	"strings"
)

// A Coordinate names an artifact. The zero value is an unknown one.
type Coordinate struct {
	Group, Artifact, Version string
}

// ParseCoordinate reads "group:artifact:version" or "group:artifact".
func ParseCoordinate(text string) (Coordinate, error) {
	parts := strings.Split(strings.TrimSpace(text), ":")
	if len(parts) == 2 {
		parts = append(parts, "")
	}
	if len(parts) != 3 || !safe(parts[0]) || !safe(parts[1]) || parts[2] != "" && !safe(parts[2]) {
		return Coordinate{}, fmt.Errorf("%q is not a Maven coordinate; write group:artifact or group:artifact:version", text)
	}
	return Coordinate{parts[0], parts[1], parts[2]}, nil
}

func (c Coordinate) String() string {
	return strings.TrimSuffix(c.Group+":"+c.Artifact+":"+c.Version, ":")
}

// Complete reports whether the coordinate has all its parts and can be made into a path.
// Coordinates come from a project's files, so they must not lead out of a repository.
func (c Coordinate) Complete() bool {
	return safe(c.Group) && safe(c.Artifact) && safe(c.Version)
}

func safe(part string) bool {
	return part != "" && part[0] != '.' && part[0] != '-' && !strings.Contains(part, "..") && !strings.ContainsFunc(part, func(r rune) bool {
		letter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
		return !letter && !strings.ContainsRune("._-+~", r)
	})
}

// The suffixes of an artifact's files, after its name and version.
const (
	Jar        = ".jar"
	POM        = ".pom"
	SourcesJar = "-sources.jar"
)

func (c Coordinate) fileName(suffix string) string { return c.Artifact + "-" + c.Version + suffix }

// Path is where a file of the artifact lies in a Maven repository.
func (c Coordinate) Path(suffix string) string {
	return path.Join(strings.ReplaceAll(c.Group, ".", "/"), c.Artifact, c.Version, c.fileName(suffix))
}

package lang

import (
	"path"
	"slices"
	"strings"
)

// Conventions are how the projects of a language name their files. They come on top of the Common ones.
type Conventions struct {
	TestFolders, VendorFolders []string
	// TestFolderEndings end the names of further test folders, as in "Shop.Tests".
	TestFolderEndings []string
	// An ending follows the last "." or "_" of a file's name without its extension, or is all of it.
	TestEndings, GeneratedEndings []string
	TestPrefixes                  []string
	// TestSuffix, if set, is the only way in which the word "test" or "tests" in a file's name makes it a test.
	TestSuffix string
	// FoldersSpellPackage says that the last folders of a path are the package's name, and so mean nothing else.
	FoldersSpellPackage bool
	// StubEnding stands before the extension of a file that only declares what its namesake implements.
	StubEnding string
	// IndexNames are those of the files that stand for their folder. DocNames are those whose doc is the folder's.
	IndexNames, DocNames []string
	// Starts, if set, reports whether a program starts at the function or class of this name, besides at "main".
	Starts func(path, name string) bool
}

// Common holds for files of any type.
var Common = Conventions{
	TestFolders:      []string{"test", "tests", "mocks", "fixtures", "testdata", "examples", "test-utils", "testutil", "testutils", "integration-tests", "e2e-tests", "evals"},
	VendorFolders:    []string{"vendor", "third_party", "third-party", "generated", "__generated__"},
	TestEndings:      []string{"test", "tests", "mock", "mocks", "fixture"},
	GeneratedEndings: []string{"gen", "generated", "pb"},
}

// Role is what a file's path says that it is for.
type Role uint8

// The roles of a file.
const (
	Ordinary  Role = iota
	Generated      // or vendored
	Test           // or a story, a mock, an example
)

// RoleOf judges the path of a file that declares a package, which may be "".
func (c *Conventions) RoleOf(file, declaredPackage string) Role {
	folders, base := path.Split(file)
	if c.FoldersSpellPackage && declaredPackage != "" {
		folders = strings.TrimSuffix("/"+folders, "/"+strings.ReplaceAll(declaredPackage, ".", "/")+"/")
	}
	stem := strings.TrimSuffix(base, path.Ext(base))
	ending := stem[strings.LastIndexAny(stem, "._")+1:]
	if c.TestSuffix != "" && (ending == "test" || ending == "tests") && !strings.HasSuffix(stem, c.TestSuffix) {
		ending = ""
	}
	role := Ordinary
	for _, set := range [...]*Conventions{&Common, c} {
		for folder := range strings.SplitSeq(folders, "/") {
			endsIn := func(ending string) bool { return strings.HasSuffix(folder, ending) }
			if slices.Contains(set.TestFolders, folder) || slices.ContainsFunc(set.TestFolderEndings, endsIn) {
				return Test
			}
			if slices.Contains(set.VendorFolders, folder) {
				role = Generated
			}
		}
		hasPrefix := func(prefix string) bool { return strings.HasPrefix(stem, prefix) }
		if slices.Contains(set.TestEndings, ending) || slices.ContainsFunc(set.TestPrefixes, hasPrefix) {
			return Test
		}
		if slices.Contains(set.GeneratedEndings, ending) {
			role = Generated
		}
	}
	return role
}

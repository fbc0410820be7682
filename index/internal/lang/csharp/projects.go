package csharp

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"skel/index/internal/lang"
)

// sharedBuildFile holds what the projects in and below its folder have in common.
const sharedBuildFile = "Directory.Build.props"

func isProjectFile(file string) bool { return path.Ext(file) == ".csproj" }

func isBuildFile(file string) bool { return isProjectFile(file) || path.Base(file) == sharedBuildFile }

// A build is what a project's file says. Conditions are not evaluated, so it holds what any configuration does.
type build struct {
	references []string // the folders of other projects
	usings     []string
	isProgram  bool
}

// readBuild returns what it could read before an error.
func readBuild(p lang.Project, file string) (b build, err error) {
	text, err := p.Read(file)
	if err != nil {
		return b, err
	}
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(text), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // it is decoded already
	element := ""
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return b, nil
		}
		if err != nil {
			return b, fmt.Errorf("not valid XML: %w", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			element = token.Name.Local
			b.add(token, path.Dir(file))
		case xml.CharData:
			b.isProgram = b.isProgram || element == "OutputType" && strings.HasSuffix(strings.ToLower(strings.TrimSpace(string(token))), "exe")
		}
	}
}

func (b *build) add(element xml.StartElement, folder string) {
	attributes := map[string]string{}
	for _, a := range element.Attr {
		attributes[a.Name.Local] = a.Value
	}
	switch element.Name.Local {
	case "Project":
		b.isProgram = strings.Contains(attributes["Sdk"], ".Web") || strings.Contains(attributes["Sdk"], ".Worker")
	case "ProjectReference":
		for _, written := range items(attributes["Include"]) {
			written = strings.ReplaceAll(strings.TrimPrefix(written, "$(MSBuildThisFileDirectory)"), `\`, "/")
			b.references = append(b.references, path.Dir(path.Join(folder, written)))
		}
	case "Using":
		if attributes["Alias"] == "" && !strings.EqualFold(attributes["Static"], "true") {
			b.usings = append(b.usings, items(attributes["Include"])...)
		}
	}
}

// items splits one of MSBuild's lists.
func items(list string) (all []string) {
	for item := range strings.SplitSeq(list, ";") {
		if item = strings.TrimSpace(item); item != "" {
			all = append(all, item)
		}
	}
	return all
}

func checkBuildFile(p lang.Project, file string) error {
	_, err := readBuild(p, file)
	return err
}

// projects knows a project by its folder. The files that lie in none count as one project, "".
type projects map[string]*build

func readProjects(p lang.Project) projects {
	all := projects{"": {}}
	for _, file := range p.Paths() {
		if !isProjectFile(file) {
			continue
		}
		folder := path.Dir(file)
		if all[folder] == nil {
			all[folder] = &build{}
		}
		for _, source := range []string{file, lang.NearestFile(p, file, sharedBuildFile)} {
			if source == "" {
				continue
			}
			read, _ := readBuild(p, source) // checkBuildFile reports it
			b := all[folder]
			b.references, b.usings = append(b.references, read.references...), append(b.usings, read.usings...)
			b.isProgram = b.isProgram || read.isProgram
		}
	}
	return all
}

// of returns the project that a file belongs to.
func (all projects) of(file string) string {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		if all[folder] != nil {
			return folder
		}
		if folder == path.Dir(folder) {
			return ""
		}
	}
}

// distances returns how many references lead from a project to each that it can see.
func (all projects) distances(from string) map[string]int {
	distance := map[string]int{from: 0}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range all[queue[0]].references {
			if _, seen := distance[next]; !seen && all[next] != nil {
				distance[next], queue = distance[queue[0]]+1, append(queue, next)
			}
		}
	}
	return distance
}

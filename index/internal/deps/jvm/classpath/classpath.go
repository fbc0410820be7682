// Package classpath works out which jars and class folders a project compiles against,
// from its build files and the build tools' caches. It opens no jar, and runs nothing
// but the command that the user gave: a project's files can never name one.
package classpath

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/repository"
)

// Options are what the user asked for. With neither List nor Command, the project decides.
type Options struct {
	// Root is the project's absolute path.
	Root string
	// List holds paths, "DIR/*" and "@FILE", alone or joined by the system's separator.
	// Relative ones start at the working directory.
	List []string
	// Command is a shell command that prints the classpath.
	Command string
	// Fetched is the folder of downloaded sources jars.
	Fetched string
}

// A Project is what the repository says at the moment.
type Project struct {
	// Setting is like Options.List, but relative to the root, which an @FILE may not leave.
	Setting []string
	// Files are the project's files, relative to the root and with slashes.
	Files []string
}

// An Entry is a jar, a folder of classes or a JDK image.
type Entry struct {
	Path string
	// Coordinate is zero unless the build names it.
	Coordinate repository.Coordinate
	// Sources are archives and folders that the build says hold its source.
	Sources []string
	// Modules are the folders of the project whose build uses it, relative to the root.
	Modules []string
	// JDK is the version of the JDK that the entry is part of, if it is.
	JDK string
	// Release is that of the classpath's JDK, such as 17, for archive.OpenJarFor. It is 0 without one.
	Release int
}

// A Classpath is the result of one discovery. It is not safe for concurrent use.
type Classpath struct {
	// Entries are in the order that classes are looked for, the JDK first.
	Entries []Entry
	// Problems say, a line each, why Entries may be incomplete.
	Problems []string
	Stores   repository.Stores

	root     string
	inputs   inputs
	stamps   map[string]*archive.Stamp
	position map[string]int
	// missing are artifacts that the build wants and no store has.
	missing []string
	// private has, by their values, the variables and the settings' properties that a POM used.
	// A Problem shows their names instead, or a repository could have any secret printed as a version.
	private map[string]string
	// jdk is the zero Entry if there is none.
	jdk Entry
}

// inputs are the parts of a Project that discovery depends on.
type inputs struct {
	setting    []string
	buildFiles []string
	hasSources bool
}

func inputsOf(project Project) inputs {
	in := inputs{setting: project.Setting}
	for _, file := range project.Files {
		if IsSource(file) {
			in.hasSources = true
		} else if isBuildFile(file) {
			in.buildFiles = append(in.buildFiles, file)
		}
	}
	return in
}

// IsSource reports whether a file is in a language that compiles to class files.
func IsSource(file string) bool {
	switch path.Ext(file) {
	case ".java", ".scala", ".sc", ".kt":
		return true
	}
	return false
}

func isBuildFile(file string) bool {
	switch path.Ext(file) {
	case ".gradle", ".kts", ".lockfile", ".sbt", ".mill":
	default:
		if name := path.Base(file); name != pomName && name != "libs.versions.toml" && name != "gradle.properties" {
			return false
		}
	}
	// Builds under a module's src folder are fixtures and templates.
	dir := "/" + file
	return !strings.Contains(dir, "/src/test/") && !strings.Contains(dir, "/src/it/") && !strings.Contains(dir, "/src/main/")
}

// Discover takes the first of these that is there: the user's list and command, the
// project's setting, Bloop's files, then Maven's and Gradle's. Failures become Problems.
func Discover(ctx context.Context, options Options, project Project) *Classpath {
	cp := &Classpath{root: options.Root, inputs: inputsOf(project), stamps: map[string]*archive.Stamp{}, position: map[string]int{}}
	cp.private, cp.jdk = map[string]string{}, findJDK()
	cp.readOptions(options.Root)
	stores, settingsErr := repository.FindStores(options.Root, options.Fetched)
	cp.Stores = stores
	switch {
	case len(options.List) > 0 || options.Command != "":
		cp.addUserList(options.List)
		cp.addCommandOutput(ctx, options.Command)
	case len(project.Setting) > 0:
		cp.addSetting(project.Setting)
	case cp.addBloop():
	default:
		cp.addMaven(ctx)
		cp.addGradle()
		cp.explainUnreadBuilds()
	}
	if len(cp.Entries) > 0 || len(cp.Problems) > 0 || cp.inputs.hasSources {
		if settingsErr != nil {
			cp.problem("%v", settingsErr)
		}
		cp.addJDK()
	}
	return cp
}

// Outdated reports whether anything that Discover read or looked for has changed.
func (cp *Classpath) Outdated(project Project) bool {
	now := inputsOf(project)
	if now.hasSources != cp.inputs.hasSources || !slices.Equal(now.setting, cp.inputs.setting) || !slices.Equal(now.buildFiles, cp.inputs.buildFiles) {
		return true
	}
	for _, stamp := range cp.stamps {
		if stamp.Changed() {
			return true
		}
	}
	return false
}

// watch makes the classpath outdated when file changes, and reports whether it exists.
func (cp *Classpath) watch(file string) bool {
	if cp.stamps[file] == nil {
		cp.stamps[file] = archive.NewStamp(file)
	}
	return cp.stamps[file].Exists()
}

func (cp *Classpath) read(file string) ([]byte, error) {
	cp.watch(file)
	return repository.ReadText(file)
}

func (cp *Classpath) add(entry Entry) {
	at, known := cp.position[entry.Path]
	if !known {
		cp.position[entry.Path] = len(cp.Entries)
		cp.Entries = append(cp.Entries, entry)
		return
	}
	first := &cp.Entries[at]
	first.Modules = append(first.Modules, entry.Modules...)
	if len(first.Sources) == 0 {
		first.Sources = entry.Sources
	}
}

// addClasses adds a module's own output, once it has been compiled.
func (cp *Classpath) addClasses(dir string, sources []string, module string) {
	if cp.watch(dir) {
		cp.add(Entry{Path: dir, Sources: sources, Modules: []string{module}})
	}
}

func (cp *Classpath) problem(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
	for _, value := range slices.SortedFunc(maps.Keys(cp.private), longestFirst) {
		line = strings.ReplaceAll(line, value, "${"+cp.private[value]+"}")
	}
	line = strings.Join(strings.Fields(line), " ")
	if !slices.Contains(cp.Problems, line) {
		cp.Problems = append(cp.Problems, line)
	}
}

func (cp *Classpath) lacks(artifact string) {
	if !slices.Contains(cp.missing, artifact) {
		cp.missing = append(cp.missing, artifact)
	}
}

// reportMissing turns what has been found lacking into one Problem.
func (cp *Classpath) reportMissing(where, remedy string) {
	const named = 3
	if len(cp.missing) == 0 {
		return
	}
	list := strings.Join(cp.missing[:min(named, len(cp.missing))], ", ")
	if len(cp.missing) > named {
		list += fmt.Sprintf(" and %d more", len(cp.missing)-named)
	}
	cp.problem("not in %s: %s; %s", where, list, remedy)
	cp.missing = nil
}

func (cp *Classpath) inRoot(file string) string {
	return filepath.Join(cp.root, filepath.FromSlash(file))
}

// relative shortens a path inside the root.
func (cp *Classpath) relative(file string) string {
	if inside, err := filepath.Rel(cp.root, file); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return file
}

// insideRoot reports whether an existing file is in the project, links followed.
func (cp *Classpath) insideRoot(file string) bool {
	root, rootErr := filepath.EvalSymlinks(cp.root)
	target, err := filepath.EvalSymlinks(file)
	if rootErr != nil || err != nil {
		return false
	}
	inside, err := filepath.Rel(root, target)
	return err == nil && filepath.IsLocal(inside)
}

// buildFiles lists the project's files of a name, and the one at the root even if it is ignored.
func (cp *Classpath) buildFiles(name string) (files []string) {
	if cp.watch(cp.inRoot(name)) {
		files = append(files, name)
	}
	for _, file := range cp.inputs.buildFiles {
		if strings.HasSuffix(file, "/"+name) {
			files = append(files, file)
		}
	}
	return files
}

// explainUnreadBuilds names the way out for builds that are programs, when they are all there is.
func (cp *Classpath) explainUnreadBuilds() {
	if len(cp.Entries) > 0 || len(cp.Problems) > 0 || !cp.inputs.hasSources {
		return
	}
	for _, file := range cp.inputs.buildFiles {
		switch {
		case strings.HasSuffix(file, ".gradle"), strings.HasSuffix(file, ".gradle.kts"):
			cp.problem("the libraries of %s are unknown: it has no gradle.lockfile; enable dependency locking, or pass --classpath or --classpath-command", file)
			return
		case strings.HasSuffix(file, ".sbt"), strings.HasSuffix(file, ".mill"):
			cp.problem("the libraries of %s are unknown: there is no .bloop folder; export the build to Bloop, or pass --classpath or --classpath-command", file)
			return
		}
	}
}

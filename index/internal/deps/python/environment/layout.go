package environment

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// An installation is a Python with a standard library of its own, which a virtual environment lacks.
type installation struct {
	prefix  string // "" if none was found
	library string // the folder that holds os.py
	version string
}

func (i installation) isWindows() bool { return filepath.Base(i.library) == "Lib" }

// open takes the virtual environment or installation in a folder, and reports whether there is one.
func (e *Environment) open(prefix string) bool {
	settings := filepath.Join(prefix, "pyvenv.cfg")
	if exists(settings) {
		e.openVirtual(prefix, readSettings(settings))
		return true
	}
	// Conda's lib may still hold a folder of the version before, so the program decides.
	program, _ := filepath.EvalSymlinks(filepath.Join(prefix, "bin", "python3"))
	return e.openInstallation(installationAt(prefix, versionIn(filepath.Base(program))))
}

func readSettings(file string) map[string]string {
	settings := map[string]string{}
	for _, line := range lines(file) {
		key, value, _ := strings.Cut(line, "=")
		settings[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
	}
	return settings
}

func (e *Environment) openVirtual(prefix string, settings map[string]string) {
	e.Prefix = prefix
	e.Version = versionIn(cmp.Or(settings["version_info"], settings["version"]))
	for _, library := range libraries(prefix, e.Version) {
		e.sites = append(e.sites, filepath.Join(library, "site-packages"))
		e.Version = cmp.Or(e.Version, versionIn(filepath.Base(library)))
	}

	base := installationOf(filepath.Join(prefix, "bin", "python"), e.Version)
	home := settings["home"]
	// A program that is a copy, not a link, says nothing of where it came from.
	if copied := !isLink(filepath.Join(prefix, "bin", "python")); copied || base.prefix == "" {
		base = e.installationFrom(prefix, home)
	}
	if base.prefix == "" {
		e.Problem = fmt.Sprintf("the Python that %s was made from (home = %q) is gone; make the environment again", prefix, home)
		return
	}
	e.addStandard(base)
	if strings.EqualFold(settings["include-system-site-packages"], "true") {
		e.sites = append(e.sites, base.sites()...)
	}
}

func (e *Environment) installationFrom(prefix, home string) installation {
	if home == "" {
		return installation{}
	}
	home = absolute(prefix, home)
	for _, name := range []string{"python" + e.Version, "python3"} {
		if found := installationOf(filepath.Join(home, name), e.Version); found.prefix != "" {
			return found
		}
	}
	return installationAbove(home, e.Version)
}

func (e *Environment) openInstallation(i installation) bool {
	if i.prefix == "" {
		return false
	}
	e.Prefix = i.prefix
	e.addStandard(i)
	e.sites = i.sites()
	return true
}

func (e *Environment) addStandard(i installation) {
	e.Version = cmp.Or(e.Version, i.version)
	e.windows = i.isWindows()
	compiled := filepath.Join(i.library, "lib-dynload")
	if e.windows {
		compiled = filepath.Join(i.prefix, "DLLs")
	}
	e.standard = []string{i.library, compiled}
}

// installationOf follows a program's links to its installation. A version of "" stands for any.
func installationOf(program, version string) installation {
	program, err := filepath.EvalSymlinks(program)
	if err != nil {
		return installation{}
	}
	return installationAbove(filepath.Dir(program), cmp.Or(version, versionIn(filepath.Base(program))))
}

// installationAbove looks in the folder of a program, as on Windows, and in the one above it.
func installationAbove(bin, version string) installation {
	return cmp.Or(installationAt(bin, version), installationAt(filepath.Dir(bin), version))
}

func installationAt(prefix, version string) installation {
	for _, library := range libraries(prefix, version) {
		if !exists(filepath.Join(library, "os.py")) {
			continue
		}
		found := installation{prefix: prefix, library: library, version: versionIn(filepath.Base(library))}
		if found.isWindows() {
			found.version = windowsVersion(prefix)
		}
		return found
	}
	return installation{}
}

// libraries returns the folders such as lib/python3.11 that a prefix has for a version, or else for the
// newest version first. On Windows there is only Lib.
func libraries(prefix, version string) []string {
	var found []string
	for _, lib := range []string{"lib", "lib64"} {
		dir := filepath.Join(prefix, lib)
		if lib == "lib64" && isLink(dir) {
			continue
		}
		// The usual name spares listing a folder as large as /usr/lib.
		if usual := filepath.Join(dir, "python"+version); version != "" && exists(usual) {
			found = append(found, usual)
			continue
		}
		for _, name := range names(dir) {
			has := versionIn(name)
			named := strings.HasPrefix(name, "python") || strings.HasPrefix(name, "pypy")
			if named && has != "" && (version == "" || has == version) && isFolder(filepath.Join(dir, name)) {
				found = append(found, filepath.Join(dir, name))
			}
		}
	}
	slices.SortStableFunc(found, func(a, b string) int {
		return compareVersions(versionIn(filepath.Base(b)), versionIn(filepath.Base(a)))
	})
	if windows := filepath.Join(prefix, "Lib"); len(found) == 0 && exists(windows) {
		return []string{windows}
	}
	return found
}

// windowsVersion reads the version from the name of python312.dll.
func windowsVersion(prefix string) string {
	for _, name := range names(prefix) {
		rest, named := strings.CutPrefix(name, "python3")
		minor, library := strings.CutSuffix(rest, ".dll")
		if _, err := strconv.Atoi(minor); named && library && err == nil {
			return "3." + minor
		}
	}
	return ""
}

// sites returns the user's folder of packages, then the installation's own.
func (i installation) sites() []string {
	sites := i.userSites()
	name := filepath.Base(i.library)
	debian := filepath.Join(i.prefix, "lib", "python3", "dist-packages")
	switch {
	case i.isWindows():
		return append(sites, filepath.Join(i.library, "site-packages"))
	case exists(debian):
		return append(sites, filepath.Join(i.prefix, "local", "lib", name, "dist-packages"), debian, filepath.Join(i.library, "dist-packages"))
	case filepath.Base(filepath.Dir(i.library)) == "lib64":
		// Fedora keeps compiled packages apart from the others, and pip's apart from the system's.
		for _, lib := range []string{"local/lib64", "local/lib", "lib64", "lib"} {
			sites = append(sites, filepath.Join(i.prefix, lib, name, "site-packages"))
		}
		return sites
	}
	return append(sites, filepath.Join(i.library, "site-packages"))
}

func (i installation) userSites() []string {
	home, err := os.UserHomeDir()
	if err != nil || os.Getenv("PYTHONNOUSERSITE") != "" {
		return nil
	}
	base, library := filepath.Join(home, ".local"), filepath.Join("lib", filepath.Base(i.library))
	switch {
	case i.isWindows():
		base = filepath.Join(cmp.Or(os.Getenv("APPDATA"), home), "Python")
		library = "Python" + strings.ReplaceAll(i.version, ".", "")
	case strings.Contains(i.prefix, ".framework"):
		base, library = filepath.Join(home, "Library", "Python", i.version), filepath.Join("lib", "python")
	}
	return []string{filepath.Join(cmp.Or(os.Getenv("PYTHONUSERBASE"), base), library, "site-packages")}
}

// versionIn returns the "3.13" of "python3.13t" or "3.13.0.final.0", or "" if there is no minor version.
func versionIn(text string) string {
	numbers := numbersIn(text)
	if len(numbers) < 2 {
		return ""
	}
	return fmt.Sprintf("%d.%d", numbers[0], numbers[1])
}

func compareVersions(a, b string) int { return slices.Compare(numbersIn(a), numbersIn(b)) }

func numbersIn(text string) []int {
	var numbers []int
	for digits := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(digits)
		numbers = append(numbers, number)
	}
	return numbers
}

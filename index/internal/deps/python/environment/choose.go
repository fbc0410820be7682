package environment

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var (
	environmentNames = []string{".venv", "venv", "env"}
	programNames     = []string{"python3", "python3.exe", "python.exe"}
)

// choose opens the first of the project's own environment, the activated one and the Python on PATH.
func (e *Environment) choose(root, folder string) {
	root, _ = filepath.Abs(root)
	folder = absolute(root, folder)
	if !within(root, folder) {
		folder = root
	}
	if e.openNearest(root, folder) {
		return
	}
	for _, variable := range []string{"VIRTUAL_ENV", "CONDA_PREFIX"} {
		prefix := os.Getenv(variable)
		if prefix != "" && e.open(absolute(root, prefix)) {
			return
		}
	}
	if !e.openFromPath(folder) {
		e.Problem = "no Python was found; make a .venv in the project, or set VIRTUAL_ENV"
	}
}

func (e *Environment) openNearest(root, folder string) bool {
	for dir := range upwards(folder) {
		for _, name := range environmentNames {
			prefix := filepath.Join(dir, name)
			if !isEnvironment(prefix) {
				continue
			}
			if (dir == root || isProject(dir)) && e.open(prefix) {
				return true
			}
		}
		if dir == root {
			break
		}
	}
	return false
}

// isEnvironment tells an environment from a package that is named env.
func isEnvironment(prefix string) bool {
	return exists(filepath.Join(prefix, "pyvenv.cfg")) || exists(filepath.Join(prefix, "conda-meta"))
}

func isProject(dir string) bool {
	for _, name := range names(dir) {
		manifest := slices.Contains([]string{"pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "environment.yml"}, name)
		if manifest || strings.Contains(name, "requirements") {
			return true
		}
	}
	return false
}

func (e *Environment) openFromPath(folder string) bool {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(dir) {
			continue
		}
		for _, name := range programNames {
			program := filepath.Join(dir, name)
			if exists(program) && e.openProgram(program, folder) {
				return true
			}
		}
	}
	return false
}

func (e *Environment) openProgram(program, folder string) bool {
	bin := filepath.Dir(program)
	above := filepath.Dir(bin)
	if filepath.Base(bin) == "shims" {
		return slices.ContainsFunc(pyenvPrefixes(above, folder), e.open)
	}
	// A virtual environment's program is a link out of it, so look before following.
	if exists(filepath.Join(above, "pyvenv.cfg")) {
		return e.open(above)
	}
	return e.openInstallation(installationOf(program, ""))
}

// pyenvPrefixes returns the installations that pyenv's shims would try in a folder. For "system" there is none.
func pyenvPrefixes(pyenv, folder string) []string {
	versions := filepath.Join(pyenv, "versions")
	installed := names(versions)
	var prefixes []string
	for _, wanted := range pyenvVersions(pyenv, folder) {
		best := ""
		for _, name := range installed {
			if name == wanted {
				best = name
				break
			}
			if strings.HasPrefix(name, wanted+".") && compareVersions(name, best) > 0 {
				best = name
			}
		}
		if best != "" {
			prefixes = append(prefixes, filepath.Join(versions, best))
		}
	}
	return prefixes
}

func pyenvVersions(pyenv, folder string) []string {
	if set := os.Getenv("PYENV_VERSION"); set != "" {
		return strings.Split(set, ":")
	}
	for dir := range upwards(folder) {
		if file := filepath.Join(dir, ".python-version"); exists(file) {
			return lines(file)
		}
	}
	return lines(filepath.Join(pyenv, "version"))
}

package environment

import (
	"path/filepath"
	"slices"
	"strings"
)

// A searchPath is Python's sys.path, with what editable installs add to it.
type searchPath struct {
	folders []string
	// mapped has the packages of editable installs that are not in one of the folders. A value is
	// a package's folder, or a module's file without its extension.
	mapped map[string]string
	// namespaces has their namespace packages, each with its folders. It may have none.
	namespaces map[string][]string
	// added has, by the path of each .pth file, the folders and the mapped names that it brought.
	added map[string]addition
}

type addition struct{ folders, modules []string }

func (e *Environment) readSearchPath() *searchPath {
	p := &searchPath{
		folders: slices.Clone(e.standard), mapped: map[string]string{},
		namespaces: map[string][]string{}, added: map[string]addition{},
	}
	for _, site := range e.sites {
		p.addFolder(site)
		content := e.listings.of(site)
		for _, name := range content.endingIn(".pth") {
			if !strings.HasPrefix(name, ".") {
				p.readPaths(filepath.Join(site, name))
			}
		}
		for _, name := range content.endingIn(".egg-link") {
			if targets := lines(filepath.Join(site, name)); len(targets) > 0 {
				p.addFolder(absolute(site, targets[0]))
			}
		}
	}
	return p
}

func (p *searchPath) addFolder(dir string) {
	if !slices.Contains(p.folders, dir) {
		p.folders = append(p.folders, dir)
	}
}

// readPaths reads a .pth file. A line is a folder or code, and of code only setuptools' finder is understood.
func (p *searchPath) readPaths(file string) {
	site := filepath.Dir(file)
	var added addition
	for _, line := range lines(file) {
		if !strings.HasPrefix(line, "import ") && !strings.HasPrefix(line, "import\t") {
			dir := absolute(site, line)
			p.addFolder(dir)
			added.folders = append(added.folders, dir)
			continue
		}
		module, _, _ := strings.Cut(strings.TrimSpace(line[len("import"):]), ";")
		if strings.HasPrefix(module, "__editable__") && isIdentifier(module) {
			added.modules = append(added.modules, p.readFinder(filepath.Join(site, module+".py"))...)
		}
	}
	p.added[file] = added
}

// readFinder reads the two tables that setuptools writes into a finder, each on a line, and returns the mapped names.
func (p *searchPath) readFinder(file string) []string {
	var modules []string
	for _, line := range lines(file) {
		_, literal, _ := strings.Cut(line, "= {")
		switch {
		case strings.HasPrefix(line, "MAPPING"):
			for name, paths := range readTable(literal) {
				if len(paths) == 1 {
					p.mapped[name] = absolute(filepath.Dir(file), paths[0])
					modules = append(modules, name)
				}
			}
		case strings.HasPrefix(line, "NAMESPACES"):
			for name, paths := range readTable(literal) {
				p.namespaces[name] = append(p.namespaces[name], paths...)
			}
		}
	}
	return modules
}

// readTable reads how Python prints a dict of strings or of lists of strings: a string before a colon is a key.
func readTable(text string) map[string][]string {
	table := map[string][]string{}
	key := ""
	for {
		start := strings.IndexAny(text, `'"`)
		if start < 0 {
			return table
		}
		var value string
		value, text = cutString(text[start+1:], text[start])
		if strings.HasPrefix(text, ":") {
			key = value
			table[key] = nil
		} else {
			table[key] = append(table[key], value)
		}
	}
}

func cutString(text string, quote byte) (value, rest string) {
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == quote {
			return b.String(), text[i+1:]
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String(), ""
}

package python

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/words"
)

var usage = lang.Usage{
	Doubt: doubt, Published: published, LoadsFiles: true, LoadsIndexFirst: true, DuckTyped: true,
	PureCalls: []string{"re.compile", "logging.getLogger", "getLogger", "TypeVar", "typing.TypeVar", "NewType", "namedtuple", "Path",
		"frozenset", "set", "dict", "list", "tuple", "object"},
}

// readByFrameworks are the names that servers and Django look for in a module.
var readByFrameworks = []string{"urlpatterns", "app_name", "application", "app", "register", "default_app_config",
	"handler400", "handler403", "handler404", "handler500"}

// dispatchPrefixes start the names of methods that are commonly found with getattr.
var dispatchPrefixes = []string{"visit_", "do_", "handle_", "on_", "_handle_", "_on_", "_visit_"}

func doubt(d lang.Declared) lang.Doubt {
	startsName := func(prefix string) bool { return strings.HasPrefix(d.Name, prefix) }
	switch {
	case path.Ext(d.Path) == notebookExtension, startsName("__") && strings.HasSuffix(d.Name, "__"):
		return lang.Implicit
	case d.Kind == facts.KindClass && d.Supers != 0: // a base can list its subclasses
		return lang.Implicit
	case d.Owner == nil:
		if d.Kind == facts.KindVariable && (slices.Contains(readByFrameworks, d.Name) || holdsSettings(d.Path)) {
			return lang.Implicit
		}
	case d.Kind == facts.KindField:
		return lang.Data
	case d.Kind == facts.KindClass, slices.ContainsFunc(dispatchPrefixes, startsName):
		return lang.Implicit
	case d.ExternalBase, !startsName("_") && !words.IsDistinctive(d.Name):
		return lang.External
	}
	return lang.NoDoubt
}

// holdsSettings reports whether a module is likely to be read by a framework, variable by variable.
func holdsSettings(file string) bool {
	module := modulePath(file)
	return strings.Contains(module, "settings") || strings.HasSuffix(module, "conf") || strings.HasSuffix(module, "config")
}

// published holds for the modules of a project that is built for others to install, unless it is a Django site.
func published(p lang.Project) func(string) bool {
	isLibrary := map[string]bool{}
	return func(file string) bool {
		manifest := lang.NearestFile(p, file, "manage.py", "setup.py", "pyproject.toml")
		if _, known := isLibrary[manifest]; !known {
			text, _ := p.Read(manifest)
			isLibrary[manifest] = path.Base(manifest) == "setup.py" || bytes.Contains(text, []byte("[build-system]"))
		}
		return isLibrary[manifest] && !strings.Contains("/"+modulePath(file), "/_")
	}
}

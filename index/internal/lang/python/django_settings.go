package python

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lazy"
)

// Imports that no file writes, which the resolver answers from what it knows of Django.
const (
	// namedSettings are the modules that DJANGO_SETTINGS_MODULE names. A project without Django has none.
	namedSettings = "%named-settings"
	// anySettings falls back on the modules that are called settings. It is for a file that imports Django.
	anySettings = "%settings"
	// appModels, followed by an app's label, is the module of that app's models.
	appModels = "%models-of-"
)

// settingsAt returns the import of the settings that n stands for, or "". That is django.conf.settings, or
// pytest-django's fixture.
func (x *extractor) settingsAt(n node) string {
	if x.originOf(n, maxModuleDepth) == "django.conf.settings" {
		return anySettings
	}
	if x.Kind(n) != kName || x.Text(n) != "settings" {
		return ""
	}
	v := x.find("settings", n)
	if v == nil || x.Kind(v.scope.node) != kFunction || !x.Contains(x.Child(v.scope.node, fParameters), v.sites[0].name) {
		return ""
	}
	if annotation := x.Child(x.Parent(v.sites[0].name), fType); annotation != none && x.lastName(annotation) != "SettingsWrapper" {
		return ""
	}
	if x.b.Decl(v.scope.decl).Flags&facts.NamedTest != 0 || x.decoratedWith(v.scope.node, "fixture") {
		return namedSettings
	}
	return ""
}

// setting refers to a name in the settings of an import. It is Unknown if there is no import, or name is no setting's.
func (x *extractor) setting(settings, name string, at node) facts.ExprID {
	if settings == "" || !isSettingName(name) {
		return facts.Unknown
	}
	return x.b.Member(x.moduleNamed(settings, at, facts.Tentative|facts.Unwritten|facts.Alternatives), name)
}

func isSettingName(name string) bool { return name != "" && name == strings.ToUpper(name) }

// settingOf is setting for the attribute n.
func (x *extractor) settingOf(n node) facts.ExprID {
	if name := x.lastName(n); isSettingName(name) {
		return x.setting(x.settingsAt(x.Child(n, fObject)), name, n)
	}
	return facts.Unknown
}

// settingCalls take the settings and a name, as getattr and mock's patch.object do.
var settingCalls = []struct {
	name string
	role facts.Role
}{{"getattr", facts.RoleRead}, {"hasattr", facts.RoleRead}, {"setattr", facts.RoleWrite}, {"delattr", facts.RoleWrite}, {"object", facts.RoleWrite}}

// finishSettings records the uses of settings that calls name by a string or a keyword.
func (x *extractor) finishSettings() {
	for _, known := range settingCalls {
		for _, call := range x.calls[known.name] {
			if given := x.writtenArguments(call); len(given) > 1 {
				x.useIfFound(x.setting(x.settingsAt(given[0]), x.plainString(given[1]), call), given[1], known.role)
			}
		}
	}
	for _, call := range slices.Concat(x.calls["override_settings"], x.calls["modify_settings"], x.calls["settings"]) {
		settings := anySettings
		if _, isOwnMethod := x.receiverOf(x.Child(x.Child(call, fFunction), fObject)); isOwnMethod { // a TestCase's
			settings = namedSettings
		} else if !isDjango(x.calleeOrigin(call)) {
			continue
		}
		for _, argument := range x.writtenArguments(call) {
			if name := x.First(argument); x.Kind(argument) == kKeyword {
				x.useIfFound(x.setting(settings, x.Text(name), call), name, facts.RoleWrite)
			}
		}
	}
}

// mayNameSettings reports whether a file is of those in which projects set DJANGO_SETTINGS_MODULE.
func mayNameSettings(file string) bool {
	switch path.Base(file) {
	case "manage.py", "wsgi.py", "asgi.py", "celery.py", "conftest.py", "runtests.py",
		"pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "setup.cfg", "tox.ini":
		return true
	}
	return false
}

var settingsVariable = lazy.Regexp(`(?m)^[^#\n]*(?:DJANGO_SETTINGS_MODULE|--ds\b)["'\]\s,=:]+([A-Za-z_][\w.]*)`)

// A settingsModule is the files of one project's settings.
type settingsModule struct {
	root  string // the folder whose code they configure, with a final "/" unless it is empty
	files []string
}

func (r *resolver) findNamedSettings() (found []settingsModule) {
	for _, file := range r.project.Paths() {
		if !mayNameSettings(file) {
			continue
		}
		text, _ := r.project.Read(file) // one that cannot be read names nothing
		for _, match := range settingsVariable().FindAllSubmatch(text, -1) {
			name := string(match[1])
			if files := r.Resolve(file, name).Files; len(files) > 0 {
				root := strings.TrimSuffix(modulePath(files[0]), strings.ReplaceAll(name, ".", "/"))
				found = append(found, settingsModule{root, r.withParts(files[0])})
			}
		}
	}
	return found
}

func (r *resolver) findUsualSettings() (found []settingsModule) {
	for _, file := range r.project.Paths() {
		if module := modulePath(file); path.Ext(file) == ".py" && (path.Base(module) == "settings" || path.Base(path.Dir(file)) == "settings") {
			root, _ := path.Split(path.Dir(strings.TrimSuffix(module, "/"+path.Base(module))))
			found = append(found, settingsModule{root, []string{file}})
		}
	}
	return found
}

// withParts returns file, and if it lies in a folder of settings all the modules there: which of base.py, dev.py
// and production.py counts is decided at run time.
func (r *resolver) withParts(file string) []string {
	folder := path.Dir(file)
	if r.folders[file] {
		folder = file
	}
	if path.Base(folder) != "settings" {
		return []string{file}
	}
	return slices.DeleteFunc(slices.Clone(r.project.Paths()), func(other string) bool {
		return path.Ext(other) != ".py" || !strings.HasPrefix(other, folder+"/")
	})
}

// settings returns those of the projects around a file, or for a file outside them all, those of every project.
func (r *resolver) settings(from, spec string) lang.Resolution {
	modules := r.namedSettings()
	if len(modules) == 0 && spec == anySettings {
		modules = r.usualSettings()
	}
	var around, all []string
	for _, m := range modules {
		all = append(all, m.files...)
		if strings.HasPrefix(from, m.root) {
			around = append(around, m.files...)
		}
	}
	if around == nil {
		around = all
	}
	slices.Sort(around)
	return lang.Resolution{Files: slices.Compact(around), External: around == nil}
}

// modelsOf returns the models of the nearest app whose folder has the name of label.
func (r *resolver) modelsOf(from, label string) lang.Resolution {
	var best []string
	for folder := range r.folders {
		if path.Base(folder) != label {
			continue
		}
		files := r.module(path.Join(folder, "models"))
		if len(files) == 0 {
			continue
		}
		if best == nil {
			best = files
		}
		nearer := sharedPrefix(files[0], from) - sharedPrefix(best[0], from)
		if nearer > 0 || nearer == 0 && files[0] < best[0] {
			best = files
		}
	}
	return lang.Resolution{Files: best, External: best == nil}
}

package classpath

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/deps/jvm/repository"
	"skel/index/internal/deps/jvm/repository/pom"
)

// A run is Maven as it would be started for the modules below one .mvn folder. It is its Builder's Source.
type run struct {
	*reactor
	builder *pom.Builder
	// system has the properties of the JVM, as far as they can be told without starting it.
	system map[string]string
}

func (cp *Classpath) readOptions(dir string) repository.Options {
	cp.watch(filepath.Join(dir, repository.MavenConfig))
	cp.watch(filepath.Join(dir, repository.JVMConfig))
	options := repository.ReadOptions(dir)
	cp.watch(options.Settings)
	return options
}

// runFor returns the run of the nearest .mvn folder at or above a module's folder.
func (r *reactor) runFor(dir string) *run {
	for dir != "." && !r.cp.watch(r.cp.inRoot(path.Join(dir, ".mvn"))) {
		dir = path.Dir(dir)
	}
	if r.runs[dir] == nil {
		r.runs[dir] = r.newRun(r.cp.inRoot(dir))
	}
	return r.runs[dir]
}

func (r *reactor) newRun(dir string) *run {
	options := r.cp.readOptions(dir)
	settings, err := repository.ReadSettings(options.Settings)
	if err != nil {
		r.cp.problem("%v", err)
	}
	m := &run{reactor: r, system: systemProperties(r.cp.jdk)}
	m.system["maven.multiModuleProjectDirectory"] = dir
	maps.Copy(m.system, options.System)
	m.builder = &pom.Builder{
		Source: m, User: options.User, Settings: settings.Profiles, Private: r.cp.hide,
		Active: slices.Concat(settings.ActiveProfiles, options.Active), Inactive: options.Inactive,
	}
	return m
}

func systemProperties(jdk Entry) map[string]string {
	system := map[string]string{
		"os.name": runtime.GOOS, "os.arch": runtime.GOARCH,
		"file.separator": string(filepath.Separator), "path.separator": string(filepath.ListSeparator),
	}
	if name, ok := map[string]string{"linux": "Linux", "darwin": "Mac OS X", "windows": "Windows", "freebsd": "FreeBSD"}[runtime.GOOS]; ok {
		system["os.name"] = name
	}
	switch {
	case runtime.GOARCH == "arm64":
		system["os.arch"] = "aarch64"
	case runtime.GOOS == "darwin":
		system["os.arch"] = "x86_64"
	}
	if home, err := os.UserHomeDir(); err == nil {
		system["user.home"] = home
	}
	if number := release(jdk.JDK); number > 0 {
		system["java.version"], system["java.home"] = jdk.JDK, filepath.Dir(filepath.Dir(jdk.Path))
		system["java.specification.version"] = strconv.Itoa(number)
		if number <= 8 {
			system["java.specification.version"] = "1." + strconv.Itoa(number)
		}
	}
	return system
}

// System implements pom.Source.
func (m *run) System(name string) (string, bool) {
	variable, isVariable := strings.CutPrefix(name, "env.")
	if value, known := m.system[name]; known || !isVariable {
		return value, known
	}
	return os.LookupEnv(variable)
}

// Exists implements pom.Source.
func (m *run) Exists(file string) bool { return m.cp.watch(file) }

// Undecided implements pom.Source.
func (m *run) Undecided(owner *pom.POM, profile, property string) {
	if m.cp.jdk.Path == "" && strings.HasPrefix(property, "java.") {
		return // one line about the missing JDK says it for all
	}
	where, remedy := "settings.xml", "-P"+profile+" or -P!"+profile
	if module := m.byPOM[owner]; module != nil {
		where = module.file
	} else if owner != nil {
		where, remedy = coordinateOf(owner.ID).String(), "-D"+property+"=VALUE"
	}
	m.cp.problem("the profile %s of %s is taken as inactive: it depends on %s, which only a running Maven knows; put %s in %s",
		profile, where, property, remedy, repository.MavenConfig)
}

// hide keeps a value out of the Problems. A short one is no secret, and would be found in other words.
func (cp *Classpath) hide(name, value string) {
	const shortestSecret = 6
	if len(value) >= shortestSecret {
		cp.private[value] = name
	}
}

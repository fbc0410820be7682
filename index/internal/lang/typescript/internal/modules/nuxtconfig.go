package modules

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/packagejson"
)

// A nuxtLayer is what one folder adds to a Nuxt application, by convention and by its nuxt.config.
type nuxtLayer struct {
	root, source string
	serverDirs   []string
	bases        []string // the roots of the layers that it extends
	// clientImports and serverImports are patterns; see scanned.
	clientImports, serverImports []string
	importsAutomatically         bool
	componentDirs                []componentDir // the deepest first, since it names the files that several hold
}

type componentDir struct {
	path, prefix string
	namesByPath  bool
}

// nuxtConfigIn returns the configuration in a folder, or "".
func (r *resolver) nuxtConfigIn(dir string) string {
	for _, file := range r.startingWith(child(dir, "nuxt.config.")) {
		if bundlerOf(file) == "nuxt" {
			return file
		}
	}
	return ""
}

// A setting is the value of an option, as the tokens of a configuration. A missing one is empty.
type setting struct {
	tokens  []token
	defined map[string][]token
}

// readNuxtConfig returns the object that the configuration in a folder exports.
func (r *resolver) readNuxtConfig(dir string) setting {
	file := r.nuxtConfigIn(dir)
	if file == "" {
		return setting{}
	}
	source, err := r.project.Read(file)
	if err != nil {
		return setting{}
	}
	tokens := tokenize(string(source))
	start := len(tokens)
	for i := range len(tokens) - 1 {
		if tokens[i].is("defineNuxtConfig") && tokens[i+1].is("(") || tokens[i].is("export") && tokens[i+1].is("default") {
			start = i
		}
	}
	config := setting{defined: definitions(tokens)}
	return config.with(expression(tokens[min(start+2, len(tokens)):]))
}

// with returns a setting of the same file. A variable stands for its value.
func (s setting) with(tokens []token) setting {
	if len(tokens) == 1 && tokens[0].kind == word && s.defined[tokens[0].text] != nil {
		tokens = s.defined[tokens[0].text]
	}
	return setting{tokens, s.defined}
}

func (s setting) is(sign string) bool { return len(s.tokens) > 0 && s.tokens[0].is(sign) }

// get returns a member of an object.
func (s setting) get(name string) setting {
	if !s.is("{") {
		return setting{}
	}
	for _, member := range elements(s.tokens) {
		switch {
		case len(member) == 0 || member[0].text != name:
		case len(member) == 1:
			return s.with(member)
		case member[1].is(":"):
			return s.with(member[2:])
		}
	}
	return setting{}
}

// items returns the elements of a list, or else the value itself.
func (s setting) items() (items []setting) {
	if !s.is("[") {
		return slices.DeleteFunc([]setting{s}, func(s setting) bool { return len(s.tokens) == 0 })
	}
	for _, element := range elements(s.tokens) {
		if len(element) > 0 {
			items = append(items, s.with(element))
		}
	}
	return items
}

// text returns a string, or the path that a call such as resolve("./x") makes from the configuration's own folder.
func (s setting) text() (text string, isMade bool) {
	var t aliasTarget
	budget := maxTargetTokens
	if reader := (aliasReader{defined: s.defined}); !reader.evaluate(&t, s.tokens, false, &budget) {
		return "", false
	}
	return strings.Join(t.parts, "/"), t.fromFile || t.isPath
}

// expand replaces one of Nuxt's aliases at the start of spec.
func (l *nuxtLayer) expand(spec string) (target string, ok bool) {
	alias, rest, _ := strings.Cut(spec, "/")
	switch alias {
	case "~", "@":
		return join(l.source, rest), true
	case "~~", "@@":
		return join(l.root, rest), true
	case "#shared", "#server":
		return join(child(l.root, alias[1:]), rest), true
	}
	return "", false
}

// pathsOf returns the paths that a setting lists. Those that are relative start in dir.
func (l *nuxtLayer) pathsOf(s setting, dir string) (paths []string) {
	for _, item := range s.items() {
		if item.is("{") {
			item = item.get("glob")
		}
		written, isMade := item.text()
		target, isAlias := l.expand(written)
		switch {
		case written == "":
		case isAlias:
			paths = append(paths, path.Clean(target))
		case isMade:
			paths = append(paths, path.Join(l.root, written))
		default:
			paths = append(paths, path.Join(dir, written))
		}
	}
	return paths
}

func (r *resolver) readNuxtLayer(root string) *nuxtLayer {
	config := r.readNuxtConfig(root)
	l := &nuxtLayer{root: root, source: root, importsAutomatically: !config.get("imports").get("autoImport").is("false")}
	if configured := l.pathsOf(config.get("srcDir"), root); len(configured) > 0 {
		l.source = configured[0]
	} else if r.holdsNuxtSource(child(root, "app")) {
		l.source = child(root, "app")
	}
	l.serverDirs = l.pathsOf(config.get("serverDir"), root)
	if l.serverDirs == nil {
		l.serverDirs = []string{child(root, "server"), child(l.source, "server")}
	}
	l.readImports(config)
	l.readComponents(config.get("components"))
	for _, file := range r.filesBelow(child(root, "layers")) {
		if dir := path.Dir(file); path.Dir(dir) == child(root, "layers") && bundlerOf(file) == "nuxt" {
			l.bases = append(l.bases, dir)
		}
	}
	for _, item := range config.get("extends").items() {
		written, isMade := item.text()
		if isMade || packagejson.IsRelative(written) {
			l.bases = append(l.bases, path.Join(root, written))
		} else if members := r.packagesByName()[written]; len(members) == 1 {
			l.bases = append(l.bases, members[0].dir)
		}
	}
	return l
}

// holdsNuxtSource tells Nuxt 4's app folder from that of Nuxt 3, which holds only a few options.
func (r *resolver) holdsNuxtSource(dir string) bool {
	return slices.ContainsFunc(r.filesBelow(dir), func(file string) bool {
		name := path.Base(file)
		return !strings.HasPrefix(name, "router.options.") && name != "spa-loading-template.html"
	})
}

func (l *nuxtLayer) readImports(config setting) {
	imports := config.get("imports")
	for _, item := range imports.get("imports").items() {
		l.clientImports = append(l.clientImports, l.pathsOf(item.get("from"), l.source)...)
	}
	if !imports.get("scan").is("false") {
		l.clientImports = append(l.clientImports, child(l.source, "composables"), child(l.source, "utils"))
		l.clientImports = append(l.clientImports, l.pathsOf(imports.get("dirs"), l.source)...)
	}
	if slices.ContainsFunc(config.get("modules").tokens, func(t token) bool { return t == token{text, "@pinia/nuxt"} }) {
		stores := config.get("pinia").get("storesDirs")
		// Versions of the module differ in where a relative path starts.
		l.clientImports = slices.Concat(l.clientImports, l.pathsOf(stores, l.source), l.pathsOf(stores, l.root))
		if len(stores.tokens) == 0 {
			l.clientImports = append(l.clientImports, child(l.source, "stores"))
		}
	}
	for _, dir := range l.serverDirs {
		l.serverImports = append(l.serverImports, child(dir, "utils/**"))
	}
	l.serverImports = append(l.serverImports, l.pathsOf(config.get("nitro").get("imports").get("dirs"), l.root)...)
}

func (l *nuxtLayer) readComponents(components setting) {
	if dirs := components.get("dirs"); len(dirs.tokens) > 0 {
		components = dirs
	}
	if components.is("false") {
		return
	}
	if !components.is("[") && len(components.get("path").tokens) == 0 {
		for _, dir := range [...]string{"components/islands", "components/global", "components"} {
			l.componentDirs = append(l.componentDirs, componentDir{path: child(l.source, dir), namesByPath: true})
		}
		return
	}
	for _, item := range components.items() {
		prefix, _ := item.get("prefix").text()
		namesByPath := !item.get("pathPrefix").is("false")
		if item.is("{") {
			item = item.get("path")
		}
		for _, dir := range l.pathsOf(item, l.source) {
			l.componentDirs = append(l.componentDirs, componentDir{dir, prefix, namesByPath})
		}
	}
	slices.SortStableFunc(l.componentDirs, func(a, b componentDir) int { return strings.Count(b.path, "/") - strings.Count(a.path, "/") })
}

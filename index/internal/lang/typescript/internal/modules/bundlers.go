package modules

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"skel/index/internal/lang"
	"skel/index/internal/packagejson"
)

var (
	// bundlers are the tools whose NAME.config.js may define aliases. Test runners come last, so they only add to the others.
	bundlers = []string{".babelrc", "astro", "babel", "craco", "electron.vite", "next", "nuxt", "quasar", "rollup", "rsbuild",
		"rspack", "svelte", "vite", "vue", "webpack", "vitest"}
	// configFolders hold the configurations of the folder above them.
	configFolders = []string{"", "build/", "config/", "webpack/"}
)

// bundlerOf returns the tool that a file configures, or "".
func bundlerOf(file string) string {
	name := path.Base(file)
	for _, tool := range bundlers {
		rest, ok := strings.CutPrefix(name, tool)
		if !ok {
			continue
		}
		// Webpack's configurations are often split, as in webpack.common.js.
		isNamed := strings.HasPrefix(rest, ".config.") || tool == "webpack" && strings.HasPrefix(rest, ".")
		if tool == ".babelrc" || isNamed && slices.Contains(sourceExtensions, path.Ext(name)) {
			return tool
		}
	}
	return ""
}

// A bundlerAlias replaces a part of the specifiers that it matches.
type bundlerAlias struct {
	find      *regexp.Regexp
	target    string // relative to the root, unless isPackage; it may name the groups of find
	isPackage bool
}

// bundled resolves a specifier by the bundlers' configurations around the importer, nearest first.
// An alias of a real package is passed over: it is a stand-in for one build or for tests.
func (im *importer) bundled(spec string) aliased {
	aliases := im.bundlerAliasesAround(im.dir)
	if len(aliases) == 0 {
		return aliased{}
	}
	if name, _, ok := packagejson.Split(spec); ok {
		if _, declarer := im.dependency(name); declarer != nil || packagejson.IsBuiltin(name) {
			return aliased{}
		}
	}
	claimed := false
	for _, a := range aliases {
		match := a.find.FindStringSubmatchIndex(spec)
		if match == nil || match[0] > 0 {
			continue
		}
		target, rest := string(a.find.ExpandString(nil, a.target, spec, match)), spec[match[1]:]
		var found lang.Resolution
		if a.isPackage {
			found = im.bare(path.Join(target, rest), false)
		} else {
			found = im.locate(path.Join(target, rest))
		}
		if !isBroken(found) {
			return aliased{Resolution: found}
		}
		claimed = true
	}
	return aliased{claimed: claimed}
}

func (r *resolver) bundlerAliasesAround(dir string) []bundlerAlias {
	return r.bundlerAliases.get(dir, func(dir string) []bundlerAlias {
		var aliases []bundlerAlias
		for _, tool := range bundlers {
			for _, folder := range configFolders {
				for _, file := range r.startingWith(child(dir, folder+tool)) {
					if path.Dir(file) == path.Join(dir, folder) && bundlerOf(file) == tool {
						aliases = append(aliases, r.readAliases(file, dir)...)
					}
				}
			}
		}
		if parent := path.Dir(dir); parent != dir {
			aliases = append(aliases, r.bundlerAliasesAround(parent)...)
		}
		return aliases
	})
}

// An aliasReader finds the aliases in a configuration's tokens. It runs nothing, so it knows a target only
// if that is made of literals, the file's own place and the file's variables and functions.
type aliasReader struct {
	dir, project string // the folders of the file and of the tool's work
	defined      map[string][]token
	aliases      []bundlerAlias
}

func (r *resolver) readAliases(file, project string) []bundlerAlias {
	source, err := r.project.Read(file)
	if err != nil {
		return nil
	}
	tokens := tokenize(string(source))
	a := aliasReader{dir: path.Dir(file), project: project, defined: definitions(tokens)}
	for i, t := range tokens {
		if t.text == "alias" || t.text == "resolveAlias" || t.text == "entries" {
			a.readSetting(t, tokens[i+1:])
		}
	}
	// SvelteKit's own alias is in a tsconfig that it generates, which a fresh checkout lacks.
	if bundlerOf(file) == "svelte" {
		a.add(token{text, "$lib"}, []token{{text, "./src/lib"}})
	}
	return a.aliases
}

// readSetting reads what follows the name of a setting that holds aliases.
func (a *aliasReader) readSetting(name token, rest []token) {
	switch {
	case len(rest) < 2:
	case rest[0].is(":") || rest[0].is("="):
		a.readTable(rest[1:])
	case rest[0].is(",") || rest[0].is("}"): // { alias }
		a.readTable([]token{name})
	case len(rest) > 4 && rest[0].is("[") && rest[2].is("]") && rest[3].is("="): // alias["@"] = …
		a.add(rest[1], expression(rest[4:]))
	default: // alias.set("@", …).set(…)
		for len(rest) > 5 && rest[0].is(".") && rest[1].is("set") && rest[4].is(",") {
			target := expression(rest[5:])
			a.add(rest[3], target)
			rest = rest[min(len(rest), 6+len(target)):]
		}
	}
}

// readTable reads { key: target } or [{ find, replacement }], in place or in a variable.
func (a *aliasReader) readTable(table []token) {
	if table[0].kind == word {
		table = a.defined[table[0].text]
	}
	if len(table) == 0 || !table[0].is("{") && !table[0].is("[") {
		return
	}
	for _, element := range elements(table) {
		switch {
		case len(element) < 3:
		case element[1].is(":"):
			a.add(element[0], element[2:])
		case element[0].is("{"):
			fields := map[string][]token{}
			for _, field := range elements(element) {
				if len(field) > 2 {
					fields[field[0].text] = field[2:]
				}
			}
			if find := fields["find"]; len(find) == 1 && find[0].kind != word {
				a.add(find[0], fields["replacement"])
			}
		}
	}
}

func (a *aliasReader) add(key token, value []token) {
	if key.text == "" {
		return
	}
	var find string
	switch name := strings.TrimSuffix(key.text, "/*"); {
	case key.kind == pattern || strings.HasPrefix(name, "^"):
		find = key.text
	case len(name) > 1 && strings.HasSuffix(name, "$"): // webpack's exact match
		find = regexp.QuoteMeta(name[:len(name)-1]) + "$"
	default:
		find = regexp.QuoteMeta(strings.TrimSuffix(name, "/")) + "(?:/|$)"
	}
	compiled, err := regexp.Compile(find)
	budget := maxTargetTokens
	var t aliasTarget
	if err != nil || !a.evaluate(&t, value, false, &budget) || len(t.parts) == 0 && !t.fromFile {
		return
	}
	written := strings.TrimSuffix(strings.Join(t.parts, "/"), "/*")
	alias := bundlerAlias{find: compiled, target: path.Join(a.project, written)}
	switch {
	case t.fromFile:
		alias.target = path.Join(a.dir, written)
	case !t.isPath && !strings.HasPrefix(written, ".") && !strings.HasPrefix(written, "/") && !strings.HasPrefix(written+"/", "src/"):
		alias.target, alias.isPackage = written, true
	}
	a.aliases = append(a.aliases, alias)
}

// maxTargetTokens ends the reading of variables that are defined by each other.
const maxTargetTokens = 500

// An aliasTarget is the pieces of a path, however the code joins them.
type aliasTarget struct {
	parts    []string
	fromFile bool // it starts in the configuration's folder
	isPath   bool // a function has made a path of it
}

// evaluate adds the pieces of an expression to t, and reports whether all are known. In a helper function,
// an unknown name is taken for a parameter, whose value follows in the call.
func (a *aliasReader) evaluate(t *aliasTarget, value []token, inHelper bool, budget *int) bool {
	for i, each := range value {
		*budget--
		isMember := i > 0 && value[i-1].is(".")
		isOwner := i+1 < len(value) && value[i+1].is(".")
		isCalled := i+1 < len(value) && value[i+1].is("(")
		defined := a.defined[each.text]
		switch {
		case *budget < 0 || each.is("?") || each.is("|") || each.is("&") || each.is("["):
			return false
		case each.kind == text:
			t.parts = append(t.parts, each.text)
		case each.is("__dirname") || each.is("meta"):
			t.fromFile = true
		case each.is("cwd"):
			t.parts = append(t.parts, ".")
		case each.kind != word || each.is("new") || isOwner:
		case isCalled:
			t.isPath = t.isPath || i < 2 || !value[i-2].is("require")
			isHelper := !isMember && len(defined) > 0 && !defined[0].is("require")
			if isHelper && !a.evaluate(t, defined, true, budget) {
				return false
			}
		case isMember && slices.Contains([]string{"url", "dirname", "pathname"}, each.text):
		case !isMember && defined != nil:
			if !a.evaluate(t, defined, false, budget) {
				return false
			}
		case !inHelper:
			return false
		}
	}
	return true
}

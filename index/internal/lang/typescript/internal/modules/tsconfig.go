package modules

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skel/index/internal/lang"
	"skel/index/internal/packagejson"
)

// configNames are the files that govern a folder; the first that exists counts.
var configNames = []string{"tsconfig.json", "jsconfig.json", "tsconfig.base.json"}

// maxExtended bounds the files that one config inherits from, since diamonds multiply them.
const maxExtended = 64

// A config is a tsconfig with all that it inherits. Its paths are relative to the root.
type config struct {
	options
	selection
	dir        string
	paths      *aliasTable // nil if there are none
	references []string
	aliases    memo[string, aliased] // by specifier
}

type options struct {
	BaseURL, RootDir, OutDir, DeclarationDir   string
	RootDirs, ModuleSuffixes, CustomConditions []string
	Module, ModuleResolution                   string
	Composite                                  *bool
}

// A selection says which files a config compiles. A nil list was not given.
type selection struct{ Files, Include, Exclude []string }

type configFile struct {
	selection
	Extends         json.RawMessage
	CompilerOptions struct {
		options
		Paths map[string][]string
	}
	References []struct{ Path string }
	paths      *aliasTable
	nulls      []string // the options that it sets to null
}

// An aliasTable is the "paths" of one file. All its heirs share it, since a monorepo's base config
// often has an alias for each of them.
type aliasTable struct {
	dir      string // of the file
	keys     []string
	patterns packagejson.Patterns // of keys
	targets  map[string][]string  // by key
}

func (t *aliasTable) match(spec string) (key, star string, found bool) {
	if t == nil {
		return "", "", false
	}
	i, star := t.patterns.Best(spec)
	if i < 0 {
		return "", "", false
	}
	return t.keys[i], star, true
}

func (r *resolver) readConfigFile(file string) *configFile {
	own := &configFile{}
	var source []byte
	if listed := r.linked(file); listed != "" {
		source, _ = r.project.Read(listed)
	} else {
		_, source = r.project.ReadUnlisted(file)
	}
	_ = packagejson.Unmarshal(source, own)
	if bytes.Contains(source, []byte("null")) {
		var raw struct{ CompilerOptions map[string]json.RawMessage }
		_ = packagejson.Unmarshal(source, &raw)
		for option, value := range raw.CompilerOptions {
			if string(value) == "null" {
				own.nulls = append(own.nulls, option)
			}
		}
	}
	if targets := own.CompilerOptions.Paths; targets != nil {
		keys := slices.Sorted(maps.Keys(targets))
		own.paths = &aliasTable{path.Dir(file), keys, packagejson.NewPatterns(keys), targets}
	}
	return own
}

// readJSON leaves into empty if the file is absent or malformed.
func readJSON[T any](r *resolver, file string, into *T) {
	if file = r.linked(file); file == "" || !IsConfig(file) {
		return
	}
	if text, err := r.project.Read(file); err == nil {
		_ = packagejson.Unmarshal(text, into)
	}
}

// CheckConfig returns the syntax error for which a tsconfig or a package.json is ignored.
func CheckConfig(p lang.Project, file string) error {
	name := path.Base(file)
	if name != "package.json" && !strings.HasPrefix(name, "tsconfig") && !strings.HasPrefix(name, "jsconfig") {
		return nil
	}
	text, err := p.Read(file)
	if err != nil || len(bytes.TrimSpace(text)) == 0 {
		return err
	}
	if err := packagejson.Unmarshal(text, new(struct{})); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return nil
}

// configsAround returns the configs that may govern a file in dir, by folder, nearest first.
func (r *resolver) configsAround(dir string) [][]*config {
	return r.governing.get(dir, func(dir string) [][]*config {
		var outer [][]*config
		if parent := path.Dir(dir); parent != dir {
			outer = r.configsAround(parent)
		}
		if own := r.configsIn(dir); own != nil {
			return append([][]*config{own}, outer...)
		}
		return outer
	})
}

// configsIn returns the config of dir itself, followed by those that it references.
func (r *resolver) configsIn(dir string) []*config {
	var configs []*config
	seen := map[string]bool{}
	var add func(file string)
	add = func(file string) {
		if !seen[file] {
			seen[file] = true
			c := r.config(file)
			configs = append(configs, c)
			for _, reference := range c.references {
				add(reference)
			}
		}
	}
	for _, name := range configNames {
		if file := child(dir, name); r.linked(file) != "" {
			add(file)
			break
		}
	}
	return configs
}

// configFor picks the nearest config that includes file. A file that is excluded or left out, often a test,
// is still written with the aliases of its neighbours, so "exclude" only chooses among a folder's references.
func (r *resolver) configFor(file string) *config {
	around := r.configsAround(path.Dir(file))
	for _, configs := range around {
		var excluding *config
		for _, c := range configs {
			switch {
			case slices.Contains(c.Files, file):
				return c
			case !anyCovers(c.Include, file):
			case len(configs) == 1 || !anyCovers(c.Exclude, file):
				return c
			case excluding == nil:
				excluding = c
			}
		}
		if excluding != nil {
			return excluding
		}
	}
	if len(around) == 0 {
		return &r.noConfig
	}
	return around[0][0]
}

// literalBrackets keeps folders like "[id]" from being read as patterns: a tsconfig knows only * and ?.
var literalBrackets = strings.NewReplacer("[", `\[`, "{", `\{`)

// anyCovers reports whether a pattern matches file or one of its folders.
func anyCovers(patterns []string, file string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		fixed := fixedPart(pattern)
		if _, ok := below(fixed, file); !ok || fixed == pattern {
			return ok
		}
		pattern = literalBrackets.Replace(pattern)
		return doublestar.MatchUnvalidated(pattern, file) || doublestar.MatchUnvalidated(pattern+"/**", file)
	})
}

// fixedPart returns the folders of pattern before its first wildcard.
func fixedPart(pattern string) string {
	if wild := strings.IndexAny(pattern, "*?"); wild >= 0 {
		return path.Dir(pattern[:wild])
	}
	return pattern
}

func (r *resolver) config(file string) *config {
	return r.configs.get(file, func(file string) *config {
		c := &config{dir: path.Dir(file)}
		budget := maxExtended
		for _, reference := range r.inherit(c, []string{file}, &budget).References {
			target := path.Join(c.dir, slashed(reference.Path))
			if !strings.HasSuffix(target, ".json") {
				target = child(target, "tsconfig.json")
			}
			if found := r.firstConfig([]string{target}); found != "" {
				c.references = append(c.references, found)
			}
		}
		if c.Files == nil && c.Include == nil {
			c.Include = []string{c.dir}
		}
		return c
	})
}

// inherit lays the last file of chain over c, after the files that it extends.
func (r *resolver) inherit(c *config, chain []string, budget *int) *configFile {
	file := chain[len(chain)-1]
	own := r.configFiles.get(file, r.readConfigFile)
	bases := []string{""}
	if json.Unmarshal(own.Extends, &bases[0]) != nil {
		_ = json.Unmarshal(own.Extends, &bases) // neither a string nor a list extends nothing
	}
	for _, spec := range bases {
		if base := r.extended(path.Dir(file), slashed(spec)); base != "" && !slices.Contains(chain, base) && *budget > 0 {
			*budget--
			r.inherit(c, append(chain, base), budget)
		}
	}
	c.override(path.Dir(file), own)
	return own
}

// resolution returns moduleResolution in lower case, which may follow from module.
func (c *config) resolution() string {
	module := strings.ToLower(c.Module)
	switch {
	case c.ModuleResolution != "":
		return strings.ToLower(c.ModuleResolution)
	case module == "preserve":
		return "bundler"
	case strings.HasPrefix(module, "node"):
		return "nodenext"
	}
	return ""
}

// reset forgets an inherited option that a config sets to null.
func (c *config) reset(option string) {
	texts := map[string]*string{"baseUrl": &c.BaseURL, "rootDir": &c.RootDir, "outDir": &c.OutDir,
		"declarationDir": &c.DeclarationDir, "module": &c.Module, "moduleResolution": &c.ModuleResolution}
	lists := map[string]*[]string{"rootDirs": &c.RootDirs, "moduleSuffixes": &c.ModuleSuffixes, "customConditions": &c.CustomConditions}
	switch {
	case texts[option] != nil:
		*texts[option] = ""
	case lists[option] != nil:
		*lists[option] = nil
	case option == "paths":
		c.paths = nil
	case option == "composite":
		c.Composite = nil
	}
}

func (c *config) override(dir string, own *configFile) {
	setPath := func(field *string, value string) {
		if value != "" {
			*field = c.rooted(dir, value)
		}
	}
	setPaths := func(field *[]string, values []string) {
		if values != nil {
			*field = make([]string, len(values))
			for i, value := range values {
				(*field)[i] = c.rooted(dir, value)
			}
		}
	}
	o := &own.CompilerOptions
	setPath(&c.BaseURL, o.BaseURL)
	setPath(&c.RootDir, o.RootDir)
	setPath(&c.OutDir, o.OutDir)
	setPath(&c.DeclarationDir, o.DeclarationDir)
	setPaths(&c.RootDirs, o.RootDirs)
	setPaths(&c.Files, own.Files)
	setPaths(&c.Include, own.Include)
	setPaths(&c.Exclude, own.Exclude)
	c.paths = cmp.Or(own.paths, c.paths)
	if o.ModuleSuffixes != nil {
		c.ModuleSuffixes = o.ModuleSuffixes
	}
	if o.CustomConditions != nil {
		c.CustomConditions = o.CustomConditions
	}
	c.Composite = cmp.Or(o.Composite, c.Composite)
	c.Module, c.ModuleResolution = cmp.Or(o.Module, c.Module), cmp.Or(o.ModuleResolution, c.ModuleResolution)
	for _, option := range own.nulls {
		c.reset(option)
	}
}

// rooted makes a path that was written in a config in dir relative to the root.
func (c *config) rooted(dir, written string) string {
	if rest, ok := strings.CutPrefix(written, "${configDir}"); ok {
		dir, written = c.dir, rest
	}
	return path.Join(dir, slashed(written))
}

func (c *config) aliasTarget(written string) string {
	return c.rooted(cmp.Or(c.BaseURL, c.paths.dir), written)
}

func slashed(written string) string { return strings.ReplaceAll(written, `\`, "/") }

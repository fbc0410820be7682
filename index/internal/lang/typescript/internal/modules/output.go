package modules

import (
	"path"
	"slices"
	"strings"
)

var (
	// outputFolders are where builds usually write; formatNames, what they add to tell their formats apart.
	outputFolders = []string{"dist", "lib", "build", "out", "es", "esm", "cjs", "types"}
	formatNames   = []string{"esm", "cjs", "es", "mjs", "umd", "commonjs", "module", "modern", "min", "types", "dts", "typings"}
)

// An output is a folder that a tsconfig compiles another into.
type output struct{ dir, source string }

// built resolves a path that package p publishes. Source wins over output that happens to be committed.
func (im *importer) built(p *pkg, written string) []string {
	target := path.Join(p.dir, written)
	files := im.sourceOf(p, target)
	if files == nil {
		files = im.fileOrIndex(target)
	}
	if files == nil {
		files = im.bundledFrom(p, target)
	}
	return files
}

// sourceOf returns the source of a file that is surely output of p; folders like lib may be either.
func (im *importer) sourceOf(p *pkg, target string) []string {
	files := im.compiledFrom(p, target)
	if _, inDist := below(child(p.dir, "dist"), target); files == nil && inDist {
		files = im.bundledFrom(p, target)
	}
	return files
}

// compiledFrom maps target back by the package's outDir and rootDir.
func (im *importer) compiledFrom(p *pkg, target string) []string {
	for _, out := range im.outputs.get(p.dir, im.findOutputs) {
		if rest, ok := below(out.dir, target); ok {
			if files := im.source(path.Join(out.source, rest)); files != nil {
				return files
			}
		}
	}
	return nil
}

// bundledFrom maps target back by convention, for builds that no tsconfig describes.
func (im *importer) bundledFrom(p *pkg, target string) []string {
	rest, _ := below(p.dir, target)
	first, rest, _ := strings.Cut(rest, "/")
	if !slices.Contains(outputFolders, first) {
		return nil
	}
	tails := []string{rest}
	if format, tail, _ := strings.Cut(rest, "/"); slices.Contains(formatNames, format) {
		tails = append(tails, tail)
	}
	if _, tail, ok := strings.Cut(rest, "/src/"); ok {
		tails = append(tails, tail) // a build whose root lies above the package
	}
	for _, tail := range tails {
		for _, dir := range [...]string{child(p.dir, "src"), p.dir, child(p.dir, "source"), child(p.dir, "lib")} {
			if files := im.source(path.Join(dir, tail)); files != nil {
				return files
			}
		}
	}
	return nil
}

// source resolves a path that still has the extensions of output, like "x.d.mts" or "x.esm.js".
func (im *importer) source(target string) []string {
	if ext := path.Ext(target); standsFor[ext] != nil {
		if ext == ".mjs" || ext == ".cjs" {
			if files := im.file(target, im.plain); files != nil {
				return files
			}
		}
		target = strings.TrimSuffix(strings.TrimSuffix(target, ext), ".d")
	}
	for {
		files := im.fileOrIndex(target)
		ext := path.Ext(target)
		if files != nil || ext == "" || !slices.Contains(formatNames, ext[1:]) {
			return files
		}
		target = strings.TrimSuffix(target, ext)
	}
}

// findOutputs reads every tsconfig*.json in dir, since a build often has one of its own.
func (r *resolver) findOutputs(dir string) []output {
	var outputs []output
	for _, file := range r.startingWith(child(dir, "tsconfig")) {
		if path.Dir(file) != dir || !IsConfig(file) {
			continue
		}
		c := r.config(file)
		for _, out := range [...]string{c.OutDir, c.DeclarationDir} {
			if next := (output{out, c.sourceRoot()}); out != "" && !slices.Contains(outputs, next) {
				outputs = append(outputs, next)
			}
		}
	}
	// "dist/esm" says more than "dist".
	slices.SortStableFunc(outputs, func(a, b output) int { return len(b.dir) - len(a.dir) })
	return outputs
}

// sourceRoot returns rootDir, which by default is the folder that holds all that the config compiles.
func (c *config) sourceRoot() string {
	if c.RootDir != "" {
		return c.RootDir
	}
	inputs := slices.Concat(c.Files, c.Include)
	if len(inputs) == 0 || c.Composite != nil && *c.Composite {
		return c.dir
	}
	root := ""
	for _, input := range inputs {
		if strings.HasSuffix(input, ".d.ts") {
			continue
		}
		if input = fixedPart(input); slices.Contains(sourceExtensions, path.Ext(input)) {
			input = path.Dir(input)
		}
		if root == "" {
			root = input
		}
		root = commonFolder(root, input)
	}
	return path.Clean(root)
}

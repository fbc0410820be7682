package npm

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"skel/index/internal/deps/npm/installed"
	"skel/index/internal/facts"
	"skel/index/internal/lang/typescript"
	"skel/index/internal/lazy"
	"skel/index/internal/workspace"
)

// maxParsedBytes bounds the source whose facts stay in memory between calls.
const maxParsedBytes = 32 << 20

type fileKey struct{ packageDir, name string }

// parsed is what outlives a call of one file. Each part is filled in when it is first needed.
type parsed struct {
	stamp   installed.Stamp
	outline *outline
	top     *facts.File
	bodies  []body
}

// A body is the inside of a `declare module "name"`, read as a file of its own.
type body struct {
	name  string
	facts *facts.File
}

// An outline is what a scan tells of a file of typings, which spares parsing most of a large package.
type outline struct {
	references []string        // files named by /// <reference path>
	modules    []string        // the names of its ambient modules
	names      map[string]bool // those that it may declare as globals
}

// A file is one file of a package, during one call.
type file struct {
	*parsed
	pkg   *installed.Package
	name  string
	units []*unit
	// embedded files exist only inside a source map.
	embedded bool
}

// A unit has imports and exports of its own: a file, or an ambient module in one.
type unit struct {
	*facts.File
	file     *file
	ambient  string           // the module's name
	children [][]facts.DeclID // by parent, once asked for
}

var typingsName = lazy.Regexp(`\.d\.[cm]?ts$`)

func (f *file) isTypings() bool { return typingsName().MatchString(f.name) }

func isJavaScript(name string) bool { return strings.Contains(path.Ext(name), "js") }

func (v *view) file(p *installed.Package, name string) *file {
	key := fileKey{p.Dir, name}
	f := v.files[key]
	if f == nil {
		f = &file{parsed: v.parsed[key], pkg: p, name: name}
		if stamp := p.Stamp(name); f.parsed == nil || f.stamp != stamp {
			if v.parsedBytes += int(stamp.Size); v.parsedBytes > maxParsedBytes {
				clear(v.parsed)
				v.parsedBytes = int(stamp.Size)
			}
			f.parsed = &parsed{stamp: stamp}
			v.parsed[key] = f.parsed
		}
		v.files[key] = f
	}
	return f
}

// text returns a file as UTF-8. One that cannot be read is empty, and named in the answer.
func (v *view) text(p *installed.Package, name string) ([]byte, bool) {
	text, err := p.Read(name)
	if err == nil {
		text, err = workspace.Decode(text)
	}
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		err = named.Err
	}
	if err != nil {
		v.note("skipped %s of %s: %v", name, p.Origin(), err)
		return nil, false
	}
	return text, true
}

func (v *view) extract(name string, text []byte) *facts.File {
	if v.extractor == nil {
		v.extractor = typescript.Language.NewExtractor(nil)
	}
	return v.extractor.Extract(name, text)
}

// unitsOf returns the file's own unit, then those of its ambient modules.
func (v *view) unitsOf(f *file) []*unit {
	if f.units != nil {
		return f.units
	}
	top := f.top
	if top == nil {
		var text []byte
		readable := v.ctx.Err() == nil
		if readable {
			text, readable = v.text(f.pkg, f.name)
		}
		if top = v.extract(f.name, text); readable {
			f.top, f.bodies = top, v.bodiesOf(top, text)
		}
	}
	if top.Info.Problem != 0 {
		v.note("%s of %s is half-parsed: %s at line %d", f.name, f.pkg.Origin(), top.Str(top.Info.Problem), top.Info.ProblemLine)
	}
	f.units = []*unit{{File: top, file: f}}
	for _, b := range f.bodies {
		f.units = append(f.units, &unit{File: b.facts, file: f, ambient: b.name})
	}
	return f.units
}

var nestedGlobal = lazy.Regexp(`(?m)^[ \t]*global[ \t]*\{`)

func (v *view) bodiesOf(top *facts.File, text []byte) []body {
	var bodies []body
	var lines [][]byte
	for id := range top.Decls {
		d := &top.Decls[id]
		name, err := strconv.Unquote(top.Str(d.Name))
		if d.Kind != facts.KindNamespace || d.Parent != facts.Top || err != nil {
			continue
		}
		if lines == nil {
			lines = bytes.SplitAfter(text, []byte("\n"))
		}
		whole := bytes.Join(lines[d.Line-1:min(int(d.End), len(lines))], nil)
		open, closing := bytes.IndexByte(whole, '{'), bytes.LastIndexByte(whole, '}')
		if open < 0 || closing < open {
			continue
		}
		// Lines keep their numbers, and the import at the end makes it a module.
		padding := bytes.Repeat([]byte("\n"), int(d.Line)-1+bytes.Count(whole[:open], []byte("\n")))
		inside := nestedGlobal().ReplaceAllLiteral(whole[open+1:closing], []byte("declare global {"))
		bodies = append(bodies, body{name, v.extract("module.d.ts", append(append(padding, inside...), "\nimport ''"...))})
	}
	return bodies
}

var (
	referenceLine = lazy.Regexp(`^///\s*<reference\s+path\s*=\s*["']([^"']+)`)
	moduleLine    = lazy.Regexp(`^declare\s+module\s+["']([^"']+)`)
	declaringLine = lazy.Regexp(`^(?:(?:export|declare|abstract) )*(?:var|let|const|function|class|interface|type|namespace|enum) ([\w$]+)`)
)

func (v *view) outlineOf(f *file) *outline {
	if f.outline != nil {
		return f.outline
	}
	o := &outline{names: map[string]bool{}}
	text, readable := v.text(f.pkg, f.name)
	inScope := true // of globals: up to the first module, and again from a "global {"
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); len(line) == 0 || line[0] == '*' {
			continue
		}
		if match := referenceLine().FindSubmatch(line); match != nil {
			o.references = append(o.references, path.Join(path.Dir(f.name), string(match[1])))
		} else if match := moduleLine().FindSubmatch(line); match != nil {
			o.modules, inScope = append(o.modules, string(match[1])), false
		} else if bytes.HasSuffix(line, []byte("global {")) || bytes.HasPrefix(line, []byte("declare ")) {
			inScope = true
		}
		if match := declaringLine().FindSubmatch(line); inScope && match != nil {
			o.names[string(match[1])] = true
		}
	}
	if readable {
		f.outline = o
	}
	return o
}

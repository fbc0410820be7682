// Package plaintext reads the plainest declarations, imports, calls and locals of TypeScript and JavaScript
// from their text and indentation. It never uses the index's parser or linker, because it is the second opinion
// that they are scored against. It leaves out whatever it is unsure of.
package plaintext

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/lazy"
)

// A Program is what the text of a repository says beyond doubt.
type Program struct {
	Declarations []*Declaration
	Named        map[string][]*Declaration
	Imports      []Import
	Locals       []Local
}

// A Declaration starts at the left margin.
type Declaration struct {
	File, Name string
	Calls      []Call // of it

	exported, isFunction bool
	first, last          int // lines, from 0
}

// A Call is made by name, in the body of a function that starts at the left margin.
type Call struct {
	From *Declaration
	Line int
}

// An Import takes a name, unchanged, by a relative path, from the very file that declares it.
type Import struct {
	File string
	Of   *Declaration
}

// A Local is a variable in a block that has the name of a Declaration.
type Local struct {
	File     string
	Line     int
	Uses     []int // lines
	Namesake *Declaration
	Hides    bool // outside the block, the name means Namesake
}

type file struct {
	path     string
	text     string
	code     []string // the lines, without comments and the insides of strings
	declared map[string]*Declaration
	visible  map[string]*Declaration // declared or imported
}

var (
	extensions      = []string{".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs"}
	declarationLine = lazy.Regexp(`^(export )?(?:async |abstract )?(function|class|interface|type|enum|const|let) ([\w$]+)[ (<:]`)
	functionValue   = lazy.Regexp(`^[^=]*= (?:async )?(?:function\b|\([^()]*\)[^=()]* =>|\($)`)
	importStatement = lazy.Regexp(`^import (?:type )?(?:[\w$]+, )?\{([^}]*)\} from ['"](\.[^'"]*)['"]`)
)

// Read reads those of paths, which are relative to root, that are in its languages and can be read.
func Read(root string, paths []string) *Program {
	p := &Program{Named: map[string][]*Declaration{}}
	var files []*file
	byPath := map[string]*file{}
	for _, name := range paths {
		if !slices.Contains(extensions, path.Ext(name)) {
			continue
		}
		if data, err := os.ReadFile(filepath.Join(root, name)); err == nil {
			f := &file{path: name, text: string(data), code: strings.Split(blanked(data), "\n"),
				declared: map[string]*Declaration{}, visible: map[string]*Declaration{}}
			files, byPath[name] = append(files, f), f
			p.readDeclarations(f)
		}
	}
	for _, f := range files {
		p.readImports(f, byPath)
		p.readLocals(f)
	}
	for _, d := range p.Declarations {
		if d.isFunction {
			byPath[d.File].readCalls(d)
		}
	}
	return p
}

func (p *Program) readDeclarations(f *file) {
	for i, line := range f.code {
		match := declarationLine().FindStringSubmatch(line)
		if match == nil || f.declared[match[3]] != nil || strings.Contains(line, "require(") {
			continue
		}
		d := &Declaration{File: f.path, Name: match[3], exported: match[1] != "", first: i, last: i,
			isFunction: match[2] == "function" || match[2] == "const" && functionValue().MatchString(line)}
		for d.last+1 < len(f.code) && continuesStatement(f.code[d.last+1]) {
			d.last++
		}
		f.declared[d.Name], f.visible[d.Name] = d, d
		p.Declarations, p.Named[d.Name] = append(p.Declarations, d), append(p.Named[d.Name], d)
	}
}

// continuesStatement reports whether line belongs to a statement that began at the left margin above it.
func continuesStatement(line string) bool {
	return line == "" || strings.ContainsAny(line[:1], " \t\r})>")
}

func (p *Program) readImports(f *file, byPath map[string]*file) {
	offset := 0
	for _, line := range f.code {
		start := offset
		if offset += len(line) + 1; !strings.HasPrefix(line, "import ") {
			continue
		}
		match := importStatement().FindStringSubmatch(f.text[start:])
		if match == nil {
			continue
		}
		origin := soleFile(byPath, path.Join(path.Dir(f.path), match[2]))
		if origin == nil {
			continue
		}
		for name := range strings.SplitSeq(blanked([]byte(match[1])), ",") {
			name = strings.TrimPrefix(strings.TrimSpace(name), "type ")
			if d := origin.declared[name]; d != nil && d.exported && f.visible[name] == nil {
				f.visible[name] = d
				p.Imports = append(p.Imports, Import{File: f.path, Of: d})
			}
		}
	}
}

// soleFile returns the file that a specifier means, unless it could mean several.
func soleFile(byPath map[string]*file, specifier string) *file {
	if slices.Contains(extensions, path.Ext(specifier)) {
		specifier = strings.TrimSuffix(specifier, path.Ext(specifier))
	}
	var found []*file
	for _, extension := range append([]string{".d.ts"}, extensions...) {
		for _, candidate := range []string{specifier + extension, path.Join(specifier, "index"+extension)} {
			if f := byPath[candidate]; f != nil {
				found = append(found, f)
			}
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

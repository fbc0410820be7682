package index_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The names are few, so that a new declaration often shadows another or completes a use elsewhere.
var (
	packageNames  = []string{"north", "south", "west"}
	typeNames     = []string{"Red", "Tan", "Sky", "Oak"}
	functionNames = []string{"Run", "Stop", "Make"}
)

// A program is a small repository in one language that changes as a programmer would change it: one
// piece at a time, with the rest of the file as it was.
type program struct {
	t    *testing.T
	root string
	dialect
	*rand.Rand
	files []*sourceFile
	edits int
}

type sourceFile struct {
	folder, module string
	top            string // a comment before all else
	imports        []string
	pieces         []*piece
}

// A piece is a declaration or a comment.
type piece struct {
	form, name, result, doc string
	body                    []string
	members                 []*piece
}

func newProgram(t *testing.T, d dialect, random *rand.Rand) *program {
	p := &program{t: t, root: t.TempDir(), dialect: d, Rand: random}
	for name, text := range d.manifests {
		writeFile(t, p.root, name, text)
	}
	for range 10 {
		p.addFile()
	}
	return p
}

func (p *program) pick(from []string) string { return from[p.IntN(len(from))] }

var randomName = regexp.MustCompile(`\$[ABCfgPM]\b`)

// fill picks one of the forms and names for it.
func (p *program) fill(forms []string) string {
	pools := map[string][]string{
		"$A": typeNames, "$B": typeNames, "$C": typeNames, "$f": functionNames, "$g": functionNames, "$P": packageNames, "$M": p.modules,
	}
	return randomName.ReplaceAllStringFunc(p.pick(forms), func(name string) string { return p.pick(pools[name]) })
}

// newName is now and then one that no file has seen.
func (p *program) newName(pool []string) string {
	if p.IntN(6) == 0 {
		return fmt.Sprint(p.pick(pool), p.edits)
	}
	return p.pick(pool)
}

func (p *program) newPiece(forms, names []string) *piece {
	d := &piece{form: p.fill(forms), name: p.newName(names), result: p.pick(typeNames)}
	for range 1 + p.IntN(3) {
		d.body = append(d.body, p.fill(p.statements))
		if strings.Contains(d.form, "$MEMBERS") {
			d.members = append(d.members, p.newPiece(p.members, functionNames))
		}
	}
	return d
}

func (p *program) newTopLevel() *piece {
	switch n := p.IntN(5); {
	case n == 0:
		return p.newPiece(p.others, typeNames)
	case n <= 2 && len(p.functions) > 0:
		return p.newPiece(p.functions, functionNames)
	default:
		return p.newPiece(p.types, typeNames)
	}
}

// insert puts an item at the start, at the end or anywhere.
func insert[T any](random *rand.Rand, list []T, item T) []T {
	places := []int{0, len(list), random.IntN(len(list) + 1)}
	return slices.Insert(list, places[random.IntN(len(places))], item)
}

func removeOne[T any](random *rand.Rand, list []T) []T {
	if len(list) == 0 {
		return list
	}
	at := random.IntN(len(list))
	return slices.Delete(list, at, at+1)
}

func (p *program) path(f *sourceFile) string { return f.folder + "/" + f.module + p.extension }

// place moves f to a random path, in place of the file that was there.
func (p *program) place(f *sourceFile) {
	f.folder, f.module = p.pick(packageNames), p.pick(p.modules)
	p.files = slices.DeleteFunc(p.files, func(other *sourceFile) bool { return p.path(other) == p.path(f) })
	p.files = append(p.files, f)
	p.write(f)
}

func (p *program) addFile() {
	f := &sourceFile{}
	for range 1 + p.IntN(4) {
		f.imports = append(f.imports, p.fill(p.imports))
	}
	for range 2 + p.IntN(2) {
		f.pieces = append(f.pieces, p.newTopLevel())
	}
	p.place(f)
}

func (p *program) remove(f *sourceFile) {
	must(p.t, os.Remove(filepath.Join(p.root, p.path(f))))
	p.files = slices.DeleteFunc(p.files, func(other *sourceFile) bool { return other == f })
}

func (p *program) write(f *sourceFile) {
	var lines []string
	if f.top != "" {
		lines = append(lines, f.top)
	}
	lines = append(lines, strings.ReplaceAll(p.header, "$P", f.folder))
	lines = append(lines, f.imports...)
	for _, d := range f.pieces {
		lines = append(lines, d.lines("")...)
	}
	writeFile(p.t, p.root, p.path(f), strings.Join(lines, "\n")+"\n")
}

func (d *piece) lines(owner string) []string {
	var lines []string
	if d.doc != "" {
		lines = append(lines, d.doc)
	}
	names := strings.NewReplacer("$NAME", d.name, "$RESULT", d.result, "$OWNER", owner)
	for line := range strings.SplitSeq(names.Replace(d.form), "\n") {
		indent, _, _ := strings.Cut(line, "$")
		switch strings.TrimSpace(line) {
		case "$BODY":
			for _, statement := range d.body {
				lines = append(lines, indent+statement)
			}
		case "$MEMBERS":
			for _, member := range d.members {
				for _, inner := range member.lines(d.name) {
					lines = append(lines, indent+inner)
				}
			}
		default:
			lines = append(lines, line)
		}
	}
	return lines
}

// change makes one edit and says what it was.
func (p *program) change() string {
	p.edits++
	f := p.files[p.IntN(len(p.files))]
	before := p.path(f)
	switch n := p.IntN(24); {
	case n == 0:
		writeFile(p.t, p.root, "README.md", fmt.Sprintf("# Notes %d\n\n%s can Run.\n", p.edits, p.pick(typeNames)))
		return "edit the README"
	case n <= 2:
		p.addFile()
		return "write the whole of " + p.path(p.files[len(p.files)-1])
	case n == 3 && len(p.files) > 3:
		p.remove(f)
		return "remove " + before
	case n == 4 && len(p.files) > 3:
		p.remove(f)
		p.place(f)
		return "move " + before + " to " + p.path(f)
	}
	what := p.edit(f)
	p.write(f)
	return what + " in " + before
}

func (p *program) edit(f *sourceFile) string {
	// The edit is to d, one of a list of the file's declarations or of a type's members.
	list, isMember := &f.pieces, false
	d := f.pieces[p.IntN(len(f.pieces))]
	if len(d.members) > 0 && p.IntN(3) > 0 {
		list, isMember = &d.members, true
		d = d.members[p.IntN(len(d.members))]
	}
	comment := fmt.Sprintf(p.comment, p.edits)
	switch n := p.IntN(16); {
	case n == 0:
		f.top += comment + "\n"
		return "comment at the top"
	case n <= 2:
		*list = insert(p.Rand, *list, &piece{form: comment})
		return "comment between declarations"
	case n == 3:
		d.body = insert(p.Rand, d.body, comment)
		return "comment in a body"
	case n == 4:
		d.doc = fmt.Sprintf(p.doc, p.edits)
		return "doc comment"
	case n <= 6:
		d.body = insert(p.Rand, removeOne(p.Rand, d.body), p.fill(p.statements))
		return "change a body"
	case n <= 8:
		d.result = p.pick(typeNames)
		return "change a result type or constant"
	case n == 9 && len(*list) > 1:
		*list = removeOne(p.Rand, *list)
		return "remove a declaration"
	case n == 10 && slices.Contains(typeNames, d.name):
		d.name = p.newName(typeNames)
		return "rename a type"
	case n == 10:
		d.name = p.newName(functionNames)
		return "rename a function"
	case n == 11:
		f.imports = insert(p.Rand, removeOne(p.Rand, f.imports), p.fill(p.imports))
		return "change an import"
	case isMember:
		*list = insert(p.Rand, *list, p.newPiece(p.members, functionNames))
		return "add a member"
	default:
		*list = insert(p.Rand, *list, p.newTopLevel())
		return "add a declaration"
	}
}

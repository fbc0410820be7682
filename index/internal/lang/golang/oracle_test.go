//go:build integration

package golang_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
)

// A reference is a line that uses a declaration.
type reference struct {
	file     string
	line     int
	name     string
	declFile string
	declLine int
}

type references map[string]map[reference]bool // by sort of declaration

func (r references) add(sort string, ref reference) {
	if r[sort] == nil {
		r[sort] = map[reference]bool{}
	}
	r[sort][ref] = true
}

// TestAgainstTypeChecker compares direct links with go/types, tests included, in the files that this system
// builds. With -v it prints the figures and the differences.
func TestAgainstTypeChecker(t *testing.T) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	floors := []struct {
		sort              string
		precision, recall float64
	}{{"top-level", 0.99, 0.98}, {"method", 0.98, 0.85}, {"field", 0.98, 0.85}}
	for name, root := range map[string]string{"net/http": strings.TrimSpace(string(goroot)) + "/src/net/http", "skel": "../../../.."} {
		t.Run(name, func(t *testing.T) {
			root, _ = filepath.Abs(root)
			root, _ = filepath.EvalSymlinks(root)
			want, built := typeChecked(t, root)
			got := linked(t, root, built)
			for _, floor := range floors {
				wrong, missed := difference(got[floor.sort], want[floor.sort]), difference(want[floor.sort], got[floor.sort])
				precision := 1 - float64(len(wrong))/float64(len(got[floor.sort]))
				recall := 1 - float64(len(missed))/float64(len(want[floor.sort]))
				t.Logf("%s: precision %.4f, recall %.4f of %d\nwrong:\n%s\nmissed:\n%s", floor.sort, precision, recall, len(want[floor.sort]), sample(wrong), sample(missed))
				if good := precision >= floor.precision && recall >= floor.recall; !good {
					t.Errorf("%s: want precision %v and recall %v", floor.sort, floor.precision, floor.recall)
				}
			}
		})
	}
}

func difference(a, b map[reference]bool) []string {
	var only []string
	for ref := range maps.Keys(a) {
		if !b[ref] {
			only = append(only, fmt.Sprintf("%s:%d %s -> %s:%d", ref.file, ref.line, ref.name, ref.declFile, ref.declLine))
		}
	}
	slices.Sort(only)
	return only
}

func sample(lines []string) string {
	const most = 25
	var some []string
	for i := 0; i < len(lines); i += len(lines)/most + 1 {
		some = append(some, lines[i])
	}
	return strings.Join(some, "\n")
}

func typeChecked(t *testing.T, root string) (references, map[string]bool) {
	config := &packages.Config{Dir: root, Tests: true, Fset: token.NewFileSet(), Mode: packages.LoadSyntax}
	loaded, err := packages.Load(config, "./...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot type-check ", root, err)
	}
	place := func(at token.Pos) (string, int) {
		position := config.Fset.Position(at) // cgo's output points back at its source
		file, inside := strings.CutPrefix(position.Filename, root+string(filepath.Separator))
		if !inside {
			return "", 0
		}
		return filepath.ToSlash(file), position.Line
	}
	built, members, receivers := map[string]bool{}, map[token.Pos]bool{}, map[*ast.Ident]bool{}
	for _, p := range loaded {
		for _, file := range p.Syntax {
			name, _ := place(file.Package)
			built[name] = true
			noteMembersAndReceivers(file, members, receivers)
		}
	}
	found := references{}
	for _, p := range loaded {
		for name, object := range p.TypesInfo.Uses {
			ref := reference{name: object.Name()}
			ref.file, ref.line = place(name.Pos())
			if ref.declFile, ref.declLine = place(object.Pos()); ref.file == "" || ref.declFile == "" || receivers[name] {
				continue
			}
			_, isFunction := object.(*types.Func)
			switch {
			case object.Parent() == object.Pkg().Scope():
				found.add("top-level", ref)
			case members[object.Pos()] && isFunction:
				found.add("method", ref)
			case members[object.Pos()]:
				found.add("field", ref)
			}
		}
	}
	return found, built
}

// noteMembersAndReceivers finds the members of the package's named types, which alone are symbols, and the
// names in methods' receivers, which count as relations and not as uses.
func noteMembersAndReceivers(file *ast.File, members map[token.Pos]bool, receivers map[*ast.Ident]bool) {
	eachName := func(n ast.Node, visit func(*ast.Ident)) {
		for part := range ast.Preorder(n) {
			if name, ok := part.(*ast.Ident); ok {
				visit(name)
			}
		}
	}
	noteFields := func(fields *ast.FieldList) {
		for _, field := range fields.List {
			for _, name := range field.Names {
				members[name.Pos()] = true
			}
			if len(field.Names) == 0 {
				eachName(field.Type, func(name *ast.Ident) { members[name.Pos()] = true })
			}
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv != nil {
				members[n.Name.Pos()] = true
				eachName(n.Recv, func(name *ast.Ident) { receivers[name] = true })
			}
			return false
		case *ast.TypeSpec:
			switch written := n.Type.(type) {
			case *ast.StructType:
				noteFields(written.Fields)
			case *ast.InterfaceType:
				noteFields(written.Methods)
			}
			return false
		}
		_, isValue := n.(*ast.ValueSpec)
		return !isValue
	})
}

func linked(t *testing.T, root string, built map[string]bool) references {
	t.Setenv("SKEL_CACHE_DIR", t.TempDir())
	ix, err := indexer.Open(root, false)
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	snapshot, err := ix.Latest(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	g, found := snapshot.Graph, references{}
	for _, e := range g.Edges() {
		if !e.Role.IsUse() || e.Link != graph.Direct || !built[g.Path(e.From)] || !built[g.Path(e.To)] {
			continue
		}
		sort := "top-level"
		switch g.Decl(e.To).Kind {
		case facts.KindMethod:
			sort = "method"
		case facts.KindField:
			sort = "field"
		}
		found.add(sort, reference{g.Path(e.From), int(e.Line), g.ShortName(e.To), g.Path(e.To), int(g.Decl(e.To).Line)})
	}
	return found
}

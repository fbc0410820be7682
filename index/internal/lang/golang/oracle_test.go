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
	"regexp"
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
	}{{"top-level", 0.99, 0.98}, {"method", 0.98, 0.85}, {"field", 0.98, 0.85}, {"implements", 0.9, 0.9}}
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
	noteImplementations(loaded, found, place)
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

// noteImplementations pairs each named type with the interfaces that it satisfies. A package is loaded
// once more for its tests, and the two copies share no types, so signatures are compared as text.
func noteImplementations(loaded []*packages.Package, found references, place func(token.Pos) (string, int)) {
	methods := map[*types.TypeName]map[string]bool{}
	for _, p := range loaded {
		for _, name := range p.Types.Scope().Names() {
			named, ok := p.Types.Scope().Lookup(name).(*types.TypeName)
			if !ok || named.IsAlias() {
				continue
			}
			holder := named.Type()
			if !types.IsInterface(holder) {
				holder = types.NewPointer(holder)
			}
			methods[named] = map[string]bool{}
			for m := range types.NewMethodSet(holder).Methods() {
				methods[named][m.Obj().Id()+spelled(m.Type().(*types.Signature))] = true
			}
		}
	}
	for wanted, needs := range methods {
		for named, has := range methods {
			if !types.IsInterface(wanted.Type()) || types.IsInterface(named.Type()) || len(needs) == 0 ||
				slices.ContainsFunc(slices.Collect(maps.Keys(needs)), func(m string) bool { return !hasMethod(has, m, wanted) }) {
				continue
			}
			ref := reference{name: wanted.Name()}
			ref.file, ref.line = place(named.Pos())
			if ref.declFile, ref.declLine = place(wanted.Pos()); ref.file != "" && ref.declFile != "" {
				found.add("implements", ref)
			}
		}
	}
}

// hasMethod lets a type parameter of a generic interface stand for any type.
func hasMethod(has map[string]bool, method string, wanted *types.TypeName) bool {
	generic, isNamed := wanted.Type().(*types.Named)
	if has[method] || !isNamed || generic.TypeParams().Len() == 0 {
		return has[method]
	}
	pattern := regexp.QuoteMeta(method)
	for parameter := range generic.TypeParams().TypeParams() {
		pattern = regexp.MustCompile(`\b`+parameter.Obj().Name()+`\b`).ReplaceAllLiteralString(pattern, `[^ ;]+`)
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(has)), regexp.MustCompile("^"+pattern+"$").MatchString)
}

// spelled writes the types of a signature without the names of its parameters.
func spelled(s *types.Signature) string {
	var text strings.Builder
	for _, tuple := range []*types.Tuple{s.Params(), s.Results()} {
		for v := range tuple.Variables() {
			text.WriteString(" " + strings.ReplaceAll(types.Unalias(v.Type()).String(), "interface{}", "any"))
		}
		text.WriteString(";")
	}
	return text.String()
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
	for e := range g.Edges() {
		implements := e.Role == facts.RoleInherits && g.Decl(e.To).Kind == facts.KindInterface && g.Decl(e.From).Kind != facts.KindInterface
		if !e.Role.IsUse() && !implements || e.Link != graph.Direct || !built[g.Path(e.From)] || !built[g.Path(e.To)] {
			continue
		}
		sort := "top-level"
		switch kind := g.Decl(e.To).Kind; {
		case implements:
			sort = "implements"
		case kind == facts.KindMethod:
			sort = "method"
		case kind == facts.KindField:
			sort = "field"
		}
		found.add(sort, reference{g.Path(e.From), int(e.Line), g.ShortName(e.To), g.Path(e.To), int(g.Decl(e.To).Line)})
	}
	return found
}

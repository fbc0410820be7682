//go:build integration

package index_test

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const mutations = 30

// A mutation makes one function end the test that runs it.
type mutation struct {
	file, function string
	offset         int // in the body, after its brace
}

// TestImpactListsTheTestsThatFail breaks functions of a real module one at a time, and runs each of its test files.
func TestImpactListsTheTestsThatFail(t *testing.T) {
	root := copyOfModule(t, "github.com/go-chi/chi/v5")
	must(t, os.Remove(filepath.Join(root, "middleware/throttle_test.go"))) // it sleeps for half a minute
	commitAll(t, root)
	candidates, testsByFile := readPackages(t, root)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	if failing := failingFiles(t, root, testsByFile); len(failing) > 0 {
		t.Fatalf("%v fail as they are", failing)
	}
	ix := openIndex(t, root, false)
	failed, found, early, listed := 0, 0, 0, 0
	for _, m := range candidates[:mutations] {
		text, err := os.ReadFile(filepath.Join(root, m.file))
		must(t, err)
		writeFile(t, root, m.file, string(text[:m.offset])+` if true { panic("broken") };`+string(text[m.offset:]))
		tests := *ask(t, ix, "impact").Meta.Tests
		listed += len(tests)
		failing := failingFiles(t, root, testsByFile)
		failed += len(failing)
		for _, file := range failing {
			if at := slices.Index(tests, file); at >= 0 {
				if found++; at < len(failing) {
					early++
				}
			} else {
				t.Logf("%s fails without %s, and is not listed", file, m.function)
			}
		}
		writeFile(t, root, m.file, string(text))
	}
	t.Logf("%d of %d failing files are among the %d listed out of %d; %d are at the head of their list",
		found, failed, listed, mutations*len(testsByFile), early)
	if failed < mutations || 100*found < 95*failed {
		t.Fail()
	}
}

// copyOfModule takes one of the modules that .ci/run installs.
func copyOfModule(t *testing.T, module string) string {
	goMod := os.Getenv("SKEL_TEST_GO_MOD")
	if goMod == "" {
		t.Fatal("SKEL_TEST_GO_MOD is not set; .ci/run installs what it names")
	}
	list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module)
	list.Dir = filepath.Dir(goMod)
	folder, err := list.Output()
	must(t, err)
	root := filepath.Join(t.TempDir(), "module")
	must(t, os.CopyFS(root, os.DirFS(strings.TrimSpace(string(folder)))))
	return root
}

var testFunction = regexp.MustCompile(`^(Test|Example)`)

func readPackages(t *testing.T, root string) (candidates []mutation, testsByFile map[string][]string) {
	paths, _ := filepath.Glob(filepath.Join(root, "*.go"))
	below, _ := filepath.Glob(filepath.Join(root, "middleware/*.go"))
	files, testsByFile := token.NewFileSet(), map[string][]string{}
	for _, path := range append(paths, below...) {
		file, err := parser.ParseFile(files, path, nil, 0)
		must(t, err)
		name := strings.TrimPrefix(path, root+"/")
		for _, declaration := range file.Decls {
			switch function, ok := declaration.(*ast.FuncDecl); {
			case !ok:
			case !strings.HasSuffix(name, "_test.go"):
				candidates = append(candidates, mutation{name, function.Name.Name, files.Position(function.Body.Lbrace).Offset + 1})
			case testFunction.MatchString(function.Name.Name):
				testsByFile[name] = append(testsByFile[name], function.Name.Name)
			}
		}
	}
	return candidates, testsByFile
}

// failingFiles gives each file a process of its own, since a panic ends all tests.
func failingFiles(t *testing.T, root string, testsByFile map[string][]string) (failing []string) {
	programs := map[string]string{} // by package
	for file, tests := range testsByFile {
		folder := filepath.Join(root, filepath.Dir(file))
		if programs[folder] == "" {
			programs[folder] = filepath.Join(t.TempDir(), "tests")
			if output, err := runIn(t.Context(), folder, "go", "test", "-vet=off", "-c", "-o", programs[folder]); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
		}
		if _, err := runIn(t.Context(), folder, programs[folder], "-test.timeout=1m", "-test.run=^("+strings.Join(tests, "|")+")$"); err != nil {
			failing = append(failing, file)
		}
	}
	return failing
}

func runIn(ctx context.Context, folder, program string, arguments ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, program, arguments...)
	cmd.Dir = folder
	return cmd.CombinedOutput()
}

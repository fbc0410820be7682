//go:build integration

package golang_test

import (
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"skel/index/internal/deps"
	"skel/index/internal/deps/golang"
)

// TestAgainstTypeChecker compares the public names of real packages, and the methods of each of their
// types, promoted ones included, with what go/types finds.
func TestAgainstTypeChecker(t *testing.T) {
	root, _ := filepath.Abs("../../../..")
	loaded, err := packages.Load(&packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedTypes},
		"net/http", "net", "os", "io", "bufio", "testing", "sync/atomic", "go/types", "text/template", "log/slog", "context",
		"github.com/charmbracelet/bubbletea", "github.com/spf13/cobra", "github.com/mark3labs/mcp-go/mcp")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load: ", err)
	}
	p := golang.New(golang.Config{Root: root, Paths: func() []string { return []string{"go.mod"} }})
	compared := 0
	compare := func(name string, want []string, keep func(deps.Member) bool) {
		answer, err := p.Get(t.Context(), deps.Request{Name: name})
		if err != nil || answer.Details == nil {
			t.Fatalf("%s: %+v, %v", name, answer, err)
		}
		var got []string
		for _, m := range answer.Details.Members {
			if keep(m) {
				got = append(got, m.Name[strings.LastIndexByte(m.Name, '.')+1:])
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if compared += len(want); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", name, got, want)
		}
	}
	for _, pkg := range loaded {
		var names []string
		for _, name := range pkg.Types.Scope().Names() {
			object := pkg.Types.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			names = append(names, name)
			if _, isType := object.(*types.TypeName); isType {
				compare(pkg.PkgPath+"#"+name, methodsOf(object.Type()), func(m deps.Member) bool { return m.Kind == deps.Method })
			}
		}
		compare(pkg.PkgPath, names, func(deps.Member) bool { return true })
	}
	t.Logf("%d names in %d packages", compared, len(loaded))
}

func methodsOf(t types.Type) (names []string) {
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	for method := range types.NewMethodSet(t).Methods() {
		if method.Obj().Exported() {
			names = append(names, method.Obj().Name())
		}
	}
	return names
}

//go:build integration

package index_test

import (
	"bytes"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index"
)

// TestRoutesAreTheFrameworksOwn compares skel's routes with those of the running framework, for each application in
// testdata/frameworks. A line "run: COMMAND" in an archive's comment is a shell command that, in the application's
// folder, prints the framework's table: a line "METHOD path" for each route, with ANY for one that takes every method.
// It leaves out what the framework adds unasked, such as HEAD. A line "unknown: METHOD path" in the comment names a
// route that is built at run time, which the framework must have and skel must not.
func TestRoutesAreTheFrameworksOwn(t *testing.T) {
	archives, _ := filepath.Glob("../testdata/frameworks/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, path := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) { checkRoutes(t, path) })
	}
}

func checkRoutes(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	must(t, err)
	root := t.TempDir()
	for _, file := range archive.Files {
		writeFile(t, root, file.Name, string(file.Data))
	}
	commands := linesAfter(archive.Comment, "run: ")
	if len(commands) != 1 {
		t.Fatal(`the archive's comment needs one line "run: COMMAND"`)
	}
	found := indexedRoutes(t, openIndex(t, root, false)) // before the command leaves any files of its own
	served := servedRoutes(t, root, commands[0])

	for _, line := range linesAfter(archive.Comment, "unknown: ") {
		route := parseRoute(t, line)
		if !served[route] {
			t.Errorf("%s is called unknown, but the framework lacks it", route)
		}
		delete(served, route)
	}
	for _, route := range slices.Sorted(maps.Keys(served)) {
		if !found[route] {
			t.Errorf("skel misses %s", route)
		}
	}
	for _, route := range slices.Sorted(maps.Keys(found)) {
		if !served[route] {
			t.Errorf("skel invents %s", route)
		}
	}
}

func linesAfter(text []byte, prefix string) (rests []string) {
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			rests = append(rests, strings.TrimSpace(rest))
		}
	}
	return rests
}

func servedRoutes(t *testing.T, root, command string) map[string]bool {
	var stderr bytes.Buffer
	run := exec.CommandContext(t.Context(), "sh", "-uc", command)
	run.Dir, run.Stderr = root, &stderr
	table, err := run.Output()
	if err != nil || len(table) == 0 {
		t.Fatalf("%s printed no table (.ci/run installs the frameworks): %v\n%s%s", command, err, table, &stderr)
	}
	routes := map[string]bool{}
	for line := range strings.Lines(string(table)) {
		routes[parseRoute(t, line)] = true
	}
	return routes
}

// indexedRoutes leaves out a route whose path skel says that it knows only in part.
func indexedRoutes(t *testing.T, ix *index.Index) map[string]bool {
	routes := map[string]bool{}
	for _, item := range allItems(t, ix, "search kind=route") {
		methods := strings.Split(item.Methods, ",")
		if item.Methods == "" {
			methods = []string{"ANY"}
		}
		for _, path := range append(strings.Fields(item.OtherPaths), strings.TrimPrefix(item.Name, "key:route:")) {
			if strings.Contains(path, "{?}") {
				continue
			}
			for _, method := range methods {
				routes[method+" "+plainPath(path)] = true
			}
		}
	}
	return routes
}

func parseRoute(t *testing.T, line string) string {
	method, path, ok := strings.Cut(strings.TrimSpace(line), " ")
	if !ok || method != strings.ToUpper(method) {
		t.Fatalf("%q is not METHOD path", line)
	}
	return method + " " + plainPath(strings.TrimSpace(path))
}

// parameter matches {id}, {id:[0-9]{4}}, <int:id>, :id and *rest.
var parameter = regexp.MustCompile(`\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|:\w+|\*+\w*`)

// plainPath writes every parameter as {}, and drops a last slash as skel does.
func plainPath(path string) string {
	return "/" + strings.Trim(parameter.ReplaceAllString(path, "{}"), "/")
}

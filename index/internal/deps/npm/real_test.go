//go:build integration

package npm_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skel/index/internal/deps/npm"
)

// scenarios hold for the packages that .ci/install.d/npm.sh installs. A fragment after "!" must be absent.
var scenarios = []struct {
	command   string
	fragments []string
}{
	{"get rxjs#Observable", []string{"rxjs@7.8.2", "class Observable<T>", "  pipe(): Observable<T>", "[static]", "subtypes: ", "rxjs#Subject", "!_trySubscribe"}},
	{"get rxjs#BehaviorSubject", []string{"getValue(): T", "asObservable(): Observable<T> [from Subject]", "[from Observable]", "supertypes: rxjs#Subject"}},
	{"get rxjs/operators#map", []string{"function map<T, R>(", "[deprecated]"}},
	{"get m from=src/app.ts import=rxjs,mergeMap,m", []string{"rxjs#mergeMap (function"}},
	{"get rxjs#Obsevrable", []string{"near: rxjs#Observable"}},
	{"get rxjs#ajax", []string{"near: rxjs/ajax#ajax"}},
	{"source rxjs#debounceTime", []string{"declaration map: ", "src/internal/operators/debounceTime.ts", "return operate("}},
	{"source rxjs#Subject.next", []string{"declaration map: ", "next(value: T) {", "!class Subject"}},
	{"find rxjs query=switchMap", []string{"rxjs#switchMap | ", "rxjs#switchMapTo", "!rxjs/operators#switchMap "}},
	{"find rxjs#Subject query=subscribe", []string{"rxjs#Subject.subscribe", "rxjs#Subject.unsubscribe"}},
	{"get zod#ZodString", []string{"zod@3.25.76", "email(", "safeParse(", "[from ZodType]", "supertypes: zod#ZodType"}},
	{"get z.object from=src/app.ts import=zod,z,z", []string{"zod#z.object (", "const object: ", "ZodObject<"}},
	{"get zod/v4#ZodString", []string{"interface ZodString", "const ZodString", "min(", "new (", "[static]"}},
	{"source zod#ZodType.safeParse", []string{"JavaScript: ", "safeParse(data, params) {"}},
	{"source zod#ZodTypeDef", []string{"typings: ", "interface ZodTypeDef {"}},
	{"get node:fs#readFileSync", []string{"@types/node@22.15.3", "function readFileSync(", "doc: "}},
	{"get fs/promises#FileHandle", []string{"interface FileHandle", "close(): Promise<void>"}},
	{"get path.join from=a.js import=node:path,default,path", []string{"join(...paths: string[]): string"}},
	{"get node:http#Server", []string{"closeAllConnections(", "listen(", "[from EventEmitter]", "supertypes: node:net#Server", "node:https#Server"}},
	{"get process.cwd from=a.ts", []string{"cwd(): string"}},
	{"get Buffer from=a.ts", []string{"interface Buffer", "readUInt8(", "alloc(", "[static]"}},
	{"get express#Request", []string{"@types/express@4.17.21", "accepts(", "headers: IncomingHttpHeaders [from IncomingMessage]"}},
	{"get lodash#debounce", []string{"@types/lodash@4.17.13", "debounce<T extends"}},
	{"source lodash#debounce", []string{"JavaScript: ", "function debounce(func, wait, options) {"}},
	{"get react#useState", []string{"@types/react@18.3.12", "function useState<S>("}},
	{"source immer#Immer.createDraft", []string{"source map: ", "src/core/immerClass.ts", "createDraft<T"}},
	{"source ms#default", []string{"JavaScript: ", "module.exports = function"}},
	{"find * query=createServer", []string{"node:http#createServer", "node:net#createServer"}},
	{"find * query=BehaviourSubject", []string{"rxjs#BehaviorSubject"}},
	{"get left-pad#leftPad", []string{"error: left-pad is not installed"}},
}

func realProject(t testing.TB, layout string) npm.Config {
	projects := os.Getenv("SKEL_TEST_NPM_PROJECTS")
	if projects == "" {
		t.Fatal("SKEL_TEST_NPM_PROJECTS is not set; .ci/install.d/npm.sh sets it")
	}
	root, err := filepath.EvalSymlinks(filepath.Join(projects, layout))
	must(t, err)
	return npm.Config{Root: root, CacheDir: t.TempDir(), Paths: func() []string { return []string{"package.json"} }}
}

func TestRealPackages(t *testing.T) {
	for _, layout := range []string{"npm", "pnpm", "yarn"} {
		t.Run(layout, func(t *testing.T) {
			p := npm.New(realProject(t, layout))
			for _, s := range scenarios {
				got := ask(t.Context(), p, s.command)
				for _, fragment := range append(s.fragments, "!note: ") {
					if fragment, absent := strings.CutPrefix(fragment, "!"); strings.Contains(got, fragment) == absent {
						t.Errorf("%s: %q is there: %v\n%.1500s", s.command, fragment, absent, got)
					}
				}
				if layout == "pnpm" {
					checkRefs(t, p, strings.Fields(s.command)[1])
				}
			}
		})
	}
}

// BenchmarkScenarios reports the time of the mean scenario.
func BenchmarkScenarios(b *testing.B) {
	config := realProject(b, "npm")
	warm := npm.New(config)
	for _, s := range scenarios {
		ask(b.Context(), warm, s.command)
	}
	for name, provider := range map[string]func() *npm.Provider{
		"warm":        func() *npm.Provider { return warm },
		"new process": func() *npm.Provider { return npm.New(config) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, s := range scenarios {
					ask(b.Context(), provider(), s.command)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(scenarios)), "ms/scenario")
		})
	}
}

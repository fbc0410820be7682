package golang

import (
	"cmp"
	"errors"
	"go/build"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// An environment is what "go env" would say, as far as it matters here.
type environment struct {
	goroot, modCache, work, toolchain string
	system                            system
}

// A system is what a build is for.
type system struct{ os, arch string }

func (s system) String() string { return s.os + "/" + s.arch }

// readEnvironment takes each setting from the process, else from the file that "go env -w" writes.
func readEnvironment() environment {
	file := os.Getenv("GOENV")
	if dir, err := os.UserConfigDir(); file == "" && err == nil {
		file = filepath.Join(dir, "go", "env")
	}
	written := map[string]string{}
	if text, err := readFile(file); err == nil && file != "off" {
		for line := range strings.Lines(string(text)) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			written[name] = value
		}
	}
	setting := func(name string) string { return cmp.Or(os.Getenv(name), written[name]) }
	home, _ := os.UserHomeDir()
	gopath := append(filepath.SplitList(setting("GOPATH")), filepath.Join(home, "go"))[0]
	return environment{
		goroot: cmp.Or(setting("GOROOT"), installedRoot()), modCache: cmp.Or(setting("GOMODCACHE"), filepath.Join(gopath, "pkg", "mod")),
		work: setting("GOWORK"), toolchain: setting("GOTOOLCHAIN"),
		system: system{cmp.Or(setting("GOOS"), runtime.GOOS), cmp.Or(setting("GOARCH"), runtime.GOARCH)},
	}
}

// installedRoot finds Go beside the command on PATH. Where that is a shim, the Go that built skel stands in.
func installedRoot() string {
	if command, err := exec.LookPath("go"); err == nil {
		command, _ = filepath.EvalSymlinks(command)
		if root := filepath.Dir(filepath.Dir(command)); isFolder(filepath.Join(root, "src", "runtime")) {
			return root
		}
	}
	return build.Default.GOROOT
}

// standardLibrary prefers the newer toolchain that the project asks for, if the go command has fetched it.
func (e environment) standardLibrary(wanted string) *module {
	root := e.goroot
	text, _ := readFile(filepath.Join(root, "VERSION"))
	release := append(strings.Fields(string(text)), "unknown")[0]
	if version.Lang(wanted) == wanted {
		wanted += ".0"
	}
	fetched := filepath.Join(e.modCache, "golang.org", "toolchain@v0.0.1-"+wanted+"."+runtime.GOOS+"-"+runtime.GOARCH)
	if e.toolchain != "local" && version.Compare(wanted, release) > 0 && isFolder(fetched) {
		root, release = fetched, wanted
	}
	m := &module{path: standardPath, version: release, provenance: "the standard library", direct: true, fixed: version.IsValid(release)}
	if root != "" {
		m.dir = filepath.Join(root, "src")
	}
	return m
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// maxFileSize is above the largest generated file of the usual modules.
const maxFileSize = 32 << 20

// readFile refuses what is too large, and what is no regular file and so might never end.
func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, errUnreadable
	}
	return os.ReadFile(path)
}

var errUnreadable = errors.New("too large, or no regular file")

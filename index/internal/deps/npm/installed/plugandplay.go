package installed

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"skel/index/internal/lazy"
)

// PlugAndPlay is Yarn's table of where each package lies and what it depends on. It never changes once read.
type PlugAndPlay struct {
	file  string
	stamp Stamp
	root  string
	// dependencies holds, by a package's folder, the folders of the packages that it may import.
	dependencies map[string]map[string]string
}

// ReadPlugAndPlay returns the table that governs the absolute folder dir, or nil if there is none.
// It returns previous, which may be nil, if that still holds.
func ReadPlugAndPlay(dir string, previous *PlugAndPlay) (*PlugAndPlay, error) {
	for _, name := range [...]string{".pnp.data.json", ".pnp.cjs"} {
		table := &PlugAndPlay{file: filepath.Join(dir, name), root: dir}
		if table.stamp = stampOf(os.Stat(table.file)); table.stamp == (Stamp{}) {
			continue
		}
		if previous != nil && previous.file == table.file && previous.stamp == table.stamp {
			return previous, nil
		}
		if err := table.read(); err != nil {
			return nil, fmt.Errorf("%s could not be read (%w); run yarn install", name, err)
		}
		return table, nil
	}
	if parent := filepath.Dir(dir); parent != dir {
		return ReadPlugAndPlay(parent, previous)
	}
	return nil, nil
}

// A pair is a JSON array of two elements, the table's form of a map entry.
type pair[K, V any] struct {
	key   K
	value V
}

func (p *pair[K, V]) UnmarshalJSON(text []byte) error {
	return json.Unmarshal(text, &[2]any{&p.key, &p.value})
}

// A locator names one copy of a package.
type locator struct{ name, reference string }

// UnmarshalJSON reads a reference, or for an alias the real name and a reference.
func (l *locator) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, &[2]*string{&l.name, &l.reference})
	}
	return json.Unmarshal(text, &l.reference)
}

type registration struct {
	PackageLocation     string
	PackageDependencies []pair[string, locator]
}

var unquote = strings.NewReplacer("\\\r\n", "", "\\\n", "", `\\`, `\`, `\'`, `'`)

func (t *PlugAndPlay) read() error {
	if t.stamp.Size > 4*maxFileSize {
		return errors.New("it is too large")
	}
	data, err := os.ReadFile(t.file)
	if err != nil {
		return err
	}
	text := string(data)
	if filepath.Ext(t.file) == ".cjs" { // the JSON stands in a string of the script
		_, text, _ = strings.Cut(text, "RAW_RUNTIME_STATE")
		_, text, _ = strings.Cut(text, "'")
		text = unquote.Replace(text)
	}
	var state struct {
		PackageRegistryData []pair[string, []pair[string, registration]]
	}
	if err := json.NewDecoder(strings.NewReader(text)).Decode(&state); err != nil {
		return err
	}
	folders := map[locator]string{}
	for _, named := range state.PackageRegistryData {
		for _, version := range named.value {
			folders[locator{named.key, version.key}] = filepath.Join(t.root, version.value.PackageLocation)
		}
	}
	t.dependencies = map[string]map[string]string{}
	for _, named := range state.PackageRegistryData {
		for _, version := range named.value {
			own := map[string]string{}
			for _, dependency := range version.value.PackageDependencies {
				if dependency.value.name == "" {
					dependency.value.name = dependency.key
				}
				own[dependency.key] = folders[dependency.value]
			}
			t.dependencies[folders[locator{named.key, version.key}]] = own
		}
	}
	return nil
}

// locate returns the folder of the package that code in dir gets by that name, or "".
// Like Yarn it falls back on the dependencies of the project's root.
func (t *PlugAndPlay) locate(name, dir string) string {
	if t == nil {
		return ""
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if folder := t.dependencies[dir][name]; folder != "" {
			return folder
		}
	}
	return t.dependencies[t.root][name]
}

// virtual matches the folders that Yarn invents to give a package one path for each set of peers:
// "base/__virtual__/hash/2/rest" stands for "base/../../rest".
var virtual = lazy.Regexp(`^(.*)/__virtual__/[^/]+/(\d{1,3})/(.*)$`)

func withoutVirtual(dir string) string {
	parts := virtual().FindStringSubmatch(filepath.ToSlash(dir))
	if parts == nil {
		return dir
	}
	levels, _ := strconv.Atoi(parts[2])
	return filepath.Join(parts[1], strings.Repeat("../", levels), parts[3])
}

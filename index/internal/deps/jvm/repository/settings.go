package repository

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/repository/pom"
	"skel/index/internal/lazy"
	"skel/index/internal/workspace"
)

// ReadText reads a file that a person or a build tool saved, as UTF-8.
func ReadText(path string) ([]byte, error) {
	data, err := archive.ReadFile(path, nil)
	if err != nil {
		return nil, err
	}
	return workspace.Decode(data)
}

// ReadPOM reads a POM. With an error about its syntax it also returns what stood before the fault.
func ReadPOM(path string) (*pom.POM, error) {
	text, err := ReadText(path)
	if err != nil {
		return nil, err
	}
	return pom.Parse(string(text))
}

// SettingsFile is the user's Maven settings.xml.
func SettingsFile() string { return filepath.Join(home(), ".m2", "settings.xml") }

func home() string {
	dir, _ := os.UserHomeDir() // without one, the caches are simply not found
	return dir
}

// ReadSettings reads a settings.xml. The user's own need not exist.
func ReadSettings(path string) (pom.Settings, error) {
	text, err := ReadText(path)
	if errors.Is(err, fs.ErrNotExist) && path == SettingsFile() {
		return pom.Settings{}, nil
	}
	var read pom.Settings
	if err == nil {
		read, err = pom.ParseSettings(string(text))
		if err != nil && path != SettingsFile() {
			// A project may name any file, and the reader's error quotes from it.
			err = errors.New("it is not a well-formed settings.xml")
		}
	}
	if err != nil {
		return pom.Settings{}, fmt.Errorf("%s is ignored: %w; correct it", path, err)
	}
	return read, nil
}

// centralMirror is the URL of the mirror that stands in for the central repository, if any.
func centralMirror(s pom.Settings) string {
	for _, wanted := range []string{"central", "*", "external:*"} {
		for _, mirror := range s.Mirrors {
			of := strings.Split(strings.Join(strings.Fields(mirror.Of), ""), ",")
			if slices.Contains(of, wanted) && !slices.Contains(of, "!central") {
				return expand(mirror.URL)
			}
		}
	}
	return ""
}

var placeholder = lazy.Regexp(`\$\{(user\.home|env\.\w+)\}`)

func expand(value string) string {
	return placeholder().ReplaceAllStringFunc(strings.TrimSpace(value), func(match string) string {
		if name, ok := strings.CutPrefix(match[:len(match)-1], "${env."); ok {
			return os.Getenv(name)
		}
		return home()
	})
}

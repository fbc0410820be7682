package repository

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/deps/jvm/archive"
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

// UnmarshalXML reads decoded text as leniently as Maven does, whatever encoding it declares.
func UnmarshalXML[T any](text []byte) (T, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var value T
	err := decoder.Decode(&value)
	return value, err
}

// settings are the parts of the user's Maven settings that matter here.
type settings struct {
	LocalRepository string `xml:"localRepository"`
	Mirrors         []struct {
		Of  string `xml:"mirrorOf"`
		URL string `xml:"url"`
	} `xml:"mirrors>mirror"`
}

// SettingsFile is the user's Maven settings.xml.
func SettingsFile() string { return filepath.Join(home(), ".m2", "settings.xml") }

func home() string {
	dir, _ := os.UserHomeDir() // without one, the caches are simply not found
	return dir
}

func readSettings() (settings, error) {
	text, err := ReadText(SettingsFile())
	if errors.Is(err, fs.ErrNotExist) {
		return settings{}, nil
	}
	var read settings
	if err == nil {
		read, err = UnmarshalXML[settings](text)
	}
	if err != nil {
		return settings{}, fmt.Errorf("%s is ignored: %w; correct it", SettingsFile(), err)
	}
	return read, nil
}

// centralMirror is the URL of the mirror that stands in for the central repository, if any.
func (s settings) centralMirror() string {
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

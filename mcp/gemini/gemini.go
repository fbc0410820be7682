// Package gemini holds what skel knows of Gemini CLI: the extension, which this folder also is,
// where the client keeps its files, and how to read its chats. It never writes a file.
package gemini

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
)

// Extension holds the files of the Gemini CLI extension.
//
//go:embed gemini-extension.json GEMINI.md commands
var Extension embed.FS

// Dir returns the user's .gemini folder.
func Dir() (string, error) {
	home := os.Getenv("GEMINI_CLI_HOME")
	if home == "" {
		var err error
		if home, err = os.UserHomeDir(); err != nil {
			return "", fmt.Errorf("cannot find Gemini CLI's folder: %w; set HOME or GEMINI_CLI_HOME", err)
		}
	}
	return filepath.Join(home, ".gemini"), nil
}

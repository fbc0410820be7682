package store

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Dir returns the folder of all caches: SKEL_CACHE_DIR, else one in the user's cache folder.
func Dir() (string, error) {
	if dir := os.Getenv("SKEL_CACHE_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; set SKEL_CACHE_DIR", err)
	}
	return filepath.Join(dir, "skel"), nil
}

// SessionsDir returns the folder that holds one folder of call logs for each root.
func SessionsDir() (string, error) {
	if dir := os.Getenv("SKEL_STATE_DIR"); dir != "" {
		return filepath.Abs(filepath.Join(dir, "sessions"))
	}
	base := os.Getenv("XDG_STATE_HOME")
	if runtime.GOOS == "windows" {
		base = os.Getenv("LocalAppData")
	}
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("no folder for session logs: %w; set SKEL_STATE_DIR", err)
		}
		base = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(base, "skel", "sessions"), nil
}

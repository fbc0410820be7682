package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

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

// Probe returns why the cache file could not be written now, if so.
func (s *Store) Probe() error {
	dir := filepath.Dir(s.Path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(dir, "*"+extension+temporary)
	if err != nil {
		return err
	}
	_, err = f.WriteString("probe") // a full disk still takes an empty file
	return errors.Join(err, f.Close(), os.Remove(f.Name()))
}

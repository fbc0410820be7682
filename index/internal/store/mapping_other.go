//go:build !linux

package store

import (
	"errors"
	"os"
	"time"
)

// Elsewhere the file is read whole.
func mapFile(*os.File, int) ([]byte, error) { return nil, errors.ErrUnsupported }

func letGo([]byte) {}

func blank([]byte) {}

func changeTime(info os.FileInfo) time.Time { return info.ModTime() }

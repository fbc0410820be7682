//go:build !linux && !darwin

package filetime

import "io/fs"

func changed(fs.FileInfo) int64 { return 0 }

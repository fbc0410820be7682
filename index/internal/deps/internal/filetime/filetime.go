// Package filetime tells when a file last changed. Installers set the time of modification to that in the
// archive, so a new version of a file can have the size and that time of the old one.
package filetime

import "io/fs"

// Changed returns a time that no program can set, in Unix nanoseconds, or 0 where there is none.
func Changed(info fs.FileInfo) int64 { return changed(info) }

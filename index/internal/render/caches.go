package render

import (
	"fmt"

	"skel/index/internal/indexer"
	"skel/index/internal/phrase"
	"skel/index/internal/store"
)

// Caches counts what each cache holds. file is where the index is stored, if anywhere.
func (w *Writer) Caches(caches indexer.Caches, file string) Result {
	a := w.begin()
	layer := func(name string, u indexer.Usage) {
		a.line(heading("%s: ", name), plain(fmt.Sprintf("%s, %s, %s, %s", phrase.Count(u.Entries, "entry"), byteSize(u.Bytes),
			phrase.Count(int(u.Hits), "hit"), phrase.Count(int(u.Misses), "miss"))))
	}
	layer("memory", caches.Memory)
	layer("disk", caches.Disk)
	if file != "" {
		a.line(note(" %s", file))
		a.line(note(" all roots: %s, %s of at most %s; deleted after %d days unused",
			phrase.Count(caches.AllRoots.Entries, "file"), byteSize(caches.AllRoots.Bytes), byteSize(store.MaxBytes), int(store.MaxAge.Hours()/24)))
	}
	if caches.DiskProblem != "" {
		a.line(note(" %s", caches.DiskProblem))
	}
	layer("reads", caches.Reads)
	return a.result()
}

func byteSize(n int64) string {
	if n < 1e6 {
		return fmt.Sprintf("%.0f kB", float64(n)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(n)/1e6)
}

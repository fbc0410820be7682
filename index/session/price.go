package session

import (
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"skel/index"
	"skel/index/internal/tokens"
)

// priceDelay lets a burst of calls end before the files that they show are read, each of them once.
const priceDelay = 500 * time.Millisecond

// unpriced holds the files that are waiting for that.
type unpriced struct {
	mu    sync.Mutex
	files map[string]bool
	timer *time.Timer
}

func (u *unpriced) add(items []index.Item, price func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.files == nil {
		u.files, u.timer = map[string]bool{}, time.AfterFunc(priceDelay, price)
	}
	u.timer.Reset(priceDelay)
	for _, item := range items {
		u.files[item.File] = true
	}
}

func (u *unpriced) take() []string {
	u.mu.Lock()
	defer u.mu.Unlock()
	files := slices.Sorted(maps.Keys(u.files))
	if u.files != nil {
		u.timer.Stop()
	}
	u.files = nil
	return files
}

// price logs what each file of items costs to read whole, once for each state of the file.
func (w *Writer) price() {
	w.pricing.Lock()
	defer w.pricing.Unlock()
	files := w.unpriced.take()
	if len(files) == 0 {
		return
	}
	root, err := os.OpenRoot(w.root)
	if err != nil {
		return
	}
	defer root.Close()
	var records []record
	for _, file := range files {
		stat, err := root.Stat(file)
		if err != nil || !stat.Mode().IsRegular() || stat.Size() > maxPricedBytes {
			continue
		}
		stamp := fileStamp{stat.Size(), stat.ModTime().UnixNano()}
		if w.priced[file] == stamp {
			continue
		}
		if text, err := root.ReadFile(file); err == nil {
			w.priced[file] = stamp
			records = append(records, record{File: &fileCost{file, tokens.Estimate(text)}})
		}
	}
	if len(records) > 0 {
		_ = w.append(records...) // the report then says that it could not price these files
	}
}

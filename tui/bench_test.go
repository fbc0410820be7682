package tui

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"skel/index"
)

// A scenario is keys that lead somewhere, and keys that are timed from there.
type scenario struct {
	name        string
	lead, timed []string
}

func times(count int, key string) []string { return slices.Repeat([]string{key}, count) }

// run times each key until the frame that shows all that it asked for. Each round starts a new browser.
func (s scenario) run(b *testing.B, ix *index.Index) {
	b.Run(s.name, func(b *testing.B) {
		var finished, echoed []time.Duration
		for b.Loop() {
			u := newUser(b, ix, image.Pt(200, 50))
			u.press(s.lead...)
			for _, key := range keysOf(s.timed...) {
				start := time.Now()
				u.send(key)
				u.m.View()
				echoed = append(echoed, time.Since(start))
				for len(u.pending) > 0 {
					u.finish(0)
					u.m.View() // as Bubble Tea does after every message
				}
				finished = append(finished, time.Since(start))
			}
		}
		report := func(times []time.Duration, percent int, unit string) {
			slices.Sort(times)
			b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, unit)
		}
		b.ReportMetric(0, "ns/op")
		report(echoed, 95, "echo-p95-ms")
		report(finished, 50, "p50-ms")
		report(finished, 95, "p95-ms")
		report(finished, 100, "max-ms")
	})
}

// mostCallees returns the address of the symbol that calls the most.
func mostCallees(b *testing.B, ix *index.Index, symbols []index.Item) (address string) {
	most := -1
	for _, symbol := range symbols {
		if n := newSource(ix).run(b.Context(), referencesOf(symbol.Address, true)).Total; n > most {
			address, most = symbol.Address, n
		}
	}
	return address
}

// BenchmarkKeystroke browses the folder that SKEL_BENCH_ROOT names, or else the sample.
// What it types are names and paths spread over that folder's own ranking.
func BenchmarkKeystroke(b *testing.B) {
	ix := openIndex(b, cmp.Or(os.Getenv("SKEL_BENCH_ROOT"), sample))
	symbols, _, err := newSource(ix).items(b.Context(), call{tool: toolTop}, 2000)
	if len(symbols) == 0 {
		b.Fatalf("no symbols: %v", err)
	}
	var names, phrases, paths, walk, history []string
	for i := range 20 {
		symbol := symbols[i*len(symbols)/20]
		names = append(names, shortName(symbol), "<ctrl+u>")
		phrases = append(phrases, strings.ToLower(filepath.Base(filepath.Dir(symbol.File))+" "+shortName(symbol)), "<ctrl+u>")
		paths = append(paths, filepath.Base(symbol.File), "<ctrl+u>")
		walk = append(walk, "j", "<enter>", "s", "j", "<enter>", "r", "j", "l", "f", "t", "1", "1")
		history = append(history, ":show "+quoted(symbol.Address), "<enter>")
	}
	history = append(history, ":")
	busy := shortName(symbols[0])
	deep := mostCallees(b, ix, symbols[:min(len(symbols), 200)])
	for _, s := range []scenario{
		{"type a name", nil, names},
		{"type words", nil, phrases},
		{"type a path", []string{"2/"}, paths},
		{"move in the overview", []string{"<esc>", "+"}, times(200, "j")},
		{"move in Symbols", []string{"e", "<esc>"}, times(200, "j")},
		{"move in Files", []string{"2+++"}, times(200, "j")},
		{"move in Topology", []string{"3"}, times(200, "j")},
		{"move in References", []string{busy, "<esc>", "r"}, times(200, "j")},
		{"follow and change views", []string{"e", "<esc>"}, walk},
		{"move in matches", []string{":grep return", "<enter>"}, times(200, "j")},
		{"move in a trace", []string{":trace " + quoted(deep), "<enter>"}, slices.Concat(times(30, "j"), times(30, "k"))},
		{"fold a trace", []string{":trace " + quoted(deep), "<enter>", "j"}, times(50, "hl")},
		{"search an answer", []string{":read " + quoted(symbols[0].File), "<enter>"}, slices.Repeat([]string{"/return", "<enter>", "nnnNN"}, 15)},
		{"source and steps", []string{":source " + quoted(deep), "<enter>"}, times(100, "S")},
		{"hide and show tests", []string{busy, "<esc>", "r"}, times(100, "T")},
		{"recall a command", history, slices.Repeat([]string{"<up>", "<up>", "<up>", "<down>", "<down>", "<down>"}, 20)},
		{"draw a neighbourhood", []string{"3"}, slices.Repeat([]string{"m", "<esc>", "j"}, 30)},
	} {
		s.run(b, ix)
	}
}

// BenchmarkScroll goes through a file of 10,000 lines, and the 5,000 uses of one function in it.
func BenchmarkScroll(b *testing.B) {
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&text, "export function user%d(order: Order): number { // one of many\n  return popular(order.lines, \"net\") + %d; }\n", i, i)
	}
	text.WriteString("function popular() {}\n")
	root := b.TempDir()
	if err := os.WriteFile(filepath.Join(root, "long.ts"), []byte(text.String()), 0o600); err != nil {
		b.Fatal(err)
	}
	ix := openIndex(b, root)
	for _, s := range []scenario{
		{"file by line", []string{":read long.ts", "<enter>"}, times(10000, "j")},
		{"file by page", []string{":read long.ts", "<enter>"}, times(220, "<pgdown>")},
		{"search the file", []string{":read long.ts", "<enter>"}, slices.Concat([]string{"/order", "<enter>"}, times(300, "n"))},
		{"uses by line", []string{"popular", "<esc>", "r"}, times(5000, "j")},
		{"uses by page", []string{"popular", "<esc>", "r"}, times(108, "<pgdown>")},
		{"open the uses", []string{"popular", "<esc>"}, []string{"r"}},
	} {
		s.run(b, ix)
	}
}

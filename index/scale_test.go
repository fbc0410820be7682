//go:build unix

package index_test

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A generated file declares a type with two methods. It uses a neighbour in its package, and a type of
// another package that it imports. In these forms $N numbers the file and $P its package; $M is the
// neighbour, and $O the other file, of package $Q.
var generatedForms = []struct{ path, text string }{
	{"web/p$P/item$N.ts", `import { Item$M } from "./item$M"
import { Item$O } from "../p$Q/item$O"

/** Holds one entry of the ledger. */
export class Item$N {
  create(count: number): Item$M { return new Item$M() }
  total(other: Item$O): number {
    other.create(1)
    return this.create(2).total(null) + 1
  }
}
`},
	{"server/p$P/item$N.go", `package p$P

import other "example.com/app/server/p$Q"

// Item$N holds one entry of the ledger.
type Item$N struct{ count int }

func (i *Item$N) Create(count int) *Item$M { return &Item$M{count: count} }

func (i *Item$N) Total(o *other.Item$O) int {
	o.Create(1)
	return i.Create(2).Total(nil) + 1
}
`},
	{"tools/p$P/item$N.py", `from .item$M import Item$M
from tools.p$Q.item$O import Item$O

class Item$N:
    """Holds one entry of the ledger."""
    def create(self, count: int) -> Item$M:
        return Item$M()

    def total(self, other: Item$O) -> int:
        other.create(1)
        return self.create(2).total(None) + 1
`},
	{"src/main/java/app/p$P/Item$N.java", `package app.p$P;

import app.p$Q.Item$O;

/** Holds one entry of the ledger. */
public class Item$N {
  public Item$M create(int count) { return new Item$M(); }
  public int total(Item$O other) {
    other.create(1);
    return create(2).total(null) + 1;
  }
}
`},
	{"src/main/scala/lib/p$P/Item$N.scala", `package lib.p$P

import lib.p$Q._

/** Holds one entry of the ledger. */
class Item$N {
  def create(count: Int): Item$M = new Item$M()
  def total(other: Item$O): Int = {
    other.create(1)
    create(2).total(null) + 1
  }
}
`},
}

func generateProject(b *testing.B, files int) (root string) {
	const filesPerPackage = 40
	root = b.TempDir()
	writeFile(b, root, "go.mod", "module example.com/app\n")
	for i := range files {
		form, n := generatedForms[i%len(generatedForms)], i/len(generatedForms)
		neighbour, other := n-n%filesPerPackage+(n+1)%filesPerPackage, n/2
		names := strings.NewReplacer("$N", fmt.Sprint(n), "$P", fmt.Sprint(n/filesPerPackage), "$M", fmt.Sprint(neighbour),
			"$O", fmt.Sprint(other), "$Q", fmt.Sprint(other/filesPerPackage))
		writeFile(b, root, names.Replace(form.path), names.Replace(form.text))
	}
	return root
}

// BenchmarkManyFiles starts without a cache on 20,000 and on 200,000 source files of five languages, and
// follows an edge. The time per file must stay about the same. Run it alone and with -benchtime 1x, since the
// peak of memory is the whole process's.
func BenchmarkManyFiles(b *testing.B) {
	for _, files := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			root := generateProject(b, files)
			var spent time.Duration
			for b.Loop() {
				b.Setenv("SKEL_CACHE_DIR", b.TempDir())
				before := processTime(b)
				ix := openIndex(b, root, false)
				for _, form := range generatedForms {
					file := strings.NewReplacer("$N", "100", "$P", "2").Replace(form.path)
					if got := ask(b, ix, "refs "+file+"#Item100"); got.Total < 3 {
						b.Fatal(got.Text)
					}
				}
				must(b, ix.Close())
				spent += processTime(b) - before
			}
			b.ReportMetric(float64(spent.Microseconds())/float64(b.N*files), "cpu-µs/file")
			reportPeakMemory(b)
		})
	}
}

func processTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

package eval

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"skel/index"
	"skel/index/session"
)

func TestCluesAgreeWithFind(t *testing.T) {
	items := []index.Item{
		{Name: "Cart.total", Kind: "method", File: "src/shop/cart.ts", Address: "src/shop/cart.ts#Cart.total"},
		{Name: "total", Kind: "function", File: "cart.ts", Address: "cart.ts#total"},
		{Name: "cart.ts", Kind: "file", File: "src/shop/cart.ts", Address: "src/shop/cart.ts"},
		{Name: "event:paid", Kind: "key", File: "src/pay.ts", Address: "key:event:paid"},
	}
	for _, file := range []string{"", "cart.ts", "art.ts", "shop/cart.ts", "src/shop/cart.ts", "pay.ts"} {
		for _, name := range []string{"", "total", "otal", "Cart.total", "Cart", "cart.ts", "key:paid", "paid", "key:event:paid"} {
			for _, item := range items {
				p := place{file: file, name: name}
				shared := slices.ContainsFunc(p.clues(), func(c clue) bool { return slices.Contains(cluesOf(item), c) })
				if found := p.find([]index.Item{item}) == 0; shared != found {
					t.Errorf("%+v and %s: a shared clue is %v, but found is %v", p, item.Address, shared, found)
				}
			}
		}
	}
}

// BenchmarkReport must show about the same time per call at both sizes.
func BenchmarkReport(b *testing.B) {
	for _, calls := range []int{1000, 10000} {
		var s session.Session
		for i := range calls {
			file, at := fmt.Sprintf("src/m%d/index.ts", i), time.Unix(int64(i), 0)
			s.Calls = append(s.Calls, session.Call{Time: at, Turn: i + 1, Tool: toolSkeleton,
				Arguments: json.RawMessage(`{"filename":"` + file + `"}`),
				Items:     []index.Item{{Name: fmt.Sprint("Page.show", i), Kind: "method", File: file}}})
			s.Turns = append(s.Turns, session.Turn{Steps: []session.Step{{Time: at, Text: "The Page is in index.ts."}}})
		}
		b.Run(fmt.Sprint(calls), func(b *testing.B) {
			for b.Loop() {
				NewReport(s, nil)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*calls), "ns/call")
		})
	}
}

package paint_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"skel/tui/internal/paint"
)

func TestCutPath(t *testing.T) {
	for _, c := range []struct {
		path  string
		width int
		want  string
	}{
		{"app/lib/send.ts", 15, "app/lib/send.ts"},
		{"app/lib/send.ts", 14, "…/lib/send.ts"},
		{"app/lib/send.ts", 12, "…/send.ts"},
		{"app/lib/send.ts", 8, "send.ts"},
		{"app/lib/send.ts", 5, "send…"},
		{"app/lib/", 7, "…/lib/"},
		{"注文/合計.ts", 10, "…/合計.ts"},
	} {
		if got := paint.Plain.Line(c.path).CutPath(c.width).String(); got != c.want {
			t.Errorf("%s in %d cells is %s, want %s", c.path, c.width, got, c.want)
		}
	}
}

func TestWrapBreaksBetweenNames(t *testing.T) {
	var rows []string
	for _, row := range paint.Plain.Line("event = await events.createEditEvent(getDomain(), room)").Wrap(24, 2) {
		rows = append(rows, row.String())
	}
	if got, want := strings.Join(rows, "|"), "event = await events.|  createEditEvent(|  getDomain(), room)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyLineFitsItsWidthAndWrappingLosesOnlySpaces(t *testing.T) {
	pieces := []string{"a", "word", " ", "/", "(", "合", "e\u0301", "👩‍👩‍👧", "\t", "\x1b", "\xff"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		var line paint.Line
		for range random.IntN(20) {
			line = line.Then(paint.Plain.Of(pieces[random.IntN(len(pieces))] + pieces[random.IntN(len(pieces))]))
		}
		width, joined := 4+random.IntN(30), ""
		rows := line.Wrap(width, random.IntN(10))
		for _, row := range rows {
			joined += row.String()
		}
		if strings.ReplaceAll(joined, " ", "") != strings.ReplaceAll(line.String(), " ", "") {
			t.Fatalf("%q wraps at %d to %q", line, width, rows)
		}
		for _, cut := range append(rows, line.Cut(width), line.CutStart(width), line.CutPath(width), paint.Spread(line.Cut(3), line, width)) {
			if cells := ansi.StringWidth(cut.String()); cells > width || cells != cut.Width() {
				t.Fatalf("%q of %q has %d cells and says %d; the room is %d", cut, line, cells, cut.Width(), width)
			}
		}
	}
}

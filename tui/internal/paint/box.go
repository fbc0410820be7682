package paint

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// A Box is a titled frame around rows.
type Box struct {
	Width, Height int  // with the frame
	Title, Corner Line // at the two ends of the top edge
	Note, Foot    Line // at the two ends of the bottom edge
	Focused       bool
	Rows          []Row // the visible ones
	Above, Total  int   // rows scrolled away and rows in all, for the scroll bar
}

// A Row is one line within a Box.
type Row struct {
	Line
	Selected bool
}

// Margin is how many cells of a Box stand on either side of a row: the frame and a gutter.
const Margin = 2

// Draw returns exactly Height rendered lines of Width cells.
func (t *Theme) Draw(b Box) []string {
	lines := make([]string, max(0, b.Height))
	if b.Width < 2*Margin+1 || b.Height < 2 {
		for i := range lines {
			lines[i] = Space(b.Width).text
		}
		return lines
	}
	frame, border, inner := Rule, lipgloss.RoundedBorder(), b.Height-2
	if b.Focused {
		frame = Accent
	}
	lines[0] = t.Render(edge(frame, border.TopLeft, border.TopRight, b.Title, b.Corner, b.Width), false)
	lines[inner+1] = t.Render(edge(frame, border.BottomLeft, border.BottomRight, b.Note, b.Foot, b.Width), false)
	side, thumb := t.Render(frame.Line(border.Left), false), t.Render(frame.Line("┃"), false)
	thumbFrom, thumbTo := b.thumb(inner)
	for i := range inner {
		var row Row
		if i < len(b.Rows) {
			row = b.Rows[i]
		}
		gutter, right := Space(1), side
		if row.Selected {
			gutter = frame.Of("▌")
		}
		if thumbFrom <= i && i < thumbTo {
			right = thumb
		}
		lines[i+1] = side + t.Render(Line{gutter}.Then(row.Cut(b.Width-2*Margin)...).Fit(b.Width-2), row.Selected) + right
	}
	return lines
}

func (b Box) thumb(inner int) (from, to int) {
	if b.Total <= inner {
		return 0, 0
	}
	size := max(1, inner*inner/b.Total)
	from = min(b.Above, b.Total-inner) * (inner - size) / (b.Total - inner)
	return from, from + size
}

// TitleRoom is the widest title that fits a Box beside its corner.
func TitleRoom(width int, corner Line) int { return width - corner.Width() - 9 }

func edge(frame Style, first, last string, left, right Line, width int) Line {
	padded := func(l Line) Line {
		if l.Width() == 0 {
			return nil
		}
		return Line{Space(1)}.Then(l...).Then(Space(1))
	}
	if left.Width() > 0 {
		right = right.Cut(width/2 - 3)
	}
	right = right.Cut(width - 6)
	left, right = padded(left.Cut(TitleRoom(width, right))), padded(right)
	fill := strings.Repeat("─", max(0, width-4-left.Width()-right.Width()))
	return frame.Line(first + "─").Then(left...).Then(frame.Of(fill)).Then(right...).Then(frame.Of("─" + last))
}

// Bar draws share, from 0 to 1, of width cells, in halves of a cell.
func Bar(share float64, width int) Line {
	halves := max(1, int(min(share, 1)*float64(width*2)+0.5))
	return Accent.Line(strings.Repeat("━", halves/2) + strings.Repeat("╸", halves%2)).Fit(width)
}

// Package paint lays out styled text in terminal cells. Text enters only through Style.Of, which
// makes control bytes visible, so nothing that a file holds can reach the terminal as a command.
// It knows nothing of the index.
package paint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"
)

// A Span is a run of harmless text in one style.
type Span struct {
	text  string
	width int
	Style Style
	Link  int // the caller's number for what the span leads to; 0 is none
}

// A Line is one row of spans. Its methods never change the receiver.
type Line []Span

// Of returns raw in the style s.
func (s Style) Of(raw string) Span { return Span{Style: s}.with(clean(raw)) }

// Line returns raw, in the style s, as a line of its own.
func (s Style) Line(raw string) Line { return Line{s.Of(raw)} }

// Space returns that many blank cells.
func Space(width int) Span { return Plain.Of(strings.Repeat(" ", max(0, width))) }

func (s Span) with(text string) Span {
	if s.text, s.width = text, len(text); !isPrintableASCII(text) {
		s.width = ansi.StringWidth(text)
	}
	return s
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// tab is narrow, since a pane is.
const tab = "  "

func clean(raw string) string {
	if isPrintableASCII(raw) {
		return raw
	}
	var text strings.Builder
	for _, r := range raw { // an invalid byte comes as U+FFFD
		switch {
		case r == '\t':
			text.WriteString(tab)
		case r < ' ':
			text.WriteRune('␀' + r)
		case r == 0x7f:
			text.WriteRune('␡')
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&text, "<%04X>", r)
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

// Width counts cells.
func (l Line) Width() (width int) {
	for _, span := range l {
		width += span.width
	}
	return width
}

func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.text)
	}
	return text.String()
}

// Then returns l followed by spans.
func (l Line) Then(spans ...Span) Line { return slices.Concat(l, spans) }

// Split cuts l after at most width cells, never within a character.
func (l Line) Split(width int) (head, tail Line) {
	for i, span := range l {
		if span.width <= width {
			width -= span.width
			continue
		}
		at := 0
		for at < len(span.text) {
			cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(span.text[at:], -1)
			if width -= span.with(cluster).width; width < 0 {
				break
			}
			at += len(cluster)
		}
		return l[:i].Then(span.with(span.text[:at])), Line{span.with(span.text[at:])}.Then(l[i+1:]...)
	}
	return l, nil
}

// Cut shortens l to width by dropping its end.
func (l Line) Cut(width int) Line {
	if l.Width() <= width {
		return l
	} else if width < 1 {
		return nil
	}
	head, _ := l.Split(width - 1)
	return head.Then(Dim.Of("…"))
}

// CutStart shortens l to width by dropping its start, which suits a path.
func (l Line) CutStart(width int) Line {
	if l.Width() <= width {
		return l
	} else if width < 2 {
		return nil
	}
	_, tail := l.Split(l.Width() - width + 1)
	if tail.Width() >= width { // the cut fell within a wide character
		_, tail = tail.Split(2)
	}
	return Dim.Line("…").Then(tail...)
}

// CutPath shortens a path to width by dropping whole folders from its start, and then the end of its name.
func (l Line) CutPath(width int) Line {
	over := l.Width() - width
	if over <= 0 {
		return l
	}
	text, dropped := strings.TrimSuffix(l.String(), "/"), 0
	for at := range len(text) {
		if text[at] != '/' {
			continue
		}
		if dropped = ansi.StringWidth(text[:at]); dropped > over {
			_, tail := l.Split(dropped)
			return Dim.Line("…").Then(tail...)
		}
		dropped++
	}
	_, name := l.Split(dropped)
	return name.Cut(width)
}

// Fit cuts or pads l to exactly width.
func (l Line) Fit(width int) Line {
	l = l.Cut(width)
	return l.Then(Space(width - l.Width()))
}

// Right is Fit with the padding first.
func (l Line) Right(width int) Line {
	l = l.Cut(width)
	return Line{Space(width - l.Width())}.Then(l...)
}

// Spread puts left and a path at the two ends of width. The path gives way first, and leaves no stub.
func Spread(left, path Line, width int) Line {
	const gap, leastStub = 2, 12
	room := width - left.Width() - gap
	if path = path.CutPath(room); room < leastStub && strings.HasSuffix(path.String(), "…") {
		path = nil
	}
	return left.Fit(width - path.Width()).Then(path...)
}

// Wrap breaks l into rows of at most width. Rows after the first are indented.
func (l Line) Wrap(width, indent int) []Line {
	width = max(width, 2) // the widest character
	indent = min(indent, width/3)
	var rows []Line
	for margin := 0; ; margin = indent {
		head, tail := l.Split(width - margin)
		if tail != nil && !strings.HasPrefix(tail.String(), " ") {
			head, tail = l.Split(ansi.StringWidth(untilBreak(head.String())))
		}
		rows = append(rows, Line{Space(margin)}.Then(head...))
		if strings.HasPrefix(tail.String(), " ") { // the break stands for it
			_, tail = tail.Split(1)
		}
		if l = tail; tail == nil || head.Width() == 0 {
			return rows
		}
	}
}

// untilBreak cuts a full row after a space near its end, or else between two names.
func untilBreak(row string) string {
	if at := strings.LastIndexByte(row, ' ') + 1; at > len(row)*2/3 {
		return row[:at]
	}
	if at := strings.LastIndexAny(row, " (/#,<[.") + 1; at > len(row)/3 {
		return row[:at]
	}
	return row
}

// LinkAt returns the Link of the span that covers a cell.
func (l Line) LinkAt(column int) int {
	for _, span := range l {
		if column -= span.width; column < 0 {
			return span.Link
		}
	}
	return 0
}

// Restyled returns l with the bytes of its String between two offsets in another style.
func (l Line) Restyled(from, to int, style Style) Line {
	out := make(Line, 0, len(l)+2)
	for _, span := range l {
		start, end := max(from, 0), min(to, len(span.text))
		if start < end {
			within := span.with(span.text[start:end])
			within.Style = style
			out = append(out, span.with(span.text[:start]), within, span.with(span.text[end:]))
		} else {
			out = append(out, span)
		}
		from, to = from-len(span.text), to-len(span.text)
	}
	return out
}

// Matched returns raw in the style s, with the characters at the given byte offsets picked out.
func (s Style) Matched(raw string, offsets []int) Line {
	var line Line
	from := 0
	for _, at := range slices.Sorted(slices.Values(offsets)) {
		if at >= from && at < len(raw) {
			_, size := utf8.DecodeRuneInString(raw[at:])
			line, from = append(line, s.Of(raw[from:at]), Match.Of(raw[at:at+size])), at+size
		}
	}
	return append(line, s.Of(raw[from:]))
}

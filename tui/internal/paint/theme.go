package paint

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// A Style says what a span is; a Theme says how that looks.
type Style uint8

// The styles.
const (
	Plain Style = iota
	Strong
	Dim
	Rule
	Accent
	Title
	Badge
	Path
	Match
	Good
	Warning
	Bad
	Keyword
	Literal
	Number
	Type
	Call
	Comment
	Cursor
	Picked // the link that enter would follow
	Found  // what a search of the pane matches
	FoundHere
	styles
)

// A look gives a colour of the 256 for dark and for light terminals, and one of the basic 16.
type look struct {
	dark, light, basic               string
	bold, italic, underline, reverse bool
}

var looks = [styles]look{
	Strong:    {bold: true},
	Dim:       {dark: "246", light: "242", basic: "8"},
	Rule:      {dark: "240", light: "249", basic: "8"},
	Accent:    {dark: "111", light: "26", basic: "4"},
	Title:     {dark: "111", light: "26", basic: "4", bold: true},
	Badge:     {dark: "111", light: "26", basic: "4", bold: true, reverse: true},
	Path:      {dark: "109", light: "24", basic: "6"},
	Match:     {dark: "215", light: "166", basic: "3", bold: true},
	Good:      {dark: "114", light: "28", basic: "2"},
	Warning:   {dark: "179", light: "130", basic: "3"},
	Bad:       {dark: "204", light: "160", basic: "1"},
	Keyword:   {dark: "176", light: "91", basic: "5"},
	Literal:   {dark: "150", light: "28", basic: "2"},
	Number:    {dark: "216", light: "130", basic: "3"},
	Type:      {dark: "80", light: "30", basic: "6"},
	Call:      {dark: "117", light: "25", basic: "4"},
	Comment:   {dark: "245", light: "243", basic: "8", italic: true},
	Cursor:    {reverse: true},
	Picked:    {dark: "222", light: "94", basic: "3", bold: true, underline: true},
	Found:     {dark: "179", light: "94", basic: "3", reverse: true},
	FoundHere: {dark: "208", light: "166", basic: "1", bold: true, underline: true, reverse: true},
}

var selection = look{dark: "237", light: "254"}

// A Theme turns lines into what the terminal reads.
type Theme struct {
	// The escape code that starts each style, off and on the selected row.
	// Asking Lip Gloss once, not for every span, keeps a full frame below a millisecond.
	start [2][styles]string
}

// NewTheme returns the theme for a terminal. With termenv.Ascii it has no colour, but keeps bold and underline.
func NewTheme(profile termenv.Profile, dark bool) *Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(min(profile, termenv.ANSI))
	colour := func(l look) lipgloss.Color {
		switch {
		case profile == termenv.Ascii:
			return ""
		case profile == termenv.ANSI:
			return lipgloss.Color(l.basic)
		case dark:
			return lipgloss.Color(l.dark)
		default:
			return lipgloss.Color(l.light)
		}
	}
	var theme Theme
	for s, l := range looks {
		style := renderer.NewStyle().Foreground(colour(l)).Bold(l.bold).Italic(l.italic).Underline(l.underline).Reverse(l.reverse)
		theme.start[0][s], _, _ = strings.Cut(style.Render("x"), "x")
		theme.start[1][s], _, _ = strings.Cut(style.Background(colour(selection)).Render("x"), "x")
	}
	return &theme
}

// Render returns a line with its escape codes.
func (t *Theme) Render(line Line, selected bool) string {
	start := &t.start[0]
	if selected {
		start = &t.start[1]
	}
	var out strings.Builder
	open := ""
	for _, span := range line {
		if next := start[span.Style]; next != open && span.text != "" {
			if open != "" {
				out.WriteString(reset)
			}
			out.WriteString(next)
			open = next
		}
		out.WriteString(span.text)
	}
	if open != "" {
		out.WriteString(reset)
	}
	return out.String()
}

const reset = "\x1b[m"

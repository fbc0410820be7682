package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"skel/index/internal/phrase"
)

const (
	// defaultBoxes is about what stays legible on one screen.
	defaultBoxes = 25
	maxLabel     = 80
)

// A flowchart is a Mermaid diagram being drawn. Boxes go by numbers, so that no name is ever read as a keyword.
type flowchart struct {
	boxes   []box
	arrows  []arrow
	numbers map[string]int // of the boxes, by their item's address
	notes   []string       // drawn as a box of their own, since a reader of the picture sees no comment
}

type box struct {
	item          Item
	title, detail string
	line          int  // follows the detail, unless it is 0
	round         bool // a route, an event or another key
	subject       bool // what was asked about
}

type arrow struct {
	from, to int
	label    string
	dotted   bool
}

// add returns the number of b, which is drawn once however often it is added.
func (f *flowchart) add(b box) int {
	id := b.item.Address + "\n" + b.title
	if _, known := f.numbers[id]; !known {
		if f.numbers == nil {
			f.numbers = map[string]int{}
		}
		f.numbers[id] = len(f.boxes)
		f.boxes = append(f.boxes, b)
	}
	return f.numbers[id]
}

func (f *flowchart) join(a arrow) {
	if !slices.Contains(f.arrows, a) {
		f.arrows = append(f.arrows, a)
	}
}

// An omission is a number of things that a diagram lacks.
type omission struct {
	n          int
	noun, rest string
}

func (f *flowchart) leaveOut(omissions ...omission) {
	var parts []string
	for _, o := range omissions {
		if o.n > 0 {
			parts = append(parts, phrase.Count(o.n, o.noun)+o.rest)
		}
	}
	if len(parts) > 0 {
		f.notes = append(f.notes, "left out: "+strings.Join(parts, ", "))
	}
}

// fitted draws as many of most things as fit maxBoxes. Mermaid refuses a text of over 50,000 characters.
func (w *Writer) fitted(most, maxBoxes int, draw func(n int) *flowchart) Result {
	n := largest(1, most, func(n int) bool {
		f := draw(n)
		return len(f.boxes) <= cmp.Or(maxBoxes, defaultBoxes) && w.mermaid(f).characters <= maxCharacters
	})
	return w.mermaid(draw(n)).result()
}

func (w *Writer) mermaid(f *flowchart) *answer {
	a := w.begin()
	a.line(heading("flowchart LR"))
	for i, b := range f.boxes {
		before, after := `["`, `"]`
		if b.round {
			before, after = `(["`, `"])`
		}
		detail := ""
		if b.detail != "" {
			detail = "<br>" + mermaidText(b.detail, maxLabel)
		}
		if b.line > 0 {
			detail += fmt.Sprintf(":%d", b.line)
		}
		a.line(plain(fmt.Sprintf("  n%d%s", i, before)), Span{Text: mermaidText(b.title, maxLabel), Role: RoleName, Target: a.item(b.item)},
			note("%s", detail), plain(after))
	}
	for _, arrow := range f.arrows {
		shaft := "-->"
		if arrow.dotted {
			shaft = "-.->"
		}
		if arrow.label != "" {
			shaft += `|"` + mermaidText(arrow.label, maxLabel) + `"|`
		}
		a.line(plain(fmt.Sprintf("  n%d %s n%d", arrow.from, shaft, arrow.to)))
	}
	for i, b := range f.boxes {
		if b.subject {
			a.line(note("  style n%d stroke-width:3px", i))
		}
	}
	if len(f.notes) > 0 {
		var rows []string
		for _, text := range f.notes {
			rows = append(rows, mermaidText(text, maxLineLength))
		}
		a.line(note(`  note["%s"]`, strings.Join(rows, "<br>")))
		a.line(note("  style note fill:none,stroke-dasharray:3"))
	}
	return a
}

// WithMermaidComment returns a diagram with one more line, which is not drawn.
func WithMermaidComment(r Result, text string) Result {
	return WithNote(r, "  %% "+mermaidText(text, maxLineLength))
}

// mermaidText spells text, on one line, so that Mermaid shows it as it is between double quotes.
func mermaidText(text string, limit int) string {
	text = phrase.Clip(strings.Join(strings.Fields(strings.ToValidUTF8(text, "\uFFFD")), " "), limit)
	var out strings.Builder
	for i, r := range text {
		switch {
		case !unicode.IsGraphic(r):
			out.WriteRune(unicode.ReplacementChar)
		case isPlainInMermaid(text[:i], r, text[i+len(string(r)):]):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return keptApart.Replace(out.String())
}

// keptApart puts an invisible word joiner into `\n` and ":fa-". Mermaid 11 makes a line break and an icon of them even
// when they are written as numbers.
var keptApart = strings.NewReplacer("#92;n", "#92;#8288;n", "#58;fa-", "#58;#8288;fa-")

// isPlainInMermaid reports whether r means only itself at its place in a label. Quotes do not protect a label: Mermaid
// reads it as HTML and as Markdown, and looks for directives, icons, styles and formulas in the whole text first.
// So this lists what is harmless, and all else is written as a number.
func isPlainInMermaid(before string, r rune, after string) bool {
	switch r {
	case ' ':
		return !strings.HasSuffix(before, "direction") // "direction LR" is a statement anywhere in a line
	case '_':
		return before != "" && after != "" && isLetterOrDigit(before[len(before)-1]) && isLetterOrDigit(after[0]) // else emphasis
	case ':':
		// "fa:fa-user" is an icon, "http://a" a link, and "style:#" loses the semicolon that follows.
		return strings.HasPrefix(after, " ") || strings.HasPrefix(after, "= ")
	case '.', ')':
		return strings.Trim(before, "0123456789") != "" && !strings.HasSuffix(before, "www") // else a numbered list, or a link
	case '-', '+', '=':
		return before != "" // else a list, or the underline of a heading
	case '/', ',', '(', '?', '!', '\'':
		return true
	default:
		return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
	}
}

func isLetterOrDigit(c byte) bool { return c < 0x80 && c != '_' && c != '$' && isNameByte(c) }

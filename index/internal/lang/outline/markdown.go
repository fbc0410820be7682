package outline

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lazy"
	"skel/index/internal/phrase"
)

var (
	markdownExtensions = []string{".md", ".markdown", ".mdx"}

	markdown = outlineOf(lang.Language{Name: "Markdown", Extensions: markdownExtensions}, func(b *facts.Builder, text string) {
		headingsOf(b, text).declare(b, limit{most: 500, ofLongList: 300}, headingStyle)
	})

	// A changelog has every word of a project and explains none, so only its first headings are kept.
	changelog = outlineOf(lang.Language{Name: "Markdown", Extensions: markdownExtensions, Matches: isChangelog}, func(b *facts.Builder, text string) {
		b.Info().Traits |= facts.HeadsOnly
		headingsOf(b, text).declare(b, limit{most: 20, ofLongList: 20}, headingStyle)
	})
)

func isChangelog(file string) bool {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return slices.Contains([]string{"HISTORY", "History", "NEWS", "CHANGES"}, stem) || strings.HasPrefix(strings.ToLower(stem), "changelog")
}

var headingStyle = style{kind: facts.KindHeading, noun: "heading", signature: func(p *part, leftOut int) string {
	if leftOut > 0 {
		return p.head + " " + p.name + " (" + phrase.Count(leftOut, "heading") + " left out)"
	}
	return p.head + " " + p.name
}}

const deepestHeading = 6

// A markdownReader follows just enough of the blocks to tell a heading from code and comments.
type markdownReader struct {
	*tree
	open     []openHeading
	lastText uint32 // the last line that is not blank
	// paragraph is the line before, if that is a paragraph of one line, which an underline makes a heading.
	paragraph  string
	inText     bool   // the line before is text, which this one would continue
	beforeThat uint32 // the last line before the paragraph that is not blank
	// closer ends the code or comment that began on line opened.
	closer string
	opened uint32
}

type openHeading struct{ level, at int }

func headingsOf(b *facts.Builder, text string) *tree {
	r := markdownReader{tree: newTree(deepestHeading)}
	skipped, number := frontMatterLines(text), uint32(0)
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimRight(line, " \t\r\n")
		if number <= skipped || line == "" {
			r.paragraph, r.inText = "", false
			continue
		}
		r.read(line, number)
		r.lastText = number
	}
	r.closeFrom(1, r.lastText)
	if r.closer != "" {
		b.Problem(r.opened, "unclosed code block or comment")
	}
	return r.tree
}

// frontMatterLines counts the lines of the settings that a page may start with.
func frontMatterLines(text string) uint32 {
	var mark string
	var count uint32
	for line := range strings.Lines(text) {
		count++
		line = strings.TrimSpace(line)
		switch {
		case count == 1 && (line == "---" || line == "+++"):
			mark = line
		case count == 1, count == 2 && line == "":
			return 0
		case line == mark:
			return count
		}
	}
	return 0
}

var (
	htmlHeading = lazy.Regexp(`(?i)^<h([1-6])\b[^>]*>(.+)</h[1-6]>$`)
	listMarker  = lazy.Regexp(`^(?:[-*+]|\d+[.)])\s+`)
)

func (r *markdownReader) read(line string, number uint32) {
	text, paragraph, continues := strings.TrimLeft(line, " \t"), r.paragraph, r.inText
	r.paragraph, r.inText = "", false
	isIndented := len(line)-len(text) > 3 || line[0] == '\t'
	level := len(text) - len(strings.TrimLeft(text, "#"))
	switch {
	case r.closer == "-->":
		if strings.Contains(text, r.closer) {
			r.closer = ""
		}
	case r.closer != "":
		if strings.HasPrefix(text, r.closer) && strings.Trim(text, r.closer[:1]) == "" {
			r.closer = ""
		}
	case fenceOf(text) != "":
		r.closer, r.opened = fenceOf(text), number
	case isIndented:
		r.inText = continues
	case strings.HasPrefix(text, "<!--") && !strings.Contains(text, "-->"):
		r.closer, r.opened = "-->", number
	case level > 0 && level <= deepestHeading && level < len(text) && text[level] <= ' ':
		title := text[level:]
		if bare := strings.TrimRight(title, "#"); strings.HasSuffix(bare, " ") {
			title = bare
		}
		r.heading(level, title, number, r.lastText)
	case paragraph != "" && strings.Trim(text, "=") == "":
		r.heading(1, paragraph, number-1, r.beforeThat)
	case paragraph != "" && strings.Trim(text, "-") == "":
		r.heading(2, paragraph, number-1, r.beforeThat)
	case text[0] == '<':
		if match := htmlHeading().FindStringSubmatch(text); match != nil {
			r.heading(int(match[1][0]-'0'), match[2], number, r.lastText)
		}
	case continues, strings.ContainsAny(text[:1], ">|-+="), strings.HasPrefix(text, "* "):
		r.inText = true
	default:
		r.paragraph, r.beforeThat, r.inText = text, r.lastText, true
	}
}

// fenceOf returns the backticks or tildes with which a line opens a block of code, or "".
func fenceOf(text string) string {
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return ""
	}
	text = text[len(listMarker().FindString(text)):]
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return ""
	}
	info := strings.TrimLeft(text, text[:1])
	if strings.Contains(info, "`") { // code within a line
		return ""
	}
	return text[:len(text)-len(info)]
}

// heading starts a section. Those that it ends reach to line before.
func (r *markdownReader) heading(level int, title string, line, before uint32) {
	title = plainTitle(title)
	if title == "" {
		return
	}
	r.closeFrom(level, before)
	parent := root
	if len(r.open) > 0 {
		parent = r.open[len(r.open)-1].at
	}
	r.open = append(r.open, openHeading{level, r.add(parent, part{name: title, head: "######"[:level], line: line})})
}

func (r *markdownReader) closeFrom(level int, end uint32) {
	for len(r.open) > 0 && r.open[len(r.open)-1].level >= level {
		r.extend(r.open[len(r.open)-1].at, end)
		r.open = r.open[:len(r.open)-1]
	}
}

// markup captures the text of code, of a link and of an escape. It also matches images, tags, anchors and emphasis.
var markup = lazy.Regexp("`+([^`]*)`+" + `|\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?|\[([^\]]*)\]\([^)]*\)|\\([[:punct:]])` +
	`|</?(?:a|b|i|em|strong|code|span|img|br|sup|sub|small|kbd|Badge)\b[^>]*>|<!--.*-->|\{:? ?#[^}]*\}|\*\*`)

// plainTitle returns a heading as a reader sees it.
func plainTitle(title string) string {
	title = title[:min(len(title), 8*maxName)]
	if strings.ContainsAny(title, "`[<{*\\") {
		title = markup().ReplaceAllString(title, "$1$2$3")
		title = strings.ReplaceAll(title, "`", "") // of code within a link
	}
	return strings.TrimSpace(title)
}

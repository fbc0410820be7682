// Package jsdoc reads the tags by which a comment gives JavaScript its types. It resolves no name, and a
// type that it cannot read is Any, never an error.
package jsdoc

import "strings"

// A Tag is "@name {Type} subject". Any part but the name may be absent.
type Tag struct {
	Name    string
	Type    string // as written, on one line
	Subject string // the parameter, property or type that it is about; for an import, the whole clause
	Line    uint32 // within the comment, from 0
}

// Tags returns the tags of a comment that starts with "/**".
func Tags(comment string) []Tag {
	if !strings.HasPrefix(comment, "/**") {
		return nil
	}
	var tags []Tag
	rest, line := strings.TrimSuffix(comment, "*/"), uint32(0)
	for {
		at := strings.IndexByte(rest, '@')
		if at < 0 {
			return tags
		}
		line += uint32(strings.Count(rest[:at], "\n"))
		starts := at == 0 || strings.IndexByte(" \t\n*", rest[at-1]) >= 0
		if rest = rest[at+1:]; starts {
			tags = append(tags, readTag(rest, line))
		}
	}
}

// maxTag bounds the text that is looked at for one tag.
const maxTag = 4000

func readTag(text string, line uint32) Tag {
	text = text[:min(len(text), maxTag)]
	tag := Tag{Name: leadingName(text), Line: line}
	text = strings.TrimLeft(text[len(tag.Name):], " \t")
	if tag.Name == "import" {
		clause, _, _ := strings.Cut(text, " from ")
		rest, _, _ := strings.Cut(text[len(clause):], "\n")
		tag.Subject = oneLine(clause + rest)
		return tag
	}
	if end := closingBrace(text); end > 0 {
		tag.Type, text = oneLine(text[1:end]), text[end+1:]
	}
	tag.Subject = leadingName(strings.TrimLeft(text, " \t["))
	return tag
}

func isNameByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c-'0' < 10 || c|0x20-'a' < 26
}

// leadingName includes dots, so that "options.size" is no parameter's name.
func leadingName(text string) string {
	end := 0
	for end < len(text) && (isNameByte(text[end]) || text[end] == '.' && end > 0) {
		end++
	}
	return text[:end]
}

// closingBrace returns the end of the braces that text starts with, or 0.
func closingBrace(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth <= 0 {
			return i
		}
	}
	return 0
}

// oneLine drops the star at the start of each further line.
func oneLine(text string) string {
	if !strings.Contains(text, "\n") {
		return strings.TrimSpace(text)
	}
	lines := strings.Split(text, "\n")
	for i := 1; i < len(lines); i++ {
		lines[i] = strings.TrimPrefix(strings.TrimSpace(lines[i]), "*")
	}
	return strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
}

// An Import is one name that an @import tag binds.
type Import struct {
	Local  string
	Name   string // "default", or empty for the whole module
	Module string
}

// Imports takes the Subject of an @import tag apart.
func Imports(clause string) []Import {
	names, module, _ := strings.Cut(clause, " from ")
	module = strings.Trim(module, `"'; `)
	head, listed, _ := strings.Cut(names, "{")
	var imports []Import
	for part := range strings.SplitSeq(head, ",") {
		if words := strings.Fields(part); len(words) == 1 {
			imports = append(imports, Import{words[0], "default", module})
		} else if len(words) == 3 { // * as name
			imports = append(imports, Import{words[2], "", module})
		}
	}
	for part := range strings.SplitSeq(strings.TrimRight(listed, "} "), ",") {
		if words := strings.Fields(part); len(words) > 0 {
			imports = append(imports, Import{words[len(words)-1], words[0], module})
		}
	}
	return imports
}

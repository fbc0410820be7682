package tui

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"

	"skel/index"
	"skel/index/session"
	"skel/tui/internal/paint"
)

// loggedPage shows the text that an agent was sent. A log keeps text and items but no spans,
// so the spans are told from the text; today's files have no say in it.
func loggedPage(c session.Call) page {
	result := index.Result{Text: c.Text, Tokens: c.Tokens, Items: c.Items}
	file := ""
	for i, text := range strings.Split(c.Text, "\n") {
		var line index.Line
		number, code := cutNumber(text)
		switch item, rest, isPath := cutPath(text, c.Items); {
		case c.IsError:
			line = index.Line{{Text: text, Role: index.RoleError}}
		case isPath:
			file = item.File
			line = index.Line{{Text: strings.TrimSuffix(text, rest), Role: index.RolePath, Target: &item}, {Text: rest, Role: index.RoleNote}}
		case number > 0 && file != "" && !strings.HasPrefix(code, "more"):
			line = numberedLine(strings.TrimSuffix(text, code), code, lineItem(file, number), c.Items)
		case strings.Contains(text, " -> "):
			line = flowLine(text, c.Items)
		case i == 0:
			line = index.Line{{Text: text, Role: index.RoleHeading}}
		default:
			line = index.Line{{Text: text}}
		}
		result.Lines = append(result.Lines, line)
	}
	p := pageOf(callOf(c.Tool, c.Arguments), result)
	p.fileLines = 0 // the agent got no more than this
	return p
}

// cutNumber takes a line number and the space after it off the start of text.
func cutNumber(text string) (number int, rest string) {
	digits, rest, _ := strings.Cut(strings.TrimLeft(text, " "), " ")
	number, _ = strconv.Atoi(digits)
	return number, rest
}

// cutPath takes a file's path, and a line number after a colon, off the start of text.
func cutPath(text string, items []index.Item) (file index.Item, rest string, found bool) {
	name, _, _ := strings.Cut(text, " ")
	name, line, _ := strings.Cut(name, ":")
	at := slices.IndexFunc(items, func(i index.Item) bool {
		return i.File != "" && (i.File == name || strings.HasPrefix(text+" ", i.File+" "))
	})
	if at >= 0 {
		name = items[at].File
	} else if name != text || !strings.Contains(name, "/") || strings.Contains(name, "#") {
		return file, text, false
	}
	file = fileItem(name)
	if number, err := strconv.Atoi(line); err == nil {
		file.Line = number
	}
	return file, text[len(name):], true
}

func numberedLine(number, code string, target index.Item, items []index.Item) index.Line {
	before, name, after := code, "", ""
	if at := slices.IndexFunc(items, func(i index.Item) bool { return i.File == target.File && i.Line == target.Line && i.Address != "" }); at >= 0 {
		target = items[at]
		for _, spelling := range []string{target.Name, shortName(target)} {
			if head, tail, found := strings.Cut(code, spelling); found && name == "" && spelling != "" {
				before, name, after = head, spelling, tail
			}
		}
	}
	line := index.Line{{Text: number, Role: index.RoleNumber, Target: &target}, {Text: before, Role: index.RoleCode, Target: &target}}
	if name != "" {
		line = append(line, index.Span{Text: name, Role: index.RoleName, Target: &target}, index.Span{Text: after, Role: index.RoleCode, Target: &target})
	}
	return line
}

var flowWord = regexp.MustCompile(`[^ ,]+|[ ,]+`)

// flowLine links the names in "caller -> callee, callee [key]".
func flowLine(text string, items []index.Item) (line index.Line) {
	for _, word := range flowWord.FindAllString(text, -1) {
		span := index.Span{Text: word}
		if first, _ := utf8.DecodeRuneInString(word); first == '[' {
			span.Role = index.RoleNote
		} else if unicode.IsLetter(first) || first == '_' || first == '$' {
			span.Role, span.Target = index.RoleName, &index.Item{Name: word, Kind: kindWord, Address: word}
			if at := slices.IndexFunc(items, func(i index.Item) bool { return i.Name == word }); at >= 0 &&
				!slices.ContainsFunc(items[at+1:], func(i index.Item) bool { return i.Name == word }) {
				span.Target = &items[at]
			}
		}
		line = append(line, span)
	}
	return line
}

var diffStyles = map[byte]paint.Style{'-': paint.Bad, '+': paint.Good, '@': paint.Dim}

// differenceTo runs a logged call again and shows how today's answer differs.
func differenceTo(logged session.Call) request {
	c := callOf(logged.Tool, logged.Arguments)
	if operation, known := operationNamed(c.tool); known && !operation.ReadOnly {
		return fixed(advice("Not run again", "This call changes the index. To make it all the same:", "", "  :"+operation.Command))
	}
	return func(ctx context.Context, src *source) page {
		now := src.run(ctx, c)
		if now.Text == logged.Text {
			p := pageOf(c, now)
			p.corner = paint.Good.Line("no difference")
			return p
		}
		var lines []paint.Line
		for line := range strings.Lines(string(diff.Diff("sent", []byte(logged.Text+"\n"), "now", []byte(now.Text+"\n")))) {
			lines = append(lines, diffStyles[line[0]].Line(strings.TrimSuffix(line, "\n")))
		}
		p := notePage("", lines[1:]...) // without the line that spells a diff command
		p.call, p.corner = c, paint.Warning.Line(grouped(logged.Tokens)+" → "+counted(now.Tokens, "token"))
		return p
	}
}

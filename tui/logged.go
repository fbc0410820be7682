package tui

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
			line = index.Line{{Text: strings.TrimSuffix(text, rest), Role: index.RolePath, Target: &item}}
			line = append(line, namesIn(rest, c.Items)...)
		case number > 0 && file != "" && !strings.HasPrefix(code, "more"):
			line = numberedLine(strings.TrimSuffix(text, code), code, lineItem(file, number), c.Items)
		case i == 0 && !rowPlace.MatchString(text):
			line = index.Line{{Text: text, Role: index.RoleHeading}}
		default:
			line = namesIn(text, c.Items)
		}
		result.Lines = append(result.Lines, line)
	}
	return withArguments(pageOf(callOf(c.Tool, c.Arguments), result), c)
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
		return i.File != "" && (strings.HasSuffix("/"+i.File, "/"+name) || strings.HasPrefix(text+" ", i.File+" "))
	})
	switch {
	case at >= 0:
		if file = fileItem(items[at].File); strings.HasPrefix(text, file.File) {
			name = file.File // it may hold spaces
		}
	case name == text && strings.Contains(name, "/") && !strings.Contains(name, "#"):
		file = fileItem(name)
	default:
		return file, text, false
	}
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

var (
	rowWord  = regexp.MustCompile(`[^ ,]+|[ ,]+`)
	rowPlace = regexp.MustCompile(` \S*:(\d+)\b`)
)

// namesIn links the words of a row that name items. Among namesakes, the row's place decides.
func namesIn(text string, items []index.Item) (line index.Line) {
	var numbers []string
	for _, place := range rowPlace.FindAllStringSubmatch(text, -1) {
		numbers = append(numbers, place[1])
	}
	for _, word := range rowWord.FindAllString(text, -1) {
		span := index.Span{Text: word}
		// A row may leave out a member's class, and what stands before a route's path.
		isNamed := func(i index.Item) bool {
			return i.Name == word || strings.HasSuffix(i.Name, "."+strings.TrimPrefix(word, ".")) || i.Name == "key:route:"+word
		}
		at := slices.IndexFunc(items, func(i index.Item) bool { return isNamed(i) && slices.Contains(numbers, strconv.Itoa(i.Line)) })
		if at < 0 {
			at = slices.IndexFunc(items, isNamed)
		}
		if at >= 0 {
			span.Role, span.Target = index.RoleName, &items[at]
		} else if strings.HasPrefix(word, "[") {
			span.Role = index.RoleNote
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
	sent := logged.Text
	if end := strings.LastIndexByte(sent, '\n'); end >= 0 && len(logged.Ignored) > 0 {
		sent = sent[:end] // the server's note on them, which today's call cannot get
	}
	return func(ctx context.Context, src *source) page {
		now := src.run(ctx, c)
		masked := index.MaskedText(now) // as the log is
		if masked == sent {
			p := pageOf(c, now)
			p.corner = paint.Good.Line("no difference")
			return p
		}
		var lines []paint.Line
		for line := range strings.Lines(string(diff.Diff("sent", []byte(sent+"\n"), "now", []byte(masked+"\n")))) {
			lines = append(lines, diffStyles[line[0]].Line(strings.TrimSuffix(line, "\n")))
		}
		p := notePage("", lines[1:]...) // without the line that spells a diff command
		p.call, p.corner = c, paint.Warning.Line(grouped(logged.Tokens)+" → "+counted(now.Tokens, "token"))
		return p
	}
}

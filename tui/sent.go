package tui

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"skel/index/session"
	"skel/tui/internal/paint"
)

// maxSentValue keeps one huge argument from pushing the answer out of sight. The log has it whole.
const maxSentValue = 400

// A sentArgument is one member of the JSON object that a client sent.
type sentArgument struct {
	name  string
	value json.RawMessage
}

// sentArguments returns the members of an object in the order in which they were written. Other JSON has none.
func sentArguments(raw json.RawMessage) (arguments []sentArgument, isObject bool) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if start, err := decoder.Token(); err != nil || start != json.Delim('{') {
		return nil, false
	}
	for decoder.More() {
		name, err := decoder.Token()
		var value json.RawMessage
		if err != nil || decoder.Decode(&value) != nil {
			return nil, false
		}
		arguments = append(arguments, sentArgument{name.(string), value})
	}
	return arguments, true
}

// sentLines shows a call's arguments as JSON, so that "3" can be told from 3, and marks those that had no effect.
func sentLines(c session.Call) []paint.Line {
	arguments, isObject := sentArguments(c.AsSent())
	if text := string(c.AsSent()); !isObject && text != "" && text != "null" {
		return []paint.Line{paint.Line{paint.Bad.Of("not an object: ")}.Then(sentValue(c.AsSent())...)}
	}
	known := callOf(c.Tool, c.Arguments).arguments
	var lines []paint.Line
	for _, argument := range arguments {
		name, remark := paint.Accent, paint.Span{}
		switch {
		case slices.Contains(c.Ignored, argument.name):
			name, remark = paint.Warning, paint.Warning.Of("  unknown, so ignored")
		case known[argument.name] == nil:
			name, remark = paint.Dim, paint.Dim.Of("  the client's own")
		}
		lines = append(lines, paint.Line{name.Of(argument.name + ": ")}.Then(sentValue(argument.value)...).Then(remark))
	}
	return lines
}

func sentValue(value json.RawMessage) paint.Line {
	if len(value) <= maxSentValue {
		return paint.Plain.Line(string(value))
	}
	return paint.Line{paint.Plain.Of(strings.ToValidUTF8(string(value[:maxSentValue]), "")),
		paint.Dim.Of("… " + counted(len(value)-maxSentValue, "more byte"))}
}

// withArguments puts a call's arguments above its answer. Y still copies the answer alone.
func withArguments(answer page, c session.Call) page {
	lines := sentLines(c)
	if len(lines) == 0 {
		return answer
	}
	above := notePage("", append(lines, paint.Dim.Line("── answer ──"))...).lines
	answer.lines = append(above, answer.lines...)
	answer.start.line += len(above)
	return answer
}

package query

import (
	"regexp"
	"slices"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/lazy"
)

// A pattern is a regular expression with parts of which every match holds one. A walk tests thousands of paths
// and names, and looking for the parts rules out most of them at a fraction of the cost.
type pattern struct {
	parts []string
	whole func() *regexp.Regexp
}

func (p pattern) matches(text string) bool {
	return slices.ContainsFunc(p.parts, func(part string) bool { return strings.Contains(text, part) }) && p.whole().MatchString(text)
}

var (
	// helperPath matches the files and folders in which projects keep their odds and ends.
	helperPath = pattern{[]string{"til", "elper"}, lazy.Regexp(`(^|[/._-])(utils?|utilities|helpers?)[/.]|[a-z](Utils?|Helpers?)\.`)}
	// reportingPath and reportingName match code that logs or measures.
	reportingPath = pattern{[]string{"metr", "analytics", "logg"}, lazy.Regexp(`(^|/)(telemetry|metrics|analytics|loggers?|logging)[/.]`)}
	reportingName = pattern{[]string{"log", "Log"}, lazy.Regexp(`(^|[#.])log[A-Z_]|^\w*[lL]ogger\.`)}
)

// reports tells whether s logs or measures, by its file or its name.
func reports(g *graph.Graph, s graph.SymbolID) bool {
	return reportingPath.matches(g.Path(s)) || reportingName.matches(g.Name(s))
}

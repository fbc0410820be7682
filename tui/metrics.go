package tui

import (
	"fmt"
	"strings"

	"skel/index/eval"
	"skel/index/session"
	"skel/tui/internal/paint"
)

// metricsPage is the head of a session's report. Its metrics and what they mean are the report's own words.
func metricsPage(s session.Session) page {
	report := eval.NewReport(s, nil)
	sum := report.Summary
	lines := []paint.Line{paint.Strong.Line(counted(sum.Calls, "call") + ", " + counted(sum.ReturnedTokens, "token") + ", " + counted(sum.Errors, "error"))}
	for _, metric := range report.MetricLines() {
		value := strings.ReplaceAll(metric.Value, "`", "") // Markdown's
		lines = append(lines, nil, paint.Accent.Line(metric.Name), paint.Plain.Line(" "+value), paint.Dim.Line(" "+metric.Meaning))
	}
	if len(report.Tools) > 0 {
		lines = append(lines, nil, paint.Accent.Line("calls  used  tokens  tool"))
	}
	for _, tool := range report.Tools {
		lines = append(lines, paint.Plain.Line(fmt.Sprintf("%5d %5d %7s  %s", tool.Calls, tool.Used, grouped(tool.ReturnedTokens), tool.Label())))
	}
	return notePage("skel report "+s.ID, lines...)
}

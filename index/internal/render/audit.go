package render

import (
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/audit"
	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/phrase"
)

var verdictNames = [...]string{audit.Sure: "sure", audit.OnlyTests: "tests", audit.Unsure: "unsure"}

var doubtNames = [lang.Doubts]string{
	lang.Named:       "the name occurs elsewhere",
	lang.Effects:     "set by a call, which may have effects",
	lang.WholeModule: "the module is used as a whole",
	lang.Unimported:  "no code imports the file, but a tool may load it",
	lang.Public:      "public",
	lang.Decorated:   "decorated",
	lang.Implicit:    "found by convention",
	lang.External:    "may serve a dependency",
	lang.Contract:    "like a used member",
	lang.Data:        "data",
	lang.Variant:     "build variants",
	lang.HalfParsed:  "in half-parsed files",
}

// Unused lists the findings that are worth a look, and counts the others by their doubt.
func (w *Writer) Unused(findings []audit.Finding) Result {
	a := w.begin()
	listed := findings[:countWhile(findings, func(f audit.Finding) bool { return f.Doubt <= lang.Unimported })]
	var verdicts [len(verdictNames)]int
	lines := 0
	for _, f := range listed {
		verdicts[f.Verdict]++
		if f.Verdict == audit.Sure {
			lines += audit.Lines(w.Graph.Decl(f.Symbol))
		}
	}
	if len(listed) == 0 {
		a.line(heading("no unused declarations"))
	} else {
		a.line(heading("unused: %d sure (%s), %d used only by tests, %d unsure",
			verdicts[audit.Sure], phrase.Count(lines, "line"), verdicts[audit.OnlyTests], verdicts[audit.Unsure]))
	}
	page := w.window(len(listed), anyNumber)
	if page.from == 0 {
		a.countDoubts(findings[len(listed):])
		a.noteUnjudged()
	}
	a.page(page, func(i int) {
		f := listed[i]
		if i == page.from || f.Verdict != listed[i-1].Verdict || f.Doubt != listed[i-1].Doubt {
			a.section("%s:", groupTitle(f))
		}
		item := a.named(f.Symbol, w.remarksOn(f)...)
		item.Group, item.Reason = verdictNames[f.Verdict], doubtNames[f.Doubt]
	})
	return a.result()
}

func (a *answer) noteUnjudged() {
	files := 0
	for i := range a.Graph.Files {
		if a.Graph.Files[i].Facts.Info.Traits&facts.ByName != 0 {
			files++
		}
	}
	if files > 0 {
		a.line(note("not judged: %s whose uses are known only by name", phrase.Count(files, "file")))
	}
}

func groupTitle(f audit.Finding) string {
	switch f.Verdict {
	case audit.Sure:
		return "sure"
	case audit.OnlyTests:
		return "used only by tests"
	}
	return "unsure, " + doubtNames[f.Doubt]
}

func (w *Writer) remarksOn(f audit.Finding) (remarks []Span) {
	if f.Doubt == lang.Named {
		place := fileItem(w.Graph.Files[f.Mention.File].Path, int(f.Mention.Line))
		if f.Mention.File == w.Graph.FileOf(f.Symbol) {
			return []Span{note(" at "), lineOnly(place)}
		}
		return []Span{note(" at "), {Text: fmt.Sprintf("%s:%d", w.Graph.ShortPath(f.Mention.File), place.Line), Role: RoleNote, Target: place}}
	}
	if f.UsedByUnused {
		remarks = append(remarks, note(" [used by unused]"))
	}
	if f.Reexported && f.Verdict == audit.Sure {
		remarks = append(remarks, note(" [re-exported]"))
	}
	return remarks
}

// countDoubts takes findings that are sorted by doubt.
func (a *answer) countDoubts(findings []audit.Finding) {
	var counts []string
	for len(findings) > 0 {
		doubt := findings[0].Doubt
		n := countWhile(findings, func(f audit.Finding) bool { return f.Doubt == doubt })
		counts, findings = append(counts, fmt.Sprintf("%d %s", n, doubtNames[doubt])), findings[n:]
	}
	if len(counts) > 0 {
		a.line(note("not reached, but left out: %s", strings.Join(counts, ", ")))
	}
}

var strengthNames = [...]string{audit.Real: "real", audit.Deferred: "deferred", audit.TypeOnly: "type-only"}

// maxImportsOfCycle bounds a row. Its item has them all.
const maxImportsOfCycle = 30

// Cycles gives each cycle a row of the lines that import the next file.
func (w *Writer) Cycles(cycles []audit.Cycle) Result {
	a := w.begin()
	var counts []string
	for rest := cycles; len(rest) > 0; {
		strength := rest[0].Strength
		n := countWhile(rest, func(c audit.Cycle) bool { return c.Strength == strength })
		counts, rest = append(counts, fmt.Sprintf("%d %s", n, strengthNames[strength])), rest[n:]
	}
	if len(cycles) == 0 {
		a.line(heading("no import cycles"))
		return a.result()
	}
	a.line(heading("import cycles: %s", strings.Join(counts, ", ")))
	if slices.ContainsFunc(cycles, func(c audit.Cycle) bool { return c.OfPackages }) {
		a.line(note("each line imports from the next one's package, and the last from the first's"))
	} else {
		a.line(note("each line imports the next file, and the last the first"))
	}
	page := w.window(len(cycles), anyNumber)
	a.page(page, func(i int) {
		if i == page.from || cycles[i].Strength != cycles[i-1].Strength {
			a.section("%s:", strengthNames[cycles[i].Strength])
		}
		a.cycle(cycles[i])
	})
	return a.result()
}

func (a *answer) cycle(c audit.Cycle) {
	var row Line
	var places []string
	for i, step := range c.Imports {
		place := fileItem(a.Graph.Files[step.File].Path, int(step.Line.Line))
		places = append(places, fmt.Sprintf("%s:%d", place.File, place.Line))
		if i >= maxImportsOfCycle {
			continue
		}
		row = append(row, plain(" > "), a.place(step.File, place))
		if step.Strength != audit.Real {
			row = append(row, note(" [%s]", strengthNames[step.Strength]))
		}
	}
	if len(places) > maxImportsOfCycle {
		row = append(row, note(" > %d more", len(places)-maxImportsOfCycle))
	}
	item := *row[1].Target
	item.Kind, item.Group, item.Cycle = "line", strengthNames[c.Strength], strings.Join(places, " ")
	row[0], row[1].Target = plain(" "), a.item(item)
	a.line(row...)
}

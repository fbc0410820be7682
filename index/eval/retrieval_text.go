package eval

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// Text returns the scores as tables, and with misses each case that failed.
func (s Scores) Text(misses bool) string {
	var out strings.Builder
	c := &s.card
	switch {
	case c.History:
		out.WriteString("cases from the titles of commits; ranks count files\n")
	case c.Suite == "":
		fmt.Fprintf(&out, "cases derived from the repository, seed %d\n", c.Seed)
	default:
		fmt.Fprintf(&out, "suite %s\n", c.Suite)
	}
	for _, t := range c.tables() {
		t.write(&out, c.Change)
	}
	var notes []string
	if c.Suite == "" && !c.History && len(c.Checks) == 0 {
		notes = append(notes, "no checks: they need TypeScript or JavaScript with calls or imports among its files")
	}
	if len(c.AbsentFiles) > 0 {
		notes = append(notes, fmt.Sprintf("the suite expects %s that the root lacks, such as %s", counted(len(c.AbsentFiles), "file"), c.AbsentFiles[0]))
	}
	if c.Change != nil && !c.Change.SameCases {
		notes = append(notes, "the baseline had other cases, so a change may come from them")
	}
	if c.Change != nil && len(c.Change.Figures) == 0 {
		notes = append(notes, "no figure differs from the baseline")
	}
	if !misses && len(c.Misses) > 0 {
		notes = append(notes, fmt.Sprintf("%d missed; --misses lists them", len(c.Misses)))
	}
	if misses {
		writeMisses(&out, "missed", c.Misses)
	}
	if c.Change != nil {
		writeMisses(&out, "missed now, but not in the baseline", c.Change.NewMisses)
	}
	if len(notes) > 0 {
		fmt.Fprintf(&out, "\n%s\n", strings.Join(notes, "\n"))
	}
	return out.String()
}

func (t table) write(out *strings.Builder, since *change) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "\n%s\t%s\t%s\n", t.name, t.counted, strings.Join(t.columns, "\t"))
	for _, row := range t.rows {
		fmt.Fprintf(w, "%s\t%d", oneLine(row.name), row.count)
		for i, figure := range row.figures {
			decimals := 2
			if t.columns[i] == tokensColumn {
				decimals = 0
			}
			fmt.Fprintf(w, "\t%.*f", decimals, figure)
			if by := since.at(cell{t.name, row.name, t.columns[i]}); by != 0 {
				fmt.Fprintf(w, " (%+.*f)", decimals, by)
			}
		}
		fmt.Fprintln(w)
	}
	w.Flush()
}

// at returns by how much a figure has moved; without a baseline none has.
func (c *change) at(figure cell) float64 {
	if c != nil {
		for _, d := range c.Figures {
			if d.cell == figure {
				return d.After - d.Before
			}
		}
	}
	return 0
}

func writeMisses(out *strings.Builder, title string, misses []miss) {
	for i, m := range misses {
		if i == 0 {
			fmt.Fprintf(out, "\n%s\n", title)
		}
		if i == 0 || misses[i-1].Asked != m.Asked {
			fmt.Fprintf(out, "%s: %s\n", oneLine(m.Kind), oneLine(m.Asked))
		}
		fmt.Fprintf(out, "  want %s\n", oneLine(m.Want))
		if m.Got != "" {
			fmt.Fprintf(out, "  got  %s\n", oneLine(m.Got))
		}
	}
}

func oneLine(text string) string { return visible(strings.Join(strings.Fields(text), " ")) }

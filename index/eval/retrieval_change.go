package eval

import (
	"fmt"
	"slices"
)

// A change is the difference from earlier scores.
type change struct {
	SameCases bool         `json:"sameCases"`
	Figures   []difference `json:"figures"`   // those that both have, and that differ
	NewMisses []miss       `json:"newMisses"` // with other cases than before, some are new cases
}

type difference struct {
	cell
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

// A cell names one figure of the tables.
type cell struct {
	Table  string `json:"table"`
	Row    string `json:"row"`
	Column string `json:"column"`
}

// A table is one part of the scores as it is printed and compared.
type table struct {
	name, counted string
	columns       []string
	rows          []tableRow
}

type tableRow struct {
	name    string
	count   int
	figures []float64
}

const tokensColumn = "tokens"

func (c *scorecard) tables() []table {
	searches := table{name: "search", counted: "cases", columns: []string{"recall@1", "recall@5", "recall@10", "MRR", "NDCG@10"}}
	for _, s := range c.Searches {
		figures := []float64{s.RecallAt1, s.RecallAt5, s.RecallAt10, s.MRR}
		if s.NDCG != nil {
			figures = append(figures, *s.NDCG)
		} else {
			searches.columns = searches.columns[:len(figures)]
		}
		searches.rows = append(searches.rows, tableRow{s.Kind, s.Cases, figures})
	}
	searches.addMean("(all)", func(row tableRow) int { return row.count })
	questions := table{name: "question", counted: "needs", columns: []string{"coverage", tokensColumn}}
	for _, q := range c.Questions {
		questions.rows = append(questions.rows, tableRow{q.Question, q.Expected, []float64{q.Coverage, float64(q.Tokens)}})
	}
	questions.addMean("(mean)", func(tableRow) int { return 1 })
	checks := table{name: "check", counted: "cases", columns: []string{"passed"}}
	for _, ch := range c.Checks {
		checks.rows = append(checks.rows, tableRow{ch.Kind, ch.Cases, []float64{ch.Share}})
	}
	return slices.DeleteFunc([]table{searches, questions, checks}, func(t table) bool { return len(t.rows) == 0 })
}

func (t *table) addMean(name string, weight func(tableRow) int) {
	mean, total := tableRow{name: name, figures: make([]float64, len(t.columns))}, 0
	for _, row := range t.rows {
		mean.count += row.count
		total += weight(row)
		for i, figure := range row.figures[:len(t.columns)] {
			mean.figures[i] += figure * float64(weight(row))
		}
	}
	if len(t.rows) > 1 && total > 0 {
		for i := range mean.figures {
			mean.figures[i] /= float64(total)
		}
		t.rows = append(t.rows, mean)
	}
}

func (c *scorecard) eachFigure(visit func(cell, float64)) {
	for _, t := range c.tables() {
		for _, row := range t.rows {
			for i, figure := range row.figures[:len(t.columns)] {
				visit(cell{t.name, row.name, t.columns[i]}, figure)
			}
		}
	}
}

// readBaseline returns nil for no path.
func readBaseline(path string) (*scorecard, error) {
	if path == "" {
		return nil, nil
	}
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	card, err := parseScores(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not a baseline: %w; skel eval --json writes one", path, err)
	}
	return card, nil
}

func parseScores(text []byte) (*scorecard, error) {
	if err := scoresStamp.check(text); err != nil {
		return nil, err
	}
	var card scorecard
	tree, err := decodeJSON(text, &card)
	if err != nil {
		return nil, err
	}
	// A figure that is null would be read as 0, and show as a gain.
	for _, list := range []string{"/searches", "/questions", "/checks"} {
		if rows := tree.Find(list); rows != nil {
			for value := range rows.All() {
				if value.Value.Kind() == 'n' {
					return nil, fmt.Errorf("it has a null in %q", list[1:])
				}
			}
		}
	}
	return &card, nil
}

func (c *scorecard) changeSince(baseline *scorecard) *change {
	const roundingError = 1e-9
	result := &change{SameCases: c.Fingerprint == baseline.Fingerprint, Figures: []difference{}, NewMisses: []miss{}}
	earlier := map[cell]float64{}
	baseline.eachFigure(func(at cell, figure float64) { earlier[at] = figure })
	c.eachFigure(func(at cell, after float64) {
		if before, known := earlier[at]; known && max(after-before, before-after) > roundingError {
			result.Figures = append(result.Figures, difference{at, before, after})
		}
	})
	for _, m := range c.Misses {
		if !slices.ContainsFunc(baseline.Misses, func(old miss) bool { return old.Kind == m.Kind && old.Asked == m.Asked && old.Want == m.Want }) {
			result.NewMisses = append(result.NewMisses, m)
		}
	}
	return result
}

package render

import (
	"strings"

	"skel/index/internal/phrase"
	"skel/index/internal/search"
)

const lackingShown = 4

// doubt starts an answer that has no good match, with the words to try instead.
func (a *answer) doubt(d *search.Doubt) {
	var lacking []string
	for _, l := range d.Lacking {
		word := phrase.Clip(l.Word, 40)
		if len(l.Nearest) > 0 {
			word += " (nearest: " + strings.Join(l.Nearest, " ") + ")"
		}
		lacking = append(lacking, word)
	}
	if len(lacking) == 0 {
		a.line(heading("no good match: no file has most of these words"))
	} else {
		a.line(heading("no good match: the code never says %s", phrase.Some(lacking, lackingShown)))
	}
}

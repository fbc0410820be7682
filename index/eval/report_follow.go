package eval

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"skel/index"
	"skel/index/session"
)

// shortestNameInProse keeps `id` or `of` in a reply from counting as the mention of a symbol.
const shortestNameInProse = 3

// follow finds what the agent did with each answer. It looks up an answer's items among the openings
// and replies, since comparing every answer with all of those takes time in the square of the calls.
func (t *timeline) follow() {
	openings, replies := newOpeningIndex(t.openings), newReplyIndex(t.Turns)
	for _, c := range t.calls {
		_, c.followed = openings.next(c, c.Turn, clue{kind: anyOpening})
		first := len(t.openings)
		for _, item := range c.Items {
			for _, clue := range cluesOf(item) {
				if _, found := openings.next(c, anyTurn, clue); !found {
					continue
				}
				c.used = true
				if at, found := openings.next(c, c.Turn, clue); found {
					first = min(first, at)
				}
			}
		}
		if first < len(t.openings) {
			c.wanted = t.bestPlaced(first, c.Items)
		}
		// A chat's times are cut to the millisecond.
		since := c.answered().Truncate(time.Millisecond)
		c.used = c.used || slices.ContainsFunc(c.Items, func(item index.Item) bool { return replies.names(item, since) || t.ranTest(item, since) })
	}
}

// bestPlaced returns the first of items that fits an opening, or one of those made at the same time.
// A call that opens several prefers none of them.
func (t *timeline) bestPlaced(first int, items []index.Item) int {
	best := t.openings[first].find(items)
	for _, o := range t.openings[first+1:] {
		if !o.time.Equal(t.openings[first].time) || o.question == 0 {
			break
		}
		if at := o.find(items); at >= 0 {
			best = min(best, at)
		}
	}
	return best
}

// ranTest reports whether item is a test that an impact says to run, and a later command names its file.
func (t *timeline) ranTest(item index.Item, since time.Time) bool {
	return item.Impact == "test" && slices.ContainsFunc(t.commands, func(c command) bool {
		return !c.time.Before(since) && hasWord(c.text, path.Base(item.File))
	})
}

// A clue is one way in which a place can fit an item. The two have a clue in common exactly when
// place.find finds the item.
type clue struct {
	kind       clueKind
	file, name string
}

type clueKind uint8

const (
	anyOpening clueKind = iota
	anythingInFile
	wholeAddress
	symbolName
	keyName
	fileItself
)

func (p place) clues() []clue {
	if p.name == "" {
		return []clue{{anythingInFile, p.file, ""}}
	}
	return []clue{
		{wholeAddress, "", p.file + "#" + p.name},
		{wholeAddress, "", p.name},
		{symbolName, p.file, p.name},
		{keyName, p.file, bareKey(p.name)},
		{fileItself, cmp.Or(p.file, p.name), ""},
	}
}

func cluesOf(item index.Item) []clue {
	clues, names := []clue{{wholeAddress, "", item.Address}}, endings(item.Name, ".")
	for _, file := range append(endings(item.File, "/"), "") {
		clues = append(clues, clue{anythingInFile, file, ""})
		for _, name := range names {
			clues = append(clues, clue{symbolName, file, name})
		}
		switch item.Kind {
		case "key":
			clues = append(clues, clue{keyName, file, bareKey(item.Name)})
		case "file":
			clues = append(clues, clue{fileItself, file, ""})
		}
	}
	return clues
}

// endings returns whole and what follows each separator in it.
func endings(whole, separator string) []string {
	var all []string
	for more := true; more; _, whole, more = strings.Cut(whole, separator) {
		all = append(all, whole)
	}
	return all
}

const anyTurn = -1

type turnClue struct {
	turn int
	clue
}

type openingIndex struct {
	openings []opening // by time
	byClue   map[turnClue][]posting
}

type posting struct {
	opening int
	// nextOther is the place in the same list of the next opening that is no repeat of the same call.
	nextOther int
}

func newOpeningIndex(openings []opening) openingIndex {
	x := openingIndex{openings, map[turnClue][]posting{}}
	for i, o := range openings {
		for _, clue := range append(o.clues(), clue{kind: anyOpening}) {
			for _, key := range [...]turnClue{{o.turn, clue}, {anyTurn, clue}} {
				x.byClue[key] = append(x.byClue[key], posting{opening: i})
			}
		}
	}
	for _, list := range x.byClue {
		for i := len(list) - 1; i >= 0; i-- {
			list[i].nextOther = i + 1
			if i+1 < len(list) && openings[list[i+1].opening].question == openings[list[i].opening].question {
				list[i].nextOther = list[i+1].nextOther
			}
		}
	}
	return x
}

// next returns the first opening with a clue that can be a use of c's answer. Neither a call made
// alongside c nor asking the same again is one.
func (x openingIndex) next(c *timedCall, turn int, clue clue) (opening int, found bool) {
	list := x.byClue[turnClue{turn, clue}]
	at := sort.Search(len(list), func(i int) bool { return !x.openings[list[i].opening].time.Before(c.answered()) })
	if at < len(list) && x.openings[list[at].opening].question == c.question() {
		at = list[at].nextOther
	}
	if at == len(list) {
		return 0, false
	}
	return list[at].opening, true
}

// A replyIndex finds the last reply of the model that mentions a name.
type replyIndex struct {
	all    []*session.Step // latest first, as are the lists of byWord
	byWord map[string][]*session.Step
	last   map[string]*session.Step // by the names asked for so far; nil if there is none
}

func newReplyIndex(turns []session.Turn) replyIndex {
	x := replyIndex{byWord: map[string][]*session.Step{}, last: map[string]*session.Step{}}
	for _, turn := range turns {
		for i := range turn.Steps {
			x.all = append(x.all, &turn.Steps[i])
		}
	}
	slices.SortStableFunc(x.all, func(a, b *session.Step) int { return b.Time.Compare(a.Time) })
	for _, step := range x.all {
		for word := range strings.FieldsFuncSeq(step.Text, partsWords) {
			if steps := x.byWord[word]; len(steps) == 0 || steps[len(steps)-1] != step {
				x.byWord[word] = append(steps, step)
			}
		}
	}
	return x
}

func (x replyIndex) names(item index.Item, since time.Time) bool {
	if (item.Kind == "file" || item.Kind == "line") && x.mentions(path.Base(item.File), since) {
		return true
	}
	return item.Kind != "file" && (x.mentions(lastName(item.Name), since) || x.mentions(item.Name, since))
}

func (x replyIndex) mentions(name string, since time.Time) bool {
	last, known := x.last[name]
	if !known {
		// A reply that has the name has each of its words, so the rarest of them will do.
		steps := x.all
		for word := range strings.FieldsFuncSeq(name, partsWords) {
			if len(x.byWord[word]) < len(steps) {
				steps = x.byWord[word]
			}
		}
		if at := slices.IndexFunc(steps, func(step *session.Step) bool { return hasWord(step.Text, name) }); at >= 0 {
			last = steps[at]
		}
		x.last[name] = last
	}
	return last != nil && !last.Time.Before(since)
}

func partsWords(r rune) bool {
	return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

func hasWord(text, word string) bool {
	for from := 0; len(word) >= shortestNameInProse; from++ {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		from += at
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(word):])
		if partsWords(before) && partsWords(after) {
			return true
		}
	}
	return false
}

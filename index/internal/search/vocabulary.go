package search

import (
	_ "embed"
	"strings"
	"sync"

	"skel/index/internal/words"
)

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var (
	// framing words make a sentence of a query without saying what it is about.
	framing = setOf(`how what where who which why when whether is are was were be been do does did the a an of to in on for
		with and or it its i my me we our you your they their them there this that these those someone something somebody
		each other can could may might should would will if about into as at by from up out so too then than have has had
		please explain tell give work works happen happens`)
	viewWords = setOf(`ui view page screen component render rendered display displayed shown button dialog modal form menu widget`)
	compounds = setOf(`login logout signin signout signup lookup setup cleanup startup shutdown backup checkout timeout rollback`)
	testWords = setOf(`test tests spec specs story stories mock mocks fixture fixtures generated vendor`)

	intentWords = map[string]Intent{
		"defined": Definition, "definition": Definition,
		"implemented": Implementation, "implementation": Implementation, "implements": Implementation,
		"uses": Usage, "used": Usage, "calls": Usage, "called": Usage, "callers": Usage, "usages": Usage, "references": Usage,
	}

	// irregular forms are beyond the stemmer.
	irregular = map[string]string{
		"sent": "send", "built": "build", "kept": "keep", "written": "write", "wrote": "write", "ran": "run", "made": "make",
		"found": "find", "chosen": "choose", "shown": "show", "thrown": "throw", "caught": "catch", "hidden": "hide",
		"taken": "take", "given": "give", "bound": "bind", "drawn": "draw", "held": "hold", "lost": "lose", "paid": "pay",
		"children": "child", "indices": "index",
	}
)

//go:embed vocabulary.txt
var vocabularyText string

// A wordList is vocabulary.txt, which says what its sections are.
type wordList struct {
	alternatives map[words.Word][]alternative
	kinds        map[words.Word]section // of the words that count less
}

type section string

// An alternative is a word that may stand for another.
type alternative struct {
	word words.Word
	from section
}

func (a alternative) weight(w *wordWeights) float32 {
	switch a.from {
	case "[abbreviations]":
		return w.Abbreviation
	case "[meanings]":
		return w.Meaning
	default:
		return w.Synonym
	}
}

var vocabulary = sync.OnceValue(func() *wordList { return readVocabulary(vocabularyText) })

func readVocabulary(text string) *wordList {
	list := &wordList{map[words.Word][]alternative{}, map[words.Word]section{}}
	var current section
	for line := range strings.Lines(text) {
		if line[0] == '[' {
			current = section(strings.TrimSpace(line))
		} else if line[0] != '#' {
			list.add(current, line)
		}
	}
	return list
}

func (l *wordList) add(from section, line string) {
	var row []words.Word
	for word := range words.Split(line) {
		row = append(row, words.Of(word))
	}
	for i, word := range row {
		switch {
		case from == "[vague]", from == "[weak]", from == "[generic]":
			l.kinds[word] = from
		case from != "[meanings]" || i == 0:
			for _, other := range row {
				l.alternatives[word] = append(l.alternatives[word], alternative{other, from})
			}
		}
	}
}

// alternativesOf returns the words that may stand for one. An -ing form without any has those of its verb.
func (l *wordList) alternativesOf(word words.Word) []alternative {
	if found := l.alternatives[word]; found != nil || !words.IsIngForm(word) {
		return found
	}
	return l.alternatives[words.Sibling(word)]
}

// weightOf returns what a word of prose counts beside an ordinary one.
func (l *wordList) weightOf(word words.Word, w *wordWeights) float32 {
	kind := l.kinds[word]
	if kind == "" && words.IsIngForm(word) {
		kind = l.kinds[words.Sibling(word)]
	}
	switch kind {
	case "[vague]":
		return w.Vague
	case "[weak]":
		return w.Weak
	case "[generic]":
		return w.Generic
	default:
		return 1
	}
}

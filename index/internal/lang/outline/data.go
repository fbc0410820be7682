package outline

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lazy"
	"skel/index/internal/phrase"
)

const (
	keyDepth = 3
	maxValue = 60
	// A file of keys that is larger than mostSettings is data, whose values are not searched. Beyond mostScanned, only
	// its start is read.
	mostSettings, mostScanned = 32 << 10, 1 << 20
	// sampleSize is how much is read of a file that gets no outline, and sampleKeys how many of its keys are shown.
	sampleSize, sampleKeys = 2 << 10, 5
)

var keyLimit = limit{most: 300, ofLongList: 10}

// A keyScanner gathers the keys of one format.
type keyScanner func(b *facts.Builder, t *tree, text string)

// dataLanguages returns a format twice: for the files that get only a sample, and for the others.
func dataLanguages(l lang.Language, scan keyScanner) []*lang.Language {
	bulk := l
	bulk.Matches = isBulk
	return []*lang.Language{
		outlineOf(bulk, func(b *facts.Builder, text string) { readSample(b, text, scan) }),
		outlineOf(l, func(b *facts.Builder, text string) { readKeys(b, text, scan) }),
	}
}

func readKeys(b *facts.Builder, text string, scan keyScanner) {
	if len(text) > mostScanned {
		readSample(b, text, scan)
		return
	}
	if len(text) > mostSettings {
		b.Info().Traits |= facts.HeadsOnly
	}
	t := newTree(keyDepth)
	scan(b, t, text)
	t.declare(b, keyLimit, style{kind: facts.KindField, noun: "key", signature: keySignature})
	if file := t.parts[root]; file.inside == 0 && file.items > 0 {
		note(b, facts.Top, 1, "["+phrase.Count(file.items, "item")+"]")
	}
}

// readSample shows what a file looks like. It declares nothing, so no search finds it.
func readSample(b *facts.Builder, text string, scan keyScanner) {
	b.Info().Traits |= facts.HeadsOnly
	t := newTree(1)
	scan(b, t, text[:min(len(text), sampleSize)])
	b.Info().Problem, b.Info().ProblemLine = 0, 0 // the cut is no fault of the file
	line := uint32(1)
	for _, p := range t.parts[1:min(len(t.parts), 1+sampleKeys)] {
		line = p.line
		note(b, facts.Top, line, oneLine(p.name, maxValue))
	}
	note(b, facts.Top, line, "… data: values and further keys are left out; search_text finds them")
}

func keySignature(p *part, leftOut int) string {
	head := p.name + ":"
	if p.head != "" {
		head = oneLine(p.head, maxSignature)
	}
	isShort := p.value != "" && len(p.value) <= maxValue && p.end == p.line
	switch {
	case leftOut > 0 && (!isShort || leftOut != p.inside):
		return head + " {… " + phrase.Count(leftOut, "key") + "}"
	case p.inside > leftOut:
		return head
	case p.items > 0 && !isShort:
		return head + " [" + phrase.Count(p.items, "item") + "]"
	case p.end > p.line:
		first, _, _ := strings.Cut(p.value, "\n")
		return head + " " + strings.TrimSuffix(oneLine(first, maxValue), "…") + "…"
	default:
		return strings.TrimSpace(head + " " + oneLine(p.value, maxValue))
	}
}

var (
	translationFolders = []string{"i18n", "l10n", "locale", "locales", "_locales", "lang", "langs", "translations"}
	dataFolders        = []string{"fixtures", "__fixtures__", "testdata", "__snapshots__", "snapshots", "cassettes", "vendor", "third_party"}

	localeName = lazy.Regexp(`^[a-z]{2,3}(?:[-_][A-Za-z0-9]{2,4}){0,2}$`)
)

// isBulk reports whether a path is that of a lock file, of recorded data or of a translation. English stands for the
// other languages, which repeat its keys.
func isBulk(file string) bool {
	folder, base := path.Split(file)
	stem, _, _ := strings.Cut(base, ".")
	if strings.HasSuffix(stem, "-lock") || strings.Contains(base, ".lock.") || stem == "npm-shrinkwrap" {
		return true
	}
	names := strings.Split(folder+stem, "/")
	if slices.ContainsFunc(names[:len(names)-1], func(name string) bool { return slices.Contains(dataFolders, name) }) {
		return true
	}
	at := slices.IndexFunc(names, func(name string) bool { return slices.Contains(translationFolders, name) })
	if at < 0 {
		return false
	}
	below := names[at+1:]
	isEnglish := func(name string) bool { return name == "en" || name == "en-US" || name == "en_US" }
	return slices.ContainsFunc(below, localeName().MatchString) && !slices.ContainsFunc(below, isEnglish)
}

// unquoted returns a key without the quotes around it.
func unquoted(key string) string {
	if len(key) > 2 && (key[0] == '"' || key[0] == '\'') && key[len(key)-1] == key[0] {
		return key[1 : len(key)-1]
	}
	return key
}

package abridge

import (
	"slices"
	"strings"

	"skel/index/internal/lazy"
)

// A Mark is one thing that a line of the file does with the project's code.
type Mark struct {
	Line int
	Name string
	Kind MarkKind
}

// MarkKind says what a line does with a name.
type MarkKind uint8

// The kinds of mark.
const (
	Acts       MarkKind = iota // calls it, hands it on, writes it or fires it
	Reads                      // a step only if a method is called on it, as in Order.objects.create()
	NamesClass                 // like Reads, but a step too where the class is handed on
	Declares                   // a nested function or class starts here
)

// A Row is one line of an abridged body.
type Row struct {
	Line  int // in the file
	Depth int // how many of the rows before it enclose it
	Text  string
}

var (
	exit = lazy.Regexp(`^(return|throw|raise|yield|panic)\b|\) (return|throw)\b`)
	// reply hands a result to the caller's function, as a return would.
	reply = lazy.Regexp(`^(await )?(callback|cb|done|resolve|reject)\(`)
	// demand throws unless its condition holds.
	demand = lazy.Regexp(`^(require|checkArgument|checkState|ensure!)\(`)
	// bareCall is a statement that only calls a method. Its result is dropped, so it is there for its effect.
	bareCall = lazy.Regexp(`^(await |void |defer |go )?[\w$]+(\??\.[\w$]+)+\(`)
	// effect is a call that is awaited or that can fail, which is how most input and output looks.
	effect    = lazy.Regexp(`\bawait [\w$.?!]+\(|^if (_, )*err :?= [\w.]+\(|^\w+, err :?= [\w.]+\.(Open|Dial|Listen|Connect)\w*\(|= new (WebSocket|EventSource|Worker)\(|\.on[a-z]+ = `)
	setting   = lazy.Regexp(`^[\w$.]+ = `)
	setsValue = lazy.Regexp(`^[\w$.]+(\[[^\]]*\])? [-+|]?= `)
	literal   = lazy.Regexp(`^(const |let |var )?([\w$]+)(: [^=]+)? :?= [&\w.]*\{`)
	// limit is a comparison with a constant, which is what "when" and "how many" ask for.
	limit = lazy.Regexp(`[<>]=? [\w.]*[A-Z0-9]+_[A-Z0-9_]+\b`)
	// routine calls only keep the books of the function itself.
	routine   = lazy.Regexp(`^(defer )?[\w$.?]+\.(push|append|add|extend|set|put|update|Add|Close|Done|WriteString|preventDefault|stopPropagation)\(`)
	logging   = lazy.Regexp(`(?i)^([\w$.]*(log|logger|logging|console))\??\.(debug|info|warn|warning|error|exception|trace|log|print)\w*\(|^(log|debug)\(|^(await )?log\w+Event\(`)
	measuring = lazy.Regexp(`^(metrics?|statsd|span)\.[\w$.]+\(`)
	locking   = lazy.Regexp(`^(defer )?[\w.]+\.R?(Lock|Unlock)\(\)$`)
	// sending puts a value on a channel or takes one off, which is how a flow goes on in another goroutine.
	sending = lazy.Regexp(`^(case )?[\w.]+ <- |:?= <-`)
	// filter chooses among elements, as a condition would.
	filter     = lazy.Regexp(`\sfor [\w, ]+ in .+ if |\.(filter|find|some|every)\(.*=>`)
	skip       = lazy.Regexp(`^(continue|break)\b`)
	methodCall = lazy.Regexp(`^([?!]?\.[\w$]+)+\(`)
	// errorCheck and what follows it only pass an error on to the caller.
	errorCheck = lazy.Regexp(`err != nil \{$`)
)

// Steps returns the lines after the header that act, return or throw, under the guards that they run under.
// signature is what the reader has seen of the header. Setting or testing what the focus names is a step too.
func (b *Body) Steps(marks []Mark, nameLine int, signature string, focus Focus) []Row {
	names, declares := b.namesByLine(marks)
	b.nameUnpackedCalls(names)
	kept := make([]bool, len(b.lines))
	header := b.headerEnd(nameLine)
	var asked []string
	reportEnd := none
	for i := range b.lines {
		if shape := b.lines[i].shape; i > header && (logging().MatchString(shape) || measuring().MatchString(shape) || locking().MatchString(shape)) && !focus.isIn("log lock metrics") {
			reportEnd = b.lastLine(i)
		}
		if i <= reportEnd || b.lines[i].indent == withinString && i > header && !focus.isIn(b.lines[i].code) {
			names[i] = nil
		} else if i > header {
			if set := strings.TrimSuffix(setting().FindString(b.lines[i].shape), " = "); set != "" && focus.isIn(set) && b.isStatement(i) {
				kept[i], asked = true, append(asked, set)
			}
			isAllThereIs := len(b.lines) <= tinyBody && setsValue().MatchString(b.lines[i].shape) && b.isStatement(i)
			isAskedCondition := branch().MatchString(b.lines[i].shape) && focus.isIn(b.lines[i].code)
			kept[i] = kept[i] || declares[i] || isAllThereIs || isAskedCondition || b.isStep(i, names[i])
		} else {
			names[i] = slices.DeleteFunc(names[i], func(name string) bool {
				return holds(signature, name) || i == nameLine-b.first && !holds(b.lines[i].code, name)
			})
			isAttribute := i < nameLine-b.first && strings.HasPrefix(b.lines[i].shape, "[") // the signature shows it
			kept[i] = len(names[i]) > 0 && !isAttribute
		}
	}
	b.focus, b.isData = focus, b.dataOfSteps(kept, header)
	for i := range b.isData {
		kept[i], asked = true, append(asked, literal().FindStringSubmatch(b.lines[i].shape)[2])
	}
	b.chosen = b.keepChoices(kept, header)
	rows := b.rows(kept, names, header, func(i int) bool { return declares[i] || b.isGuard(i) })
	return tighten(rows, slices.Concat(append(names, asked, b.chosen)...))
}

// shortBody is the most lines of a function whose data and filters are steps, since it has little else.
const shortBody = 16

// tinyBody is the most lines of a function whose assignments and arguments are all kept.
const tinyBody = 7

// dataOfSteps returns the lines that put a literal in a variable for a step to pass on. In a short function, such as
// one that updates a record, that literal is all that there is to know.
func (b *Body) dataOfSteps(kept []bool, header int) map[int]bool {
	data := map[int]bool{}
	for i := header + 1; len(b.lines) <= shortBody && i < len(b.lines); i++ {
		parts := literal().FindStringSubmatch(b.lines[i].shape)
		for step := i + 1; parts != nil && step < len(b.lines); step++ {
			if kept[step] && holds(b.lines[step].shape, parts[2]) {
				data[i] = true
			}
		}
	}
	return data
}

// namesByLine returns the names that make each line a step, and the lines that declare something.
func (b *Body) namesByLine(marks []Mark) (names [][]string, declares []bool) {
	names, declares = make([][]string, len(b.lines)), make([]bool, len(b.lines))
	for _, m := range marks {
		i := m.Line - b.first
		if i < 0 || i >= len(b.lines) {
			continue
		}
		counts := m.Kind == Acts
		if end := wordEnd(b.lines[i].shape, m.Name); end != none && (m.Kind == Reads || m.Kind == NamesClass) {
			rest := b.lines[i].shape[end:]
			counts = methodCall().MatchString(rest) || m.Kind == NamesClass && !strings.HasPrefix(rest, ".")
		}
		declares[i] = declares[i] || m.Kind == Declares
		if counts && !slices.Contains(names[i], m.Name) {
			names[i] = append(names[i], m.Name)
		}
	}
	return names, declares
}

// headerEnd returns the last line of the declaration's own header.
func (b *Body) headerEnd(nameLine int) int {
	i := nameLine - b.first
	if i < 0 || i >= len(b.lines) {
		return none
	}
	if strings.HasSuffix(b.lines[i].shape, "<") { // type parameters on lines of their own
		i += max(0, slices.IndexFunc(b.lines[i:], func(l line) bool { return strings.HasPrefix(l.shape, ">") }))
	}
	last := b.lastLine(i)
	for at := i; at <= last; at++ {
		// Parameters are in round brackets. A brace outside those opens the body, or the literal that is declared.
		if b.lines[at].head == i && strings.HasSuffix(b.lines[at].shape, "{") && strings.Count(b.lines[at].shape, "(") <= strings.Count(b.lines[at].shape, ")") {
			return at
		}
	}
	return last
}

func (b *Body) isStep(i int, names []string) bool {
	l := &b.lines[i]
	switch {
	case len(names) > 0, effect().MatchString(l.shape), sending().MatchString(l.shape), reply().MatchString(l.shape), demand().MatchString(l.shape):
		return true
	case len(b.lines) <= shortBody && filter().MatchString(l.shape):
		return true
	case condition().MatchString(l.shape) && limit().MatchString(l.shape):
		return true
	case exit().MatchString(l.shape):
		return l.parent == none || !errorCheck().MatchString(b.lines[l.parent].shape)
	default:
		return bareCall().MatchString(l.shape) && !routine().MatchString(l.shape) && !b.isGuard(i) && b.isStatement(i)
	}
}

// isStatement tells a line of a block from an argument or an element.
func (b *Body) isStatement(i int) bool {
	parent := b.lines[i].parent
	if parent == none {
		return true
	}
	return b.lastLine(parent) < i
}

// rows adds the guards of the kept lines that lie after header, and spells them all.
func (b *Body) rows(kept []bool, names [][]string, header int, isGuard func(int) bool) []Row {
	b.keepGuards(kept, header, isGuard)
	for i, l := range b.lines {
		if l.parent <= header || !kept[l.parent] || !branch().MatchString(b.lines[l.parent].shape) {
			continue
		}
		// A condition that is a step itself would seem to guard nothing, and a loop to go on whatever it says.
		isOutcome := setsValue().MatchString(l.shape) && len(l.shape) <= chosenLength && l.end == i && b.isStatement(i) && !b.holdsKept(l.parent, kept)
		kept[i] = kept[i] || isOutcome || skip().MatchString(l.shape)
	}
	var rows []Row
	depths := make([]int, len(b.lines)) // of the rows within each line
	taken, takenText := none, ""
	for i := range b.lines {
		l := &b.lines[i]
		if l.parent != none {
			depths[i] = depths[l.parent]
		}
		if !kept[i] || i <= taken && !slices.ContainsFunc(names[i], func(name string) bool { return !holds(takenText, name) }) {
			continue
		}
		text, last := b.statement(i, b.namesOf(i, names))
		if i > taken {
			taken, takenText = last, text
			if b.isBuilder(i, last) { // its settings get no rows of their own
				takenText += " " + strings.Join(b.namesOf(i, names), " ")
			}
		} else {
			takenText += " " + text
		}
		rows = append(rows, Row{Line: b.first + i, Depth: depths[i], Text: text})
		depths[i]++
	}
	return rows
}

// holdsKept reports whether a line within the block that starts on line i is kept.
func (b *Body) holdsKept(i int, kept []bool) bool {
	for at := i + 1; at < len(b.lines) && (b.lines[at].code == "" || b.lines[at].parent >= i); at++ {
		if kept[at] {
			return true
		}
	}
	return false
}

// namesOf returns the names of line i and of the lines that its brackets hold.
func (b *Body) namesOf(i int, names [][]string) []string {
	return slices.Concat(names[i : b.lastLine(i)+1]...)
}

func (b *Body) keepGuards(kept []bool, header int, isGuard func(int) bool) {
	for i := len(b.lines) - 1; i > header; i-- {
		if !kept[i] {
			continue
		}
		if before := b.branchBefore(i); before != none {
			kept[before] = true
		}
		for at := b.lines[b.lines[i].head].parent; at > header; at = b.lines[at].parent {
			// What is found inside a statement of several lines is told with that statement.
			if isGuard(at) || b.lastLine(at) >= i {
				kept[at] = true
				break
			}
		}
	}
}

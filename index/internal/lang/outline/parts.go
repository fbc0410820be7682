package outline

import (
	"cmp"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/phrase"
)

// A part is a heading or a key. Unlike a schema's declarations, parts are gathered before any is declared, because
// which of them are kept depends on how many there are.
type part struct {
	name, comment string
	// head is what its signature starts with, if that is not its name and a colon. value follows it, as written.
	head, value string
	parent      int // its place in the tree
	depth       int
	line, end   uint32
	inside      int // the parts directly inside it, gathered or not
	items       int // of a list
}

// A tree is the parts of one file in the order of the text. The first stands for the file.
type tree struct {
	parts    []part
	maxDepth int
}

const (
	root = 0
	// dropped is the place of a part that is only counted.
	dropped = -1
	// mostGathered bounds the memory for one file.
	mostGathered = 10_000
)

func newTree(maxDepth int) *tree { return &tree{parts: make([]part, 1, 32), maxDepth: maxDepth} }

// add returns the place of a new part.
func (t *tree) add(parent int, p part) int {
	if parent == dropped {
		return dropped
	}
	t.parts[parent].inside++
	p.parent, p.depth, p.end = parent, t.parts[parent].depth+1, max(p.line, p.end)
	if p.depth > t.maxDepth || len(t.parts) > mostGathered {
		return dropped
	}
	t.parts = append(t.parts, p)
	return len(t.parts) - 1
}

// extend makes a part and those around it reach a line.
func (t *tree) extend(at int, line uint32) {
	for ; at > root; at = t.parts[at].parent {
		t.parts[at].end = max(t.parts[at].end, line)
	}
}

// A limit says how many parts of a file are kept.
type limit struct {
	most int
	// ofLongList is how many are kept of siblings that do not all fit.
	ofLongList int
}

// choose returns, for each part, whether it is kept and how many of those directly inside it are. Upper levels come
// first, and within a level short lists, so that one long list does not crowd out the others.
func (t *tree) choose(l limit) (kept []bool, shown []int) {
	kept, shown = make([]bool, len(t.parts)), make([]int, len(t.parts))
	kept[root] = true
	children := make([][]int, len(t.parts))
	for i := 1; i < len(t.parts); i++ {
		children[t.parts[i].parent] = append(children[t.parts[i].parent], i)
	}
	left := l.most
	for level := []int{root}; len(level) > 0; {
		slices.SortStableFunc(level, func(a, b int) int { return cmp.Compare(len(children[a]), len(children[b])) })
		var next []int
		for _, parent := range level {
			taken := children[parent]
			isWhole := len(taken) <= left
			if !isWhole {
				taken = taken[:min(left, l.ofLongList)]
			}
			for _, i := range taken {
				kept[i] = true
			}
			left, shown[parent] = left-len(taken), len(taken)
			if isWhole {
				next = append(next, taken...)
			}
		}
		level = next
	}
	return kept, shown
}

// A style is how the parts of one format are declared.
type style struct {
	kind facts.Kind
	noun string
	// signature is told how many of the parts directly inside p are left out.
	signature func(p *part, leftOut int) string
}

// declare adds the parts that fit the limit. Their signatures and a last line tell what is left out.
func (t *tree) declare(b *facts.Builder, l limit, s style) {
	kept, shown := t.choose(l)
	ids := make([]facts.DeclID, len(t.parts))
	lastLine := uint32(1)
	for i := 1; i < len(t.parts); i++ {
		p := &t.parts[i]
		if !kept[i] {
			continue
		}
		p.name = oneLine(p.name, maxName)
		ids[i] = b.Declare(facts.Decl{Kind: s.kind, Name: b.Intern(p.name), Signature: b.Store(s.signature(p, p.inside-shown[i])),
			Doc: b.Store(docOf(p.comment)), Parent: ids[p.parent], Line: p.line, Start: p.line, End: p.end, Flags: facts.Exported})
		lastLine = max(lastLine, p.end)
	}
	if more := t.parts[root].inside - shown[root]; more > 0 {
		note(b, facts.Top, lastLine+1, "… "+phrase.Count(more, "more "+s.noun)+" left out")
	}
}

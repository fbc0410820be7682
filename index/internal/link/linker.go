package link

import (
	"math"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/reuse"
)

const (
	// Types may be recursive without end. Past either limit, a use is left unresolved.
	maxDepth = 300
	maxSteps = 4000
)

// A linker is one worker's state. All of it is dropped between files.
type linker struct {
	*program
	file         graph.FileID
	leavesTrails bool

	own        []*value // memo for the file's own expressions
	others     map[memoKey]*value
	names      map[memoKey][]entity       // memo for what imports and globals refer to
	lacks      map[lack][]entity          // nothing, or a dependency's member
	extensions map[extensionName][]entity // nil until it is needed
	values     []value                    // a block to allocate from

	readIn []graph.FileID // by file: the file being linked when it was last read, plus one
	depth  int
	steps  int
	// argumentsRead counts look-ups of type arguments; a result that made none holds for all arguments.
	argumentsRead int

	takesAdditions bool                 // the file has the trait TakesAdditions
	searched       map[wholeSearch]bool // see memberOfWhole

	generators []generator // none for a file that is generated itself
	used       []origin    // memo for namesUsed

	refs       []graph.Ref
	unresolved []graph.Unresolved
	unfollowed []graph.Unfollowed
	reads      []graph.FileID
	lookedUp   []graph.NameHash
	noted      [math.MaxUint16 + 1]bool // by NameHash: it is in lookedUp
}

type memoKey struct {
	file    graph.FileID
	expr    facts.ExprID
	meaning uint32
}

func newLinker(p *program) *linker {
	return &linker{program: p, readIn: make([]graph.FileID, len(p.files))}
}

func (l *linker) start(file graph.FileID) {
	l.file, l.depth = file, 0
	l.own = reuse.Slice(l.own, len(l.files[file].Facts.Exprs))
	l.others, l.names, l.lacks, l.extensions = reuse.Map(l.others), reuse.Map(l.names), reuse.Map(l.lacks), nil
	l.refs, l.unresolved, l.reads = l.refs[:0], l.unresolved[:0], l.reads[:0]
	for _, hash := range l.lookedUp {
		l.noted[hash] = false
	}
	l.lookedUp, l.unfollowed = l.lookedUp[:0], l.unfollowed[:0]
	if int(file) < l.projectFiles {
		l.readIn[file] = file + 1
	}
	l.generators, l.used = nil, nil
	l.takesAdditions, l.searched = l.files[file].Facts.Info.Traits&facts.TakesAdditions != 0, nil
	if env := l.environment(file); env != nil && !l.isGenerated(file) {
		l.generators = env.generators
	}
}

func (l *linker) resetBudget() { l.steps = 0 }

// enter takes a step deeper if the limits allow; then leave must follow.
func (l *linker) enter() bool {
	if l.steps++; l.steps > maxSteps || l.depth >= maxDepth {
		return false
	}
	l.depth++
	return true
}

func (l *linker) leave() { l.depth-- }

// facts is the only way to a file's facts, so that Links.Reads is complete.
func (l *linker) facts(file graph.FileID) *facts.File {
	if int(file) < l.projectFiles && l.readIn[file] != l.file+1 {
		l.readIn[file] = l.file + 1
		l.reads = append(l.reads, file)
	}
	return l.files[file].Facts
}

func (l *linker) decl(at graph.Place) *facts.Decl { return &l.facts(at.File).Decls[at.Decl] }

// A scope is where an expression is evaluated.
type scope struct {
	file     graph.FileID
	bindings *bindings
}

type form uint8

const (
	externalForm form = iota // not the project's; id, unless 0, is the type's name
	module                   // id is an import of the file
	static                   // id is a declaration
	instance                 // id is a declaration
	super                    // id is the declaration whose inherited members it has
	function                 // id is an expression, as for the next two
	object
	tuple
	union
	merge
	text // id is a string
)

// A value is what an expression evaluates to; nil is unknown.
type value struct {
	scope
	form  form
	id    uint32
	parts []*value
	// undecided marks a union of the results of overloads, of which only one is the true type.
	undecided bool
	scalar    bool   // an external value that came from a Scalar expression
	trail     *trail // of an external value, or nil
	literal   uint32 // the hash of a scalar's text, if that is known
}

var (
	external = &value{form: externalForm}
	// pending marks a memo entry that is being computed, or that came to nothing.
	pending = &value{}
)

func (v *value) place() graph.Place { return graph.Place{File: v.file, Decl: facts.DeclID(v.id)} }

func (l *linker) newValue(f form, in scope, id uint32) *value {
	if len(l.values) == cap(l.values) {
		l.values = make([]value, 0, 256)
	}
	l.values = append(l.values, value{scope: in, form: f, id: id})
	return &l.values[len(l.values)-1]
}

// maxParts bounds a union or merge.
const maxParts = 48

// combine makes a union or merge of the parts that say something.
func (l *linker) combine(f form, parts []*value) *value {
	var kept []*value
	var plain *value
	undecided := false
	for _, part := range parts {
		switch {
		case part == nil || len(kept) >= maxParts:
		case part.form == externalForm:
			plain = l.eitherExternal(plain, part)
		case part.form == f:
			kept = append(kept, part.parts...)
			undecided = undecided || part.undecided
		default:
			kept = append(kept, part)
		}
	}
	switch len(kept) {
	case 0:
		return plain
	case 1:
		return kept[0]
	}
	v := l.newValue(f, scope{}, 0)
	v.parts, v.undecided = kept, undecided
	return v
}

// eachPart visits v, or its parts at any depth.
func (l *linker) eachPart(v *value, visit func(*value)) {
	if v == nil || !l.enter() {
		return
	}
	defer l.leave()
	if len(v.parts) == 0 {
		visit(v)
	}
	for _, part := range v.parts {
		l.eachPart(part, visit)
	}
}

// mapUnion applies step to v, or to each part of a union.
func (l *linker) mapUnion(v *value, step func(*value) *value) *value {
	if v == nil {
		return nil
	}
	if v.form != union {
		return step(v)
	}
	results := make([]*value, len(v.parts))
	for i, part := range v.parts {
		results[i] = step(part)
	}
	return l.combineResults(results, v.undecided)
}

// noteName records a look-up for Links.Names.
func (l *linker) noteName(name string) {
	if hash := graph.HashOfName(name); !l.noted[hash] {
		l.noted[hash], l.lookedUp = true, append(l.lookedUp, hash)
	}
}

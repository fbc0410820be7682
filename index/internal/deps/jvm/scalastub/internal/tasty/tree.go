package tasty

import "skel/index/internal/deps/jvm/scalastub/internal/stub"

// A tag's range tells what follows it, so a node can be passed over without being known.
const (
	firstWithNumber        = 60
	firstWithTree          = 90
	firstWithNumberAndTree = 110
	firstWithLength        = 128
)

// The tags of nodes. Those that end in Tree are types as the source wrote them.
const (
	unitConst          = 2
	falseConst         = 3
	trueConst          = 4
	nullConst          = 5
	firstModifier      = 6
	objectModifier     = 19
	traitModifier      = 20
	mutableModifier    = 25
	accessorModifier   = 26
	macroModifier      = 33
	emptyClause        = 45
	splitClause        = 46
	sharedTerm         = 60
	sharedType         = 61
	termDirect         = 62
	typeDirect         = 63
	termPackage        = 64
	typePackage        = 65
	recursiveThis      = 66
	byteConst          = 67
	shortConst         = 68
	charConst          = 69
	intConst           = 70
	longConst          = 71
	floatConst         = 72
	doubleConst        = 73
	stringConst        = 74
	thisType           = 90
	qualifiedThis      = 91
	classConst         = 92
	byNameType         = 93
	byNameTree         = 94
	newTerm            = 95
	privateWithin      = 98
	protectedWithin    = 99
	recursiveType      = 100
	singletonTree      = 101
	explicitTree       = 103
	identTerm          = 110
	identTree          = 111
	selectTerm         = 112
	selectTree         = 113
	termSymbol         = 114
	termRef            = 115
	typeSymbol         = 116
	typeRef            = 117
	selfDef            = 118
	namedArgument      = 119
	packageDef         = 128
	valDef             = 129
	defDef             = 130
	typeDef            = 131
	typeParam          = 133
	termParam          = 134
	applyTerm          = 136
	typeApplyTerm      = 137
	typedTerm          = 138
	blockTerm          = 140
	inlinedTerm        = 147
	bindPattern        = 150
	annotatedType      = 153
	annotatedTree      = 154
	caseDef            = 155
	template           = 156
	superTerm          = 157
	superType          = 158
	refinedType        = 159
	refinedTree        = 160
	appliedType        = 161
	appliedTree        = 162
	boundsType         = 163
	boundsTree         = 164
	andType            = 165
	orType             = 167
	polyType           = 169
	lambdaType         = 170
	lambdaTree         = 171
	paramType          = 172
	annotationModifier = 173
	termIn             = 174
	typeIn             = 175
	selectIn           = 176
	methodType         = 180
	matchType          = 190
	matchTree          = 191
	flexibleType       = 193
)

// A node is one tag with its extent. Its children lie from body to end.
type node struct {
	tag                byte
	address, body, end int
	// number is the name, address or value that comes before the children of some tags.
	number int
}

func isDefinition(tag byte) bool {
	return tag == valDef || tag == defDef || tag == typeDef || tag == typeParam || tag == termParam
}

func isModifier(tag byte) bool {
	return firstModifier <= tag && tag < firstWithNumber && tag != emptyClause && tag != splitClause ||
		tag == privateWithin || tag == protectedWithin || tag == annotationModifier
}

func (r *reader) from(address int) cursor {
	if address >= len(r.trees) {
		stub.Fail("it refers to byte %d of %d", address, len(r.trees))
	}
	return r.trees[address:]
}

// numberAt returns the number at an address, and the address after it.
func (r *reader) numberAt(address int) (number, next int) {
	c := r.from(address)
	number = c.natural()
	return number, len(r.trees) - len(c)
}

func (r *reader) node(address int) node {
	r.Enter()
	defer r.Leave()
	c := r.from(address)
	n := node{tag: c.take(1)[0], address: address, body: address + 1}
	switch {
	case n.tag < firstWithNumber:
		n.end = n.body
	case byteConst <= n.tag && n.tag <= doubleConst:
		c.signed()
		n.end = len(r.trees) - len(c)
	case n.tag < firstWithTree:
		n.number, n.end = r.numberAt(n.body)
		n.body = n.end
	case n.tag < firstWithNumberAndTree:
		n.end = r.node(n.body).end
	case n.tag < firstWithLength:
		n.number, n.body = r.numberAt(n.body)
		n.end = r.node(n.body).end
	default:
		size := len(c.sized())
		n.end = len(r.trees) - len(c)
		n.body = n.end - size
		if isDefinition(n.tag) || n.tag == bindPattern || n.tag == refinedType || n.tag == paramType || termIn <= n.tag && n.tag <= selectIn {
			n.number, n.body = r.numberAt(n.body)
		}
	}
	return n
}

func (r *reader) sequence(from, to int) (nodes []node) {
	for from < to {
		n := r.node(from)
		if n.end > to {
			stub.Fail("the node at byte %d ends after the one around it", from)
		}
		r.Spend(1)
		nodes, from = append(nodes, n), n.end
	}
	return nodes
}

// children fails if there are fewer than least.
func (r *reader) children(n node, least int) []node {
	nodes := r.sequence(n.body, n.end)
	if len(nodes) < least {
		stub.Fail("the node at byte %d lacks a part", n.address)
	}
	return nodes
}

func (r *reader) first(n node) node { return r.node(n.body) }

// unshared follows the links to a node that was written earlier.
func (r *reader) unshared(n node) node {
	for n.tag == sharedTerm || n.tag == sharedType {
		n = r.node(n.number)
	}
	return n
}

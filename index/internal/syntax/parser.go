// Package syntax turns source text into a flat array of nodes, with one cgo call per file.
// It is the only package that talks to tree-sitter, and it knows no language's rules.
package syntax

// #cgo CFLAGS: -O2
// #cgo linux LDFLAGS: -Wl,--wrap=ts_subtree_balance
// #include "flatten.h"
import "C"

import (
	"fmt"
	"time"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

const (
	// MaxDepth is the deepest nesting that is kept; real code stays under a few hundred levels.
	MaxDepth = 2000
	// MaxParseTime bounds one parse. The largest file that skel reads takes about a second.
	MaxParseTime = 10 * time.Second
)

// ErrTimeout reports a parse that was given up.
var ErrTimeout = fmt.Errorf("parsing took over %v", MaxParseTime)

// A Grammar is a tree-sitter language with its node kinds and fields renumbered as the caller wishes,
// so that dialects can share one set of constants.
type Grammar struct {
	language unsafe.Pointer
	kinds    []Kind
	fields   []Field
}

// NewGrammar numbers the nodes of language. A key of kinds is a node's name, or an anonymous token in
// single quotes ("'async'"). Unlisted named nodes become Other; unlisted tokens are left out of the tree.
func NewGrammar(language *sitter.Language, kinds map[string]Kind, fields map[string]Field) *Grammar {
	// The binding's Language is a struct of one pointer, which it does not export.
	g := &Grammar{language: C.flat_unpacked(*(*unsafe.Pointer)(unsafe.Pointer(language)))}
	g.kinds = make([]Kind, language.SymbolCount())
	for i := range g.kinds {
		symbol := sitter.Symbol(i)
		name := language.SymbolName(symbol)
		if language.SymbolType(symbol) == sitter.SymbolTypeAnonymous {
			g.kinds[i] = kinds["'"+name+"'"]
		} else {
			g.kinds[i] = max(kinds[name], Other)
		}
	}
	g.fields = make([]Field, C.flat_field_count(g.language)+1)
	for i := 1; i < len(g.fields); i++ {
		g.fields[i] = fields[language.FieldName(i)]
	}
	return g
}

func init() { C.arena_install() }

// A Parser serves one goroutine at a time.
type Parser struct{ c *C.Flattener }

// NewParser returns a parser that the caller must Close.
func NewParser() *Parser { return &Parser{c: C.flat_new()} }

// Close frees the parser and its last Tree.
func (p *Parser) Close() { C.flat_free(p.c) }

// Parse returns the tree of source. The tree is valid until the next Parse or Close.
func (p *Parser) Parse(g *Grammar, source []byte) (Tree, error) {
	text := source
	if len(text) == 0 {
		text = []byte{0} // C needs an address
	}
	parse := func(limit time.Duration) bool {
		return bool(C.flat_parse(p.c, g.language, (*C.uint8_t)(unsafe.Pointer(&g.kinds[0])), (*C.uint8_t)(unsafe.Pointer(&g.fields[0])),
			(*C.char)(unsafe.Pointer(&text[0])), C.uint32_t(len(source)), C.uint64_t(limit.Microseconds()), MaxDepth))
	}
	if !withFairDeadline(threadTime, parse) {
		return Tree{}, ErrTimeout
	}
	return Tree{
		Source:   source,
		Nodes:    unsafe.Slice((*Node)(unsafe.Pointer(p.c.nodes)), p.c.count),
		HasError: bool(p.c.has_error),
		TooDeep:  bool(p.c.too_deep),
	}, nil
}

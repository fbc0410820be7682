// Package repair parses valid TypeScript, JavaScript and Flow that the bundled grammars reject. It hides each
// such construct behind bytes of the same length that they accept, so every position holds for the original.
// It never mends code that is really broken, and it knows no node kind but Error and Missing.
//
// What a reader of the tree must know, since node text comes from the original:
//   - An import type, import("./x"), is one identifier whose text starts with "import". If it spans lines,
//     the identifier ends with the first.
//   - A tagged template with type arguments is a call whose arguments are the substitutions.
//   - A default export that is a signature without a name is a number cast to a function type.
//   - "export a from" is a default import.
//   - The declarations in a "global {}" inside "declare module" belong to that module.
//   - In Flow, a spread in an object type is a call signature, a bound is a default, and a function type with
//     unnamed parameters is a union of those and its result.
package repair

import (
	"bytes"

	"skel/index/internal/syntax"
)

// Parse returns the best tree of source that it finds in at most four parses; a clean file takes one.
// Like any tree of p, it is valid until the next parse.
func Parse(p *syntax.Parser, g *syntax.Grammar, source []byte) (syntax.Tree, error) {
	tree, err := parse(p, g, source)
	tree.Source = source
	return tree, err
}

func parse(p *syntax.Parser, g *syntax.Grammar, source []byte) (syntax.Tree, error) {
	var (
		tree   syntax.Tree
		err    error
		isFlow = declaresFlow(source)
	)
	// Recovering from an error is slow, so the plain parse is skipped where it is likely to fail.
	if !isFlow && !foreseesRejection(source) {
		if tree, err = p.Parse(g, source); err != nil || !tree.HasError {
			return tree, err
		}
	}
	m := newMasker(source)
	m.maskTypeScript()
	if isFlow {
		m.maskFlow()
	}
	if !tree.HasError || !bytes.Equal(m.masked, source) {
		tree, err = p.Parse(g, m.masked)
	}
	if err != nil || !tree.HasError || isFlow {
		return tree, err
	}
	// Flow needs no pragma, but only a clean parse proves that the file is Flow.
	asTypeScript := bytes.Clone(m.masked)
	if m.maskFlow(); bytes.Equal(m.masked, asTypeScript) {
		return tree, nil
	}
	if tree, err = p.Parse(g, m.masked); err == nil && !tree.HasError {
		return tree, nil
	}
	return p.Parse(g, asTypeScript)
}

// pragmaReach is how far into a file its "@flow" may stand, behind a licence.
const pragmaReach = 2048

func declaresFlow(source []byte) bool {
	head := source[:min(len(source), pragmaReach)]
	for _, pragma := range [...]string{"@flow", "@noflow"} {
		if _, rest, found := bytes.Cut(head, []byte(pragma)); found && len(rest) > 0 && (isSpace(rest[0]) || rest[0] == '*') {
			return true
		}
	}
	return false
}

// omens are the commonest rejected constructs that plain text gives away. A false alarm costs only a scan.
var omens = [][]byte{[]byte("<typeof import("), []byte("<in "), []byte("<out ")}

func foreseesRejection(source []byte) bool {
	for _, omen := range omens {
		if bytes.Contains(source, omen) {
			return true
		}
	}
	return false
}

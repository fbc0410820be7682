package typescript

import (
	"regexp"
	"slices"

	"skel/index/internal/lang/typescript/internal/repair"
	"skel/index/internal/syntax"
)

// topLevelStart matches a line that, being unindented, starts a declaration of the file itself.
var topLevelStart = regexp.MustCompile(`(?m)^(export|function|async function|class|abstract class|interface|const|let|type|enum|import) `)

// maxPieces bounds the extra parses of a broken file.
const maxPieces = 2000

// parse returns the tree of source. In a file that is being edited, an open bracket or quote swallows the
// declarations after it, so each of those is parsed on its own and the damage stays where it is.
func (x *extractor) parse(grammar *syntax.Grammar, source []byte) (syntax.Tree, error) {
	tree, err := repair.Parse(x.parser, grammar, source)
	if err != nil || !tree.HasError || tree.TooDeep {
		return tree, err
	}
	cuts := swallowedStarts(&tree)
	if len(cuts) == 0 {
		return tree, nil
	}
	joined, from := syntax.NewJoin(source, kProgram), 0
	for _, to := range append(cuts, len(source)) {
		piece, err := repair.Parse(x.parser, grammar, source[from:to])
		if err != nil {
			return piece, err
		}
		joined.Append(piece)
		from = to
	}
	joined.HasError = true
	return joined.Tree, nil
}

// swallowedStarts returns the offsets of the top-level declarations that lie within broken statements.
func swallowedStarts(tree *syntax.Tree) []int {
	var intact []syntax.Node // in order, and disjoint
	isBroken := func(n syntax.Node) bool { return n.Kind == syntax.Error || n.Kind == syntax.Missing }
	for n := syntax.Root + 1; int(n) < len(tree.Nodes); n++ {
		whole := tree.Nodes[n]
		// Unindented lines are usual in these three.
		if whole.Kind == kTemplateString || whole.Kind == kComment || whole.Kind == kNamespace ||
			whole.Parent == syntax.Root && tree.Kind(syntax.Root) != syntax.Error && !slices.ContainsFunc(tree.Nodes[n:whole.After], isBroken) {
			intact, n = append(intact, whole), whole.After-1
		}
	}
	var cuts []int
	for _, match := range topLevelStart.FindAllIndex(tree.Source, -1) {
		for len(intact) > 0 && int(intact[0].End) <= match[0] {
			intact = intact[1:]
		}
		if match[0] > 0 && len(cuts) < maxPieces && (len(intact) == 0 || match[0] < int(intact[0].Start)) {
			cuts = append(cuts, match[0])
		}
	}
	return cuts
}

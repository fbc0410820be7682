package rust

import (
	"slices"
	"strings"

	"skel/index/internal/syntax"
)

// The grammar leaves a macro's arguments as bare tokens. Most are ordinary code, so each list is parsed again inside a
// few words that make it a whole file, and the nodes that come of it take the place of the tokens.

const (
	// maxNesting bounds the macros within macros that are parsed, since each level reads its text once more.
	maxNesting = 6
	// maxFailed is how many times a file's own size may be parsed in vain. Recovering from errors is slow.
	maxFailed = 2
)

// A parser builds the tree of a file. Comments and literals have no children in it.
type parser struct {
	*syntax.Parser
	tree    syntax.Tree
	snippet []byte
	failed  int // bytes
}

// A piece is a parsed text, and how its offsets and lines become those of the file.
type piece struct {
	syntax.Tree
	shift, lines uint32
	from, to     uint32 // the part of the file that it stands for
	nesting      int
}

func (p *parser) parse(source []byte) (syntax.Tree, error) {
	whole, err := p.Parse(grammar(), source)
	if err == nil && whole.HasError {
		if masked := mask(source); masked != nil {
			whole, err = p.Parse(grammar(), masked)
		}
	}
	if err != nil {
		return whole, err
	}
	nodes := append(p.tree.Nodes[:0], whole.Nodes[none])
	p.tree, p.failed = syntax.Tree{Source: source, Nodes: nodes, HasError: whole.HasError, TooDeep: whole.TooDeep}, 0
	whole.Nodes = slices.Clone(whole.Nodes) // the next Parse would overwrite them
	if len(whole.Nodes) > int(syntax.Root) {
		p.copy(&piece{Tree: whole, to: uint32(len(source))}, syntax.Root, none)
	}
	return p.tree, nil
}

// copy appends n and all below it.
func (p *parser) copy(from *piece, n, parent node) {
	if from.Kind(n) == kTokens && p.graft(from, n, parent) {
		return
	}
	own, id := from.Nodes[n], node(len(p.tree.Nodes))
	own.Start, own.End, own.Line, own.Parent = from.offset(own.Start), from.offset(own.End), own.Line+from.lines, parent
	if from.nesting > 0 && (own.Kind == syntax.Error || own.Kind == syntax.Missing) {
		own.Kind = syntax.Other // a macro may take any tokens
	}
	p.tree.Nodes = append(p.tree.Nodes, own)
	if hasCode(own.Kind) {
		for child := range from.Children(n) {
			p.copy(from, child, id)
		}
	}
	p.tree.Nodes[id].After = node(len(p.tree.Nodes))
}

func hasCode(kind syntax.Kind) bool {
	return kind != kComment && kind != kString && kind != kAttribute && kind != kInnerAttribute && kind != kLifetime && kind != kVisibility
}

func (c *piece) offset(at uint32) uint32 {
	return uint32(min(max(int32(at+c.shift), int32(c.from)), int32(c.to)))
}

// graft parses the tokens of a macro, or a group among those that made no sense as a whole, and appends the nodes.
func (p *parser) graft(from *piece, tokens, parent node) bool {
	call := tokens
	for from.Kind(call) == kTokens {
		call = from.Parent(call)
	}
	name := from.Text(from.Child(call, fMacro))
	name = name[strings.LastIndexByte(name, ':')+1:]
	isQuoted := name == "stringify" || strings.Contains(name, "quote")
	if from.Kind(call) != kMacro || isQuoted || from.nesting == maxNesting || p.failed > maxFailed*len(p.tree.Source) || !holdsName(from, tokens) {
		return false
	}
	isWhole := from.Parent(tokens) == call
	for _, f := range formsOf(from, tokens, isWhole && strings.HasSuffix(name, "matches")) {
		p.snippet = append(append(append(p.snippet[:0], f.before...), f.text...), f.after...)
		tree, err := p.Parse(grammar(), p.snippet)
		if err != nil || tree.HasError {
			p.failed += len(p.snippet)
		}
		if err != nil || tree.HasError && (!f.recovers || !isWhole) {
			continue
		}
		root := slices.IndexFunc(tree.Nodes, func(n syntax.Node) bool { return n.Kind == f.root })
		if root < 0 {
			continue
		}
		tree.Nodes, tree.Source = slices.Clone(tree.Nodes), slices.Clone(p.snippet)
		tree.Nodes[root].Field = 0
		own := from.Nodes[tokens]
		start := from.offset(own.Start)
		p.copy(&piece{Tree: tree, shift: start - uint32(len(f.before)), lines: own.Line + from.lines - 1,
			from: start, to: from.offset(own.End), nesting: from.nesting + 1}, node(root), parent)
		return true
	}
	return false
}

func holdsName(from *piece, tokens node) bool {
	return slices.ContainsFunc(from.Nodes[tokens:from.Nodes[tokens].After], func(n syntax.Node) bool { return n.Kind == kName })
}

// A form is one way to read a macro's tokens. Its text keeps them at their offsets.
type form struct {
	before, text, after string
	root                syntax.Kind // of the node that stands for them
	recovers            bool        // it is taken even with errors
}

func formsOf(from *piece, tokens node, takesPattern bool) []form {
	text := from.Text(tokens)
	if len(text) < len("()") {
		return nil
	}
	inner := text[1 : len(text)-1]
	arguments := form{before: "f", text: "(" + inner + ")", after: ";", root: kArguments}
	block := form{text: "{" + inner + "}", root: kBlock}
	if comma := firstComma(from, tokens); takesPattern && comma > 0 {
		arm := strings.TrimRight(text[comma+1:len(text)-1], ", \t\r\n")
		return []form{{before: "match", text: " " + text[1:comma] + "{" + arm, after: "=>0}", root: kMatch}, arguments}
	}
	switch {
	case text[0] == '[':
		return []form{{before: "f=", text: text, after: ";", root: kArray, recovers: true}}
	case text[0] == '{':
		return []form{block, arguments}
	case strings.HasSuffix(strings.TrimSpace(inner), ";"):
		return []form{block}
	}
	arguments.recovers = true
	return []form{arguments}
}

// firstComma returns the offset in a group of tokens of its first comma that is in no inner group or literal, or -1.
func firstComma(from *piece, tokens node) int {
	start := from.Nodes[tokens].Start
	at := start
	for child := range from.Children(tokens) {
		if i := strings.IndexByte(from.Slice(at, from.Nodes[child].Start), ','); i >= 0 {
			return int(at-start) + i
		}
		at = from.Nodes[child].End
	}
	return -1
}

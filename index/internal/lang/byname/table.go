// Package byname reads the languages whose declarations skel knows, but whose types it does not infer. One extractor
// serves them all, and each is a table of the nodes that declare a name and those that use one.
package byname

import (
	"path"
	"slices"
	"strings"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
	"skel/index/internal/lang"
	"skel/index/internal/syntax"
)

// A Table describes one language.
//
// Its rules find nodes by paths. A path has "/" between its steps, and leads to all the nodes that fit. A step is the
// children in a field or of a kind; ".." is the parent, "." the node itself, "<" the sibling before it, "$" its last
// child, and "*step" follows a step for as long as it can. Of several paths with spaces between, the first that leads
// anywhere counts.
//
// A condition is a path that must lead somewhere, "path=a|b" for the text of its first node, or either after "!".
// All conditions of a rule, with spaces between, must hold.
type Table struct {
	Grammar func() *sitter.Language
	// Comment is the kind of a comment's node, and Markers are the characters that open one.
	Comment, Markers string
	// The first rule that fits a node counts.
	Declarations []Declaration
	Uses         []Use
	// Opaque are the kinds of node in which nothing is declared, such as an anonymous function, with spaces between.
	Opaque string
	// Owners gives the qualifiers by which uses name what a Declaration's Prefix spells otherwise.
	Owners map[string]string
	Masks  []Mask
	// ByFolder says that a name is known only in its own folder.
	ByFolder bool

	compile sync.Once
	compiled
}

// A Declaration is a rule for the nodes that declare something.
type Declaration struct {
	Node, If string
	// Kind becomes a method or a field inside a type. A field outside one is no declaration.
	Kind facts.Kind
	// Name leads to one node for each name. Its text may have a qualifier, which becomes the owner.
	Name string
	// Prefix leads to the node that stands for an owner which Name lacks.
	Prefix string
	// Body leads to where the signature ends. Without one, that is with the node's first line.
	Body string
	// Lead is the keyword that stands before the node, with a space.
	Lead string
	// Doc leads to its documentation, if that is not the comment before it.
	Doc   string
	Flags facts.Flags
	// Private is the condition under which other files cannot use it.
	Private string
	// Holds says that more may be declared inside a variable's value.
	Holds bool
	// Extends says that the node only adds members to the type of that name.
	Extends bool
}

// A Use is a rule for the nodes that use a name.
type Use struct {
	Node, If string
	Role     facts.Role
	// Name leads to the node that spells it, perhaps with a qualifier. Qualifier leads to one that stands apart.
	Name, Qualifier string
	// Free says that the name is never a member's.
	Free bool
}

type compiled struct {
	grammar      *syntax.Grammar
	kinds        map[string]syntax.Kind
	fields       map[string]syntax.Field
	declarations map[syntax.Kind][]*Declaration
	uses         map[syntax.Kind][]*Use
	opaque       map[syntax.Kind]bool
}

// prepare numbers each word of the table both as a kind and as a field, since the table need not say which it is.
func (t *Table) prepare() {
	t.compile.Do(func() {
		t.compiled = compiled{kinds: map[string]syntax.Kind{}, fields: map[string]syntax.Field{},
			declarations: map[syntax.Kind][]*Declaration{}, uses: map[syntax.Kind][]*Use{}, opaque: map[syntax.Kind]bool{}}
		t.number(t.Comment, t.Opaque)
		for i := range t.Declarations {
			rule := &t.Declarations[i]
			t.number(rule.Node, rule.If, rule.Name, rule.Prefix, rule.Body, rule.Doc, rule.Private)
			for node := range strings.FieldsSeq(rule.Node) {
				t.declarations[t.kinds[node]] = append(t.declarations[t.kinds[node]], rule)
			}
		}
		for i := range t.Uses {
			rule := &t.Uses[i]
			t.number(rule.Node, rule.If, rule.Name, rule.Qualifier)
			for node := range strings.FieldsSeq(rule.Node) {
				t.uses[t.kinds[node]] = append(t.uses[t.kinds[node]], rule)
			}
		}
		for node := range strings.FieldsSeq(t.Opaque) {
			t.opaque[t.kinds[node]] = true
		}
		t.grammar = syntax.NewGrammar(t.Grammar(), t.kinds, t.fields)
	})
}

func (t *Table) number(texts ...string) {
	for part := range strings.FieldsSeq(strings.Join(texts, " ")) {
		steps, _, _ := strings.Cut(part, "=")
		for word := range strings.SplitSeq(steps, "/") {
			if word = strings.TrimLeft(word, "!*"); t.kinds[word] == 0 {
				t.kinds[word], t.fields[word] = syntax.FirstKind+syntax.Kind(len(t.kinds)), syntax.Field(len(t.fields)+1)
			}
		}
	}
}

// AllFiles is the import that leads to every file that a name may come from.
const AllFiles = "%all"

// language completes a registration with what all these languages share.
func language(l lang.Language, table *Table) *lang.Language {
	l.LinksByName, l.NewExtractor = true, func(*keys.Rules) lang.Extractor { return NewExtractor(table) }
	if l.Family == "" {
		l.Family = lang.Family(l.Name)
	}
	sources := l.Extensions
	if l.Family == CFamily {
		sources = slices.Concat(sources, []string{".c", ".h"})
	}
	l.NewResolver = func(p lang.Project) lang.Resolver {
		r := resolver{byFolder: table.ByFolder, files: map[string][]string{}}
		for _, file := range p.Paths() {
			if slices.Contains(sources, path.Ext(file)) {
				r.files[r.groupOf(file)] = append(r.files[r.groupOf(file)], file)
			}
		}
		return r
	}
	return &l
}

type resolver struct {
	byFolder bool
	files    map[string][]string // by folder, or all under ""
}

func (r resolver) groupOf(file string) string {
	if r.byFolder {
		return path.Dir(file)
	}
	return ""
}

func (r resolver) Resolve(from, _ string) lang.Resolution {
	files := r.files[r.groupOf(from)]
	return lang.Resolution{Files: files, External: len(files) == 0}
}

package index_test

func init() {
	dialects = append(dialects, dialect{
		name: "c", extension: ".c", modules: []string{"one", "two"}, comment: "// note %d\n", doc: "/* Says %d. */",
		imports: []string{`#include "../$P/$M.c"`, `#include "$M.c"`},
		types:   []string{"typedef struct $NAME {\n  $MEMBERS\n} $NAME;", "struct $NAME {\n  $MEMBERS\n};"},
		functions: []string{"$RESULT* $NAME($A* x) {\n  $BODY\n}", "static struct $RESULT* $NAME(struct $A* x) {\n  $BODY\n}",
			"$RESULT* $NAME($A* x);"},
		members:    []string{"$RESULT* (*$NAME)(void);", "struct $RESULT* $NAME;"},
		statements: []string{"x->$f()->$g();", "$f(x)->$g = 1;", "((struct $A*) x)->$f;", "shared->$f;"},
		others:     []string{"$RESULT* shared;", "extern $RESULT* shared;", "#define $f(x) $g(x)", "typedef struct $RESULT $A;"},
	}, dialect{
		name: "ruby", extension: ".rb", modules: []string{"one", "two", "one_spec"}, comment: "# note %d\n", doc: "# Says %d.",
		imports:    []string{`require "$P/$M"`},
		types:      []string{"class $NAME < $A\n  $MEMBERS\nend", "module $NAME\n  $MEMBERS\nend"},
		functions:  []string{"def $NAME(x)\n  $BODY\nend"},
		members:    []string{"def $NAME(x)\n  $BODY\nend", "attr_reader :$NAME"},
		statements: []string{"x.$f.$g", "$f(x)", "$A.$f(x)", "$A.new"},
		others:     []string{"$A = $RESULT"},
	})
}

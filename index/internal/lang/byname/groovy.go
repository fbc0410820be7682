package byname

import (
	grammar "github.com/smacker/go-tree-sitter/groovy"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var groovy = language(lang.Language{
	Name: "Groovy", Extensions: []string{".groovy"}, Interpreters: []string{"groovy"}, LineComment: "//",
	Conventions: lang.Conventions{FoldersSpellPackage: true},
	Keywords: `abstract as assert break case catch class continue def default else enum extends final finally for if implements import in
		interface new package private protected public return static switch this throw trait try void while`,
}, &Table{
	Grammar: grammar.GetLanguage, Comment: "comment", Markers: "/*",
	Masks: []Mask{
		mask(`(?m)^\s*(?:def|void) +('[^'\n]+'|"[^"\n]+") *\(`).word(), // a Spock test
		mask(`[\w\])?]\.('[^'\n]+'|"[^"\n]+")`).word(),
		mask(`[\s(](@[\w.]+(?:\((?:[^()]|\([^()]*\))*\))?)\s`),
		mask(`\b(?:class|interface|trait|enum) \w+((?:<[^{]*|\s+(?:extends|implements)\s[^{]*))\{`),
		mask(`(?m)^[ \t]*((?:public |private |protected |static |final )*abstract )`),
		mask(`(?m)^[ \t]*(trait) \w`).with("class"),
		mask(`(?m)^(    )[A-Z]\w*\([^)]*\) *(?:throws [\w., ]+)?\{`).with("def "), // a constructor
		mask(`(?m)^ *(public|protected|private) [A-Z]\w*\(`).with("def"),
		mask(`\b(this|super)\b`).word(),
		mask(`[{,] *([A-Z][\w.]*) \w+ *(?:,[\w ,]*)?->`), // the type of a closure's parameter
		mask(`(?ms)^        (where:.*?)^    \}`),
		mask(`\w(\.\.\.) \w`),
		mask(`[(,] ?(final) `),
		mask(`\)( throws [\w., ]+)`),
		mask(`\b[A-Z]\w*(<[\w.,?&<>\[\] ]*>)[ (]`),
		mask(`\b[A-Za-z]\w*(\[\]) \w`),
		mask(`(?m)^[ \t]*((?:given|when|then|expect|and|setup|cleanup):)`),
	},
	Declarations: []Declaration{
		{Node: "class_definition", Kind: facts.KindClass, Name: "name", Body: "body"},
		{Node: "function_definition function_declaration", Kind: facts.KindFunction, Name: "function", Body: "body", Private: "access_modifier=private"},
		{Node: "declaration", If: "type=enum", Kind: facts.KindEnum, Name: "name"},
		{Node: "declaration", If: "../../name", Kind: facts.KindField, Name: "name", Private: "access_modifier=private"},
	},
	Uses: []Use{
		{Node: "function_call juxt_function_call", If: "dotted_identifier", Role: facts.RoleCall, Name: "dotted_identifier/$", Qualifier: "dotted_identifier/$/<"},
		{Node: "function_call juxt_function_call", Role: facts.RoleCall, Name: "identifier"},
		{Node: "declaration parameter function_definition class_definition", Role: facts.RoleType, Name: "superclass type"},
	},
})

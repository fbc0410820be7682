package byname

import (
	grammar "github.com/smacker/go-tree-sitter/cpp"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

// CFamily is that of C and C++.
const CFamily lang.Family = "c"

var cpp = language(lang.Language{
	Name: "C++", Family: CFamily, Extensions: []string{".cpp", ".cc", ".cxx", ".hpp", ".hh", ".hxx"}, LineComment: "//", HasPrototypes: true,
	Conventions: lang.Conventions{TestEndings: []string{"unittest"}},
	Keywords: `auto break case catch class const constexpr continue default delete do else enum explicit extern for friend if inline namespace
		new noexcept operator override private protected public return static struct switch template this throw try typedef typename using virtual void while`,
}, CPP)

const cppMacro = `[A-Z][A-Z0-9]*_[A-Z0-9_]+`

const cppName = "*pointer_declarator/reference_declarator/$/*declarator declarator/*declarator"

// CPP is also for the headers of C that turn out to hold C++. A namespace is no declaration, so that a member has the
// same name inside its class and outside it.
var CPP = &Table{
	Grammar: grammar.GetLanguage, Comment: "comment", Markers: "/*!", Opaque: "lambda_expression parameter_list friend_declaration",
	// Macros that stand for attributes, or for nothing, are most of what the grammar fails on.
	Masks: []Mask{
		mask(`\bnew [\w:]+(\*+)\[`),
		mask(`" (PRI\w+)`),
		mask(`\b(?:class|struct|enum)\s+(` + cppMacro + `(?:\([^()\n]*\))?)\s+[A-Za-z_]\w*\s*(?:[:{;<]|final\b)`),
		mask(`(?m)^[ \t]*(` + cppMacro + `)[ \t]*\r?$`).notAfter(`\,(=|&+?`),
		mask(`(?m)(?:^[ \t]*|\b(?:static|inline|extern|virtual|friend|explicit) |> )((?:` + cppMacro + `\s+)+)` +
			`(?:[a-z]\w*(?:\s+|::|<|[*&]+\s*)[\w(*&~]|~?[A-Z]\w*[a-z]\w*[\s*&:<]+[\w*&])`).notAfter(`\,(=|&+?`),
		mask(`(?m)^[^#\n]*\)(?:\s*(?:const|noexcept|override))*\s+(` + cppMacro + `(?:\([^()\n]*\))?)\s*(?:[{]|= ?0)`),
		mask(`\w\s+([A-Z_]*GUARDED_BY\([^()\n]*\))`),
		mask(`\s([A-Z_]*LOCKS_(?:REQUIRED|EXCLUDED)\([^()\n]*\))`),
	},
	Declarations: []Declaration{
		{Node: "function_definition", If: "!type declarator/declarator=TEST|TEST_F|TEST_P|TYPED_TEST|TYPED_TEST_P", Kind: facts.KindTest, Name: "declarator/parameters/$", Body: "body"},
		{Node: "function_definition", Kind: facts.KindFunction, Name: cppName, Body: "field_initializer_list body"},
		{Node: "class_specifier struct_specifier union_specifier", If: "body", Kind: facts.KindClass, Name: "name", Body: "body"},
		{Node: "enum_specifier", If: "body", Kind: facts.KindEnum, Name: "name", Body: "body"},
		{Node: "enumerator", Kind: facts.KindVariable, Name: "name"},
		{Node: "alias_declaration concept_definition", Kind: facts.KindType, Name: "name"},
		{Node: "type_definition", If: "!type/body", Kind: facts.KindType, Name: cppName},
		{Node: "preproc_function_def", Kind: facts.KindFunction, Name: "name", Body: "value", Flags: facts.Macro},
		{Node: "preproc_def", If: "value", Kind: facts.KindVariable, Name: "name", Flags: facts.Macro},
		{Node: "declaration field_declaration", If: "*pointer_declarator/*reference_declarator/function_declarator", Kind: facts.KindFunction,
			Name: "*pointer_declarator/*reference_declarator/function_declarator/declarator", Flags: facts.Prototype},
		{Node: "declaration field_declaration", If: "declarator", Kind: facts.KindVariable, Name: cppName},
	},
	Uses: []Use{
		{Node: "call_expression", If: "function/field", Role: facts.RoleCall, Name: "function/field", Qualifier: "function/argument"},
		{Node: "call_expression", Role: facts.RoleCall, Name: "identifier qualified_identifier template_function"},
		{Node: "new_expression", Role: facts.RoleCall, Name: "type"},
		{Node: "qualified_identifier", Role: facts.RoleRead, Name: "."},
		{Node: "type_identifier namespace_identifier", Role: facts.RoleType, Name: "."},
	},
}

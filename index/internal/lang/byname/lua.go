package byname

import (
	sitter "github.com/smacker/go-tree-sitter"
	grammar "github.com/tree-sitter-grammars/tree-sitter-lua/bindings/go"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var lua = language(lang.Language{
	Name: "Lua", Extensions: []string{".lua"}, Interpreters: []string{"lua", "luajit"}, LineComment: "--",
	Conventions: lang.Conventions{TestFolders: []string{"spec"}, TestEndings: []string{"spec"}},
	Keywords:    `and break do else elseif end for function goto if in local not or repeat return then until while`,
}, &Table{
	Grammar: func() *sitter.Language { return sitter.NewLanguage(grammar.Language()) }, Comment: "comment", Markers: "-[]", Opaque: "function_definition",
	Declarations: []Declaration{
		{Node: "function_declaration", Kind: facts.KindFunction, Name: "name", Body: "body", Private: "'local'"},
		{Node: "assignment_statement", If: "expression_list/function_definition", Kind: facts.KindFunction, Name: "variable_list/name",
			Body: "expression_list/function_definition/body", Private: "../'local'"},
		// What a file requires is another's declaration.
		{Node: "assignment_statement", If: "!../../.. !expression_list/function_call/name=require !variable_list/bracket_index_expression",
			Kind: facts.KindVariable, Name: "variable_list/name", Private: "../'local'", Holds: true},
		{Node: "field", If: "function_definition", Kind: facts.KindFunction, Name: "identifier", Body: "function_definition/body"},
		{Node: "function_call", If: "name=describe|it|test arguments/function_definition", Kind: facts.KindTest, Name: "arguments/string", Body: "arguments/function_definition"},
	},
	Uses: []Use{
		{Node: "function_call", Role: facts.RoleCall, Name: "name/field name/method identifier", Qualifier: "name/table"},
		{Node: "dot_index_expression", Role: facts.RoleRead, Name: "field", Qualifier: "table"},
	},
})

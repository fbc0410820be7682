package byname

import (
	grammar "github.com/smacker/go-tree-sitter/php"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var php = language(lang.Language{
	Name: "PHP", Extensions: []string{".php"}, Interpreters: []string{"php"}, LineComment: "//",
	Keywords: `abstract as break case catch class const continue default do echo else elseif enum extends final finally fn for foreach function if
		implements instanceof interface match namespace new private protected public readonly return static switch throw trait try use while yield`,
}, &Table{
	Grammar: grammar.GetLanguage, Comment: "comment", Markers: "/*#", Opaque: "anonymous_function_creation_expression arrow_function object_creation_expression",
	Declarations: []Declaration{
		{Node: "class_declaration trait_declaration", Kind: facts.KindClass, Name: "name", Body: "body"},
		{Node: "interface_declaration", Kind: facts.KindInterface, Name: "name", Body: "body"},
		{Node: "enum_declaration", Kind: facts.KindEnum, Name: "name", Body: "body"},
		{Node: "function_definition method_declaration", Kind: facts.KindFunction, Name: "name", Body: "body", Private: "visibility_modifier=private"},
		{Node: "property_declaration", Kind: facts.KindField, Name: "property_element/variable_name", Private: "visibility_modifier=private"},
		{Node: "const_declaration", Kind: facts.KindVariable, Name: "const_element/name"},
		{Node: "enum_case", Kind: facts.KindField, Name: "name"},
		{Node: "function_call_expression", If: "function=it|test|describe", Kind: facts.KindTest, Name: "arguments/argument/string"},
	},
	Uses: []Use{
		{Node: "function_call_expression object_creation_expression", Role: facts.RoleCall, Name: "name qualified_name", Free: true},
		{Node: "member_call_expression nullsafe_member_call_expression scoped_call_expression", Role: facts.RoleCall, Name: "arguments/<", Qualifier: "object scope"},
		{Node: "member_access_expression", If: "object=$this", Role: facts.RoleRead, Name: "name", Qualifier: "object"},
		{Node: "class_constant_access_expression", Role: facts.RoleRead, Name: "$", Qualifier: "$/<"},
		{Node: "named_type base_clause class_interface_clause use_declaration attribute", Role: facts.RoleType, Name: "name qualified_name"},
		{Node: "name", If: "../scope", Role: facts.RoleRead, Name: "."},
	},
})

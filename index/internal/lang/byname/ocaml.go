package byname

import (
	grammar "github.com/smacker/go-tree-sitter/ocaml"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var ocaml = language(lang.Language{
	Name: "OCaml", Extensions: []string{".ml"}, Interpreters: []string{"ocaml"},
	Keywords: `and begin class do done else end exception external for fun function functor if in include let match method module mutable object of
		open rec sig struct then try type val when while with`,
}, &Table{
	Grammar: grammar.GetLanguage, Comment: "comment", Markers: "(*", Opaque: "let_expression",
	Declarations: []Declaration{
		{Node: "module_binding", Lead: "module ", Kind: facts.KindNamespace, Name: "module_name", Body: "structure"},
		{Node: "module_type_definition", Kind: facts.KindInterface, Name: "module_type_name", Body: "signature"},
		{Node: "class_binding", Lead: "class ", Kind: facts.KindClass, Name: "class_name", Body: "body"},
		{Node: "type_binding", Lead: "type ", Kind: facts.KindType, Name: "type_constructor", Body: "variant_declaration record_declaration"},
		{Node: "constructor_declaration", Kind: facts.KindVariable, Name: "constructor_name"},
		{Node: "field_declaration", Kind: facts.KindVariable, Name: "field_name"},
		{Node: "method_definition", Kind: facts.KindFunction, Name: "method_name", Body: "body"},
		{Node: "external value_specification", Kind: facts.KindFunction, Name: "value_name"},
		{Node: "let_binding", Lead: "let ", If: "parameter", Kind: facts.KindFunction, Name: "value_name", Body: "body"},
		{Node: "let_binding", Lead: "let ", If: "function_expression", Kind: facts.KindFunction, Name: "value_name", Body: "body"},
		{Node: "let_binding", Lead: "let ", If: "fun_expression", Kind: facts.KindFunction, Name: "value_name", Body: "fun_expression/body"},
		{Node: "let_binding", Lead: "let ", Kind: facts.KindVariable, Name: "value_name"},
	},
	Uses: []Use{
		{Node: "application_expression", Role: facts.RoleCall, Name: "function/value_name/.."},
		{Node: "value_path constructor_path", If: "module_path", Role: facts.RoleRead, Name: "."},
		{Node: "constructor_path", Role: facts.RoleRead, Name: "."},
		{Node: "type_constructor_path", Role: facts.RoleType, Name: "."},
	},
})

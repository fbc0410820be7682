package byname

import (
	grammar "github.com/smacker/go-tree-sitter/swift"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var swift = language(lang.Language{
	Name: "Swift", Extensions: []string{".swift"}, LineComment: "//",
	Conventions: lang.Conventions{TestFolders: []string{"Tests"}},
	Keywords: `actor as async await break case catch class continue default defer do else enum extension fileprivate final for func guard if import in
		init internal let open override private protocol public return self static struct switch throw throws try typealias var where while`,
}, &Table{
	Grammar: grammar.GetLanguage, Comment: "comment", Markers: "/*", Opaque: "lambda_literal",
	Declarations: []Declaration{
		{Node: "class_declaration", If: "'extension'", Name: "user_type", Body: "body", Extends: true},
		{Node: "class_declaration", If: "enum_class_body", Kind: facts.KindEnum, Name: "type_identifier", Body: "body"},
		{Node: "class_declaration", Kind: facts.KindClass, Name: "type_identifier", Body: "body"},
		{Node: "protocol_declaration", Kind: facts.KindInterface, Name: "type_identifier", Body: "body"},
		{Node: "function_declaration protocol_function_declaration", Kind: facts.KindFunction, Name: "simple_identifier custom_operator", Body: "body",
			Private: "modifiers/visibility_modifier=private|fileprivate"},
		{Node: "init_declaration", Kind: facts.KindConstructor, Name: "'init'", Body: "body"},
		{Node: "subscript_declaration", Kind: facts.KindFunction, Name: "'subscript'", Body: "computed_property"},
		{Node: "property_declaration protocol_property_declaration", Kind: facts.KindVariable, Name: "pattern/simple_identifier", Body: "computed_property",
			Private: "modifiers/visibility_modifier=private|fileprivate"},
		{Node: "enum_entry", Kind: facts.KindField, Name: "simple_identifier"},
		{Node: "typealias_declaration associatedtype_declaration", Kind: facts.KindType, Name: "type_identifier"},
	},
	Uses: []Use{
		{Node: "call_expression", If: "navigation_expression", Role: facts.RoleCall, Name: "navigation_expression/navigation_suffix/simple_identifier", Qualifier: "navigation_expression/target"},
		{Node: "call_expression", Role: facts.RoleCall, Name: "simple_identifier"},
		{Node: "navigation_expression", Role: facts.RoleRead, Name: "navigation_suffix/simple_identifier", Qualifier: "target"},
		{Node: "type_identifier", Role: facts.RoleType, Name: "."},
	},
})

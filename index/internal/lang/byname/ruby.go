package byname

import (
	grammar "github.com/smacker/go-tree-sitter/ruby"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var ruby = language(lang.Language{
	Name: "Ruby", Extensions: []string{".rb", ".rake"}, Interpreters: []string{"ruby"}, LineComment: "#",
	Conventions: lang.Conventions{TestFolders: []string{"spec"}, TestEndings: []string{"spec"}},
	Keywords:    `alias and begin break case class def do else elsif end ensure for if in module next not or rescue return self super then unless until when while yield`,
}, &Table{
	Grammar: grammar.GetLanguage, Comment: "comment", Markers: "#",
	Declarations: []Declaration{
		{Node: "class module", Kind: facts.KindClass, Name: "name", Body: "body"},
		{Node: "method", Kind: facts.KindFunction, Name: "name", Body: "body"},
		{Node: "singleton_method", Kind: facts.KindFunction, Name: "name", Body: "body", Flags: facts.IsStatic},
		{Node: "assignment", If: "constant !constant/<", Kind: facts.KindVariable, Name: "left"},
		{Node: "call", If: "!receiver method=attr_reader|attr_writer|attr_accessor", Kind: facts.KindField, Name: "arguments/simple_symbol"},
		{Node: "call", If: "block method=describe|context|it|specify|test|should|scenario|feature", Kind: facts.KindTest, Name: "arguments/string arguments/constant arguments/scope_resolution", Body: "block"},
	},
	Uses: []Use{
		{Node: "call", If: "method=new", Role: facts.RoleCall, Name: "constant scope_resolution"},
		{Node: "call", Role: facts.RoleCall, Name: "method", Qualifier: "receiver"},
		{Node: "body_statement then else", Role: facts.RoleCall, Name: "identifier"},
		{Node: "scope_resolution constant", Role: facts.RoleRead, Name: "."},
	},
})

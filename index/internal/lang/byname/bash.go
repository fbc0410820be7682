package byname

import (
	grammar "github.com/smacker/go-tree-sitter/bash"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var bash = language(lang.Language{
	Name: "Bash", Extensions: []string{".sh", ".bash"}, Interpreters: []string{"sh", "bash", "dash"}, LineComment: "#",
	Keywords: `case declare do done elif else esac exit export fi for function if in local readonly return then until while`,
}, &Table{
	Grammar: grammar.GetLanguage, Comment: "comment", Markers: "#", Opaque: "command",
	Declarations: []Declaration{
		{Node: "function_definition", Kind: facts.KindFunction, Name: "name", Body: "body"},
		// A script's variables are its own, and most are of no interest beyond their lines.
		{Node: "variable_assignment", If: "!../../.. !../'local'", Kind: facts.KindVariable, Name: "name", Private: "."},
	},
	Uses: []Use{
		{Node: "command", Role: facts.RoleCall, Name: "name/word"},
		{Node: "simple_expansion expansion", Role: facts.RoleRead, Name: "variable_name"},
	},
})

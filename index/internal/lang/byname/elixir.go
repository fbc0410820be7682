package byname

import (
	grammar "github.com/smacker/go-tree-sitter/elixir"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

const (
	elixirName = "arguments/binary_operator/left/*target arguments/call/target arguments/identifier"
	elixirBody = "do_block arguments/keywords"
	// A @spec may stand between a function and its @doc.
	elixirDoc = "</operand/arguments/$/quoted_content </</operand/arguments/$/quoted_content"
)

var elixir = language(lang.Language{
	Name: "Elixir", Extensions: []string{".ex", ".exs"}, Interpreters: []string{"elixir"}, LineComment: "#",
	Keywords: `after alias and case catch cond def defimpl defmacro defmodule defp defprotocol defstruct do else end fn for if import in not or
		require rescue try unless use when with`,
}, &Table{
	Grammar: grammar.GetLanguage, Comment: "comment", Markers: "#", Opaque: "anonymous_function",
	Declarations: []Declaration{
		{Node: "call", If: "target=defmodule|defprotocol|defimpl", Kind: facts.KindNamespace, Name: "arguments/alias", Body: "do_block",
			Doc: "do_block/unary_operator/operand/arguments/$/quoted_content"},
		{Node: "call", If: "target=def|defp|defmacro|defmacrop|defguard|defguardp|defdelegate", Kind: facts.KindFunction, Name: elixirName, Body: elixirBody,
			Doc: elixirDoc, Private: "target=defp|defmacrop|defguardp"},
		{Node: "call", If: "target=test|describe do_block", Kind: facts.KindTest, Name: "arguments/string", Body: "do_block"},
	},
	Uses: []Use{
		{Node: "call", If: "target/right", Role: facts.RoleCall, Name: "target/right", Qualifier: "target/left"},
		{Node: "call", If: "!../operand !../../../target=spec|callback", Role: facts.RoleCall, Name: "target"},
		{Node: "alias", Role: facts.RoleRead, Name: "."},
	},
})

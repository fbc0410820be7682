package byname

import (
	"strings"

	grammar "github.com/smacker/go-tree-sitter/hcl"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

// A block goes by its last label, under its first: aws_instance.web.
var hcl = language(lang.Language{
	Name: "HCL", Extensions: []string{".tf", ".hcl"}, LineComment: "#", Keywords: `data else for if in locals module output provider resource variable`,
	Matches: func(path string) bool { return !strings.HasSuffix(path, ".lock.hcl") },
}, &Table{
	Grammar: grammar.GetLanguage, Comment: "comment", Markers: "#/*",
	ByFolder: true, Owners: map[string]string{"variable": "var", "locals": "local"},
	Declarations: []Declaration{
		{Node: "block", If: "block_start/</</template_literal", Kind: facts.KindVariable, Name: "block_start/<", Prefix: "string_lit", Body: "block_start"},
		{Node: "block", If: "string_lit", Kind: facts.KindVariable, Name: "string_lit", Prefix: "identifier", Body: "block_start"},
		{Node: "attribute", If: "../../identifier=locals", Kind: facts.KindVariable, Name: "identifier", Prefix: "../../identifier"},
	},
	Uses: []Use{
		{Node: "get_attr", If: "!</< !<=data|each|count|self|path", Role: facts.RoleRead, Name: "identifier", Qualifier: "<"},
		{Node: "get_attr", If: "</<=data", Role: facts.RoleRead, Name: "identifier", Qualifier: "<"},
	},
})

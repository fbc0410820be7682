package byname

import "skel/index/internal/lang"

// Languages are all that are linked by name.
var Languages = []*lang.Language{cpp, ruby, php, swift, lua, elixir, bash, groovy, ocaml, hcl}

package typescript

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lang/typescript/internal/component"
	"skel/index/internal/lang/typescript/internal/modules"
	"skel/index/internal/words"
)

var usage = lang.Usage{
	Doubt: doubt, Published: modules.Published, LoadsFiles: true, ErasesTypes: true, DuckTyped: true,
	PureCalls: []string{"Set", "Map", "WeakMap", "WeakSet", "RegExp", "Symbol", "Object.freeze", "Object.keys", "Object.values", "path.join",
		"createContext", "React.createContext", "memo", "React.memo", "forwardRef", "React.forwardRef"},
}

// calledByRuntime are the methods of several words that the language itself calls. Those of one word are all in doubt.
var calledByRuntime = []string{"toString", "toJSON", "valueOf", "toLocaleString", "handleEvent"}

func doubt(d lang.Declared) lang.Doubt {
	isPrivate := d.Flags&facts.Private != 0
	switch {
	case d.Flags&facts.Ambient != 0, d.HasModifier("declare"), strings.HasPrefix(d.Outermost, "declare "):
		return lang.Implicit // it is a global, or adds to the types of other code
	case d.Owner == nil:
		if d.Name == "default" || d.Flags&facts.Exported != 0 && isToolConfig(d.Path) {
			return lang.Implicit
		}
	case component.Is(d.Path), slices.Contains(calledByRuntime, d.Name):
		return lang.Implicit
	case d.Kind == facts.KindField && (!isPrivate || d.Flags&facts.IsStatic == 0 && !strings.HasPrefix(d.Name, "#")), d.Owner.Kind != facts.KindClass:
		return lang.Data
	case !isPrivate && (d.ExternalBase || !words.IsDistinctive(d.Name)):
		return lang.External
	}
	return lang.NoDoubt
}

func isToolConfig(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, ".") || strings.Contains(name, ".config.") || strings.Contains(name, ".conf.")
}

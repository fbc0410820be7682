package rust

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

// plainAttributes change nothing of who uses an item.
var plainAttributes = []string{"#[cfg(", "#[repr(", "#[deprecated", "#[non_exhaustive", "#[macro_export", "#[default"}

func doubt(d lang.Declared) lang.Doubt {
	attributes := strings.Count(d.Signature, "#[")
	for _, plain := range plainAttributes {
		attributes -= strings.Count(d.Signature, plain)
	}
	switch {
	case attributes > 0:
		return lang.Decorated
	case strings.HasPrefix(d.Name, "_"): // it is kept for what it does when it is made or dropped
		return lang.Implicit
	case d.Kind == facts.KindField && d.Owner != nil && strings.Contains(d.Outermost, derivesMark):
		return lang.Data // a derive may read or make it
	case strings.Contains(d.Signature, "#[cfg("):
		return lang.Variant
	}
	return lang.NoDoubt
}

// published holds for the files of a library. Those of a program are there for it alone.
func published(p lang.Project) func(string) bool {
	r := readCrates(p)
	return func(file string) bool {
		m := r.modules[file]
		return m != nil && m.crate.owner != nil && m.crate.root.file == m.crate.owner.library()
	}
}

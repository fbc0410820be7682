package kotlin

import (
	"path"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/jvm"
)

func doubt(d lang.Declared) lang.Doubt {
	switch {
	case d.HasModifier("actual", "expect"):
		return lang.Variant
	case d.HasModifier("operator", "external", "companion"), path.Ext(d.Path) == ".kts":
		return lang.Implicit
	case d.HasModifier("override") && (d.ExternalBase || d.Owner == nil): // an object is not told as an owner
		return lang.External
	case d.Kind == facts.KindMethod && d.ExternalBase && !d.HasModifier("override"): // Kotlin says what overrides
		d.ExternalBase = false
	}
	return jvm.Doubt(d)
}

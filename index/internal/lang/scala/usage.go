package scala

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/jvm"
)

var usage = lang.Usage{Doubt: doubt, Published: jvm.Published}

// calledBySyntax are the methods that patterns, calls and for expressions stand for.
var calledBySyntax = []string{"apply", "unapply", "unapplySeq", "update", "map", "flatMap", "filter", "withFilter", "foreach",
	"derived", "selectDynamic", "applyDynamic", "isEmpty", "get"}

func doubt(d lang.Declared) lang.Doubt {
	switch {
	case d.HasModifier("implicit", "given", "case", "package"), slices.Contains(calledBySyntax, d.Name):
		return lang.Implicit
	case d.Kind == facts.KindField:
		return lang.Data
	case d.HasModifier("override"), d.Owner != nil && d.ExternalBase: // also in an object, whose members count as static
		return lang.External
	}
	return jvm.Doubt(d)
}

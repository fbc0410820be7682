package kotlin

import (
	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/lang/kotlin/internal/ast"
	"skel/index/internal/syntax"
)

// Extensions and top-level functions of one name may lie in many files and classes. Each scope offers its own under a
// second name that no source can write, and a facts.Choice picks among them all.
const (
	functionPrefix = "%fun "
	propertyPrefix = "%val "
)

// An offerKey names the offers of one scope that share a name.
type offerKey struct {
	scope node
	name  string
}

func (x *extractor) offerKeyOf(n node) offerKey {
	if x.Kind(n) == ast.Fun {
		return offerKey{x.Parent(n), functionPrefix + x.nameOf(n)}
	}
	return offerKey{x.Parent(n), propertyPrefix + x.nameOf(n)}
}

func (x *extractor) noteOffer(n node, d facts.DeclID, c context) {
	if x.owner(n) == none && (x.Kind(n) != ast.Fun || !x.isTopLevel(n)) {
		return
	}
	key := x.offerKeyOf(n)
	if x.offered[key] == nil {
		scope := c.block
		if x.Kind(scope) == ast.Object && x.hasModifier(scope, "companion") {
			scope = max(syntax.Root, x.Parent(x.Parent(scope)))
		}
		x.scopes.Add(key.name, extract.Binding{From: scope, To: x.Nodes[scope].After, At: n, Meaning: facts.AsValue})
	}
	x.offered[key] = append(x.offered[key], d)
}

// offers returns those of a scope, or only the ones that other files may use.
func (x *extractor) offers(key offerKey, onlyShared bool) facts.ExprID {
	var offers []facts.ExprID
	for _, d := range x.offered[key] {
		n := x.declared[d]
		if onlyShared && x.hasModifier(n, "private") {
			continue
		}
		offers = append(offers, x.lowering.Once(x.Child(n, ast.NameField), func(node) facts.ExprID {
			offer := []facts.Property{{Name: facts.OfferedMember, Expr: x.b.Named(d)}}
			if extended := x.owner(n); extended != none {
				offer = append(offer, facts.Property{Name: facts.ReceiverMember, Expr: x.lowerType(extended)})
			}
			return x.b.Object(offer)
		}))
	}
	return x.b.Merge(offers...)
}

// publishOffers makes them findable by those who import or inherit them.
func (x *extractor) publishOffers() {
	for i, n := range x.declared {
		key := x.offerKeyOf(n)
		if all := x.offered[key]; len(all) == 0 || all[0] != facts.DeclID(i) {
			continue
		}
		switch offers := x.offers(key, true); {
		case offers <= facts.External:
		case x.isMember(n):
			jvm.Hidden(&x.b, x.marks[key.scope].owner, key.name, facts.EitherSide, offers)
		case key.scope != syntax.Root || x.isScript:
		case x.b.Str(x.b.Info().Package) == preludePackage: // a prelude's names are found as declarations
			jvm.Hidden(&x.b, facts.Top, key.name, 0, offers)
		default:
			x.b.ExportUnlisted(key.name, offers, x.Nodes[n].Line)
		}
	}
}

// preludePackage is what the prelude declares.
const preludePackage = "_prelude"

// sources returns where the offers of a name may come from at n.
func (x *extractor) sources(prefix, name string, n node, receivers []facts.ExprID) (sources []facts.ExprID) {
	offered := prefix + name
	for b := x.scopes.Find(offered, n, facts.AsValue); b != nil; b = x.scopes.Outer(b) {
		key := x.offerKeyOf(b.At)
		if _, known := x.ownOffers[key]; !known {
			x.ownOffers[key] = x.offers(key, false)
		}
		sources = append(sources, x.ownOffers[key])
	}
	for _, r := range receivers {
		sources = append(sources, x.b.Member(r, offered))
	}
	for _, imported := range x.imported[name] {
		sources = append(sources, x.b.Member(imported.owner, prefix+imported.name))
	}
	return append(sources, x.b.Global(offered))
}

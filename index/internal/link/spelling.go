package link

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/route"
)

// maxSpelled bounds a name that is put together from constants.
const maxSpelled = 400

// A filling is what one call gives to the slots of a function's string.
type filling struct {
	arguments []string
	hasNamed  bool // so a slot past the arguments has some value, rather than its default
}

// spell puts the pieces of a string together, with a gap for each that is no constant.
func (l *linker) spell(file graph.FileID, pieces facts.List) string {
	return l.spellIn(scope{file: file}, l.facts(file).List(pieces), filling{})
}

func (l *linker) spellIn(in scope, pieces []uint32, given filling) (spelled string) {
	if !l.enter() {
		return route.Gap
	}
	defer l.leave()
	for _, piece := range pieces {
		switch e := l.facts(in.file).Exprs[piece]; {
		case e.Op == facts.OpFilled:
			spelled += l.spellResult(in, e, given)
		case e.Op != facts.OpSlot:
			spelled += l.spellPiece(in, facts.ExprID(piece))
		case e.B != 0:
			if int(e.N) < len(given.arguments) && given.arguments[e.N] != "" {
				spelled += l.spellIn(in, l.facts(in.file).List(facts.List(e.B)), given)
			}
		case int(e.N) < len(given.arguments):
			spelled += given.arguments[e.N]
		case given.hasNamed:
			spelled += route.Gap
		default: // a default is not known, and may be a fixed part of the path
			return route.Gap
		}
		if len(spelled) > maxSpelled {
			return route.Gap
		}
	}
	return spelled
}

func (l *linker) spellPiece(in scope, piece facts.ExprID) string {
	whole := l.hiddenPath(in, piece)
	if whole == nil {
		for _, e := range l.refer(in, piece, facts.AsValue) {
			if l.isProjectSymbol(e.at) && l.decl(e.at).Value != 0 {
				return l.spell(e.at.File, l.decl(e.at).Value)
			}
		}
		whole = l.eval(in, piece)
	}
	var texts []string
	if whole != nil && whole.form == tuple { // pieces that another declaration puts together
		f := l.facts(whole.file)
		return l.spellIn(whole.scope, f.List(facts.List(f.Exprs[whole.id].B)), filling{})
	}
	l.eachPart(whole, func(v *value) {
		if v.form == text {
			texts = append(texts, l.facts(v.file).Str(facts.Str(v.id)))
		}
	})
	if len(slices.Compact(texts)) != 1 {
		return route.Gap
	}
	return texts[0]
}

// hiddenPath returns the pieces that the owner of a member keeps for it, or nil; see facts.PathPrefix.
func (l *linker) hiddenPath(in scope, piece facts.ExprID) *value {
	f := l.facts(in.file)
	e := f.Exprs[piece]
	if e.Op != facts.OpMember {
		return nil
	}
	owner := l.eval(in, facts.ExprID(e.A))
	if owner == nil || owner.form != object && owner.form != merge && owner.form != instance {
		return nil
	}
	pieces := l.typeOfAll(l.member(owner, facts.PathPrefix+f.Str(facts.Str(e.B)), facts.AsValue), false)
	if pieces == nil || pieces.form != tuple {
		return nil
	}
	return pieces
}

// spellResult spells what a Filled returns.
func (l *linker) spellResult(in scope, call facts.Expr, given filling) string {
	function := l.onlyFunction(in, facts.ExprID(call.A))
	if function.at.Decl == facts.Top || l.decl(function.at).Value == 0 {
		return route.Gap
	}
	pieces := l.facts(function.at.File).List(l.decl(function.at).Value)
	return l.spellIn(scope{function.at.File, function.bindings}, pieces, l.fillingOf(in, call, given))
}

// onlyFunction returns the function of the project that callee refers to, unless it may as well be another.
// A method is bound to its receiver, so that an inherited one reads the fields of the subclass.
func (l *linker) onlyFunction(in scope, callee facts.ExprID) entity {
	found := l.refer(in, callee, facts.AsValue)
	if len(found) != 1 || !l.isProjectSymbol(found[0].at) || !l.decl(found[0].at).Kind.Callable() {
		return entity{}
	}
	function := entity{at: found[0].at}
	if e := l.facts(in.file).Exprs[callee]; e.Op == facts.OpMember {
		if receiver := l.eval(in, facts.ExprID(e.A)); receiver != nil && receiver.form == instance {
			function.bindings = &bindings{owner: scope{file: function.at.File}, holder: l.decl(function.at).Parent, receiver: receiver}
		}
	}
	return function
}

func (l *linker) fillingOf(in scope, call facts.Expr, given filling) filling {
	f, own := l.facts(in.file), filling{hasNamed: call.Variadic}
	for _, argument := range f.List(facts.List(call.B)) {
		own.arguments = append(own.arguments, l.spellIn(in, f.List(facts.List(f.Exprs[argument].B)), given))
	}
	return own
}

// spellRelayed returns the URL that the callee of a Relayed site requests, and by which methods. It is a gap if the
// callee makes no request of its parameter, or several that differ.
func (l *linker) spellRelayed(f *facts.File, site *facts.KeySite) (url string, verbs facts.Verbs) {
	in, call := scope{file: l.file}, f.Exprs[f.List(site.Pieces)[0]]
	if call.Op != facts.OpFilled {
		return route.Gap, 0
	}
	function := l.onlyFunction(in, facts.ExprID(call.A))
	if function.at.Decl == facts.Top {
		return route.Gap, 0
	}
	callee := l.facts(function.at.File)
	for request := range callee.Children(function.at.Decl, facts.RequestMember) {
		value := callee.List(callee.Decls[request].Value)
		own := l.spellIn(scope{function.at.File, function.bindings}, value[1:], l.fillingOf(in, call, filling{}))
		if url != "" && own != url {
			return route.Gap, 0
		}
		url = own
		verbs |= parseVerbs(callee.Str(facts.Str(callee.Exprs[value[0]].A)))
	}
	if url == "" {
		return route.Gap, 0
	}
	if verbs == 0 && len(f.List(facts.List(call.B))) == 1 && !call.Variadic { // nothing is given that could name a method
		verbs = facts.ParseVerb("GET")
	}
	return url, verbs
}

func parseVerbs(list string) (verbs facts.Verbs) {
	for name := range strings.SplitSeq(list, ",") {
		verbs |= facts.ParseVerb(name)
	}
	return verbs
}

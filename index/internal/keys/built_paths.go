package keys

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/route"
)

// A client often does not write a path where it makes the request. It takes the path from a table, or from a function
// that builds it, or it hands the path to a function that makes the request. Those are often in other files, so each
// file only keeps the pieces that it sees, and the linker puts them together.

// A PathSource is a Source whose paths are followed through functions.
type PathSource[N comparable] interface {
	// Argument returns a positional argument of a Call, or none. It is asked of every call, so it must be cheap.
	Argument(call N, position int) N
	// Parameter returns the declared function of which a Name is a parameter that is never assigned to, or Top.
	// Like Expr, it is not called during the walk.
	Parameter(n N) (function facts.DeclID, position int)
}

// mayBuildPath reports whether the linker may find the string that a call returns. Only positions tell it which
// argument goes where, so none that is passed by name may be a string.
func (f *Finder[N]) mayBuildPath(call N) bool {
	return f.paths != nil && f.calleeName(call) != "" && !f.buildsKey(call, facts.KeyRoute) &&
		!slices.ContainsFunc(f.src.Entries(call), func(e Entry[N]) bool { return f.isString(e.Value) })
}

func (f *Finder[N]) isString(n N) bool { return f.src.Form(n) == Text || f.src.Form(n) == Joined }

// isURL reports whether n makes an object of a path that is written out, as new URL("api/orders", base) does.
func (f *Finder[N]) isURL(n N) bool {
	return f.src.Form(n) == Call && f.calleeName(n) == "URL" && f.isString(f.part(n, 0))
}

// piecesOfURL returns the pieces of its path. One that does not start with a slash follows the base's own.
func (f *Finder[N]) piecesOfURL(url N, depth int) []Piece[N] {
	pieces := f.piecesOf(f.part(url, 0), true, depth)
	if len(pieces) == 0 || f.part(url, 1) == f.none {
		return pieces
	}
	if first := pieces[0].Text; first != "" && !strings.HasPrefix(first, "/") && !strings.Contains(first, "://") {
		pieces[0].Text = "/" + strings.TrimPrefix(first, "./")
	}
	return pieces
}

// An Appendix is a string that a function appends to its path. If names the parameter that must have a value for that.
type Appendix[N comparable] struct{ Value, If N }

// Path returns the pieces of a string and its appendices if they look like a path, and else none. If a function returns
// them, its parameters are left for the linker to fill, and the result is that function's facts.Decl.Value.
func (f *Finder[N]) Path(value N, function facts.DeclID, appendices ...Appendix[N]) []facts.ExprID {
	if len(f.table.all) == 0 || !f.isString(value) || !strings.Contains(f.src.Text(value), "/") || len(appendices) > maxPieces {
		return nil
	}
	pieces := f.piecesOf(value, true, 0)
	text, _ := f.outline(pieces)
	isPath := route.IsLocal(text) || strings.HasPrefix(text, route.Gap)
	if !isPath || len(text) > maxConstantLength || len(pieces) > maxPieces || strings.ContainsAny(text, " \n") {
		return nil
	}
	lowered := f.lowerIn(function, pieces, maxInlined)
	for _, appendix := range appendices {
		added := f.lowerIn(function, f.piecesOf(appendix.Value, true, 0), maxInlined)
		if len(added) == 0 {
			return nil
		}
		if appendix.If != f.none {
			// A parameter that is not itself appended is a switch, whose value the linker does not know.
			owner, position := f.paths.Parameter(appendix.If)
			if owner != function || !slices.Contains(added, f.b.Slot(position)) {
				return nil
			}
			added = []facts.ExprID{f.b.Slot(position, added...)}
		}
		lowered = append(lowered, added...)
	}
	return lowered
}

// lowerIn lowers pieces that may name the parameters of a function. depth bounds the calls within calls.
func (f *Finder[N]) lowerIn(function facts.DeclID, pieces []Piece[N], depth int) []facts.ExprID {
	lowered := make([]facts.ExprID, len(pieces))
	for i, piece := range pieces {
		switch {
		case piece.Text != "":
			lowered[i] = f.b.String(piece.Text)
		case piece.Node == f.none:
		case f.paths != nil && f.src.Form(piece.Node) == Call:
			lowered[i] = f.lowerCall(function, piece.Node, depth)
		default:
			lowered[i] = f.lowerName(function, piece.Node)
		}
	}
	return lowered
}

func (f *Finder[N]) lowerName(function facts.DeclID, n N) facts.ExprID {
	if function != facts.Top && f.src.Form(n) == Name {
		if owner, position := f.paths.Parameter(n); owner == function {
			return f.b.Slot(position)
		}
	}
	return f.src.Expr(n)
}

func (f *Finder[N]) lowerCall(function facts.DeclID, call N, depth int) facts.ExprID {
	callee := f.src.Expr(f.src.Inner(call))
	if depth == 0 || callee == facts.Unknown || f.b.IsPlain(callee) {
		return facts.Unknown
	}
	var arguments []facts.ExprID
	for _, argument := range f.src.Parts(call) {
		pieces := f.piecesOf(argument, true, maxInlined)
		isNull := f.src.Form(argument) == Plain && !strings.ContainsAny(f.src.Text(argument), "0123456789")
		if len(pieces) == 0 && f.src.Form(argument) != Text && !isNull || len(pieces) > maxPieces {
			pieces = []Piece[N]{{}}
		}
		arguments = append(arguments, f.b.Tuple(f.lowerIn(function, pieces, depth-1)...))
	}
	return f.b.Filled(callee, arguments, len(f.src.Entries(call)) > 0)
}

// mayBeTableEntry reports whether a request of a common shape is worth the linker's time, although nothing in it looks
// like a path. With a router or a function in it, it is rather a registration.
func (f *Finder[N]) mayBeTableEntry(k *key[N]) bool {
	return !slices.ContainsFunc(k.handlers, f.isFunction) && !f.isRouter(f.receiverOf(k.scope))
}

// startsAtSymbol reports whether n is reached from a declaration or an import, rather than from a value that is passed.
func (f *Finder[N]) startsAtSymbol(n N) bool {
	if f.src.Form(n) == Call {
		n = f.src.Inner(n)
	}
	e := f.b.Expr(f.src.Expr(n))
	for range maxRouterSteps {
		if e.Op != facts.OpMember && e.Op != facts.OpFirst {
			break
		}
		e = f.b.Expr(facts.ExprID(e.A))
	}
	return e.Op == facts.OpNamed || e.Op == facts.OpModule || e.Op == facts.OpSelf
}

// A relay is a request whose path may be a parameter of the function that makes it.
type relay[N comparable] struct {
	pieces    []Piece[N]
	parameter N
	verbs     facts.Verbs
}

// noteRelay reports whether a call that fits the rule of a request may be a relay.
func (f *Finder[N]) noteRelay(m match[N]) bool {
	if f.paths == nil || m.Kind != facts.KeyRoute || m.Side != Trigger || m.Key != ByString || m.Property != "" {
		return false
	}
	argument := f.argument(m.call, m.Argument, m.Named)
	if f.src.Form(argument) == Member || f.src.Form(argument) == Name && !namesPath(f.src.Name(argument)) {
		return false
	}
	pieces := f.piecesOf(argument, true, maxInlined)
	parameter := f.pathAmong(pieces, maxInlined)
	if parameter == f.none || len(pieces) > maxPieces || slices.ContainsFunc(f.src.Parts(m.call), f.isFunction) || f.isRouter(f.receiverOf(m.call)) {
		return false
	}
	f.relays = append(f.relays, relay[N]{pieces, parameter, f.verbsOf(m)})
	return true
}

// pathAmong returns the last Name among pieces and their arguments that is called like a path, or none.
func (f *Finder[N]) pathAmong(pieces []Piece[N], depth int) N {
	for _, piece := range slices.Backward(pieces) {
		form := f.src.Form(piece.Node)
		if form == Name && namesPath(f.src.Name(piece.Node)) {
			return piece.Node
		}
		if form != Call || depth == 0 {
			continue
		}
		if found := f.pathAmong(f.piecesOf(f.part(piece.Node, 0), true, 0), depth-1); found != f.none {
			return found
		}
	}
	return f.none
}

// namesPath tells the parameter of a request's wrapper from the key of any other function that calls a "get".
func namesPath(name string) bool {
	return slices.ContainsFunc([]string{"path", "url", "uri", "endpoint", "route"}, func(word string) bool {
		return len(name) >= len(word) && strings.EqualFold(name[len(name)-len(word):], word)
	})
}

// declareRelays gives each function that requests a path which it is given a facts.RequestMember.
func (f *Finder[N]) declareRelays() {
	for _, r := range f.relays {
		if function, _ := f.paths.Parameter(r.parameter); function != facts.Top {
			verbs := []facts.ExprID{f.b.String(r.verbs.String())}
			f.declareHidden(function, facts.RequestMember, f.b.List(append(verbs, f.lowerIn(function, r.pieces, maxInlined)...)))
		}
	}
	f.relays = f.relays[:0]
}

// addRelayed records a call that fits no rule but is given a path. It is a request if its callee proves to be a relay.
func (f *Finder[N]) addRelayed(call N, owner facts.DeclID) {
	if f.paths == nil || len(f.table.all) == 0 {
		return
	}
	isPath := func(n N) bool { return f.isRootedString(n) || f.isURL(n) }
	path := f.paths.Argument(call, 0)
	if !isPath(path) {
		path = f.paths.Argument(call, 1) // after the method
	}
	if !isPath(path) || !f.mayBuildPath(call) {
		return
	}
	s := site[N]{pieces: []Piece[N]{{Node: call}}, KeySite: facts.KeySite{Decl: owner, Line: f.line(path), Kind: facts.KeyRoute,
		Flags: facts.Relayed | facts.Rooted | facts.IfRegistered}}
	arguments := f.src.Parts(call)
	s.Verbs = facts.ParseVerb(f.leadingText(arguments[0])) | f.verbsIn(f.entry(call, verbLabels...))
	for _, argument := range arguments {
		if f.src.Form(argument) == Object {
			s.Verbs |= f.verbsIn(f.entry(argument, verbLabels...))
		}
	}
	f.pending = append(f.pending, s)
}

// isRootedString reports whether n is a string that is written with a slash at its start, after any mark of a format.
func (f *Finder[N]) isRootedString(n N) bool {
	if !f.isString(n) {
		return false
	}
	text := strings.TrimPrefix(f.src.Text(n), "f")
	return len(text) > 1 && text[1] == '/' && strings.ContainsAny(text[:1], "\"'`")
}

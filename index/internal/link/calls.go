package link

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A callSite holds the expressions that a function or generic type is applied to.
type callSite struct {
	scope
	typeArgs, args []uint32
}

func (l *linker) siteOf(in scope, call facts.Expr) callSite {
	list := l.facts(in.file).List(facts.List(call.B))
	return callSite{scope: in, typeArgs: list[:call.N], args: list[call.N:]}
}

// parts takes a function value apart.
func (l *linker) parts(fn *value) (e facts.Expr, typeParams, params []uint32) {
	f := l.facts(fn.file)
	e = f.Exprs[fn.id]
	list := f.List(facts.List(e.B))
	return e, list[:e.N], list[e.N:]
}

// signature returns the function that calling v with so many arguments calls, or nil.
func (l *linker) signature(v *value, arguments int) *value {
	var best *value
	bestMisfit := 0
	consider := func(fn *value) {
		if fn.form != function {
			return
		}
		e, _, params := l.parts(fn)
		misfit := len(params) - arguments // parameters that are left over may be optional
		if misfit < 0 && e.Variadic {
			misfit = 0
		} else if misfit < 0 {
			misfit = 100 - misfit
		}
		if best == nil || misfit < bestMisfit {
			best, bestMisfit = fn, misfit
		}
	}
	l.eachPart(v, func(part *value) {
		switch part.form {
		case module:
			l.eachPart(l.typeOfAll(l.whole(part, facts.AsValue), false), consider)
		case instance, object:
			l.eachPart(l.typeOfAll(l.member(part, facts.CallMember, facts.AsValue), false), consider)
		default:
			consider(part)
		}
	})
	return best
}

func (l *linker) call(callee *value, site callSite) *value {
	return l.mapUnion(callee, func(v *value) *value {
		if fn := l.signature(v, len(site.args)); fn != nil {
			return l.result(fn, site)
		}
		if made := l.construct(v, site); made != foreign {
			return made
		}
		return nil // a stranger's function may well return one of ours
	})
}

// returnedReceiver returns the instance that a method is called on, if the method returns it. That may be
// of a subclass, which the method does not know.
func (l *linker) returnedReceiver(in scope, method facts.ExprID, fn *value) *value {
	access := l.facts(in.file).Exprs[method]
	if fn == nil || fn.form != function || access.Op != facts.OpMember {
		return nil
	}
	exprs := l.facts(fn.file).Exprs
	result := exprs[exprs[fn.id].A]
	if result.Op != facts.OpSelf {
		return nil
	}
	receiver, found := l.eval(in, facts.ExprID(access.A)), l.refer(in, method, facts.AsValue)
	if receiver == nil || receiver.form != instance && receiver.form != merge || len(found) != 1 || found[0].at.File != fn.file {
		return nil
	}
	if decl := l.decl(found[0].at); decl.Parent != facts.DeclID(result.A) || decl.Flags&facts.IsStatic != 0 {
		return nil
	}
	return receiver
}

func (l *linker) get(found []entity, site callSite) *value {
	if isForeign(found) {
		return nil // a stranger's member may well hold one of ours
	}
	return l.mapUnion(l.typeOfAll(found, false), func(v *value) *value {
		if v.form != function && (v.form != merge || v.parts[0].form != function) {
			return v
		}
		if fn := l.signature(v, 0); fn != nil && l.accepts(fn.file, facts.ExprID(fn.id), 0) {
			return l.result(fn, site)
		}
		return v
	})
}

// accepts reports whether a value of type t takes so many arguments, as what is no Func may.
func (l *linker) accepts(file graph.FileID, t facts.ExprID, arguments int) bool {
	f := l.facts(file)
	e := f.Exprs[t]
	if e.Op != facts.OpFunc {
		return true
	}
	params := len(f.List(facts.List(e.B))) - int(e.N)
	return arguments == params || e.Variadic && arguments >= params-1
}

func (l *linker) applied(fn *value, site callSite) scope {
	_, typeParams, params := l.parts(fn)
	return bind(fn.scope, typeParams, params, site)
}

func (l *linker) result(fn *value, site callSite) *value {
	e, _, _ := l.parts(fn)
	return l.eval(l.applied(fn, site), facts.ExprID(e.A))
}

func (l *linker) construct(class *value, site callSite) *value {
	if class == nil || !l.enter() {
		return nil
	}
	defer l.leave()
	switch class.form {
	case opaque:
		return foreign
	case static:
		return l.newInstance(class.place(), site)
	case module:
		return l.construct(l.typeOfAll(l.whole(class, facts.AsValue), false), site)
	case instance, object:
		if fn := l.signature(l.typeOfAll(l.member(class, facts.NewMember, facts.AsValue), false), len(site.args)); fn != nil {
			return l.result(fn, site)
		}
	case union, merge:
		made := make([]*value, len(class.parts))
		for i, part := range class.parts {
			made[i] = l.construct(part, site)
		}
		return l.combine(class.form, made)
	}
	return nil
}

func (l *linker) newInstance(class graph.Place, site callSite) *value {
	f, in := l.facts(class.File), scope{file: class.File}
	if typeParams := f.List(f.Decls[class.Decl].TypeParams); len(typeParams) > 0 {
		var params []uint32
		if len(site.args) > 0 {
			if constructor := l.constructor(class, len(site.args)); constructor != nil {
				_, _, params = l.parts(constructor)
			}
		}
		in = bind(in, typeParams, params, site)
	}
	return l.newValue(instance, in, uint32(class.Decl))
}

func (l *linker) constructor(class graph.Place, arguments int) *value {
	decls := l.facts(class.File).Decls
	for d := class.Decl + 1; int(d) < len(decls) && decls[d].Line <= decls[class.Decl].End; d++ {
		if decls[d].Parent == class.Decl && decls[d].Kind == facts.KindConstructor {
			return l.signature(l.typeOf(entity{at: graph.Place{File: class.File, Decl: d}}), arguments)
		}
	}
	return nil
}

func (l *linker) parameter(fn *value, index int) *value {
	if fn == nil {
		return nil
	}
	e, _, params := l.parts(fn)
	if e.Variadic {
		index = min(index, len(params)-1)
	}
	if index < 0 || index >= len(params) {
		return nil
	}
	return l.eval(fn.scope, facts.ExprID(params[index]))
}

// expectedArgument returns the declared type of the parameter that receives an argument.
func (l *linker) expectedArgument(in scope, call facts.Expr, index int) *value {
	if call.Op == facts.OpUnwrap { // an awaited call
		call = l.facts(in.file).Exprs[call.A]
	}
	if call.Op != facts.OpCall && call.Op != facts.OpNew {
		return nil
	}
	callee, site := l.eval(in, facts.ExprID(call.A)), l.siteOf(in, call)
	if fn := l.signature(callee, len(site.args)); fn != nil {
		in := l.applied(fn, site)
		// "T extends Action" expects an Action: what T stands for would be the argument itself.
		if _, _, params := l.parts(fn); index < len(params) {
			if declared := l.facts(fn.file).Exprs[params[index]]; declared.Op == facts.OpTypeParam {
				if constraint := l.eval(in, facts.ExprID(declared.A)); constraint != nil && constraint != foreign {
					return l.combine(merge, []*value{constraint, l.parameter(l.newValue(function, in, fn.id), index)})
				}
			}
		}
		return l.parameter(l.newValue(function, in, fn.id), index)
	}
	if made := l.construct(callee, site); made != nil && made.form == instance {
		if fn := l.constructor(made.place(), len(site.args)); fn != nil {
			return l.parameter(l.newValue(function, made.scope, fn.id), index)
		}
	}
	return nil
}

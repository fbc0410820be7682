package link

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// eval returns the type of an expression. A cycle evaluates to unknown.
func (l *linker) eval(in scope, id facts.ExprID) *value {
	switch id {
	case facts.Unknown:
		return nil
	case facts.External:
		return external
	}
	if e := &l.facts(in.file).Exprs[id]; e.Op == facts.OpScalar { // cheaper to make than to remember
		return l.scalar(in.file, facts.Str(e.A), e.B)
	}
	key := memoKey{file: in.file, expr: id}
	own := in.bindings == nil && in.file == l.file
	var v *value
	if own {
		v = l.own[id]
	} else if in.bindings == nil {
		v = l.others[key]
	}
	if v == pending {
		return nil
	}
	if v != nil || !l.enter() {
		return v
	}
	remember := func(v *value) {
		if own {
			l.own[id] = v
		} else if in.bindings == nil {
			l.others[key] = v
		}
	}
	remember(pending)
	v = l.compute(in, id)
	if v != nil || l.steps > maxSteps { // what ran out of steps may be tried again
		remember(v)
	}
	l.leave()
	return v
}

func (l *linker) compute(in scope, id facts.ExprID) *value {
	f := l.facts(in.file)
	e := f.Exprs[id]
	a := facts.ExprID(e.A)
	switch e.Op {
	case facts.OpForeign:
		return external
	case facts.OpNamed, facts.OpGlobal, facts.OpBuiltin, facts.OpMember, facts.OpFirst, facts.OpRetyped, facts.OpSuited, facts.OpChoice:
		return l.typeOfAll(l.referLeniently(in, id, facts.AsValue), e.Op == facts.OpGlobal)
	case facts.OpModule:
		return l.module(in.file, int(e.A))
	case facts.OpFixed:
		return l.eval(scope{file: in.file}, a)
	case facts.OpStatic:
		return l.newValue(static, scope{file: in.file}, e.A)
	case facts.OpSelf:
		return l.self(in, facts.DeclID(e.A))
	case facts.OpSuper:
		return l.newValue(super, in, e.A)
	case facts.OpFunc:
		return l.newValue(function, in, uint32(id))
	case facts.OpObject:
		return l.newValue(object, in, uint32(id))
	case facts.OpTuple:
		return l.newValue(tuple, in, uint32(id))
	case facts.OpString:
		return l.newValue(text, in, e.A)
	case facts.OpInstance:
		site := callSite{scope: in, typeArgs: f.List(facts.List(e.B))}
		return l.named(l.instantiate(l.referLeniently(in, a, facts.AsType), site), in, a)
	case facts.OpTypeParam:
		return l.typeArgument(in, id)
	case facts.OpUnion:
		return l.combine(union, l.evalAll(in, f.List(facts.List(e.B))))
	case facts.OpMerge:
		return l.combine(merge, l.evalAll(in, f.List(facts.List(e.B))))
	case facts.OpCall:
		callee := l.eval(in, a)
		if receiver := l.returnedReceiver(in, a, callee); receiver != nil {
			return receiver
		}
		site := l.siteOf(in, e)
		if chosen, extended := l.extensionCall(a, site); len(chosen) > 0 {
			return l.results(chosen, extended)
		}
		if chosen := l.chosenMethods(a, site); len(chosen) > 0 {
			return l.results(chosen, site)
		}
		return l.call(callee, site)
	case facts.OpGet:
		return l.get(l.referLeniently(in, a, facts.AsValue), l.siteOf(in, e))
	case facts.OpNew:
		return l.named(l.construct(l.eval(in, a), l.siteOf(in, e)), in, a)
	case facts.OpArgument:
		return l.expectedArgument(in, f.Exprs[a], int(e.N))
	case facts.OpParam:
		return l.parameter(l.signature(l.eval(in, a), 0), int(e.N))
	case facts.OpElement:
		return l.element(l.eval(in, a), int(e.N))
	case facts.OpFilter:
		return l.filter(l.eval(in, a), l.eval(in, facts.ExprID(e.B)), e.N == 1)
	case facts.OpOffer:
		return l.bestOffer(in, a, facts.ExprID(e.B))
	case facts.OpUnwrap:
		return l.mapUnion(l.eval(in, a), func(v *value) *value {
			if found := l.member(v, f.Str(facts.Str(e.B)), facts.AsValue); len(found) > 0 && !isExternal(found[0].value) {
				return l.typeOfAll(found, false)
			}
			return v
		})
	default:
		return nil
	}
}

func (l *linker) evalAll(in scope, ids []uint32) []*value {
	values := make([]*value, len(ids))
	for i, id := range ids {
		values[i] = l.eval(in, facts.ExprID(id))
	}
	return values
}

func (l *linker) element(of *value, index int) *value {
	return l.mapUnion(of, func(v *value) *value {
		for _, part := range append([]*value{v}, v.parts...) {
			if part.form == tuple {
				f := l.facts(part.file)
				if elements := f.List(facts.List(f.Exprs[part.id].B)); index < len(elements) {
					return l.eval(part.scope, facts.ExprID(elements[index]))
				}
			}
		}
		return l.typeOfAll(l.member(v, facts.IndexMember, facts.AsValue), false)
	})
}

// typeOf returns the type of the value that e is. Overloads and merged declarations make a merge.
func (l *linker) typeOf(e entity) *value {
	if e.value != nil || e.at.Decl == facts.Top {
		return e.value
	}
	f, in := l.facts(e.at.File), scope{e.at.File, e.bindings}
	own := &f.Decls[e.at.Decl]
	if own.Flags&facts.Merged == 0 || e.isChosen {
		return l.eval(in, own.Type)
	}
	var parts []*value
	for d := range f.Children(own.Parent, f.Name(e.at.Decl)) {
		decl := &f.Decls[d]
		if d == e.at.Decl || sharesValue(own, decl) {
			parts = append(parts, l.eval(in, decl.Type))
		}
		if len(parts) == graph.MaxOverloads {
			break
		}
	}
	return l.combine(merge, parts)
}

// sharesValue reports whether other is an overload of its namesake own, or merges with it.
func sharesValue(own, other *facts.Decl) bool {
	if (own.Flags|other.Flags)&facts.Apart != 0 {
		return false
	}
	if own.Flags&facts.SignatureOnly != 0 && other.Flags&facts.SignatureOnly == 0 && other.Kind.Callable() {
		return false // calls do not see the implementation's own signature
	}
	if own.Meaning == facts.AsMethod || own.Meaning == 0 && own.Kind == facts.KindConstructor {
		return other.Meaning == own.Meaning && other.Kind == own.Kind
	}
	return other.Meaning&facts.AsValue != 0 && other.Receiver == own.Receiver &&
		(other.Flags^own.Flags)&facts.IsStatic == 0 && (other.Flags|own.Flags)&facts.Local == 0
}

// typeOfAll is the type of several entities: alternatives, or with merged the parts of one global.
func (l *linker) typeOfAll(entities []entity, merged bool) *value {
	if len(entities) == 1 {
		return l.typeOf(entities[0])
	}
	parts := make([]*value, len(entities))
	for i, e := range entities {
		parts[i] = l.typeOf(e)
	}
	if merged {
		return l.combine(merge, parts)
	}
	return l.combine(union, parts)
}

// instantiate returns a value of the type that the entities declare together.
func (l *linker) instantiate(entities []entity, site callSite) *value {
	parts := make([]*value, len(entities))
	for i, e := range entities {
		if e.at.Decl == facts.Top {
			parts[i] = l.construct(e.value, site)
			continue
		}
		f := l.facts(e.at.File)
		decl := &f.Decls[e.at.Decl]
		if t := f.Exprs[decl.Type]; t.Op == facts.OpStatic {
			parts[i] = l.newInstance(graph.Place{File: e.at.File, Decl: facts.DeclID(t.A)}, site)
		} else if t.Op == facts.OpString { // an enum's member is a type too
			parts[i] = l.typeOf(e)
		} else if decl.Kind == facts.KindType {
			parts[i] = l.eval(bind(scope{file: e.at.File}, f.List(decl.TypeParams), nil, site), decl.Type)
		} else {
			parts[i] = l.construct(l.typeOf(e), site)
		}
	}
	if len(parts) > 1 && l.isVariant(entities[0]) {
		return l.combine(union, parts)
	}
	return l.combine(merge, parts)
}

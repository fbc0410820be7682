package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// A call of a client's method is a use of the rpc, and a handler overrides it. Generated code does neither: it only
// carries the call.

// linkRemoteCall reports whether a use, which refers to found, is of an rpc.
func (l *linker) linkRemoteCall(f *facts.File, use facts.Use, found []entity) bool {
	access := f.Exprs[use.Expr]
	if access.Op != facts.OpMember || use.Role > facts.RoleCall {
		return false
	}
	name, receiver, before := f.Str(facts.Str(access.B)), facts.ExprID(access.A), len(l.refs)
	for _, g := range l.generators {
		rpcs := g.rpcs[name]
		if len(rpcs) == 0 || slices.ContainsFunc(found, l.isHandwritten) {
			continue
		}
		s := l.newOriginSearch(g.Configures)
		s.follow(l.file, receiver)
		if len(found) > 0 && l.isProjectSymbol(found[0].at) {
			s.followDecl(graph.Place{File: found[0].at.File, Decl: l.decl(found[0].at).Parent})
		}
		value := l.eval(scope{file: l.file}, receiver)
		if isExternal(value) && value.id != 0 { // whose name has come through a container
			s.found = append(s.found, origin{l.typeName(value), l.files[value.file].Path})
		}
		ref := graph.Ref{From: use.From, Line: use.Line, Role: use.Role}
		matches := matching(rpcs, g.Clients, s.found)
		// A receiver of which nothing is known, as an untyped parameter, may be the client that the file makes.
		if value == nil && len(s.found) == 0 && use.Role == facts.RoleCall && !l.environment(l.file).builtinMembers[name] {
			ref.Link, matches = graph.Guess, matching(rpcs, g.Clients, l.namesUsed(f))
		}
		if len(matches) > 0 {
			l.addRPCEdges(ref, matches)
			break
		}
	}
	return len(l.refs) > before
}

// linkRemoteHandler makes method d of owner override the rpc that it handles.
func (l *linker) linkRemoteHandler(f *facts.File, d facts.DeclID, owner graph.Place) {
	decl := &f.Decls[d]
	if decl.Kind != facts.KindMethod || decl.Flags&(facts.Abstract|facts.IsStatic|facts.Private) != 0 || owner.Decl == facts.Top {
		return
	}
	for _, g := range l.generators {
		rpcs := g.rpcs[f.Name(d)]
		if len(rpcs) == 0 {
			continue
		}
		var unnamed []rpcMatch // what the method may handle though its type inherits from no server
		if g.Structural {
			unnamed, rpcs = l.takingRequest(f, decl, g, rpcs), nil
			for _, m := range unnamed {
				rpcs = append(rpcs, m.rpc)
			}
		} else if g.Registrars != "" {
			unnamed = matching(rpcs, g.Registrars, l.namesUsed(f))
		}
		s := l.newOriginSearch("")
		s.followDecl(owner)
		ref := graph.Ref{From: d, Line: decl.Line, Role: facts.RoleOverrides}
		matches := matching(rpcs, g.Servers, s.found)
		if len(matches) == 0 && !l.callsRPC(d, rpcs) {
			matches, ref.Link = l.servedBy(owner, g, unnamed)
		}
		if len(matches) > 0 {
			l.addRPCEdges(ref, matches)
			return
		}
	}
}

// takingRequest returns the rpcs whose request or stream a method takes. One that takes options besides is a client's.
func (l *linker) takingRequest(f *facts.File, method *facts.Decl, g generator, rpcs []rpc) (matches []rpcMatch) {
	fn := f.Exprs[method.Type]
	if fn.Op != facts.OpFunc || fn.Variadic {
		return nil
	}
	s := l.newOriginSearch("")
	s.unwraps = true
	s.followEach(l.file, f.List(facts.List(fn.B)))
	for i, r := range rpcs {
		matches = append(matches, matching(rpcs[i:i+1], r.request+" "+g.Streams, s.found)...)
	}
	return matches
}

// callsRPC tells a method that wraps a client from a handler.
func (l *linker) callsRPC(d facts.DeclID, rpcs []rpc) bool {
	return slices.ContainsFunc(l.refs, func(ref graph.Ref) bool {
		return ref.From == d && slices.ContainsFunc(rpcs, func(r rpc) bool { return r.at == ref.To })
	})
}

// servedBy keeps the candidates of whose service a type has every method. With only most of them, as when the schema
// has just gained an rpc, it is a guess.
func (l *linker) servedBy(owner graph.Place, g generator, candidates []rpcMatch) ([]rpcMatch, graph.Link) {
	var whole, most []rpcMatch
	self := l.newValue(instance, scope{file: owner.File}, uint32(owner.Decl))
	for _, m := range candidates {
		methods, held := g.methods[m.service(l.files)], 0
		for _, name := range methods {
			l.resetBudget()
			if slices.ContainsFunc(l.member(self, name, facts.AsValue), l.isHandwritten) {
				held++
			}
		}
		if held == len(methods) {
			whole = append(whole, m)
		} else if 2*held > len(methods) {
			most = append(most, m)
		}
	}
	if len(whole) > 0 {
		return whole, graph.Direct
	}
	return most, graph.Guess
}

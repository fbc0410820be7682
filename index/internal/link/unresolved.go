package link

import (
	"math"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// noteUnresolved keeps the name of a member that was not found, for guesses and for what answers own up to.
func (l *linker) noteUnresolved(f *facts.File, use facts.Use) {
	e, called := f.Exprs[use.Expr], mayCall(f, use)
	if e.Op == facts.OpFirst && (called || f.Exprs[e.A].Op == facts.OpSuited) {
		e = f.FirstReading(use.Expr)
	}
	if e.Op != facts.OpMember || !use.Role.IsUse() {
		l.countCall(use, false)
		return
	}
	name, imported := facts.Str(e.B), f.Exprs[e.A].Op == facts.OpModule
	steps := l.stepsFromExternal(f, facts.ExprID(e.A))
	isBuiltin := l.environment(l.file).builtinMembers[f.Str(name)]
	l.countCall(use, steps > 0 || isBuiltin && !imported)
	// What a dependency's function returns may be the project's own value. What lies deeper in it hardly is.
	if steps <= 1 {
		l.addUnresolved(f, use, graph.Unresolved{Name: name, Imported: imported, Counted: !imported && (!called || isBuiltin || steps > 0)})
	}
}

// noteExternal is for a use that leads out of the project. A name that nothing binds may still be the project's, in a
// language where a build tool can supply the import.
func (l *linker) noteExternal(f *facts.File, use facts.Use) {
	if f.IsOperator(use) {
		return
	}
	l.countCall(use, true)
	e := f.Exprs[use.Expr]
	if e.Op == facts.OpFirst { // the global is the last resort
		e = f.Exprs[e.B]
	}
	if e.Op == facts.OpGlobal && use.Role.IsUse() && l.files[l.file].Language.MayInjectNames {
		l.addUnresolved(f, use, graph.Unresolved{Name: facts.Str(e.A), Imported: true, Counted: true})
	}
}

func (l *linker) addUnresolved(f *facts.File, use facts.Use, u graph.Unresolved) {
	u.From, u.Line, u.Hash = use.From, use.Line, graph.HashOfName(f.Str(u.Name))
	l.unresolved = append(l.unresolved, u)
}

// stepsFromExternal returns how many calls and members lead from something that is not the project's to a receiver, or 0
// if it comes from anything else. The receiver in expect(x).to.equal is 2 steps from expect.
func (l *linker) stepsFromExternal(f *facts.File, receiver facts.ExprID) int {
	const mostSteps = 12
	steps := 1
	for range mostSteps {
		switch e := f.Exprs[receiver]; e.Op {
		case facts.OpCall, facts.OpGet, facts.OpMember:
			receiver = facts.ExprID(e.A)
			if v := l.eval(scope{file: l.file}, receiver); v != nil {
				if isExternal(v) && isImportedOrGlobal(f, receiver) {
					return steps
				}
				return 0
			}
			steps++
		case facts.OpUnwrap, facts.OpFixed, facts.OpSuited:
			receiver = facts.ExprID(e.A)
		default:
			return 0
		}
	}
	return 0
}

// isImportedOrGlobal tells a dependency's name from a member of a built-in container, which holds the project's values.
func isImportedOrGlobal(f *facts.File, id facts.ExprID) bool {
	for range maxDepth {
		e := f.Exprs[id]
		if e.Op != facts.OpMember {
			return e.Op == facts.OpModule || e.Op == facts.OpGlobal
		}
		id = facts.ExprID(e.A)
	}
	return false
}

// countCall counts a call that leads to no symbol of the project.
func (l *linker) countCall(use facts.Use, goesOut bool) {
	if use.Role != facts.RoleCall {
		return
	}
	last := len(l.unfollowed) - 1
	if last < 0 || l.unfollowed[last].From != use.From || max(l.unfollowed[last].External, l.unfollowed[last].Unresolved) == math.MaxUint16 {
		l.unfollowed, last = append(l.unfollowed, graph.Unfollowed{From: use.From}), last+1
	}
	if goesOut {
		l.unfollowed[last].External++
	} else {
		l.unfollowed[last].Unresolved++
	}
}

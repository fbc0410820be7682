package stub

import (
	"slices"
	"strconv"
	"strings"
)

// A level says how tightly the text of a type holds together.
type level uint8

const (
	arrow    level = iota // A => B
	infix                 // A | B
	compound              // A with B
	simple
)

func join[T comparable](items []T, separator string, write func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = write(item)
	}
	return strings.Join(parts, separator)
}

func (w *writer) typ(t *Type) string { return w.operand(t, arrow) }

// operand writes a type, in parentheses if it holds together less than its place needs.
func (w *writer) operand(t *Type, needed level) string {
	w.Enter()
	defer w.Leave()
	text, got := w.spell(t)
	w.Spend(len(text))
	if got < needed {
		return "(" + text + ")"
	}
	return text
}

func (w *writer) spell(t *Type) (string, level) {
	switch t.Form {
	case Named:
		return w.reference(t), simple
	case Term:
		if t.Self && w.depthOf(t) == w.innermostClass() {
			return "this.type", simple
		}
		return w.reference(t) + ".type", simple
	case Package: // a pickle does not tell a package from an object
		return dotted(t.Name) + ".type", simple
	case This:
		if w.depthOf(t) == w.innermostClass() {
			return "this.type", simple
		}
		return identifier(t.Of.Name) + ".this.type", simple
	case Applied:
		return w.applied(t)
	case And:
		if !w.scala3 {
			return join(t.Args, " with ", func(part *Type) string { return w.operand(part, simple) }), compound
		}
		return w.chain(t, " & "), infix
	case Or:
		return w.chain(t, " | "), infix
	case Refined:
		return w.refined(t)
	case Existential:
		return w.operand(t.Of, infix) + " forSome " + w.braces(t.Decls), arrow
	case Lambda:
		return w.lambda(t)
	case Bounded:
		if t.Args[1].Is("scala", "AnyKind") { // the bound of the parameter that it stands for
			return "?", arrow
		} else if w.scala3 {
			return "?" + w.bounds(t), arrow
		}
		return "_" + w.bounds(t), arrow
	case ByName:
		return "=> " + w.typ(t.Of), arrow
	case Repeated:
		return w.operand(t.Of, simple) + "*", arrow
	case Match:
		var cases []string
		for pair := range slices.Chunk(t.Args, 2) {
			cases = append(cases, "case "+w.operand(pair[0], infix)+" => "+w.typ(pair[1]))
		}
		return w.operand(t.Of, infix) + " match { " + strings.Join(cases, "; ") + " }", arrow
	}
	return t.Name, simple
}

func (w *writer) innermostClass() int {
	for i, s := range slices.Backward(w.scopes) {
		if s.owner != "" {
			return i
		}
	}
	return -1
}

// chain writes an And or an Or, with no parentheses around a part of the same form.
func (w *writer) chain(t *Type, operator string) string {
	return join(t.Args, operator, func(part *Type) string {
		if part.Form == t.Form {
			return w.typ(part)
		}
		return w.operand(part, compound)
	})
}

// isNumbered reports whether t applies a class of the package scala such as Function2.
func isNumbered(t *Type, stem string, extra int) bool {
	return t.Form == Applied && t.Of.Is("scala", stem+strconv.Itoa(len(t.Args)-extra))
}

func (w *writer) applied(t *Type) (string, level) {
	sugared := !slices.ContainsFunc(t.Args, func(arg *Type) bool { return arg.Form == Bounded })
	switch {
	case sugared && len(t.Args) > 1 && isNumbered(t, "Tuple", 0):
		return "(" + join(t.Args, ", ", w.typ) + ")", simple
	case sugared && isNumbered(t, "Function", 1):
		return w.function(t.Args, " => "), arrow
	case sugared && isNumbered(t, "ContextFunction", 1):
		return w.function(t.Args, " ?=> "), arrow
	}
	head := w.operand(t.Of, simple)
	if sugared && len(t.Args) == 2 && isSymbolic(head) {
		right := compound
		if strings.HasSuffix(head, ":") && t.Args[1].head().Name == head {
			right = infix
		}
		return w.operand(t.Args[0], compound) + " " + head + " " + w.operand(t.Args[1], right), infix
	}
	return head + "[" + join(t.Args, ", ", w.typ) + "]", simple
}

func (w *writer) function(args []*Type, operator string) string {
	return w.functionParams(args[:len(args)-1]) + operator + w.typ(args[len(args)-1])
}

func (w *writer) functionParams(params []*Type) string {
	if len(params) == 1 && !isNumbered(params[0], "Tuple", 0) {
		return w.operand(params[0], infix)
	}
	return "(" + join(params, ", ", w.typ) + ")"
}

func (w *writer) refined(t *Type) (string, level) {
	// Scala 3 records a function type with type parameters or named parameters as a refinement of apply.
	if parent := t.Of.head(); w.scala3 && len(t.Decls) == 1 && t.Decls[0].Name == "apply" && t.Decls[0].Kind == Def &&
		parent.home() == "scala" && strings.Contains(parent.Name, "Function") {
		text := ""
		for _, clause := range t.Decls[0].Clauses {
			text += w.functionClause(clause)
			w.Spend(len(text))
		}
		return text + w.typ(t.Decls[0].Type), arrow
	}
	if isObjectClass(t.Of) {
		return w.braces(t.Decls), compound
	}
	return w.operand(t.Of, compound) + " " + w.braces(t.Decls), compound
}

func (w *writer) functionClause(clause Clause) string {
	if clause.OfTypes() {
		return w.clause(clause) + " => "
	}
	operator := " => "
	if clause.Contextual() {
		operator = " ?=> "
	}
	if slices.ContainsFunc(clause, func(p *Decl) bool { return !isInvented(p.Name) }) {
		return "(" + join(clause, ", ", func(p *Decl) string { return colon(identifier(p.Name)) + w.typ(p.Type) }) + ")" + operator
	}
	var params []*Type
	for _, p := range clause {
		params = append(params, p.Type)
	}
	return w.functionParams(params) + operator
}

func isObjectClass(t *Type) bool { return t.Is("java.lang", "Object") || t.Is("scala", "AnyRef") }

func (w *writer) braces(decls []*Decl) string {
	defer w.inside("", decls)()
	return "{ " + join(decls, "; ", w.signature) + " }"
}

// lambda writes a type function. Scala 2 has no notation for one but that of the kind-projector plugin.
func (w *writer) lambda(t *Type) (string, level) {
	defer w.inside("", t.Decls)()
	if args, passed := starred(t); passed == len(args) && passed > 0 && !w.isParamOf(t, t.Of.Of) {
		return w.spell(t.Of.Of) // the compiler's expansion of a bare type constructor
	} else if passed > 0 && isInvented(t.Decls[0].Name) {
		return w.spell(&Type{Form: Applied, Of: t.Of.Of, Args: args})
	}
	params := join(t.Decls, ", ", func(p *Decl) string { return w.typeParam(p, identifier(p.Name)) })
	switch {
	case w.scala3:
		return "[" + params + "] =>> " + w.typ(t.Of), arrow
	case w.qualified || strings.ContainsAny(params, "<>+-"):
		return "({ type λ[" + params + "] = " + w.typ(t.Of) + " })#λ", simple
	case len(t.Decls) > 1:
		params = "(" + params + ")"
	}
	return "λ[" + params + " => " + w.typ(t.Of) + "]", simple
}

func (w *writer) isParamOf(lambda, t *Type) bool {
	w.Spend(len(lambda.Decls))
	return slices.ContainsFunc(lambda.Decls, func(p *Decl) bool { return t.refersTo(p) })
}

func (t *Type) refersTo(param *Decl) bool {
	return t.Form == Named && t.Name == param.Name && (t.Of == nil || t.Of.Form == This)
}

// starred returns the arguments of a lambda's body with a star for each parameter, if
// the body passes on all the parameters in order. Otherwise passed is 0.
func starred(lambda *Type) (args []*Type, passed int) {
	if lambda.Of.Form != Applied {
		return nil, 0
	}
	for _, arg := range lambda.Of.Args {
		if passed < len(lambda.Decls) && arg.refersTo(lambda.Decls[passed]) {
			arg = &Type{Form: Literal, Name: "*"}
			passed++
		}
		args = append(args, arg)
	}
	if passed < len(lambda.Decls) {
		return nil, 0
	}
	return args, passed
}

// bounds writes those that say something, each after a space.
func (w *writer) bounds(t *Type) (text string) {
	if t == nil {
		return ""
	}
	if low := t.Args[0]; !low.Is("scala", "Nothing") {
		text = " >: " + w.typ(low)
	}
	if high := t.Args[1]; !high.Is("scala", "Any") {
		text += " <: " + w.typ(high)
	}
	return text
}

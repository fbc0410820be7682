package stub

import (
	"slices"
	"strconv"
	"strings"
)

// generatedForUse are the members that a compiler adds for people to call.
var generatedForUse = set("apply unapply unapplySeq copy values valueOf fromOrdinal")

// restore undoes what a compiler expands among the members of a class or package, at every depth:
// it puts parameters back in their class's header, cases in their enum and evidence in context bounds,
// and drops what serves only the compiler. companion holds the members of the class's companion.
func (w *writer) restore(decls, companion []*Decl) (kept []*Decl) {
	w.Enter()
	defer w.Leave()
	objects, classes, values := map[string]*Decl{}, map[string]*Decl{}, map[string]string{}
	w.Spend(len(decls) + len(companion))
	for _, d := range slices.Concat(companion, decls) {
		values[d.Name] = d.Value
	}
	for _, d := range decls {
		switch d.Kind {
		case Object:
			objects[d.Name] = d
		case Class, Trait:
			classes[d.Name] = d
		}
	}
	// Classes come first, since they take from their companions what those would drop.
	for _, d := range decls {
		if d.Kind == Class || d.Kind == Trait {
			w.restoreClass(d, objects[d.Name])
		}
	}
	for _, d := range decls {
		switch d.Kind {
		case Object:
			w.restoreClass(d, nil)
			moveCases(d, classes[d.Name])
		case Def:
			w.restoreDefaults(d, values)
			d.Clauses = w.restoreContextBounds(d.Clauses, typeParams(d))
		}
		if isShown(d, classes[d.Name]) {
			d.Flags &^= impliedFlags(d)
			kept = append(kept, d)
		}
	}
	return kept
}

// isShown is given the class of the same name, if there is one.
func isShown(d, class *Decl) bool {
	switch {
	case d.Kind == Object && isPackageObject(d.Name):
		return true
	case isInvented(d.Name) && (d.Kind < Class || d.Flags.Has(Synthetic)), strings.HasPrefix(d.Name, "<local"):
		return false
	case d.Kind == Object:
		return !d.Flags.Has(Synthetic) || len(d.Members) > 0 || d.Flags.Has(Given)
	case d.Kind == Def && class != nil && class.Flags.Has(Given|Implicit) && d.Flags.Has(Given|Implicit):
		return false // it constructs the given or the implicit class
	}
	return !d.Flags.Has(Synthetic) || generatedForUse[d.Name] || d.Flags.Has(Given|Implicit|Enum)
}

// impliedFlags are those that go without saying.
func impliedFlags(d *Decl) Flags {
	switch {
	case d.Flags.Has(Given):
		return Final | Lazy | Implicit
	case d.Flags.Has(Enum):
		return Final | Sealed | Abstract
	case d.Kind == Object:
		return Final | Lazy | Opaque
	case d.Kind == Trait:
		return Abstract | Opaque
	case d.Kind == Class:
		return Opaque
	}
	return Case // Scala 2 marks the methods that it adds for a case class
}

func (w *writer) restoreClass(class, companion *Decl) {
	fields := map[string]*Decl{}
	class.Members = slices.DeleteFunc(class.Members, func(m *Decl) bool {
		if m.Flags.Has(ClassParam) {
			fields[m.Name] = m
		}
		return m.Flags.Has(ClassParam)
	})
	var beside []*Decl
	if companion != nil {
		beside = companion.Members
	}
	params := typeParams(class)
	first := slices.IndexFunc(class.Members, func(m *Decl) bool { return m.Name == Constructor })
	if first >= 0 {
		class.primary = class.Members[first]
	}
	for _, m := range class.Members {
		if m.Name == Constructor { // it repeats the type parameters of its class
			m.Clauses = slices.DeleteFunc(m.Clauses, Clause.OfTypes)
		}
		if m.Name == Constructor && m != class.primary { // and the evidence for their bounds
			m.Clauses = w.restoreContextBounds(m.Clauses, w.copies(params))
		}
	}
	class.Members = slices.DeleteFunc(w.restore(class.Members, beside), func(m *Decl) bool { return m == class.primary })
	if class.Kind == Object {
		class.primary, class.Type = nil, nil
	} else if class.primary != nil {
		w.restorePrimary(class, params, fields)
	}
	class.Parents = slices.DeleteFunc(class.Parents, func(parent *Type) bool { return isImpliedParent(class, parent.head()) })
}

// copies gives type parameters that can be changed without effect.
func (w *writer) copies(params []*Decl) (copies []*Decl) {
	w.Spend(16 * len(params))
	for _, p := range params {
		copies = append(copies, &Decl{Name: p.Name})
	}
	return copies
}

func (w *writer) restorePrimary(class *Decl, typeParams []*Decl, fields map[string]*Decl) {
	primary := class.primary
	plain := len(primary.Clauses) == 1 && len(primary.Clauses[0]) == 0
	primary.Clauses = w.restoreContextBounds(primary.Clauses, typeParams)
	if class.Flags.Has(Enum|Given) || class.Kind == Trait {
		primary.Flags, primary.Within = 0, ""
	}
	// A compiler gives every class a list that is not contextual. Alone, an empty one
	// stays wherever it tells that the class is not simply made by "new Name".
	if !class.Flags.Has(Case) && (len(primary.Clauses) > 1 || plain && access(primary) == "" || class.Flags.Has(Given) || class.Kind == Trait) &&
		!slices.ContainsFunc(primary.Clauses, func(c Clause) bool { return len(c) > 0 && !c.Contextual() }) {
		primary.Clauses = slices.DeleteFunc(primary.Clauses, func(c Clause) bool { return len(c) == 0 })
	}
	for i, clause := range primary.Clauses {
		for _, param := range clause {
			field := fields[param.Name]
			if field == nil || field.Flags.Has(Private) && field.Flags.Has(ThisOnly) && field.Kind != Var || class.Flags.Has(Given) {
				continue
			}
			param.Kind, param.Within = field.Kind, field.Within
			param.Flags |= field.Flags & (Private | Protected | ThisOnly | Override | Final | Implicit)
			if i > 0 || !class.Flags.Has(Case) || field.Kind == Var || modifiers(param) != "" {
				param.Flags |= Stored
			}
		}
	}
}

// isImpliedParent recognises the supertypes that a compiler adds.
func isImpliedParent(class *Decl, parent *Type) bool {
	switch {
	case isObjectClass(parent), parent.Of != nil && parent.Of.Name == "Mirror" && parent.Of.home() == "scala.deriving":
		return true
	case parent.Is("scala", "Serializable"), parent.Is("java.io", "Serializable"):
		return class.Flags.Has(Case) || class.Kind == Object
	case parent.Is("scala", "Product"):
		return class.Flags.Has(Case)
	case parent.Is("scala.reflect", "Enum"):
		return class.Flags.Has(Enum)
	}
	return class.Kind == Object && class.Flags.Has(Synthetic) && !class.Flags.Has(Given)
}

// moveCases takes an enum's cases from its companion, where they are compiled to.
func moveCases(companion, enum *Decl) {
	if enum == nil || !enum.Flags.Has(Enum) {
		return
	}
	var cases []*Decl
	companion.Members = slices.DeleteFunc(companion.Members, func(m *Decl) bool {
		if m.Flags.Has(Enum) && m.Flags.Has(Case) {
			cases = append(cases, m)
			return true
		}
		return false
	})
	names := map[string]bool{}
	for _, c := range cases {
		names[c.Name] = true
		c.Parents = slices.DeleteFunc(c.Parents, func(parent *Type) bool { return len(c.Parents) == 1 && parent.Form == Named })
	}
	companion.Members = slices.DeleteFunc(companion.Members, func(m *Decl) bool { return m.Kind == Object && names[m.Name] })
	enum.Members = append(cases, enum.Members...)
}

// restoreDefaults takes each default from the method that computes it, which counts parameters from 1.
func (w *writer) restoreDefaults(method *Decl, values map[string]string) {
	position := 0
	for _, clause := range method.Clauses {
		if clause.OfTypes() {
			continue
		}
		for _, param := range clause {
			position++
			if param.Flags.Has(HasDefault) {
				w.Spend(len(method.Name))
				param.Value = values[method.Name+"$default$"+strconv.Itoa(position)]
			}
		}
	}
}

// restoreContextBounds turns [A](implicit evidence$1: Show[A]) into [A: Show], and evidence$1: A => B into [A <% B].
func (w *writer) restoreContextBounds(clauses []Clause, typeParams []*Decl) (kept []Clause) {
	for _, clause := range clauses {
		rest := slices.DeleteFunc(slices.Clone(clause), func(param *Decl) bool {
			if !strings.HasPrefix(param.Name, "evidence$") || param.Type == nil || param.Type.Form != Applied {
				return false
			}
			isView := len(param.Type.Args) == 2 && isNumbered(param.Type, "Function", 1)
			if len(param.Type.Args) != 1 && !isView {
				return false
			}
			w.Spend(len(typeParams))
			arg := param.Type.Args[0]
			if arg.Form == Lambda { // a bare type constructor may have been expanded
				arg = arg.Of.head()
			}
			at := slices.IndexFunc(typeParams, arg.refersTo)
			if at >= 0 && isView {
				typeParams[at].viewBounds = append(typeParams[at].viewBounds, param.Type.Args[1])
			} else if at >= 0 {
				typeParams[at].contextBounds = append(typeParams[at].contextBounds, param.Type.Of)
			}
			return at >= 0
		})
		if len(rest) > 0 || len(clause) == 0 {
			kept = append(kept, rest)
		}
	}
	return kept
}

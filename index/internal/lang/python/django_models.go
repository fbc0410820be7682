package python

import (
	_ "embed"
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// A file that queries a model need not import Django, and its facts cannot depend on the file that declares the
// model. So the declaring file gives each model the prelude's _Model as a base, and every other file asks for a
// member of _Model or _QuerySet, which leads nowhere in a project without Django.

//go:embed django.txt
var djangoPrelude string

// Names in django.txt.
const (
	modelBase     = "_Model"
	querySet      = "_QuerySet"
	managerMethod = "_managerOf"
	modelMethod   = "_modelOf"
	rowMember     = "_row"
)

// A relation says on which sides of a field there are several rows.
type relation struct {
	ending            string
	forward, backward count
}

type count uint8

const (
	one count = iota
	many
)

// relations go by the ending of a field's class, so that a library's TreeForeignKey counts too.
var relations = []relation{{"ForeignKey", one, many}, {"OneToOneField", one, one}, {"ManyToManyField", many, many}}

func isDjango(origin string) bool { return strings.HasPrefix(origin, "django.") }

// isOfORM reports whether origin is in django.db.models or in the like of django.contrib.gis.db.models.
func isOfORM(origin string) bool { return isDjango(origin) && strings.Contains(origin, ".db.models.") }

// isQuerySetType reports whether origin is a generic type whose argument is a model.
func isQuerySetType(origin string) bool {
	return isOfORM(origin) && (strings.HasSuffix(origin, "QuerySet") || strings.HasSuffix(origin, "Manager"))
}

// calleeOrigin returns the dotted name of what n calls, or "".
func (x *extractor) calleeOrigin(n node) string {
	if x.Kind(n) != kCall {
		return ""
	}
	return x.originOf(x.Child(n, fFunction), maxModuleDepth)
}

// plainString returns the text of a string that has one part and no substitution, or "".
func (x *extractor) plainString(n node) string {
	content := x.ChildOfKind(n, kStringContent)
	if x.Kind(n) != kString || strings.Contains(x.Text(n), "{") {
		return ""
	}
	return x.Text(content)
}

// withManager adds to t, the type of the attribute n, that of a manager if n is the like of Model.objects.
func (x *extractor) withManager(n node, t facts.ExprID) facts.ExprID {
	name := x.lastName(n)
	isManager := name == "objects" || strings.HasSuffix(name, "_objects") || name == "_default_manager" || name == "_base_manager"
	if x.Kind(n) != kAttribute || !isManager || t <= facts.External {
		return t
	}
	return x.b.Merge(t, x.askModel(x.value(x.Child(n, fObject)), managerMethod))
}

// askModel calls a method of _Model on a class, with an instance of that class.
func (x *extractor) askModel(class facts.ExprID, method string) facts.ExprID {
	return x.b.Call(x.b.Member(class, method), nil, []facts.ExprID{x.b.New(class, nil, nil)})
}

// A models holds what the models of one file add to its classes.
type models struct {
	implied map[facts.DeclID][]facts.Property // members that Django makes, by class
	managed map[facts.DeclID][]facts.ExprID   // the models of each manager's class
}

// finishModels gives the file's models their base, and their relations and managers their types.
func (x *extractor) finishModels() {
	if !slices.ContainsFunc(x.imports.statements, x.importsDjango) && x.module.names["django"] == nil {
		return
	}
	m := models{map[facts.DeclID][]facts.Property{}, map[facts.DeclID][]facts.ExprID{}}
	isModel := map[facts.DeclID]bool{}
	for _, d := range x.definitions {
		if x.Kind(d.node) == kClass && slices.ContainsFunc(x.Operands(x.Child(d.node, fArguments)), x.isModelBase) {
			isModel[d.id] = true
		}
		call := x.assigned(d.node)
		if d.variable == nil || !x.isClass(d.variable.scope) || x.Kind(d.node) != kName || x.Kind(call) != kCall {
			continue
		}
		isField := isOfORM(x.calleeOrigin(call)) && strings.HasSuffix(x.lastName(call), "Field")
		if x.finishRelation(d, call, m) || isField {
			isModel[d.variable.scope.decl] = true
		}
		x.finishManager(d, call, m)
	}
	for _, d := range x.definitions {
		switch {
		case isModel[d.id]:
			x.addBase(d, x.container(modelBase))
		case m.managed[d.id] != nil:
			x.addBase(d, x.container(querySet, x.b.Union(m.managed[d.id]...)))
		}
		if members := m.implied[d.id]; members != nil {
			line := x.b.Decl(d.id).Line
			x.b.Declare(facts.Decl{Name: x.b.Intern(facts.ForwardedMember), Parent: d.id, Line: line, Start: line, End: line,
				Kind: facts.KindNote, Meaning: facts.AsValue, Flags: facts.Implied, Type: x.b.Object(members)})
			x.b.Info().Traits |= facts.Forwards
		}
	}
}

func (x *extractor) importsDjango(statement node) bool {
	return isDjango(x.dotted(x.Child(statement, fModule)) + ".")
}

func (x *extractor) isModelBase(base node) bool {
	origin := x.originOf(base, maxModuleDepth)
	return isOfORM(origin) && x.lastName(base) == "Model" || isDjango(origin) && strings.HasPrefix(x.lastName(base), "Abstract")
}

func (x *extractor) addBase(class definition, base facts.ExprID) {
	x.b.Decl(class.id).Supers = x.b.List(append(x.basesOf(class.node), base))
}

// finishRelation reports whether call makes the field d a relation, and if so gives it the related model's type. The way
// back is a member of that model only if this file declares it.
func (x *extractor) finishRelation(d definition, call node, m models) bool {
	i := slices.IndexFunc(relations, func(r relation) bool { return strings.HasSuffix(x.lastName(call), r.ending) })
	if i < 0 || x.lastName(call) == "GenericForeignKey" {
		return false
	}
	r, class, field := relations[i], d.variable.scope.decl, x.b.Named(d.id)
	rows := func(c count, model facts.ExprID) facts.ExprID {
		if c == many {
			return x.container(querySet, model)
		}
		return model
	}
	target := x.relatedModel(d, call)
	if !x.Has(x.Parent(d.node), kType) {
		x.b.Decl(d.id).Type = rows(r.forward, x.b.Instance(target))
	}
	if r.forward == one {
		m.implied[class] = append(m.implied[class], facts.Property{Name: x.Text(d.node) + "_id", Expr: field, Refers: true})
	}
	if e := x.b.Expr(target); e.Op == facts.OpNamed {
		back := x.b.Retyped(field, rows(r.backward, x.b.Self(class)))
		for _, name := range x.backwardNames(call, class, r) {
			m.implied[facts.DeclID(e.A)] = append(m.implied[facts.DeclID(e.A)], facts.Property{Name: name, Expr: back, Refers: true})
		}
	}
	return true
}

// backwardNames returns the names by which the other side of a relation reaches it, as an attribute or in a query.
func (x *extractor) backwardNames(call node, class facts.DeclID, r relation) []string {
	names := []string{strings.ToLower(x.b.Str(x.b.Decl(class).Name))}
	if given := x.keywordArgument(call, "related_name"); given != none {
		names = []string{x.plainString(given)}
	} else if r.backward == many {
		names = append(names, names[0]+"_set")
	}
	names = append(names, x.plainString(x.keywordArgument(call, "related_query_name")))
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// relatedModel refers to the class that a relation names: Tag, "Tag", "shop.Tag" or "self".
func (x *extractor) relatedModel(d definition, call node) facts.ExprID {
	written := x.keywordArgument(call, "to")
	if written == none {
		written = x.First(x.Child(call, fArguments))
	}
	label := x.plainString(written)
	switch label {
	case "":
		return x.value(written)
	case "self":
		return x.b.Named(d.variable.scope.decl)
	}
	dot := strings.LastIndexByte(label, '.')
	name, module := label[dot+1:], "."
	if dot >= 0 {
		module = appModels + label[:dot]
	}
	var target facts.ExprID
	if v := x.module.names[name]; v != nil && (dot < 0 || v.decl != facts.Top) {
		target = x.symbol(v).expr
	} else {
		target = x.b.Member(x.moduleNamed(module, written, facts.Tentative|facts.Unwritten), name)
	}
	x.useIfFound(target, written, facts.RoleType)
	return target
}

// finishManager types "active = ActiveManager()", "ActiveQuerySet.as_manager()" and "Manager.from_queryset(ActiveQuerySet)()".
func (x *extractor) finishManager(d definition, call node, m models) {
	callee := x.Child(call, fFunction)
	var class node
	switch name := x.lastName(call); {
	case name == "as_manager":
		class = x.Child(callee, fObject)
	case name == "from_queryset" && x.Kind(callee) == kCall:
		class = x.First(x.Child(callee, fArguments))
	case strings.HasSuffix(name, "Manager"):
		class = callee
	default:
		return
	}
	model, manager := x.b.Self(d.variable.scope.decl), x.value(class)
	x.b.Decl(d.id).Type = x.b.Merge(x.b.Instance(manager), x.askModel(x.b.Static(d.variable.scope.decl), managerMethod))
	if e := x.b.Expr(manager); e.Op == facts.OpNamed && x.b.Decl(facts.DeclID(e.A)).Kind == facts.KindClass && x.isManagerClass(facts.DeclID(e.A)) {
		m.managed[facts.DeclID(e.A)] = append(m.managed[facts.DeclID(e.A)], model)
	}
}

// isManagerClass reports whether a class of this file is derived from one of Django's managers or querysets.
func (x *extractor) isManagerClass(class facts.DeclID) bool {
	i := slices.IndexFunc(x.definitions, func(d definition) bool { return d.id == class })
	return slices.ContainsFunc(x.Operands(x.Child(x.definitions[i].node, fArguments)), func(base node) bool {
		origin := x.originOf(base, maxModuleDepth)
		return isDjango(origin) && (strings.HasSuffix(origin, "Manager") || strings.HasSuffix(origin, "QuerySet"))
	})
}

// useIfFound records a use that, where it leads nowhere, is neither guessed nor counted as unresolved.
func (x *extractor) useIfFound(target facts.ExprID, at node, role facts.Role) {
	if target > facts.External {
		x.b.Use(x.b.First(target, facts.External), x.marks[at].owner, x.Nodes[at].Line, role)
	}
}

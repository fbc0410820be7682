package csharp

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// ASP.NET puts an action's path together by rules that no pattern of a pack can state, so the pack is shown attributes
// in which they are already applied:
//   - [HttpGet] without a template takes that of the [Route] beside it;
//   - a template that starts with "/" or "~/" has no prefix;
//   - "[controller]" and "[action]" stand for the names of the class and the method;
//   - a class without a [Route] has that of its base. The action's own node then stands for that attribute, its
//     parameter list for the attribute's name, and its name for the template.

const (
	routeAttribute = "Route"
	// routeMember is a class's template, as a function of the names of a controller and an action.
	routeMember     = "%route"
	controllerToken = "[controller]"
	actionToken     = "[action]"
)

var frameworkBases = []string{"Controller", "ControllerBase"}

func (x keySource) isRoute(attribute node) bool { return x.attributeName(attribute) == routeAttribute }

func (x keySource) isVerb(attribute node) bool {
	verb, ok := strings.CutPrefix(x.attributeName(attribute), "Http")
	return ok && facts.ParseVerb(verb) != 0
}

// ownTemplate returns the first argument of an attribute, or none.
func (x keySource) ownTemplate(attribute node) node {
	first := x.First(x.ChildOfKind(attribute, kArguments))
	if label := x.label(first); label != none && x.Text(label) != "template" {
		return none
	}
	return x.unwrapped(x.passed(first))
}

// templateOf returns the path that a verb's attribute or a [Route] gives an action, or none.
func (x keySource) templateOf(attribute node) node {
	if own := x.ownTemplate(attribute); own != none {
		return own
	}
	siblings := x.shownAttributes(x.Parent(x.Parent(attribute)))
	if i := slices.IndexFunc(siblings, x.isRoute); i >= 0 {
		return x.ownTemplate(siblings[i])
	}
	return none
}

// isTemplateOfVerb reports whether a [Route] only holds the path of another attribute.
func (x keySource) isTemplateOfVerb(route node) bool {
	return slices.ContainsFunc(x.shownAttributes(x.Parent(x.Parent(route))), func(other node) bool {
		return x.isVerb(other) && x.templateOf(other) == x.ownTemplate(route)
	})
}

// prefixesOf returns the class's attributes as an attribute of one of its methods sees them, once for each [Route].
func (x keySource) prefixesOf(attribute, class node) (views [][]node) {
	all := x.shownAttributes(class)
	if !x.isVerb(attribute) && !x.isRoute(attribute) {
		return [][]node{all}
	}
	template := x.templateOf(attribute)
	if x.Kind(template) == kString && strings.HasPrefix(strings.TrimPrefix(x.content(template), "~"), "/") {
		return [][]node{nil}
	}
	for _, other := range all {
		if x.isRoute(other) {
			views = append(views, []node{other})
		}
	}
	bases := x.bases(class)
	inheritsNothing := len(bases) == 0 || slices.Contains(frameworkBases, x.nameOf(x.lastName(bases[0])))
	switch {
	case len(views) > 0:
		return views
	case template != none && inheritsNothing && !x.hasModifier(class, "partial"):
		return [][]node{nil}
	}
	return [][]node{{x.action}}
}

// namesOfAction returns what the two tokens stand for.
func (x keySource) namesOfAction(method node) (controller, action string) {
	controller = strings.TrimSuffix(x.nameOf(x.Child(x.declared[x.ownClass(method)], fName)), "Controller")
	action = strings.TrimSuffix(x.nameOf(x.Child(method, fName)), "Async")
	for _, attribute := range x.shownAttributes(method) {
		if given := x.ownTemplate(attribute); x.attributeName(attribute) == "ActionName" && x.Kind(given) == kString {
			action = x.content(given)
		}
	}
	return controller, action
}

// withTokens spells the text of a template for the action that is being shown.
func (x keySource) withTokens(n node, text string) string {
	if attribute := x.Enclosing(n, kAttribute); x.action == none || attribute == none || !x.isVerb(attribute) && !x.isRoute(attribute) {
		return text
	}
	controller, action := x.namesOfAction(x.action)
	return strings.NewReplacer(controllerToken, controller, "[Controller]", controller, actionToken, action, "[Action]", action).
		Replace(strings.TrimPrefix(text, "~"))
}

// lendRoute lets the subclasses and the other parts of a class find its template.
func (x keySource) lendRoute(attribute node, class facts.DeclID) {
	template := x.ownTemplate(attribute)
	names := []facts.ExprID{x.b.TypeParam(facts.Unknown, facts.Unknown), x.b.TypeParam(facts.Unknown, facts.Unknown)}
	pieces := []facts.ExprID{x.value(template)}
	if x.Kind(template) == kString {
		pieces = nil
		for i, text := range strings.Split(strings.TrimPrefix(x.content(template), "~"), "/") {
			if i > 0 {
				pieces = append(pieces, x.b.String("/"))
			}
			if token := slices.Index([]string{controllerToken, actionToken}, strings.ToLower(text)); token >= 0 {
				pieces = append(pieces, names[token])
			} else {
				pieces = append(pieces, x.b.String(text))
			}
		}
	}
	x.declareHidden(class, routeMember, x.b.Func(names, names, false, x.b.Tuple(pieces...)))
}

// inheritedRoute returns the prefix that a method's class inherits. Where it has none, an action without a template of its
// own is routed by convention, which usually ends in the two names.
func (x keySource) inheritedRoute(method node) facts.ExprID {
	controller, action := x.namesOfAction(method)
	fallback := x.b.Tuple(facts.Unknown, x.b.String("/"+controller+"/"+action))
	if slices.ContainsFunc(x.shownAttributes(method), func(a node) bool { return (x.isVerb(a) || x.isRoute(a)) && x.ownTemplate(a) != none }) {
		fallback = x.b.String("")
	}
	inherited := x.b.Call(x.b.Member(x.self(method), routeMember), nil, []facts.ExprID{x.b.String(controller), x.b.String(action)})
	return x.b.First(inherited, fallback)
}

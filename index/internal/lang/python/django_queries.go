package python

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// A shape says which arguments of a call name the fields of a model.
type shape uint8

const (
	readsKeywords  shape = 1 << iota // filter(owner__name=…)
	writesKeywords                   // update(title=…)
	readsStrings                     // order_by("-created", "title")
	readsFirst                       // Count("tags")
	wraps                            // it names none itself, but its arguments may: annotate(n=Count("tags"))
)

// queryMethods are those of managers and querysets. Each also counts with an "a" in front, as its async twin.
var queryMethods = map[string]shape{
	"filter": readsKeywords, "exclude": readsKeywords, "get": readsKeywords,
	"create": writesKeywords, "update": writesKeywords, "get_or_create": writesKeywords, "update_or_create": writesKeywords,
	"create_user": writesKeywords, "create_superuser": writesKeywords,
	"order_by": readsStrings, "values": readsStrings, "values_list": readsStrings, "only": readsStrings, "defer": readsStrings,
	"select_related": readsStrings, "prefetch_related": readsStrings, "distinct": readsStrings, "latest": readsStrings,
	"earliest": readsStrings, "dates": readsFirst, "datetimes": readsFirst,
	"annotate": wraps, "alias": wraps, "aggregate": wraps, "bulk_update": wraps, "bulk_create": wraps,
}

// queryExpressions are the classes of django.db.models that stand among the arguments of queryMethods.
var queryExpressions = map[string]shape{
	"Q": readsKeywords, "When": readsKeywords, "Case": wraps, "ExpressionWrapper": wraps,
	"F": readsFirst, "Count": readsFirst, "Sum": readsFirst, "Avg": readsFirst, "Min": readsFirst, "Max": readsFirst,
	"Prefetch": readsFirst, "Lower": readsFirst, "Upper": readsFirst, "Length": readsFirst, "Cast": readsFirst,
	"Coalesce": readsStrings, "Concat": readsStrings,
}

// writtenLists are the keywords whose value is a list of fields to write, or a dictionary by field.
var writtenLists = []string{"defaults", "create_defaults", "update_fields"}

// shortcuts take a model or a queryset and then a filter. The values are the members of _QuerySet that give the same.
var shortcuts = map[string]string{
	"django.shortcuts.get_object_or_404": "get", "django.shortcuts.aget_object_or_404": "aget",
	"django.shortcuts.get_list_or_404": "all",
}

// maxQueryDepth bounds the nesting of the expressions in one query.
const maxQueryDepth = 40

// finishQueries records the uses of fields in the calls of managers and querysets.
func (x *extractor) finishQueries() {
	var calls []node
	for name := range x.calls {
		if shapeOfMethod(name) != 0 || name == "save" || name == "asave" || strings.HasSuffix(name, "_or_404") {
			calls = append(calls, x.calls[name]...)
		}
	}
	slices.Sort(calls)
	for _, call := range calls {
		q := query{x: x, receiver: x.Child(x.Child(call, fFunction), fObject), call: call}
		switch name := x.lastName(call); {
		case shortcuts[x.calleeOrigin(call)] != "":
			q.arguments(call, readsKeywords, 0)
		case q.receiver != none && x.Kind(x.Child(call, fFunction)) == kAttribute:
			q.arguments(call, shapeOfMethod(name), 0)
		}
	}
}

func shapeOfMethod(name string) shape {
	if s, ok := queryMethods[name]; ok {
		return s
	}
	return queryMethods[strings.TrimPrefix(name, "a")]
}

// shortcutRows returns the queryset in which the like of get_object_or_404 looks.
func (x *extractor) shortcutRows(call node) facts.ExprID {
	given := x.value(x.First(x.Child(call, fArguments)))
	return x.b.Merge(x.askModel(given, managerMethod), given)
}

// A query is one call whose arguments may name fields.
type query struct {
	x              *extractor
	call, receiver node
	followed       []node // the values of the variables that were looked into
}

// model is built only when a field's name is met, so that a call such as d.get(key) adds nothing to the facts.
func (q *query) model() facts.ExprID {
	x := q.x
	if shortcuts[x.calleeOrigin(q.call)] != "" {
		return x.b.Member(x.shortcutRows(q.call), rowMember)
	}
	receiver := x.value(q.receiver)
	switch {
	case receiver == facts.Unknown || x.b.IsPlain(receiver):
		return facts.Unknown
	case strings.HasSuffix(x.lastName(q.call), "save"):
		return x.b.Call(x.b.Member(receiver, modelMethod), nil, []facts.ExprID{receiver})
	}
	return x.b.Member(receiver, rowMember)
}

func (q *query) arguments(call node, s shape, depth int) {
	x := q.x
	for i, argument := range x.writtenArguments(call) {
		name, value := x.First(argument), x.Child(argument, fValue)
		switch {
		case x.Kind(argument) == kString && (s&readsStrings != 0 || s&readsFirst != 0 && i == 0):
			q.path(strings.TrimPrefix(x.plainString(argument), "-"), argument, facts.RoleRead)
		case strings.HasSuffix(x.lastName(call), "bulk_update") && i == 1 && x.Kind(argument) != kKeyword:
			q.written(argument)
		case x.Kind(argument) != kKeyword:
			q.expression(argument, depth)
		case slices.Contains(writtenLists, x.Text(name)), x.Text(name) == "fields" && strings.HasSuffix(x.lastName(call), "bulk_update"):
			q.written(value)
		default:
			if s&writesKeywords != 0 && !strings.Contains(x.Text(name), "__") {
				q.path(x.Text(name), name, facts.RoleWrite)
			} else if s&(readsKeywords|writesKeywords) != 0 {
				q.path(x.Text(name), name, facts.RoleRead)
			}
			q.expression(value, depth)
		}
	}
}

// written reads a list of fields' names, or a dictionary that has them as keys.
func (q *query) written(list node) {
	x := q.x
	if kind := x.Kind(list); kind != kList && kind != kTuple && kind != kDictionary {
		return
	}
	for _, element := range x.Operands(list) {
		if x.Kind(element) == kPair {
			element = x.Child(element, fLeft)
		}
		q.path(x.plainString(element), element, facts.RoleWrite)
	}
}

// expression looks for Q(…) and its like, also in the variables that hold them.
func (q *query) expression(n node, depth int) {
	x := q.x
	if depth++; depth > maxQueryDepth {
		return
	}
	switch x.Kind(n) {
	case kCall:
		if s := queryExpressions[x.lastName(n)]; s != 0 && isOfORM(x.calleeOrigin(n)) {
			q.arguments(n, s, depth)
		}
	case kBinary, kParentheses, kScalar, kConditional:
		for _, operand := range x.Operands(n) {
			q.expression(operand, depth)
		}
	case kName:
		v := x.find(x.Text(n), n)
		if v == nil {
			return
		}
		for _, s := range x.reaching(v, n) {
			if value := x.assigned(s.name); value != none && !slices.Contains(q.followed, value) {
				q.followed = append(q.followed, value)
				q.expression(value, depth)
			}
		}
	}
}

// path records a use of each field in "owner__group__name__iexact". A lookup's name, such as iexact, is no field's.
func (q *query) path(path string, at node, role facts.Role) {
	if path == "" {
		return
	}
	b, model := &q.x.b, q.model()
	for name := range strings.SplitSeq(path, "__") {
		if model == facts.Unknown {
			return
		}
		field := b.MemberAs(model, name, facts.AsType) // which only the variables of a class's body have
		q.x.useIfFound(field, at, role)
		model = b.Unwrap(field, rowMember)
	}
}

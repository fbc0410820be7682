package outline

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lazy"
	"skel/index/internal/route"
)

// An httpRule is one binding of a google.api.http option.
type httpRule struct {
	verbs facts.Verbs
	path  token
}

// rpcOptions passes the block of an rpc, and returns its bindings. It reads both "(google.api.http) = {get: …}" and
// "(google.api.http).get = …".
func (r *protoReader) rpcOptions() (rules []httpRule) {
	line := r.token.line
	isHTTP, field, customVerbs := false, "", facts.Verbs(0)
	for depth := 0; !r.done(); {
		passed := r.next()
		text := strings.TrimPrefix(passed.text, ".")
		isString := len(text) > 1 && (text[0] == '"' || text[0] == '\'')
		switch {
		case text == "{":
			depth++
		case text == "}":
			depth--
		case text == "option" && depth == 1:
			isHTTP = false
		case text == "google.api.http":
			isHTTP = true
		case passed.isWord():
			field = text
		case !isString || !isHTTP:
		case field == "kind":
			customVerbs = facts.ParseVerb(unquoted(text))
		case field == "path":
			rules = append(rules, httpRule{customVerbs, passed})
		case facts.ParseVerb(field) != 0:
			rules = append(rules, httpRule{facts.ParseVerb(field), passed})
		}
		if isString {
			field = ""
		}
		if depth == 0 {
			return rules
		}
	}
	r.b.Problem(line, "unclosed bracket")
	return rules
}

// declareRoute adds a route that an rpc handles.
func (r *protoReader) declareRoute(rpc facts.DeclID, rule httpRule) {
	template := oneLine(unquoted(rule.path.text), maxSignature)
	if !strings.HasPrefix(template, "/") || r.last >= mostDeclarations {
		return
	}
	name, line, handler := r.b.Intern(route.Rooted(pathOfTemplate(template))), rule.path.line, *r.b.Decl(rpc)
	signature := strings.TrimSpace(rule.verbs.String() + " -> " + r.b.Str(handler.Name))
	// It spans the rpc, as a decorator's key spans its function.
	r.last = r.b.Declare(facts.Decl{Kind: facts.KindKey, Name: name, Signature: r.b.Store(signature), Parent: handler.Parent,
		Line: line, Start: handler.Start, End: handler.End})
	r.b.Key(facts.KeySite{Kind: facts.KeyRoute, Side: facts.Registers, Name: name, Decl: r.last, Line: line, Verbs: rule.verbs})
	r.b.Use(r.b.Named(rpc), r.last, line, facts.RoleHandler)
}

var templateVariable = lazy.Regexp(`\{[^{}]*\}`)

// pathOfTemplate spells "/v1/{book.name=shelves/*}" as "/v1/shelves/{shelf}", and "{book.id}" as "{id}". Which field
// a path fills differs from one method to the next, and they must share one key.
func pathOfTemplate(template string) string {
	return templateVariable().ReplaceAllStringFunc(template, func(variable string) string {
		field, pattern, _ := strings.Cut(strings.Trim(variable, "{}"), "=")
		name := field[strings.LastIndexByte(field, '.')+1:]
		segments := strings.Split(pattern, "/")
		for i, segment := range segments {
			if strings.Trim(segment, "*") == "" {
				segments[i] = "{" + name + "}"
			} else {
				name = singular(segment)
			}
		}
		return strings.Join(segments, "/")
	})
}

func singular(collection string) string {
	for _, ending := range [...][2]string{{"ies", "y"}, {"lves", "lf"}, {"sses", "ss"}, {"xes", "x"}, {"ches", "ch"}, {"s", ""}} {
		if stem, ok := strings.CutSuffix(collection, ending[0]); ok {
			return stem + ending[1]
		}
	}
	return collection
}

package outline

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

var graphqlExtensions = []string{".graphql", ".graphqls", ".gql"}

var graphql = outlineOf(lang.Language{
	Name: "GraphQL", Extensions: graphqlExtensions, LineComment: "#", NewResolver: newGraphQLResolver,
	Keywords: "directive enum extend fragment implements input interface mutation on query scalar schema subscription type union",
}, readGraphQL)

var graphqlNotation = notation{lineComment: "#", inWords: ".+-", stringEnd: func(text string) int {
	switch {
	case strings.HasPrefix(text, `"""`):
		return longStringEnd(text)
	case text[0] == '"':
		return escapedStringEnd(text)
	default:
		return 0
	}
}}

var graphqlKinds = map[string]facts.Kind{
	"type": facts.KindType, "input": facts.KindType, "union": facts.KindType, "scalar": facts.KindType, "fragment": facts.KindType,
	"interface": facts.KindInterface, "enum": facts.KindEnum, "directive": facts.KindFunction,
	"query": facts.KindFunction, "mutation": facts.KindFunction, "subscription": facts.KindFunction, "schema": facts.KindNote,
}

const graphqlScalars = " Int Float String Boolean ID "

type graphqlReader struct {
	lexer
	last facts.DeclID
	// types are those that were passed since the last declaration took its own.
	types []token
}

func readGraphQL(b *facts.Builder, text string) {
	r := graphqlReader{lexer: newLexer(b, &graphqlNotation, text)}
	// The format has no imports: a name may be declared in any file, and in several where a project has several schemas.
	b.Import("*", 1, facts.Open|facts.Unwritten)
	b.Info().Traits |= facts.Variant
	for !r.done() && !r.isFull(r.last) {
		r.definition()
	}
}

// start passes a description, and returns the token after it with that as its comment.
func (r *graphqlReader) start() token {
	if !strings.HasPrefix(r.token.text, `"`) {
		return r.token
	}
	description := r.next().text
	first := r.token
	first.comment = description
	return first
}

func (r *graphqlReader) startsDefinition() bool {
	_, isKeyword := graphqlKinds[r.token.text]
	return isKeyword || r.token.text == "extend" || strings.HasPrefix(r.token.text, `"`)
}

func (r *graphqlReader) definition() {
	first := r.start()
	isExtension := r.accept("extend")
	keyword := r.token.text
	kind, isKnown := graphqlKinds[keyword]
	if !isKnown && keyword != "{" {
		r.b.Problem(max(1, min(first.line, r.lastLine+1)), "syntax error")
		r.skip()
		return
	}
	name := ""
	if isKnown {
		r.next()
		r.accept("@")
	}
	if r.token.isWord() {
		name = r.next().text
	}
	for !r.done() && r.token.text != "{" && !r.startsDefinition() {
		r.pass(keyword != "directive")
	}
	if name == "" {
		note(r.b, facts.Top, first.line, strings.TrimSpace(oneLine(r.since(first), maxSignature)+" {…}"))
		r.selections(facts.Top)
		return
	}
	d := facts.Decl{Kind: kind, Meaning: facts.AsType}
	if !isExtension {
		d.Flags = facts.Exported
	}
	id := r.add(d, first, name)
	if !isExtension && kind != facts.KindFunction && kind != facts.KindNote {
		r.b.Export(oneLine(name, maxName), r.b.Named(id), first.line)
	}
	if kind == facts.KindFunction || keyword == "fragment" {
		r.selections(id)
	} else {
		r.fields(id, name == "Query" || name == "Mutation" || name == "Subscription")
	}
	r.extend(id)
}

// pass moves on in a signature and notes the types in it. Those after "=" and "on" count only if inHead is set.
func (r *graphqlReader) pass(inHead bool) {
	if r.accept("@") {
		r.next()
		if r.token.text == "(" {
			r.skip()
		}
		return
	}
	if r.token.text == "(" {
		r.arguments()
		return
	}
	before := r.next().text
	if r.token.isWord() && (before == ":" || before == "[" || inHead && slices.Contains([]string{"implements", "&", "=", "|", "on"}, before)) {
		r.types = append(r.types, r.next())
	}
}

func (r *graphqlReader) arguments() {
	opened := r.next().line
	for !r.accept(")") {
		switch {
		case r.done(), r.token.text == "}", r.token.text == "(":
			r.b.Problem(opened, "unclosed bracket")
			return
		case r.accept("="):
			r.skip()
		default:
			r.pass(false)
		}
	}
}

func (r *graphqlReader) add(d facts.Decl, first token, name string) facts.DeclID {
	r.last = r.declare(d, first, name)
	r.useTypes(r.last)
	return r.last
}

func (r *graphqlReader) useTypes(from facts.DeclID) {
	for _, used := range r.types {
		if !strings.Contains(graphqlScalars, " "+used.text+" ") {
			r.b.Use(r.b.Global(oneLine(used.text, maxName)), from, used.line, facts.RoleType)
		}
	}
	r.types = r.types[:0]
}

// fields reads the block of a type or an enum, if it has one. Those of the root types are the API's operations.
func (r *graphqlReader) fields(owner facts.DeclID, areOperations bool) {
	opened := r.token.line
	if !r.accept("{") {
		return
	}
	for !r.accept("}") && r.last < mostDeclarations {
		first := r.start()
		if r.done() {
			r.b.Problem(opened, "unclosed bracket")
			return
		}
		if !first.isWord() {
			if !r.accept(",") {
				r.b.Problem(first.line, "syntax error")
				r.skip()
			}
			continue
		}
		r.next()
		for !r.done() && strings.Contains("(:[]!@=", r.token.text) {
			if r.accept("=") {
				r.skip()
			} else {
				r.pass(false)
			}
		}
		d := facts.Decl{Kind: facts.KindField, Parent: owner, Meaning: facts.AsValue}
		if areOperations {
			d.Kind, d.Flags = facts.KindMethod, facts.Abstract
		}
		r.add(d, first, first.text)
	}
}

// selections passes the block of an operation or a fragment, and notes the fragments and types that it spreads.
func (r *graphqlReader) selections(from facts.DeclID) {
	opened := r.token.line
	for depth := 0; depth > 0 || r.token.text == "{"; {
		passed := r.next()
		switch spread, isSpread := strings.CutPrefix(passed.text, "..."); {
		case passed.text == "":
			r.b.Problem(opened, "unclosed bracket")
			depth = 0
		case passed.text == "{":
			depth++
		case passed.text == "}":
			depth--
		case isSpread && spread != "" && spread != "on":
			r.types = append(r.types, token{text: spread, line: passed.line})
		case isSpread:
			r.accept("on")
			if r.token.isWord() {
				r.types = append(r.types, r.next())
			}
		}
		if depth == 0 {
			break
		}
	}
	r.useTypes(from)
}

// A graphqlResolver leads every file to all of them.
type graphqlResolver []string

func newGraphQLResolver(p lang.Project) lang.Resolver {
	return graphqlResolver(slices.DeleteFunc(slices.Clone(p.Paths()), func(file string) bool {
		return !slices.Contains(graphqlExtensions, path.Ext(file))
	}))
}

func (r graphqlResolver) Resolve(_, _ string) lang.Resolution { return lang.Resolution{Files: r} }

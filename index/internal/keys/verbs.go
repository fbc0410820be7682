package keys

import (
	"slices"
	"strings"
	"unicode"

	"skel/index/internal/facts"
)

// verbsOf returns the HTTP methods that a call registers or requests, or none for any.
func (f *Finder[N]) verbsOf(m match[N]) facts.Verbs {
	if m.VerbArgument != NoArgument {
		return f.verbsIn(f.part(m.call, m.VerbArgument))
	}
	arguments := f.src.Parts(m.call)
	if verbs := verbOfName(f.src.Name(f.calleeOf(m.call))); verbs != 0 {
		return verbs
	}
	if given := f.entry(m.call, verbLabels...); given != f.none {
		return f.verbsIn(given)
	}
	for i, argument := range arguments {
		form := f.src.Form(argument)
		if given := f.entry(argument, verbLabels...); form == Object && given != f.none {
			return f.verbsIn(given)
		}
		// Options that are not written out may name any method.
		if m.Side == Trigger && i > 0 && (form == Name || form == Member || f.entry(argument, SpreadLabel) != f.none) && m.Verbs != 0 {
			return 0
		}
		if verb, _, ok := strings.Cut(f.leadingText(argument), " "); ok && i == 0 && facts.ParseVerb(verb) != 0 {
			return facts.ParseVerb(verb)
		}
		if verbs := facts.ParseVerb(f.leadingText(argument)); verbs != 0 && i == 0 && m.Argument == AnyArgument {
			return verbs
		}
	}
	if verbs := f.verbsOfChain(m.call); verbs != 0 {
		return verbs
	}
	return m.Verbs
}

var verbLabels = []string{"method", "methods"}

// verbsOfChain reads client.get().uri("/a") and router.Handle("/a", h).Methods("GET").
func (f *Finder[N]) verbsOfChain(call N) (verbs facts.Verbs) {
	before := f.receiverOf(call)
	if f.src.Form(before) == Call && len(f.src.Parts(before)) == 0 {
		verbs = facts.ParseVerb(f.calleeName(before))
	}
	links := []N{before}
	for next := f.nextCall(call); next != f.none && len(links) < maxRouterSteps; next = f.nextCall(next) {
		links = append(links, next)
	}
	for _, link := range links {
		if name := strings.ToLower(f.calleeName(link)); name == verbLabels[0] || name == verbLabels[1] {
			for _, argument := range f.src.Parts(link) {
				verbs |= f.verbsIn(argument)
			}
		}
	}
	return verbs
}

// verbsIn reads "GET", ["get", "post"], RequestMethod.GET and http.MethodGet.
func (f *Finder[N]) verbsIn(n N) (verbs facts.Verbs) {
	switch f.src.Form(n) {
	case Text:
		return facts.ParseVerb(f.leadingText(n))
	case Name, Member:
		if value := f.src.Origin(n).Value; f.src.Form(value) == List && !slices.ContainsFunc(f.src.Parts(value), f.isNoText) {
			return f.verbsIn(value)
		}
		if name := f.src.Name(n); startsUpper(name) {
			return facts.ParseVerb(strings.TrimPrefix(name, "Method"))
		}
	case List:
		for _, element := range f.src.Parts(n) {
			verbs |= f.verbsIn(element)
		}
	}
	return verbs
}

func (f *Finder[N]) isNoText(n N) bool { return f.src.Form(n) != Text }

// leadingText returns the fixed text that a string starts with.
func (f *Finder[N]) leadingText(n N) string {
	if pieces := f.piecesOf(n, false, 0); len(pieces) > 0 {
		return pieces[0].Text
	}
	return ""
}

// verbOfName reads the first word of a name: get, GET, GetMapping, postForObject.
func verbOfName(name string) facts.Verbs {
	if name == "del" {
		name = "delete"
	}
	if verbs := facts.ParseVerb(name); verbs != 0 || name == "" {
		return verbs
	}
	end := strings.IndexFunc(name[1:], func(r rune) bool { return !unicode.IsLower(r) })
	return facts.ParseVerb(name[:end+1])
}

package impact

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/abridge"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/lazy"
)

// Parameters and arguments are read from the text, so that one rule serves every language. A call is reported only
// if it fits the old signature and not the new one, so what is misread on both sides costs nothing.

type parameter struct {
	name                 string
	isOptional, onlyName bool
}

type parameterList struct {
	parameters              []parameter
	takesMore, takesAnyName bool
}

var (
	leadingName = lazy.Regexp(`^[\pL_$][\pL\pN_$]*`)
	// hasDefault finds "=" that is no part of an arrow, once brackets are left out.
	hasDefault    = lazy.Regexp(`=([^>]|$)|^(\w+ )*[\w$]+\?`)
	inBrackets    = lazy.Regexp(`\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]`)
	namedArgument = lazy.Regexp(`^([\pL_][\pL\pN_]*)=[^=>]`)
)

// parametersOf reads the parameters of a function from its source.
func (s *side) parametersOf(function graph.SymbolID) (list parameterList, ok bool) {
	g, d := s.g, s.g.Decl(function)
	lines, language := s.from(g.FileOf(function), d.Line), g.Files[g.FileOf(function)].Language
	var texts []string
	for _, at := range lines[0].NameAt(g.ShortName(function)) {
		if texts, ok = abridge.ListAfter(lines, at+len(g.ShortName(function)), true); ok {
			break
		}
	}
	onlyName := false
	for i, text := range texts {
		name, bare := leadingName().FindString(text), text
		for previous := ""; previous != bare; {
			previous, bare = bare, inBrackets().ReplaceAllString(bare, "")
		}
		switch {
		case i == 0 && (g.IsSymbol(g.Parent(function)) && slices.Contains(language.SelfNames, name) || strings.HasPrefix(text, "this:")), text == "/":
		case strings.HasPrefix(text, "**"):
			list.takesAnyName = true
		case text == "*":
			onlyName = true
		case strings.Contains(bare, "..."), language.NamedArguments && (strings.HasPrefix(text, "*") || strings.HasSuffix(text, "*")):
			list.takesMore, onlyName = true, true
		default:
			list.parameters = append(list.parameters, parameter{name, hasDefault().MatchString(bare), onlyName})
		}
	}
	return list, ok
}

// accepts reports whether a call with these arguments may be right. One that spreads a list may be anything.
func (list parameterList) accepts(arguments []string, language *lang.Language) bool {
	given, position := make([]bool, len(list.parameters)), 0
	for _, argument := range arguments {
		named := namedArgument().FindStringSubmatch(argument)
		switch {
		case strings.HasPrefix(argument, "..."), strings.HasSuffix(argument, "..."), language.NamedArguments && (argument[0] == '*' || strings.HasSuffix(argument, "*")):
			return true
		case named != nil && language.NamedArguments:
			at := slices.IndexFunc(list.parameters, func(p parameter) bool { return p.name == named[1] })
			if at < 0 && !list.takesAnyName || at >= 0 && given[at] {
				return false
			} else if at >= 0 {
				given[at] = true
			}
		case position < len(given) && !list.parameters[position].onlyName:
			given[position] = true
			position++
		case !list.takesMore:
			return false
		}
	}
	for i, p := range list.parameters {
		if !given[i] && !p.isOptional {
			return false
		}
	}
	return true
}

// overloadsOf returns the parameters of each overload of a function, or nothing if some cannot be read.
func (s *side) overloadsOf(function graph.SymbolID) (lists []parameterList) {
	for _, overload := range s.g.Namesakes(function) {
		if !s.g.Decl(overload).Kind.Callable() {
			continue
		}
		list, ok := s.parametersOf(overload)
		if !ok {
			return nil
		}
		lists = append(lists, list)
	}
	return lists
}

// misfits returns the calls that the functions with another signature, or with one overload less, no longer take.
func (c *comparison) misfits() (found []Break) {
	old, g := c.old.g, c.new.g
	for _, change := range c.changes {
		if change.Kind != Signature && change.Kind != Removed || !old.Decl(change.Old).Kind.Callable() {
			continue
		}
		for _, overload := range old.Namesakes(change.Old) {
			if is, exists := c.became[overload]; exists {
				found = append(found, c.misfitsOf(g.Primary(is), c.old.overloadsOf(overload), c.new.overloadsOf(is))...)
				break
			}
		}
	}
	return found
}

func (c *comparison) misfitsOf(function graph.SymbolID, before, now []parameterList) (found []Break) {
	g := c.new.g
	if before == nil || now == nil {
		return nil
	}
	names := []string{g.ShortName(function)}
	if g.Decl(function).Kind == facts.KindConstructor {
		names = append(names, g.ShortName(g.Parent(function)), "super")
	}
	for _, e := range g.UsesOf(function) {
		if e.Role != facts.RoleCall || e.Link != graph.Direct && e.Link != graph.Overloaded {
			continue
		}
		language := g.Files[g.FileOf(e.From)].Language
		if slices.ContainsFunc(c.argumentsAt(g.FileOf(e.From), e.Line, names), func(arguments []string) bool {
			fits := func(list parameterList) bool { return list.accepts(arguments, language) }
			return slices.ContainsFunc(before, fits) && !slices.ContainsFunc(now, fits)
		}) {
			found = append(found, Break{Fault: Misfit, Cause: function, In: e.From, Line: e.Line})
		}
	}
	return append(found, c.misfitOverrides(function, before, now)...)
}

// argumentsAt returns the arguments of each call of one of names that starts on a line.
func (c *comparison) argumentsAt(file graph.FileID, line uint32, names []string) (calls [][]string) {
	lines := c.new.from(file, line)
	for _, name := range names {
		for _, at := range lines[0].NameAt(name) {
			if arguments, ok := abridge.ListAfter(lines, at+len(name), false); ok && !strings.HasPrefix(lines[0].Shape[at+len(name):], "=") {
				calls = append(calls, arguments)
			}
		}
	}
	return calls
}

// misfitOverrides returns the implementations that kept their parameters, where the number of them must agree.
// Those are the ones that no longer count as implementations at all.
func (c *comparison) misfitOverrides(function graph.SymbolID, before, now []parameterList) (found []Break) {
	old, g := c.old.g, c.new.g
	if !g.DeclaresOnly(function) || len(before) != 1 || len(now) != 1 {
		return nil
	}
	at := slices.IndexFunc(c.changes, func(change Change) bool { return change.Kind == Signature && change.New == function })
	if at < 0 {
		return nil
	}
	still := g.Implementations(function)
	for _, was := range old.Implementations(c.changes[at].Old) {
		is, exists := c.current(was)
		if exists && !slices.Contains(still, g.Primary(is)) && c.old.signature(was) == c.new.signature(is) {
			found = append(found, Break{Fault: Misfit, Cause: function, In: is, Line: g.Decl(is).Line})
		}
	}
	return found
}

// lackingMembers returns the types that implemented an interface and no longer do: it has gained a member, or they have lost one.
func (c *comparison) lackingMembers() (found []Break) {
	old, g := c.old.g, c.new.g
	check := func(was, required graph.SymbolID) {
		is, exists := c.current(was)
		base := g.Parent(required)
		stillIs := g.Decl(base).Flags&facts.Structural != 0 && g.Extends(is, base) // as by holding a value of it
		if exists && !stillIs && mustImplement(g, is) && !hasMember(g, is, g.ShortName(required), map[graph.SymbolID]bool{}) {
			found = append(found, Break{Fault: Lacking, Cause: required, In: is, Line: g.Decl(is).Line})
		}
	}
	was := map[graph.SymbolID]graph.SymbolID{}
	for before, now := range c.became {
		was[now] = before
	}
	for _, change := range c.changes {
		isNew := change.Kind == Added || change.Kind == Renamed
		if owner, existed := was[g.Parent(change.New)]; isNew && existed && c.isRequired(change.New) {
			for _, subtype := range old.Related(owner, facts.RoleInherits, graph.In) {
				if c.isMeantAs(subtype, owner) {
					check(subtype, change.New)
				}
			}
		}
		if change.Kind != Removed && change.Kind != Renamed {
			continue
		}
		for _, base := range old.Related(change.Old, facts.RoleOverrides, graph.Out) {
			owner := ownerOf(old, change.Old)
			if required, exists := c.current(base); exists && c.isRequired(required) && c.isMeantAs(owner, old.Parent(base)) {
				check(owner, required)
			}
		}
	}
	return found
}

// isMeantAs tells a type that is used as an interface from one that merely has its methods. Where it need not name
// the interface, one method alone is no sign, unless the type is the only one or lies beside the interface.
func (c *comparison) isMeantAs(subtype, base graph.SymbolID) bool {
	old := c.old.g
	return old.Decl(base).Flags&facts.Structural == 0 || len(old.Members(base)) > 1 || len(old.Related(base, facts.RoleInherits, graph.In)) == 1 ||
		path.Dir(old.Path(subtype)) == path.Dir(old.Path(base))
}

func ownerOf(g *graph.Graph, member graph.SymbolID) graph.SymbolID {
	if owners := g.Related(member, facts.RoleMemberOf, graph.Out); len(owners) > 0 {
		return owners[0]
	}
	return g.Parent(member)
}

// isRequired reports whether s is a method without a body that is not marked as optional.
func (c *comparison) isRequired(s graph.SymbolID) bool {
	g, d := c.new.g, c.new.g.Decl(s)
	return d.Kind == facts.KindMethod && d.Flags&facts.Abstract != 0 && d.Flags&facts.IsStatic == 0 && !strings.Contains(c.new.signature(s), g.ShortName(s)+"?")
}

// mustImplement reports whether s is a class with objects, all of whose supertypes are the project's.
func mustImplement(g *graph.Graph, s graph.SymbolID) bool {
	d := g.Decl(s)
	isAbstract := d.Flags&facts.Abstract != 0 || slices.ContainsFunc(g.Members(s), g.DeclaresOnly)
	supers := g.Files[g.FileOf(s)].Facts.List(d.Supers)
	return g.IsSymbol(s) && d.Kind != facts.KindInterface && !isAbstract && len(supers) <= len(g.Related(s, facts.RoleInherits, graph.Out))
}

func hasMember(g *graph.Graph, owner graph.SymbolID, name string, seen map[graph.SymbolID]bool) bool {
	seen[owner] = true
	return slices.ContainsFunc(g.Members(owner), func(m graph.SymbolID) bool { return g.ShortName(m) == name && g.Decl(m).Flags&facts.Abstract == 0 }) ||
		slices.ContainsFunc(g.Related(owner, facts.RoleInherits, graph.Out), func(super graph.SymbolID) bool { return !seen[super] && hasMember(g, super, name, seen) })
}

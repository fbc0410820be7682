package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"skel/index/internal/facts"
	"skel/index/internal/keys"
)

// patterns reads a list of key patterns, and leaves out those that are wrong.
func (p *parser) patterns(value hujson.Value) (patterns []keys.Pattern) {
	list, ok := value.Value.(*hujson.Array)
	if !ok {
		p.fault(value, "keys must be a list of patterns")
		return nil
	}
	for _, element := range list.Elements {
		pattern, ok := p.pattern(element)
		if !ok {
			continue
		}
		for _, pattern.Call = range alternatives(pattern.Call) {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// maxAlternatives bounds what one pattern's braces stand for.
const maxAlternatives = 1000

// alternatives spells out "a.{b,c}" as "a.b" and "a.c".
func alternatives(call string) []string {
	before, rest, _ := strings.Cut(call, "{")
	inside, after, hasBraces := strings.Cut(rest, "}")
	if !hasBraces {
		return []string{call}
	}
	var all []string
	ends := alternatives(after)
	for choice := range strings.SplitSeq(inside, ",") {
		for _, end := range ends {
			if len(all) < maxAlternatives {
				all = append(all, before+strings.TrimSpace(choice)+end)
			}
		}
	}
	return all
}

// A patternText is a pattern with the settings that are still words.
type patternText struct {
	keys.Pattern
	kind, side, key string
	verbs           []string
}

func (p *parser) pattern(element hujson.Value) (keys.Pattern, bool) {
	t := patternText{key: keys.NamingNames[keys.ByString], Pattern: keys.Pattern{VerbArgument: keys.NoArgument, Handler: keys.NoArgument}}
	if !p.eachSetting(element, "a key pattern", func(name string, value hujson.Value) bool { return p.patternSetting(&t, name, value) }) {
		return t.Pattern, false
	}
	kind, isKind := facts.ParseKeyKind(t.kind)
	side, key := slices.Index(keys.SideNames, t.side), slices.Index(keys.NamingNames, t.key)
	t.Kind, t.Side, t.Key = kind, keys.Side(side), keys.Naming(key)
	var ok bool
	switch {
	case t.Call == "" && t.Property == "":
		p.fault(element, `a key pattern needs "call", such as "bus.subscribe"`)
	case !isKind:
		p.fault(element, "kind is %q; it must be one of: %s", t.kind, strings.Join(facts.KeyKindNames, ", "))
	case side < 0:
		p.fault(element, "side is %q; it must be register or trigger, or for routes mount, group, router or limit", t.side)
	case t.Side > keys.Register && (kind != facts.KeyRoute || t.Call == ""):
		p.fault(element, "side %q needs a call and the kind route", t.side)
	case key < 0:
		p.fault(element, "key is %q; it must be one of: %s", t.key, strings.Join(keys.NamingNames, ", "))
	default:
		t.Verbs, ok = p.verbs(element, t.verbs)
	}
	return t.Pattern, ok
}

func (p *parser) verbs(at hujson.Value, names []string) (verbs facts.Verbs, ok bool) {
	for _, name := range names {
		if facts.ParseVerb(name) == 0 {
			return 0, p.fault(at, "%q is no HTTP method", name)
		}
		verbs |= facts.ParseVerb(name)
	}
	return verbs, true
}

func (p *parser) patternSetting(t *patternText, name string, value hujson.Value) bool {
	texts := map[string]*string{"call": &t.Call, "kind": &t.kind, "side": &t.side, "key": &t.key, "property": &t.Property,
		"from": &t.From, "alias": &t.Alias, "path": &t.Path, "prefix": &t.Prefix, "within": &t.Within, "when": &t.When, "module": &t.Module,
		"handlerMethod": &t.HandlerMethod}
	switches := map[string]*bool{"scoped": &t.Scoped, "needsHandler": &t.NeedsHandler, "tentative": &t.Tentative,
		"regexp": &t.Regexp, "listed": &t.Listed, "chained": &t.Chained, "replaces": &t.Replaces}
	lists := map[string]*[]string{"named": &t.Named, "methods": &t.verbs, "handlerNamed": &t.HandlerNamed, "through": &t.Through, "provides": &t.Provides}
	positions := map[string]*int{"handler": &t.Handler, "methodArgument": &t.VerbArgument}
	switch {
	case texts[name] != nil:
		return read(value, texts[name]) || p.fault(value, "%s must be a string", name)
	case switches[name] != nil:
		return read(value, switches[name]) || p.fault(value, "%s must be true or false", name)
	case lists[name] != nil:
		return read(value, lists[name]) || p.fault(value, "%s must be a list of strings", name)
	case positions[name] != nil:
		return read(value, positions[name]) && *positions[name] >= 0 || p.fault(value, "%s must be a position from 0", name)
	case name == "argument":
		if literal, ok := value.Value.(hujson.Literal); ok && literal.Kind() == 'f' {
			t.Argument = keys.NoArgument
			return true
		}
		return read(value, &t.Argument) && t.Argument >= keys.AnyArgument ||
			p.fault(value, "argument must be a position from 0, -1 for the first string, or false")
	case name == "actions":
		return p.actions(value, &t.Actions)
	}
	known := slices.Concat([]string{"argument", "actions"}, slices.Collect(maps.Keys(texts)), slices.Collect(maps.Keys(switches)),
		slices.Collect(maps.Keys(lists)), slices.Collect(maps.Keys(positions)))
	slices.Sort(known)
	return p.fault(value, "unknown setting %q in a key pattern; there are %s", name, strings.Join(known, ", "))
}

// actions reads { "list": "GET", "update": "PUT {id}" }. "*" is any method.
func (p *parser) actions(value hujson.Value, into *[]keys.Action) bool {
	return p.eachSetting(value, "actions", func(member string, value hujson.Value) bool {
		var text string
		isText := read(value, &text)
		verb, path, _ := strings.Cut(text, " ")
		*into = append(*into, keys.Action{Member: member, Verbs: facts.ParseVerb(verb), Path: path})
		return isText && (verb == "*" || facts.ParseVerb(verb) != 0) || p.fault(value, `an action is a method and a path, such as "GET {id}"`)
	})
}

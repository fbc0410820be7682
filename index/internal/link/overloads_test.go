package link

import (
	"slices"
	"testing"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// chooseAmong builds one file with the classes Pet, Cat and Dog, of which the last two extend the first, and
// returns the places in params that a call with the argument is left with. "?" is a type that is unknown.
func chooseAmong(traits facts.Traits, argument string, params ...string) []int {
	var b facts.Builder
	b.Reset()
	b.Info().Traits = traits
	types := map[string]facts.ExprID{"?": facts.Unknown, "null": b.Scalar(facts.NullType)}
	for _, name := range []string{"Pet", "Cat", "Dog"} {
		d := b.Declare(facts.Decl{Name: b.Intern(name), Kind: facts.KindClass, Meaning: facts.AsEither})
		b.Decl(d).Type, types[name] = b.Static(d), b.Instance(b.Named(d))
		if name != "Pet" {
			b.Decl(d).Supers = b.List([]facts.ExprID{types["Pet"]})
		}
	}
	types["Cat|Dog"] = b.Union(types["Cat"], types["Dog"])
	var functions []facts.ExprID
	for _, param := range params {
		functions = append(functions, b.Func(nil, []facts.ExprID{types[param]}, false, facts.Unknown))
	}
	l := newLinker(&program{files: []graph.File{{Facts: b.Finish()}}, projectFiles: 1})
	l.start(0)
	var candidates []candidate
	for _, fn := range functions {
		candidates = append(candidates, candidate{fn: l.eval(scope{}, fn)})
	}
	var left []int
	for _, c := range l.choose(candidates, callSite{args: []uint32{uint32(types[argument])}}) {
		left = append(left, slices.Index(candidates, c))
	}
	return left
}

func TestChoose(t *testing.T) {
	for _, c := range []struct {
		name, argument string
		traits         facts.Traits
		params         []string
		want           []int
	}{
		{"the most specific wins", "Cat", facts.Nominal, []string{"Pet", "Cat", "Dog"}, []int{1}},
		{"or else the first that fits", "Cat", 0, []string{"Dog", "Pet", "Cat"}, []int{1}},
		{"a supertype is no subtype", "Pet", facts.Nominal, []string{"Cat", "Pet"}, []int{1}},
		{"null suits the most specific", "null", facts.Nominal, []string{"Pet", "Cat"}, []int{1}},
		{"an unknown argument decides nothing", "?", facts.Nominal, []string{"Pet", "Cat"}, []int{0, 1}},
		{"a union may have been narrowed", "Cat|Dog", 0, []string{"Cat", "Dog"}, []int{0, 1}},
		{"a union accepts each part", "Dog", 0, []string{"Cat", "Cat|Dog", "?"}, []int{1}},
		{"if none fits, all are left", "Pet", facts.Nominal, []string{"Cat", "Dog"}, []int{0, 1}},
	} {
		if got := chooseAmong(c.traits, c.argument, c.params...); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

package facts

import "testing"

func TestFinishMarksOverloads(t *testing.T) {
	for _, c := range []struct {
		name   string
		traits Traits
		decls  []Decl
		want   []bool
	}{
		{"methods of a nominal language", Nominal, []Decl{{Kind: KindMethod}, {Kind: KindField}, {Kind: KindMethod}}, []bool{true, false, true}},
		{"a method and a field", Nominal, []Decl{{Kind: KindMethod}, {Kind: KindField}}, []bool{false, false}},
		{"a function that is defined twice", 0, []Decl{{Kind: KindFunction}, {Kind: KindFunction}}, []bool{false, false}},
		{"signatures and their implementation", 0,
			[]Decl{{Kind: KindFunction, Flags: SignatureOnly}, {Kind: KindFunction, Flags: SignatureOnly}, {Kind: KindFunction}}, []bool{true, true, false}},
	} {
		var b Builder
		b.Reset()
		b.Info().Traits = c.traits
		for _, d := range c.decls {
			d.Name = b.Intern("same")
			b.Declare(d)
		}
		for i, d := range b.Finish().Decls[1:] {
			if got := d.Flags&Overloaded != 0; got != c.want[i] {
				t.Errorf("%s: declaration %d is overloaded: %t", c.name, i, got)
			}
		}
	}
}

package packs

import "testing"

func TestEveryPackIsReadWhole(t *testing.T) {
	packs, problems := load()
	for i, check := range problems {
		for _, problem := range check() {
			t.Error(problem)
		}
		if pack := packs[i]; len(pack.Families) == 0 || len(pack.Patterns())+len(pack.FileRoutes) == 0 {
			t.Errorf("%s describes nothing", pack.Name)
		}
	}
}

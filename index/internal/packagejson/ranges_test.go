package packagejson

import "testing"

func TestExcludes(t *testing.T) {
	const version = "1.4.2"
	for want, ranges := range map[bool][]string{
		false: {"", "*", "latest", "catalog:", "1", "1.x", "^1.2.0", "~1.4.0", ">= 1.4 <2", "^0.1 || ^1", "1.0.0 - 1.4", "=v1.4.2", "a/b#main"},
		true:  {"2", "^2.0.0", "^1.5", "^0.4.2", "~1.3.0", ">1.4", "<1.4.2", "1.4.1", "^0.1 || ^3", "1.0.0 - 1.3"},
	} {
		for _, versions := range ranges {
			if got := Excludes(versions, version); got != want {
				t.Errorf("Excludes(%q, %q) = %v", versions, version, got)
			}
		}
	}
}

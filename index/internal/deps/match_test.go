package deps

import "testing"

func TestTier(t *testing.T) {
	for _, c := range []struct {
		query, name string
		want        Tier
	}{
		{"", "anything", Exact},
		{"StringUtils", "StringUtils", Exact},
		{"stringutils", "StringUtils", ExactFolded},
		{"string utils", "StringUtils", ExactFolded},
		{"writeValue", "writeValueAsString", Prefix},
		{"StringUtils", "RandomStringUtils", Substring},
		{"string write", "writeValueAsString", AllWords},
		{"string read", "writeValueAsString", NoMatch},
		{"größe", "Größe", ExactFolded},
	} {
		if got := NewMatcher(c.query).Tier(c.name); got != c.want {
			t.Errorf("%q against %q: tier %d, want %d", c.query, c.name, got, c.want)
		}
	}
}

func TestIsNear(t *testing.T) {
	for _, c := range []struct {
		query, name string
		want        bool
	}{
		{"ObjectMaper", "ObjectMapper", true},
		{"ObejctMaper", "ObjectMapper", true},
		{"isEmtpy", "isEmpty", true},
		{"map", "Map", true},
		{"map", "max", false},
		{"ObjectReader", "ObjectMapper", false},
	} {
		if got := NewMatcher(c.query).IsNear(c.name); got != c.want {
			t.Errorf("%q near %q: %v, want %v", c.query, c.name, got, c.want)
		}
	}
}

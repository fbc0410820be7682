package index_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"skel/index"
	"skel/index/internal/op"
	"skel/index/internal/render"
)

func fieldNames[T any]() (names []string) {
	for field := range reflect.TypeFor[T]().Fields() {
		names = append(names, field.Name)
	}
	return names
}

// The compiler compares Item and Meta with their internal forms. These types are copied field by field.
func TestPublicTypesLackNothing(t *testing.T) {
	if public, inner := fieldNames[index.Result](), fieldNames[render.Result](); !slices.Equal(public, inner) {
		t.Errorf("index.Result has %v, but render.Result has %v", public, inner)
	}
	if public, inner := fieldNames[index.Span](), fieldNames[render.Span](); !slices.Equal(public, inner) {
		t.Errorf("index.Span has %v, but render.Span has %v", public, inner)
	}
	public, err := json.Marshal(index.Operations())
	must(t, err)
	inner, err := json.Marshal(op.Table())
	must(t, err)
	if string(public) != string(inner) {
		t.Errorf("the operations differ\n--- index\n%s\n--- op\n%s", public, inner)
	}
}

func TestAParamKeepsItsRules(t *testing.T) {
	operations := index.Operations()
	refs := operations[slices.IndexFunc(operations, func(o index.Operation) bool { return o.Command == "refs" })]
	depth := refs.Params[slices.IndexFunc(refs.Params, func(p index.Param) bool { return p.Name == "depth" })]
	if value, err := depth.Parse("2"); err != nil || string(value) != "2" {
		t.Errorf("depth 2 gives %s, %v", value, err)
	}
	if _, err := depth.Parse("1000"); err == nil {
		t.Error("a depth beyond its range is accepted")
	}
}

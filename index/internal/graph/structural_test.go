package graph

import (
	"slices"
	"testing"
)

func TestNearestKeepsTheSymbolsAroundOne(t *testing.T) {
	symbols := []SymbolID{10, 20, 30, 40, 50}
	for around, want := range map[SymbolID][]SymbolID{1: {10, 20}, 35: {30, 40}, 99: {40, 50}} {
		if got := nearest(symbols, around, 2); !slices.Equal(got, want) {
			t.Errorf("around %d: got %v, want %v", around, got, want)
		}
	}
}

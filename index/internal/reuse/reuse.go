// Package reuse lets a worker keep its scratch maps and slices from one file to the next.
package reuse

// maxKept bounds the maps that are kept, since clearing one costs as much as it has ever held.
const maxKept = 512

// Map returns an empty map: m itself, cleared, unless it is nil or large.
func Map[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > maxKept {
		return map[K]V{}
	}
	clear(m)
	return m
}

// Slice returns n zero values, in the memory of s if they fit.
func Slice[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }

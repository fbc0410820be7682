package graph

import "slices"

// maxLinearized bounds the ancestors that are put in order.
const maxLinearized = 100

// Linearize returns a class and its ancestors in the order C3: each class comes before its bases, and bases
// keep the order in which they are written. Where no such order exists, the leftmost base goes first.
func Linearize[T comparable](class T, basesOf func(T) []T) []T {
	orders := map[T][]T{}
	var linearize func(T) []T
	linearize = func(class T) []T {
		if order, ok := orders[class]; ok || len(orders) >= maxLinearized {
			return order
		}
		orders[class] = nil // ends a cycle
		bases := basesOf(class)
		var lists [][]T
		for _, base := range bases {
			lists = append(lists, linearize(base))
		}
		orders[class] = mergeOrders([]T{class}, append(lists, bases))
		return orders[class]
	}
	return linearize(class)
}

// mergeOrders appends the elements of lists to order, each time taking the first head that nothing must precede.
func mergeOrders[T comparable](order []T, lists [][]T) []T {
	for len(order) < maxLinearized {
		lists = slices.DeleteFunc(lists, func(list []T) bool { return len(list) == 0 })
		if len(lists) == 0 {
			break
		}
		next := lists[0][0]
		for _, list := range lists {
			if !slices.ContainsFunc(lists, func(other []T) bool { return slices.Contains(other[1:], list[0]) }) {
				next = list[0]
				break
			}
		}
		if !slices.Contains(order, next) {
			order = append(order, next)
		}
		for i, list := range lists {
			if list[0] == next {
				lists[i] = list[1:]
			}
		}
	}
	return order
}

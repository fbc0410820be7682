package query

import "container/heap"

// A nodeQueue gives the node of the highest reach first, and among equals the one that came first.
type nodeQueue struct {
	all  []node
	heap []int
}

func (q *nodeQueue) add(n node) {
	q.all = append(q.all, n)
	q.heap = append(q.heap, len(q.all)-1)
	heap.Fix(q, len(q.heap)-1)
}

func (q *nodeQueue) take() node {
	first := q.all[q.heap[0]]
	heap.Pop(q)
	return first
}

func (q *nodeQueue) Len() int      { return len(q.heap) }
func (q *nodeQueue) Swap(i, j int) { q.heap[i], q.heap[j] = q.heap[j], q.heap[i] }
func (q *nodeQueue) Push(any)      {} // add does it, without boxing

func (q *nodeQueue) Pop() any {
	q.heap = q.heap[:len(q.heap)-1]
	return nil
}

func (q *nodeQueue) Less(i, j int) bool {
	a, b := q.all[q.heap[i]].reach, q.all[q.heap[j]].reach
	return a > b || a == b && q.heap[i] < q.heap[j]
}

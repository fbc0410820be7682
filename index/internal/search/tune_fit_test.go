//go:build tune

package search

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// importance is each kind's part of the loss, however many cases it has.
var importance = map[string]float64{title: 0.35, topic: 0.35, behavior: 0.22, question: 0.08}

// lossOfMiss is what a right answer costs that is no candidate.
const lossOfMiss = 8

// scores returns each group's best score, and the row that has it.
func (e *example) scores(w []float32) (scores []float64, rows []int) {
	scores, rows = slices.Repeat([]float64{math.Inf(-1)}, len(e.right)), make([]int, len(e.right))
	for i, row := range e.rows {
		var sum float32
		for j, value := range row[:len(w)] {
			sum += value * w[j]
		}
		if group := e.groups[i]; float64(sum) > scores[group] {
			scores[group], rows[group] = float64(sum), i
		}
	}
	return scores, rows
}

// loss is the cross-entropy of a softmax, and adds its slope to gradient. A question needs each of its answers,
// and a search any one.
func (e *example) loss(w []float32, gradient []float64, scale float64) float64 {
	scores, rows := e.scores(w)
	var right, wrong float64
	for group := range scores {
		if scores[group] = math.Exp(scores[group]); e.right[group] {
			right += scores[group]
		} else {
			wrong += scores[group]
		}
	}
	if right == 0 {
		return lossOfMiss
	}
	slopes, loss := make([]float64, len(scores)), math.Log((right+wrong)/right)
	ofRight, ofWrong := 1/(right+wrong)-1/right, 1/(right+wrong)
	if e.kind == question || e.kind == topic {
		loss, ofWrong = lossOfMiss, 0
		for group, odds := range scores {
			if e.right[group] {
				loss += (math.Log((odds+wrong)/odds) - lossOfMiss) / float64(e.wanted)
				slopes[group] = -wrong / (odds + wrong) / float64(e.wanted)
				ofWrong += 1 / (odds + wrong) / float64(e.wanted)
			}
		}
	}
	for group, odds := range scores {
		if !e.right[group] {
			slopes[group] = odds * ofWrong
		} else if slopes[group] == 0 {
			slopes[group] = odds * ofRight
		}
		for j := 0; j < len(gradient) && math.Abs(slopes[group]) > 1e-4; j++ {
			gradient[j] += scale * slopes[group] * float64(e.rows[rows[group]][j])
		}
	}
	return loss
}

func scalesOf(examples []example) map[string]float64 {
	counts, scales, total := map[string]float64{}, map[string]float64{}, 0.0
	for _, e := range examples {
		counts[e.kind]++
	}
	for kind := range counts {
		total += importance[kind]
	}
	for kind, n := range counts {
		scales[kind] = importance[kind] / total / n
	}
	return scales
}

func meanLoss(examples []example, w []float32) (loss float64) {
	scales := scalesOf(examples)
	for i := range examples {
		loss += scales[examples[i].kind] * examples[i].loss(w, nil, 0)
	}
	return loss
}

// fit improves w by Adam's method. Weights that are frozen stay as they are.
func fit(examples []example, w []float32, steps int, frozen func(int) bool) {
	const batch, decay = 192, 3e-4
	random := rand.New(rand.NewPCG(1, 1))
	byKind := map[string][]*example{}
	for i := range examples {
		byKind[examples[i].kind] = append(byKind[examples[i].kind], &examples[i])
	}
	mean, square := make([]float64, len(w)), make([]float64, len(w))
	for step := 1; step <= steps; step++ {
		gradient := make([]float64, len(w))
		for _, kind := range []string{title, topic, behavior, question} {
			for i := 0; i < int(batch*importance[kind]) && len(byKind[kind]) > 0; i++ {
				byKind[kind][random.IntN(len(byKind[kind]))].loss(w, gradient, 1)
			}
		}
		size := 0.0
		for kind := range byKind {
			size += batch * importance[kind]
		}
		rate := 0.12 * (1 - float64(step)/float64(steps+1))
		for j := range w {
			slope := gradient[j]/size + decay*float64(w[j])
			mean[j], square[j] = 0.9*mean[j]+0.1*slope, 0.99*square[j]+0.01*slope*slope
			if frozen == nil || !frozen(j) {
				w[j] -= float32(rate * mean[j] / (math.Sqrt(square[j]/(1-math.Pow(0.99, float64(step)))) + 1e-8))
			}
		}
	}
}

// report gives each kind's loss, and how many of its answers come early.
func report(examples []example, w []float32) string {
	var parts []string
	for _, kind := range []string{title, topic, behavior, question} {
		var n, loss, first, early, reached float64
		for i := range examples {
			e := &examples[i]
			if e.kind != kind {
				continue
			}
			scores, _ := e.scores(w)
			best, within, all := math.MaxInt, 0.0, 0.0
			for group, score := range scores {
				if e.right[group] {
					rank := len(slices.DeleteFunc(slices.Clone(scores), func(other float64) bool { return other <= score }))
					best, within, all = min(best, rank), within+float64(oneIf(rank < 40)), all+1
				}
			}
			n, loss, first = n+1, loss+e.loss(w, nil, 0), first+float64(oneIf(best == 0))
			if kind == question {
				early, reached = early+within/float64(e.wanted), reached+all/float64(e.wanted)
			} else {
				early, reached = early+float64(oneIf(best < 5)), reached+min(all, 1)
			}
		}
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%s (%.0f): loss %.3f first %.3f early %.3f any %.3f", kind, n, loss/n, first/n, early/n, reached/n))
		}
	}
	return fmt.Sprintf("%.4f; %s", meanLoss(examples, w), strings.Join(parts, "; "))
}

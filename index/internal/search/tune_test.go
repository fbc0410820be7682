//go:build tune

package search

import (
	"reflect"
	"slices"
	"testing"
)

// The tuning is slow and needs checkouts, so it is behind a tag. docs/ranking.md says how to run it.

func searchWeights() []float32 {
	return slices.Concat(valuesOf(&weights.File), valuesOf(&weights.Symbol))
}

func questionsAmong(cases []labelled) []labelled {
	return slices.DeleteFunc(slices.Clone(cases), func(c labelled) bool { return c.Kind != question })
}

// TestFit fits the weights of the signals, and prints them for weights.go.
func TestFit(t *testing.T) {
	cases := readCases(t, tunedOn)
	examples, w := examplesOf(cases, searchExample), searchWeights()
	before := meanLoss(examples, w)
	// Labelled queries hardly ever mistype a name, so they cannot say what a near one is worth.
	likeName, _ := reflect.TypeFor[symbolSignals]().FieldByName("LikeName")
	fit(examples, w, 700, func(i int) bool { return i == len(valuesOf(&weights.File))+likeName.Index[0] })
	if after := meanLoss(examples, w); after > before*1.01 {
		t.Fatalf("the loss rose from %.4f to %.4f", before, after)
	}
	copy(valuesOf(&weights.Symbol), w[copy(valuesOf(&weights.File), w):])
	t.Log("search: ", report(examples, w))
	examples = examplesOf(questionsAmong(cases), flowExample)
	fit(examples, valuesOf(&weights.Flow), 1500, nil)
	t.Log("explore: ", report(examples, valuesOf(&weights.Flow)))
	t.Logf("File: %+.2v\nSymbol: %+.2v\nFlow: %+.2v", weights.File, weights.Symbol, weights.Flow)
}

// TestSteps moves each of the weights that are not linear up and down. It fails if that gains, and says by how much.
func TestSteps(t *testing.T) {
	const step, leastGain = 1.35, 0.005
	cases := readCases(t, tunedOn)
	for _, group := range []struct {
		values reflect.Value
		loss   func() float64
	}{
		{reflect.ValueOf(&weights.Words).Elem(), func() float64 { return meanLoss(examplesOf(cases, searchExample), searchWeights()) }},
		{reflect.ValueOf(&weights.Spread).Elem(), func() float64 {
			return meanLoss(examplesOf(questionsAmong(cases), flowExample), valuesOf(&weights.Flow))
		}},
	} {
		before := group.loss()
		for field, value := range group.values.Fields() {
			now := value.Float()
			for _, tried := range []float64{now * step, now / step} {
				if value.SetFloat(tried); group.loss() < before-leastGain {
					t.Errorf("%s at %.2f gains %.4f", field.Name, tried, before-group.loss())
				}
			}
			value.SetFloat(now)
		}
	}
}

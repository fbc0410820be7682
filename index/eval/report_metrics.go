package eval

import (
	"slices"
	"strings"

	"skel/index"
	"skel/index/session"
)

// ReportMetrics are defined in docs/sessions.md. The cost per task is in each ReportTurn.
type ReportMetrics struct {
	SignalToNoise       Share          `json:"signalToNoise"`
	RepeatCallRate      Share          `json:"repeatCallRate"`
	Recall              ReportRecall   `json:"recall"`
	AmbiguityResolution Share          `json:"ambiguityResolution"`
	ShadowInterference  Share          `json:"shadowInterference"`
	ReferenceDepths     []ReportDepth  `json:"referenceDepths"` // empty if not measurable
	BuiltInCalls        Share          `json:"builtInCalls"`
	BuiltInsByName      map[string]int `json:"builtInsByName"`
}

// A Share is Count out of Of. If it cannot be measured, Value is nil and NotMeasurable says why.
type Share struct {
	Value         *float64 `json:"value"`
	Count         int      `json:"count"`
	Of            int      `json:"of"`
	NotMeasurable string   `json:"notMeasurable,omitempty"`
}

func shareOf(count, of int, ifNone string) Share {
	if of == 0 {
		return Share{NotMeasurable: ifNone}
	}
	return Share{Value: new(float64(count) / float64(of)), Count: count, Of: of}
}

// ReportRecall says how near the top the wanted results were.
type ReportRecall struct {
	Against string `json:"against"` // "opened" or "suite"
	Ranks   []int  `json:"ranks"`   // 0 for a wanted result that was not shown
	At1     Share  `json:"at1"`
	At3     Share  `json:"at3"`
	At5     Share  `json:"at5"`
	At10    Share  `json:"at10"`
}

// A ReportDepth is how far one search for references went.
type ReportDepth struct {
	Call    int `json:"call"`
	Asked   int `json:"asked"`
	Reached int `json:"reached"`
}

const (
	noCalls = "no call reached skel"
	noChat  = "it needs the client's own chat file, which `skel record -- gemini` reads"
)

func (t *trace) metrics(key *AnswerKey) ReportMetrics {
	var signal, returned, repeats int
	for _, call := range t.calls {
		returned += call.returned()
		if call.used {
			signal += call.returned()
		}
		if call.RepeatOf > 0 {
			repeats++
		}
	}
	m := ReportMetrics{
		SignalToNoise:       shareOf(signal, returned, noCalls),
		RepeatCallRate:      shareOf(repeats, len(t.calls), noCalls),
		AmbiguityResolution: t.ambiguityResolution(),
		ShadowInterference:  t.shadowInterference(),
		ReferenceDepths:     t.referenceDepths(),
	}
	if len(t.Turns) == 0 && len(t.openings) == 0 && len(t.calls) > 0 {
		m.SignalToNoise = Share{NotMeasurable: "nothing was opened, and the replies are not known"}
	}
	m.BuiltInCalls, m.BuiltInsByName = t.builtIns()
	if key != nil {
		m.Recall = recallOfRanks("suite", t.suiteRanks(key), "no query or prompt of the session is in the suite")
	} else {
		m.Recall = recallOfRanks("opened", t.openedRanks(), "nothing was opened after a search")
	}
	return m
}

func (t *trace) openedRanks() []int {
	ranks := []int{}
	for _, call := range t.calls {
		if call.isRanked() && call.followed {
			ranks = append(ranks, call.rank())
		}
	}
	return ranks
}

func recallOfRanks(against string, ranks []int, ifNone string) ReportRecall {
	at := func(k int) Share {
		hits := slices.DeleteFunc(slices.Clone(ranks), func(rank int) bool { return rank == 0 || rank > k })
		return shareOf(len(hits), len(ranks), ifNone)
	}
	return ReportRecall{against, ranks, at(1), at(3), at(5), at(10)}
}

// sharedNames returns the names of which the session's ranked answers show several definitions.
func (t *trace) sharedNames() map[string]bool {
	first, shared := map[string]place{}, map[string]bool{}
	for _, call := range t.calls {
		for _, item := range call.Items {
			if !call.isRanked() || item.Kind == "file" {
				continue
			}
			name, here := lastName(item.Name), place{file: item.File, name: item.Name}
			if other, seen := first[name]; !seen {
				first[name] = here
			} else if other != here {
				shared[name] = true
			}
		}
	}
	return shared
}

func (t *trace) ambiguityResolution() Share {
	type subject struct {
		turn int
		name string
	}
	shared, retrying := t.sharedNames(), map[subject]bool{}
	settled, lookUps := 0, 0
	for _, call := range t.calls {
		if call.symbol() == "" || call.Cancelled {
			continue
		}
		name := t.opened(call).name
		if name == "" {
			name = t.placeOf(call.symbol()).name
		}
		about, failed := subject{call.Turn, lastName(name)}, call.Ambiguous || call.IsError
		switch {
		case retrying[about]:
			retrying[about] = failed
		case call.Ambiguous || shared[about.name]:
			lookUps++
			if retrying[about] = failed; !failed {
				settled++
			}
		}
	}
	return shareOf(settled, lookUps, "no look-up was of a name seen to have several definitions")
}

func (t *trace) shadowInterference() Share {
	shadowed, of := 0, 0
	for _, call := range t.calls {
		if call.rank() == 0 || call.Items[call.wanted].Kind == "file" {
			continue
		}
		of++
		wanted := call.Items[call.wanted]
		if slices.ContainsFunc(call.Items[:call.wanted], func(above index.Item) bool { return shadows(above, wanted) }) {
			shadowed++
		}
	}
	return shareOf(shadowed, of, "no symbol was opened from a ranked answer")
}

func shadows(above, wanted index.Item) bool {
	isNestedFunction := above.Kind == "function" && strings.Contains(above.Name, ".")
	isInsideWanted := above.File == wanted.File && strings.HasPrefix(above.Name, wanted.Name+".")
	return above.Kind != "file" && (lastName(above.Name) == lastName(wanted.Name) || isNestedFunction || isInsideWanted)
}

func (t *trace) referenceDepths() []ReportDepth {
	depths := []ReportDepth{}
	for _, call := range t.calls {
		if call.Tool != toolReferences || call.IsError || call.Ambiguous || call.asked.To != "" {
			continue
		}
		depth := ReportDepth{Call: call.number, Asked: max(1, wholeNumber(call.asked.Depth))}
		for _, item := range call.Items {
			depth.Reached = max(depth.Reached, item.Depth, 1)
		}
		depths = append(depths, depth)
	}
	return depths
}

func (t *trace) builtIns() (Share, map[string]int) {
	byName := map[string]int{}
	if len(t.Turns) == 0 {
		return Share{NotMeasurable: noChat}, byName
	}
	builtIn, toSkel := 0, 0
	for _, turn := range t.Turns {
		for _, step := range turn.Steps {
			for _, use := range step.Tools {
				switch use.Provider {
				case session.ProviderBuiltIn:
					builtIn++
					byName[use.Name]++
				case session.ProviderSkel:
					toSkel++
				}
			}
		}
	}
	return shareOf(builtIn, builtIn+toSkel, "the model called no tool"), byName
}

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
	RepeatedTargets     Share          `json:"repeatedTargets"`
	FollowThrough       Share          `json:"followThrough"`
	AbridgedSufficed    Share          `json:"abridgedSufficed"`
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

func (t *timeline) metrics(key *AnswerKey) ReportMetrics {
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
		RepeatedTargets:     t.repeatedTargets(),
		FollowThrough:       t.followThrough(),
		AbridgedSufficed:    t.abridgedSufficed(),
	}
	if len(t.Turns) == 0 && len(t.openings) == 0 && len(t.calls) > 0 {
		m.SignalToNoise = Share{NotMeasurable: "nothing was opened, and the replies are not known"}
		m.FollowThrough = m.SignalToNoise
	}
	m.BuiltInCalls, m.BuiltInsByName = t.builtIns()
	if key != nil {
		m.Recall = recallOfRanks("suite", t.suiteRanks(key), "no query or prompt of the session is in the suite")
	} else {
		m.Recall = recallOfRanks("opened", t.openedRanks(), "nothing was opened after a search")
	}
	return m
}

func (t *timeline) repeatedTargets() Share {
	repeated, of := 0, 0
	for _, call := range t.calls {
		repeated, of = repeated+call.repeatedTargets(), of+len(call.targets)
	}
	return shareOf(repeated, of, "no call named a symbol or file")
}

func (c *timedCall) repeatedTargets() (count int) {
	for _, target := range c.targets {
		if target.repeatOf > 0 {
			count++
		}
	}
	return count
}

func (t *timeline) followThrough() Share {
	used, of := 0, 0
	for _, call := range t.calls {
		if slices.Contains([]string{toolExplore, toolTrace, toolImpact, toolAudit}, call.Tool) && len(call.Items) > 0 && !call.Ambiguous {
			of++
			if call.used {
				used++
			}
		}
	}
	return shareOf(used, of, "no trace, exploration, impact or audit found anything")
}

// abridgedSufficed counts each body once a turn, however often it was abridged.
func (t *timeline) abridgedSufficed() Share {
	type fileInTurn struct {
		turn int
		file string
	}
	sufficed := map[fileInTurn]map[string]bool{} // by the name of the body
	for _, call := range t.calls {
		for _, target := range call.targets {
			in := fileInTurn{call.Turn, target.file}
			switch {
			case call.Cancelled || target.failed:
			case call.isAbridged():
				if sufficed[in] == nil {
					sufficed[in] = map[string]bool{}
				}
				if _, known := sufficed[in][target.name]; !known {
					sufficed[in][target.name] = true
				}
			case call.Tool == toolSource && sufficed[in][target.name]:
				sufficed[in][target.name] = false
			case call.Tool == toolRead:
				for name := range sufficed[in] {
					sufficed[in][name] = false
				}
			}
		}
	}
	count, of := 0, 0
	for _, bodies := range sufficed {
		for _, enough := range bodies {
			of++
			if enough {
				count++
			}
		}
	}
	return shareOf(count, of, "no source was asked for with detail=steps or focus")
}

func (t *timeline) openedRanks() []int {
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
func (t *timeline) sharedNames() map[string]bool {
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

func (t *timeline) ambiguityResolution() Share {
	type subject struct {
		turn int
		name string
	}
	shared, retrying := t.sharedNames(), map[subject]bool{}
	settled, lookUps := 0, 0
	for _, call := range t.calls {
		if call.Cancelled || !slices.Contains([]string{toolDetails, toolSource, toolReferences, toolTrace}, call.Tool) {
			continue
		}
		for _, target := range call.targets {
			about := subject{call.Turn, lastName(target.name)}
			switch {
			case retrying[about]:
				retrying[about] = target.failed
			case target.ambiguous || shared[about.name]:
				lookUps++
				retrying[about] = target.failed
				if !target.failed {
					settled++
				}
			}
		}
	}
	return shareOf(settled, lookUps, "no look-up was of a name seen to have several definitions")
}

func (t *timeline) shadowInterference() Share {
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

func (t *timeline) referenceDepths() []ReportDepth {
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

func (t *timeline) builtIns() (Share, map[string]int) {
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

package eval

import (
	"slices"
	"strings"
	"unicode"

	"skel/index"
)

// wording ignores case, space and punctuation.
func wording(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}

// suiteRanks gives one rank for each search of the suite that the session made, since any of its
// answers will do, and one for each answer of a question, since all are needed.
func (t *timeline) suiteRanks(key *AnswerKey) []int {
	ranks := []int{}
	for _, search := range key.searches {
		if calls, asked := t.callsAbout(search.Query); asked {
			var wanted []place
			for _, answer := range search.Expect {
				wanted = append(wanted, place{file: answer.File, name: answer.Name})
			}
			ranks = append(ranks, bestRank(calls, wanted...))
		}
	}
	for _, question := range key.questions {
		if calls, asked := t.callsAbout(question.Question); asked {
			for _, answer := range question.Expect {
				ranks = append(ranks, bestRank(calls, place{file: answer.File, name: answer.Name}))
			}
		}
	}
	return ranks
}

// callsAbout returns the searches and explorations that asked text, and those of the turns whose prompt did.
func (t *timeline) callsAbout(text string) (calls []*timedCall, asked bool) {
	if text = wording(text); text == "" {
		return nil, false
	}
	prompted := map[int]bool{}
	for i, turn := range t.Turns {
		if wording(turn.Prompt) == text {
			prompted[i+1] = true
		}
	}
	for _, call := range t.calls {
		if (call.isRanked() || call.Tool == toolExplore) && (prompted[call.Turn] || wording(call.asked.Query+call.asked.Question) == text) {
			calls = append(calls, call)
		}
	}
	return calls, len(calls)+len(prompted) > 0
}

func bestRank(calls []*timedCall, wanted ...place) int {
	best := 0
	for _, call := range calls {
		at := slices.IndexFunc(call.Items, func(item index.Item) bool {
			return slices.Contains(wanted, place{file: item.File, name: item.Name})
		})
		if rank := wholeNumber(call.asked.Offset) + at + 1; at >= 0 && (best == 0 || rank < best) {
			best = rank
		}
	}
	return best
}

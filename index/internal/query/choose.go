package query

import (
	"cmp"
	"math"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// A reader's attention starts at 1 and is handed down the tree. The call with the most code behind it gets nearly
// all of its caller's, so the main line of a flow goes deep while side calls fade.
const (
	// leastShare is what the smallest call gets, beside the largest among its siblings.
	leastShare = 0.3
	// Beyond manyCalls siblings, each gets less.
	manyCalls = 8
	// mostOwnLines keeps one huge function from outweighing a chain of ordinary ones.
	mostOwnLines = 120
	// deeperCode is what the code behind a call counts, beside that of the callee itself.
	deeperCode = 0.8
	// A utility gets no row unless it is relevant or on the way to something that is.
	utilityAttention = 0.1
	// focusedAttention is what attention counts once there is a focus.
	focusedAttention = 0.4
	// What is left of attention below a function that is off the subject, with a question and without.
	offTopicFading, unaskedFading = 0.3, 0.6
	// How far a function counts as on the subject if its name has one of its words, and if it only hands work on.
	namedTopic, wrapperTopic = 0.75, 0.6
	// sideHandler is what is left below one of an event's several handlers, each of which is a feature of its own.
	sideHandler = 0.3
	// twinShare is what an implementation counts once another of the same name stands for it.
	twinShare = 0.05
	// leastGain is what a row must be worth.
	leastGain = 0.085
	// A function of up to tinyLines that calls nothing, such as a setter, says little more than its name, and so
	// does a class without a constructor.
	// It yields to the others if the walk has more than crowdedWalk.
	crowdedWalk = 20
	tinyLines   = 4
	tinyShare   = 0.5
	// chainEffect is the power of its rows by which the gain of a chain is divided. Below 1, a long way to something
	// that matters is worth taking.
	chainEffect = 0.6
)

// An interest is what a reader has asked about. The zero value is a reader who wants the whole flow.
type interest struct {
	relevant relevance
	words    search.Topic
	// attentionWeight is what attention counts beside relevance.
	attentionWeight float32
	// Past the first freeRows, a row must be worth wantedGain.
	freeRows   int
	wantedGain float32
}

func (in interest) in(n node) float32 {
	matters := in.relevant[n.Symbol]
	if n.Key != nil {
		matters = max(matters, in.relevant[n.Via.To])
	}
	if n.isTwin || n.reports && !in.words.IsIn("log telemetry metric") {
		return matters * twinShare
	}
	return matters
}

// choose orders nodes by what they tell.
func choose(g *graph.Graph, nodes []node, direction graph.Direction, asked interest) *Trace {
	gain, staying := attention(g, nodes, direction), stayingOnTopic(g, nodes, direction, asked)
	isCrowded := direction == graph.Out && len(nodes) > crowdedWalk
	for i, n := range nodes {
		gain[i] = cmp.Or(asked.attentionWeight, 1)*gain[i]*staying[i] + asked.in(n)*float32(math.Sqrt(float64(n.reach*staying[i])))
		d := g.Decl(n.Symbol)
		if isTiny := n.children == 0 && n.Key == nil && (d.End-d.Start < tinyLines || d.Kind == facts.KindClass); isTiny && isCrowded {
			gain[i] *= tinyShare
		}
	}
	dampOtherImplementations(nodes, gain, asked.relevant != nil)
	return traceOf(nodes, bestChains(nodes, gain, asked))
}

// dampOtherImplementations lets the best implementation of a call that has many stand for the others. They have the
// same words, so all of them match any question that one does. Without a question, they only crowd out the flow if
// they are very many, and those that the start itself calls may be what the reader came for.
func dampOtherImplementations(nodes []node, gain []float32, hasQuestion bool) {
	many, otherShare := 4, float32(0.4)
	if !hasQuestion {
		many, otherShare = 2*manyCalls, twinShare
	}
	type call struct {
		parent int
		line   uint32
	}
	best := map[call]int{}
	for i, n := range nodes {
		if n.Implementations < many || !hasQuestion && nodes[n.Parent].Parent == NoParent {
			continue
		}
		if other, known := best[call{n.Parent, n.Via.Line}]; !known || gain[i] > gain[other] {
			best[call{n.Parent, n.Via.Line}] = i
		}
	}
	isDamped := make([]bool, len(nodes))
	for i, n := range nodes {
		standIn, known := best[call{n.Parent, n.Via.Line}]
		isDamped[i] = known && n.Implementations >= many && i != standIn || !hasQuestion && n.Parent != NoParent && isDamped[n.Parent]
		if isDamped[i] {
			gain[i] *= otherShare
		}
	}
}

// traceOf makes hops of the nodes at order, in which each follows its parent.
func traceOf(nodes []node, order []int) *Trace {
	t := &Trace{nodes: nodes, order: order}
	hopOf := map[int]int{NoParent: NoParent}
	for i, at := range t.order {
		hopOf[at] = i
		hop := nodes[at].Hop
		hop.Parent = hopOf[hop.Parent]
		t.Hops = append(t.Hops, hop)
	}
	return t
}

// stayingOnTopic returns, from 0 to 1, how far the way to each node has kept to the subject. What a function on the
// subject calls is of interest whatever its name; what that calls in turn seldom is.
func stayingOnTopic(g *graph.Graph, nodes []node, direction graph.Direction, asked interest) []float32 {
	fading := float32(offTopicFading)
	if asked.relevant == nil {
		fading = unaskedFading
	}
	staying, onward := make([]float32, len(nodes)), make([]float32, len(nodes))
	for i, n := range nodes {
		if n.Parent == NoParent || direction == graph.In {
			staying[i], onward[i] = 1, 1
			continue
		}
		topical := max(asked.in(n), n.themeShare)
		if asked.words.IsIn(g.ShortName(n.Symbol)) {
			topical = max(topical, namedTopic)
		}
		if n.children == 1 || n.Key != nil && n.Handlers <= 1 { // it hands its work on
			topical = max(topical, wrapperTopic)
		}
		staying[i] = onward[n.Parent]
		onward[i] = staying[i] * (fading + (1-fading)*topical)
		if n.Handlers > 1 {
			onward[i] *= sideHandler + (1-sideHandler)*asked.in(n)
		}
		if n.IsUtility {
			onward[i] *= asked.in(n)
		}
	}
	return staying
}

// attention returns how much of the reader's attention each node deserves, whatever the question.
func attention(g *graph.Graph, nodes []node, direction graph.Direction) []float32 {
	weight, heaviest := make([]float32, len(nodes)), make([]float32, len(nodes))
	for i, n := range slices.Backward(nodes) {
		weight[i] = n.step * (weight[i] + ownWeight(g, n, direction))
		if n.Parent != NoParent {
			weight[n.Parent] += deeperCode * weight[i]
			heaviest[n.Parent] = max(heaviest[n.Parent], weight[i])
		}
	}
	given := make([]float32, len(nodes))
	for i, n := range nodes {
		if n.Parent == NoParent {
			given[i] = 1
			continue
		}
		share := leastShare + (1-leastShare)*math.Sqrt(float64(weight[i]/heaviest[n.Parent]))
		if siblings := nodes[n.Parent].children; siblings > manyCalls && weight[i] < heaviest[n.Parent] {
			share *= math.Sqrt(manyCalls / float64(siblings))
		}
		if direction == graph.In && nodes[n.Parent].Parent == NoParent {
			n.step = plainStep // that the start has many callers makes none of them matter less
		}
		given[i] = given[n.Parent] * n.step * float32(share)
		kind := g.Decl(n.Symbol).Kind
		onlyMakes := n.children == 0 && direction == graph.Out && n.Key == nil && (kind == facts.KindConstructor || kind == facts.KindKey)
		if n.IsUtility || onlyMakes {
			given[i] *= utilityAttention
		}
		if n.isTwin {
			given[i] *= twinShare
		}
	}
	return given
}

// ownWeight is a callee's lines. A caller weighs most if it is where a request or an event comes in.
func ownWeight(g *graph.Graph, n node, direction graph.Direction) float32 {
	d := g.Decl(n.Symbol)
	switch {
	case direction == graph.In && d.Kind == facts.KindKey:
		return mostOwnLines
	case direction == graph.In:
		return utilityLines
	case !d.Kind.Callable() && d.Kind != facts.KindVariable:
		return 1
	default:
		return float32(min(d.End-d.Start+1, mostOwnLines))
	}
}

// bestChains takes the starts, then again and again the chain down from what is taken that gains most for its rows.
func bestChains(nodes []node, gain []float32, asked interest) []int {
	var order []int
	taken := make([]bool, len(nodes))
	for i, n := range nodes {
		if n.Parent == NoParent {
			taken[i] = true
			order = append(order, i)
		}
	}
	var cost [maxHops + 1]float32
	for rows := range cost {
		cost[rows] = float32(math.Pow(float64(rows), chainEffect))
	}
	sum, rows := make([]float32, len(nodes)), make([]int, len(nodes))
	for len(order) < maxHops {
		least := float32(leastGain)
		if len(order) >= asked.freeRows {
			least = max(least, asked.wantedGain)
		}
		best, most := NoParent, least
		for i, n := range nodes {
			if taken[i] {
				sum[i], rows[i] = 0, 0
				continue
			}
			sum[i], rows[i] = sum[n.Parent]+gain[i], min(rows[n.Parent]+1, maxHops)
			if worth := sum[i] / cost[rows[i]]; worth > most && gain[i] >= least {
				best, most = i, worth
			}
		}
		if best == NoParent {
			break
		}
		chainStart := len(order)
		for at := best; !taken[at]; at = nodes[at].Parent {
			taken[at] = true
			order = slices.Insert(order, chainStart, at)
		}
	}
	return order
}

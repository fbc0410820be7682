package component

import "sync"

var (
	// voidElements have no end tag, and that of the others here may be left out.
	voidElements = lazySet("area base br col embed hr img input link meta param source track wbr")
	optionalEnds = lazySet("li dt dd p rt rp optgroup option thead tbody tfoot tr td th colgroup caption")
	// nativeElements are those of HTML, SVG and Vue itself. Any other tag in a Vue template names a component.
	nativeElements = lazySet(`a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption cite
		code col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3
		h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark math menu meta meter nav
		noscript object ol optgroup option output p param picture pre progress q rp rt ruby s samp script section select small
		source span strong style sub summary sup table tbody td textarea tfoot th thead time title tr track u ul var video wbr
		svg animate animateMotion animateTransform circle clipPath defs desc ellipse feBlend feColorMatrix feComposite feDropShadow
		feFlood feGaussianBlur feMerge feMergeNode feOffset filter foreignObject g image line linearGradient marker mask metadata
		path pattern polygon polyline radialGradient rect set stop switch symbol text textPath tspan use view
		component slot template`)
)

func lazySet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool { return setOf(words) })
}

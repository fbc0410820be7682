package typescript

import "skel/index/internal/lang/internal/extract"

var comments = extract.Comments{
	Kind:       kComment,
	Markers:    "/*",
	Directives: []string{"eslint", "@ts-", "prettier-", "istanbul ", "tslint:", "biome-", "@flow", "<reference"},
}

// docBefore returns the comment that ends on the line before n, without its markers.
func (x *extractor) docBefore(n node) string { return comments.Before(&x.Tree, n) }

package repository

import (
	"cmp"
	"strings"

	"skel/index/internal/lazy"
)

var (
	versionPart = lazy.Regexp(`[0-9]+|[a-z]+`)
	interval    = lazy.Regexp(`([\[(])([^\])]*)([\])])`)
)

// qualifierOrder is Maven's; a release is 0, and an unknown word comes after these.
var qualifierOrder = map[string]int{
	"alpha": -5, "a": -5, "beta": -4, "b": -4, "milestone": -3, "m": -3, "rc": -2, "cr": -2, "snapshot": -1,
	"": 0, "ga": 0, "final": 0, "release": 0, "sp": 1,
}

// CompareVersions orders versions as Maven does: 1.0-rc1, 1.0, 1.0.1, 1.10.
func CompareVersions(a, b string) int {
	left, right := versionPart().FindAllString(strings.ToLower(a), -1), versionPart().FindAllString(strings.ToLower(b), -1)
	for i := range max(len(left), len(right)) {
		leftRank, leftText := rankPart(left, i)
		rightRank, rightText := rankPart(right, i)
		if order := cmp.Or(cmp.Compare(leftRank, rightRank), cmp.Compare(leftText, rightText)); order != 0 {
			return order
		}
	}
	return 0
}

func rankPart(parts []string, i int) (rank int, text string) {
	const unknownWord = 2
	if i < len(parts) {
		text = strings.TrimLeft(parts[i], "0")
	}
	if rank, ok := qualifierOrder[text]; ok {
		return rank, ""
	}
	if text[0] <= '9' {
		return unknownWord + len(text), text // a longer number is a larger one
	}
	return unknownWord, text
}

// IsRange reports whether a version is a range, such as "[1.2,2)".
func IsRange(version string) bool {
	return strings.HasPrefix(version, "[") || strings.HasPrefix(version, "(")
}

// InRange reports whether a version lies in one of the intervals of a range.
func InRange(version, intervals string) bool {
	for _, match := range interval().FindAllStringSubmatch(intervals, -1) {
		low, high, two := strings.Cut(strings.ReplaceAll(match[2], " ", ""), ",")
		if !two {
			high = low
		}
		above, below := CompareVersions(version, low), CompareVersions(high, version)
		if (low == "" || above > 0 || above == 0 && match[1] == "[") && (high == "" || below > 0 || below == 0 && match[3] == "]") {
			return true
		}
	}
	return false
}

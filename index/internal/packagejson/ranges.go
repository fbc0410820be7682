package packagejson

import (
	"slices"
	"strconv"
	"strings"
)

// Excludes reports whether a version surely lies outside a range such as "^1.2 || >=3 <4". What is no range,
// like a tag or an address, excludes nothing. A prerelease counts as its release.
func Excludes(versions, version string) bool {
	have, ok := numbersOf(version)
	if !ok || len(have) < 3 {
		return false
	}
	for alternative := range strings.SplitSeq(versions, "||") {
		if from, to, isSpan := strings.Cut(alternative, " - "); isSpan {
			alternative = ">=" + from + " <=" + to
		}
		fits, operator := true, ""
		for field := range strings.FieldsSeq(alternative) {
			written := strings.TrimLeft(field, "<>=^~")
			operator += field[:len(field)-len(written)]
			if written == "" {
				continue
			}
			want, ok := numbersOf(written)
			if !ok {
				return false
			}
			fits, operator = fits && holds(have, operator, want), ""
		}
		if fits {
			return false
		}
	}
	return true
}

// numbersOf returns the numbers of a version up to its first wildcard.
func numbersOf(version string) (numbers []int, ok bool) {
	version, _, _ = strings.Cut(strings.TrimPrefix(version, "v"), "-")
	version, _, _ = strings.Cut(version, "+")
	for part := range strings.SplitSeq(version, ".") {
		if part == "*" || part == "x" || part == "X" {
			break
		}
		number, err := strconv.Atoi(part)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, len(numbers) <= 3
}

func holds(have []int, operator string, want []int) bool {
	order := slices.Compare(have[:len(want)], want)
	fixed := len(want) // how many numbers must be equal
	switch operator {
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case "~", "~>":
		fixed = min(fixed, 2)
	case "^":
		if first := slices.IndexFunc(want, func(n int) bool { return n > 0 }); first >= 0 {
			fixed = first + 1
		}
	}
	return order >= 0 && slices.Equal(have[:fixed], want[:fixed])
}

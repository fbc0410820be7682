package abridge

import "strings"

// A Branch is the code of one condition around a line. Labels that share their statements are joined by ": ".
type Branch struct {
	Code string
	// IsDenied says that the line runs only if this branch is not taken, as it does in a later "else".
	IsDenied bool
}

// Branches returns every condition that decides whether a line of the file runs.
func (b *Body) Branches(number int) (branches []Branch) {
	i := number - b.first
	if i < 0 || i >= len(b.lines) {
		return nil
	}
	for at := b.lines[b.lines[i].head].parent; at != none; at = b.lines[at].parent {
		if condition().MatchString(b.lines[at].shape) && i > b.lastLine(at) {
			branches = append(branches, Branch{Code: b.codeOfBranch(at)})
		}
		for before := b.branchBefore(at); before != none; before = b.branchBefore(before) {
			branches = append(branches, Branch{b.codeOfBranch(before), true})
		}
		for _, other := range b.casesBeforeDefault(at) {
			branches = append(branches, Branch{b.codeOfBranch(other), true})
		}
	}
	return branches
}

func (b *Body) codeOfBranch(i int) string {
	var code []string
	for _, l := range b.lines[i : b.lastLine(i)+1] {
		code = append(code, l.code)
	}
	return b.labelsBefore(i) + spaces.Replace(strings.Join(code, " "))
}

// casesBeforeDefault returns the cases with statements of their own above line i, if that is a switch's default.
func (b *Body) casesBeforeDefault(i int) (cases []int) {
	if !caseLabel().MatchString(b.lines[i].shape) || !strings.HasPrefix(b.lines[i].shape, "default") {
		return nil
	}
	for at := b.lines[i].parent + 1; at < i; at++ {
		if b.lines[at].parent == b.lines[i].parent && caseLabel().MatchString(b.lines[at].shape) && !b.isBareLabel(at) {
			cases = append(cases, at)
		}
	}
	return cases
}

// labelsBefore returns the labels that lead into the case on line i, each with a space after it.
func (b *Body) labelsBefore(i int) (labels string) {
	for at := i - 1; at >= 0 && b.isBareLabel(at); at-- {
		labels = b.lines[at].code + " " + labels
	}
	return labels
}

// isBareLabel reports whether line i is a case that has no statements, and so runs those of the next.
func (b *Body) isBareLabel(i int) bool {
	return caseLabel().MatchString(b.lines[i].shape) && strings.HasSuffix(b.lines[i].shape, ":") && caseLabel().MatchString(b.lines[i+1].shape)
}

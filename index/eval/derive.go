package eval

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"skel/index"
	"skel/index/eval/internal/plaintext"
	"skel/index/internal/lazy"
)

// casesPerKind makes one case worth 0.01.
const casesPerKind = 100

// derive makes cases whose answers do not come from the operation that they score.
func derive(ctx context.Context, ix *index.Index, files []index.File, seed uint64) (*AnswerKey, []check, error) {
	var sources []string
	for _, f := range files {
		if isSource(f) {
			sources = append(sources, f.Path)
		}
	}
	suite := &AnswerKey{searches: nameSearches(ctx, ix, sources, seed)}
	program := plaintext.Read(ix.Root(), sources)
	checks := slices.Concat(sameNameChecks(program, seed), shadowChecks(program, seed), depthChecks(program, seed))
	if len(suite.searches)+len(checks) == 0 {
		return nil, nil, cmp.Or(ctx.Err(), fmt.Errorf("%s has no declarations to derive cases from; name a repository with --root", ix.Root()))
	}
	return suite, checks, nil
}

func isSource(f index.File) bool { return f.SkeletonTokens > 0 }

// drawn returns things in an order that seed decides. Each one's lot depends on its own name alone,
// so an edit to the repository replaces few cases.
func drawn[T any](things []T, seed uint64, name func(T) string) []T {
	return slices.SortedStableFunc(slices.Values(things), func(a, b T) int {
		return cmp.Compare(xxh3.HashStringSeed(name(a), seed), xxh3.HashStringSeed(name(b), seed))
	})
}

func draw(checks []check, seed uint64) []check {
	return drawn(checks, seed, func(c check) string { return c.asked + c.want })[:min(len(checks), casesPerKind)]
}

var (
	searchedKinds = []string{"function", "method", "class", "interface", "type", "enum"}
	plainName     = lazy.Regexp(`^\w+(\.\w+)?$`)
	wordBoundary  = lazy.Regexp(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])|[._]+`)
)

// nameSearches takes declarations from skeletons, spread over the files, and asks for each in several ways.
func nameSearches(ctx context.Context, ix *index.Index, sources []string, seed uint64) []keyEntry {
	perFile := 1 + casesPerKind/(len(sources)+1)
	var chosen []declaration
	for _, file := range drawn(sources, seed, func(path string) string { return path }) {
		var found []declaration
		for _, item := range call(ctx, ix, "get_file_skeleton", arguments{Filename: file}).Items {
			d := declaration{item.File, item.Name}
			if slices.Contains(searchedKinds, item.Kind) && plainName().MatchString(d.Name) && d.Name != "default" && !slices.Contains(found, d) {
				found = append(found, d)
			}
		}
		chosen = append(chosen, drawn(found, seed, declaration.String)[:min(len(found), perFile, casesPerKind-len(chosen))]...)
		if len(chosen) == casesPerKind {
			break
		}
	}
	var exact, placed, spaced, mistyped []keyEntry
	for _, d := range chosen {
		placed = append(placed, keyEntry{Kind: "name and file", Query: d.Name + " " + placeWord(d.File), Expect: []declaration{d}})
		if slices.ContainsFunc(exact, func(e keyEntry) bool { return e.Query == d.Name }) {
			continue
		}
		// Without a word about the place, a namesake anywhere is as right.
		anywhere := []declaration{{Name: d.Name}}
		exact = append(exact, keyEntry{Kind: "exact name", Query: d.Name, Expect: anywhere})
		if words := wordBoundary().ReplaceAllString(d.Name, "$1$3 $2$4"); words != d.Name {
			spaced = append(spaced, keyEntry{Kind: "name as words", Query: strings.ToLower(strings.TrimSpace(words)), Expect: anywhere})
		}
		if typo := withSwappedLetters(d.Name, seed); typo != d.Name {
			mistyped = append(mistyped, keyEntry{Kind: "mistyped name", Query: typo, Expect: anywhere})
		}
	}
	return slices.Concat(exact, placed, spaced, mistyped)
}

// placeWord is the file's name without extensions, or its folder's where that says more.
func placeWord(file string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(path.Base(file), "."), ".")
	if folder := path.Dir(file); name == "index" && folder != "." {
		return path.Base(folder)
	}
	return name
}

// withSwappedLetters swaps two neighbours within the last part of name, if that is long enough to stay recognisable.
func withSwappedLetters(name string, seed uint64) string {
	const shortest = 6
	length := len(lastName(name))
	if length < shortest {
		return name
	}
	letters, at := []byte(name), len(name)-2-int(xxh3.HashStringSeed(name, seed)%uint64(length-2))
	letters[at], letters[at+1] = letters[at+1], letters[at]
	return string(letters)
}

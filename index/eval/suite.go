package eval

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"skel/index"
)

// An AnswerKey is a retrieval suite: what each search and question should find.
type AnswerKey struct {
	name                string
	searches, questions []keyEntry
}

// A keyEntry is a search, for which any one of Expect will do, or a question, which needs them all.
type keyEntry struct {
	Query    string        `json:"query"`
	Question string        `json:"question"`
	Kind     string        `json:"kind"`
	Expect   []declaration `json:"expect"`
}

// A declaration is named as an item is. In a derived case an empty File stands for any file and owner.
// In a search an empty Name stands for anything in the file.
type declaration struct {
	File string `json:"file"`
	Name string `json:"name"`
}

func (d declaration) String() string {
	if d.File == "" || d.Name == "" {
		return d.File + d.Name
	}
	return d.File + "#" + d.Name
}

func (d declaration) matches(item index.Item) bool {
	return d == declaration{item.File, item.Name} || d == declaration{File: item.File} ||
		d.File == "" && strings.HasSuffix("."+item.Name, "."+d.Name)
}

// ReadAnswerKey reads a suite's file.
func ReadAnswerKey(path string) (*AnswerKey, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	key, err := parseSuite(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not a suite: %w (skel eval --help shows the format)", path, err)
	}
	key.name = path
	return key, nil
}

func parseSuite(text []byte) (*AnswerKey, error) {
	var suite struct {
		Version   int        `json:"version"`
		Searches  []keyEntry `json:"searches"`
		Questions []keyEntry `json:"questions"`
	}
	if _, err := decodeJSON(text, &suite); err != nil {
		return nil, err
	}
	if suite.Version > 1 {
		return nil, fmt.Errorf("it has version %d, and this skel reads version 1", suite.Version)
	}
	if len(suite.Searches)+len(suite.Questions) == 0 {
		return nil, errors.New("it has no searches and no questions")
	}
	for i := range suite.Searches {
		search := &suite.Searches[i]
		search.Kind = cmp.Or(strings.ToLower(strings.TrimSpace(search.Kind)), "other")
		if err := search.tidy(&search.Query, "query"); err != nil {
			return nil, fmt.Errorf("search %d %w", i+1, err)
		}
	}
	for i := range suite.Questions {
		question := &suite.Questions[i]
		if err := question.tidy(&question.Question, "question"); err != nil {
			return nil, fmt.Errorf("question %d %w", i+1, err)
		}
	}
	return &AnswerKey{searches: suite.Searches, questions: suite.Questions}, nil
}

// tidy spells the entry as items are spelled, or says what it lacks. asked is its field of that name.
func (e *keyEntry) tidy(asked *string, name string) error {
	if *asked = strings.TrimSpace(*asked); *asked == "" {
		return fmt.Errorf("has no %q", name)
	}
	if len(e.Expect) == 0 {
		return fmt.Errorf(`(%q) has nothing under "expect"`, *asked)
	}
	var distinct []declaration
	seen := map[declaration]bool{}
	wantsFiles := name == "query" && !slices.ContainsFunc(e.Expect, func(d declaration) bool { return d.Name != "" })
	for _, d := range e.Expect {
		d.File, d.Name = strings.TrimSpace(d.File), strings.TrimSpace(d.Name)
		if d.File == "" || d.Name == "" && !wantsFiles {
			return fmt.Errorf(`(%q) needs both a "file" and a "name" in each entry of "expect"`, *asked)
		}
		if d.File = path.Clean(strings.ReplaceAll(d.File, `\`, "/")); !seen[d] {
			seen[d], distinct = true, append(distinct, d)
		}
	}
	e.Expect = distinct
	return nil
}

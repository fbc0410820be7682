package index

import (
	"fmt"
	"slices"
	"strings"

	"skel/index/internal/indexer"
	"skel/index/internal/render"
	"skel/index/internal/secret"
	"skel/index/internal/tokens"
	"skel/index/internal/workspace"
)

// Failure returns the error answer for err, for a mistake that a view finds before it can make a call.
func Failure(err error) Result { return resultOf(render.Failure(err)) }

// WithNote returns an answer with one more line, for what only a view knows about a call.
func WithNote(r Result, note string) Result {
	r.Lines = append(slices.Clip(r.Lines), Line{{Text: note, Role: RoleNote}})
	if len(r.Lines) > 1 {
		r.Text += "\n"
	}
	r.Text += note
	r.Tokens = tokens.Estimate(r.Text)
	return r
}

// MaskedText returns an answer's text as a log may keep it: without the values of secret files.
func MaskedText(r Result) string {
	if !slices.ContainsFunc(r.Items, func(item Item) bool { return secret.IsFile(item.File) }) {
		return r.Text
	}
	lines, file := make([]string, len(r.Lines)), ""
	for i, line := range r.Lines {
		line = slices.Clone(line)
		for j, span := range line {
			if span.Target != nil {
				file = span.Target.File
			}
			if span.Role == RoleCode {
				line[j].Text = secret.Mask(file, span.Text)
			}
		}
		lines[i] = line.String()
	}
	return strings.Join(lines, "\n")
}

// SecretsNotice names the secret files below root that no rule ignores, or is empty. It builds no index.
func SecretsNotice(root string) (string, error) {
	w, err := workspace.Open(root, false)
	if err != nil {
		return "", err
	}
	defer w.Close()
	listing, err := w.Refresh()
	if err != nil {
		return "", err
	}
	return render.SecretsNotice(listing), nil
}

// SyntaxOf returns the keywords of a file's language and what starts a comment in it. Both are empty unless skel knows its keywords.
func SyntaxOf(file string) (keywords []string, lineComment string) {
	if language := indexer.LanguageOf(file); language != nil && language.Keywords != "" {
		return strings.Fields(language.Keywords), language.LineComment
	}
	return nil, ""
}

// String says in a few words what indexing is doing.
func (p Progress) String() string {
	switch {
	case p.Ready:
		return fmt.Sprintf("indexed %d files", p.Total)
	case p.Total == 0:
		return "listing files"
	case p.Done < p.Total:
		return fmt.Sprintf("indexing %d of %d files", p.Done, p.Total)
	default:
		return fmt.Sprintf("linking %d files", p.Total)
	}
}

package render

import (
	"slices"
	"strings"

	"skel/index/internal/phrase"
	"skel/index/internal/secret"
	"skel/index/internal/workspace"
)

// SecretsNotice names the secret files that an agent can read, and how to stop that. It is empty if there are none.
func SecretsNotice(listing *workspace.Listing) string {
	var paths []string
	for _, f := range listing.Files {
		if secret.IsFile(f.Path) {
			paths = append(paths, f.Path)
		}
	}
	if len(paths) == 0 {
		return ""
	}
	return "secret files: " + phrase.Clip(phrase.Some(paths, statusExamples), 2*maxLineLength) +
		"; masked in searches but readable by name, unless you list them in .skelignore"
}

func (a *answer) secretFiles(listing *workspace.Listing) {
	if notice := SecretsNotice(listing); notice != "" {
		a.line(plain(notice))
	}
}

// MaskedText returns an answer's text without the values that it shows of secret files.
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

package render

import (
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

package op

import (
	"path"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

const maxPurpose = 200

// purpose prints the first sentence of a package's or module's doc comment.
func (a *answer) purpose(doc string) {
	sentence, _, _ := strings.Cut(strings.Join(strings.Fields(doc), " "), ". ")
	if sentence != "" {
		a.line(Span{Text: "// " + clip(strings.TrimSuffix(sentence, "."), maxPurpose), Role: RoleDoc})
	}
}

// folderDoc returns the doc comment of the package that a folder is: its only one, or that of the file that stands for it.
func (env *Env) folderDoc(folder string) string {
	g := env.g
	var docs []string
	for file, end := g.Folder(folder); file < end; file++ {
		name := strings.TrimPrefix(strings.TrimPrefix(g.Files[file].Path, folder), "/")
		if doc := g.Doc(g.ID(file, facts.Top)); doc != "" && !strings.Contains(name, "/") && g.Tiers[file] == graph.Main {
			if stem := strings.TrimSuffix(name, path.Ext(name)); stem == "doc" || stem == "__init__" {
				return doc
			}
			docs = append(docs, doc)
		}
	}
	if len(docs) != 1 {
		return ""
	}
	return docs[0]
}

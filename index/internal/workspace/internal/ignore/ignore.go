// Package ignore decides which entries of a folder are left out: those that git
// ignores and does not track, and those named by .geminiignore or .skelignore.
// It never runs git and never walks a tree.
//
// Paths are absolute and slash-separated; the path of a folder whose rules are
// meant ends in a slash.
package ignore

import (
	"errors"
	"io/fs"
	"strings"
)

// ruleFiles are the ignore files that any folder may hold. Git's is first; of
// the others, a later one overrides an earlier one.
var ruleFiles = [...]struct {
	name string
	load loader
}{{".gitignore", loadGitignore}, {".geminiignore", loadText}, {".skelignore", loadText}}

// ruleTexts are the contents of one folder's ruleFiles.
type ruleTexts [len(ruleFiles)]string

// Always reports whether a name is left out whatever the rules say.
func Always(name string) bool {
	return name == "node_modules" || len(name) == len(".git") && strings.EqualFold(name, ".git")
}

// A Scope is the rules in force in a folder. Equal scopes give equal verdicts.
type Scope struct {
	git, own *list // two chains, so that neither can undo what the other ignores
	repo     *repository
	// The folder is ignored and was entered only for the files that git tracks.
	trackedOnly bool
}

// Admit reports whether the entry at path is listed and, for a folder, gives
// the scope that it inherits. It is safe for concurrent use.
func (s Scope) Admit(path string, isDir bool) (inner Scope, ok bool) {
	if Always(path[strings.LastIndexByte(path, '/')+1:]) || s.own.ignores(path, isDir) {
		return s, false
	}
	if s.trackedOnly || s.git.ignores(path, isDir) {
		s.trackedOnly = true
		return s, s.repo.tracks(path, isDir)
	}
	return s, true
}

func (s Scope) extend(dir string, texts ruleTexts) Scope {
	if texts == (ruleTexts{}) {
		return s
	}
	s.git = s.git.extend(dir, texts[0], s.repo.config.ignoreCase)
	for _, text := range texts[1:] {
		s.own = s.own.extend(dir, text, false)
	}
	return s
}

// Rules holds what one folder adds to the scope that it inherits. The zero
// value is ready for Update.
type Rules struct {
	inherited, scope Scope
	texts            ruleTexts
	outside          *outside // of the root and of nested repositories
	linked           sources  // ignore files that are links
}

// Update reads the ignore files among a folder's entries. While no rule
// changes it returns an equal Scope. The root inherits the zero Scope.
func (r *Rules) Update(dir string, inherited Scope, entries []fs.DirEntry) (_ Scope, err error) {
	var texts ruleTexts
	isRoot, hasGit := inherited == Scope{}, false
	r.linked = nil
	for _, entry := range entries {
		name := entry.Name()
		hasGit = hasGit || name == ".git"
		for i, file := range ruleFiles {
			switch {
			case name != file.name:
			case entry.Type().IsRegular():
				if texts[i], err = file.load(dir + name); err != nil {
					return Scope{}, err
				}
			default:
				texts[i] = r.linked.read(dir+name, file.load)
			}
		}
	}
	out := r.outside
	switch {
	case !isRoot && !hasGit:
		out = nil
	case out != nil && !out.stale():
	case isRoot:
		out = aboveRoot(dir)
	default:
		out = nestedRepository(dir)
	}
	if out != r.outside || texts != r.texts || inherited != r.inherited {
		r.outside, r.texts, r.inherited = out, texts, inherited
		r.scope = out.apply(inherited).extend(dir, texts)
	}
	if !isRoot && out.isSecondCopy(inherited.repo) {
		return Scope{}, ErrSecondCopy
	}
	return r.scope, nil
}

// Bars reports whether a file that lies at any depth below the folder dir is left out even if git tracks it.
func (r *Rules) Bars(dir, below string) bool {
	for {
		name, rest, isDir := strings.Cut(below, "/")
		if barred := Always(name) || r.scope.own.ignores(dir+name, isDir); barred || !isDir {
			return barred
		}
		dir, below = dir+name+"/", rest
	}
}

// ErrSecondCopy is how Update refuses a linked work tree whose repository has another one around or beside it.
var ErrSecondCopy = errors.New("linked git worktree")

// Repository returns the top folder of the repository that the folder belongs to, or "".
func (r *Rules) Repository() string {
	if r.scope.repo == nil || r.scope.repo.gitDir == "" {
		return ""
	}
	return r.scope.repo.top
}

// Unwatched reports whether the rules rest on files other than the folder's
// own, so that only Stale can tell when they change.
func (r *Rules) Unwatched() bool { return r.outside != nil || len(r.linked) > 0 }

// Stale reports whether such a file has changed; Update must then follow.
func (r *Rules) Stale() bool {
	return r.linked.changed() || r.outside != nil && r.outside.stale()
}

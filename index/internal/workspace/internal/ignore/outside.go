package ignore

import (
	"os"
	"path/filepath"
	"strings"
)

// An outside is the rules that reach a folder from beyond the walk: from git's
// own files and from the folders above the root.
type outside struct {
	scope   Scope // zero for a .git that turned out to be no repository
	sources sources
	expired bool
}

func (o *outside) stale() bool {
	o.expired = o.expired || o.sources.changed() || o.scope.repo != nil && o.scope.repo.index.changed()
	return o.expired
}

// apply starts git's rules afresh, as git does in a repository within another.
func (o *outside) apply(inherited Scope) Scope {
	if o == nil || o.scope.repo == nil {
		return inherited
	}
	scope := o.scope
	if inherited.own != nil {
		scope.own = inherited.own
	}
	return scope
}

// aboveRoot gathers the rules from the top of the enclosing repository down to
// the root. A root that is in none, or that the repository ignores, is treated
// as the top of an empty one.
func aboveRoot(root string) *outside {
	o := new(outside)
	top := root
	gitDir := o.findGitDir(top)
	for gitDir == "" && parent(top) != "" {
		top = parent(top)
		gitDir = o.findGitDir(top)
	}
	if gitDir == "" || !o.descend(top, gitDir, root) {
		o.enterRepository(root, "")
	}
	return o
}

// descend reports false if git ignores the root.
func (o *outside) descend(top, gitDir, root string) bool {
	o.enterRepository(top, gitDir)
	ownIgnoresRoot := false
	for dir := top; dir != root; {
		var texts ruleTexts
		for i, file := range ruleFiles {
			texts[i] = o.sources.read(dir+file.name, file.load)
		}
		o.scope = o.scope.extend(dir, texts)
		child := root[:len(dir)+strings.IndexByte(root[len(dir):], '/')]
		if o.scope.git.ignores(child, true) {
			return false
		}
		ownIgnoresRoot = ownIgnoresRoot || o.scope.own.ignores(child, true)
		dir = child + "/"
	}
	if ownIgnoresRoot {
		o.scope.own = nil
	}
	return true
}

// nestedRepository gathers the rules of a submodule or a clone below the root.
func nestedRepository(top string) *outside {
	o := new(outside)
	exists := func(string) (string, error) { return "exists", nil }
	if gitDir := o.findGitDir(top); gitDir != "" && o.sources.read(gitDir+"/HEAD", exists) != "" {
		o.enterRepository(top, gitDir)
	}
	return o
}

// isSecondCopy reports whether o is of a linked work tree that repeats the files of the enclosing repository, or of one
// within that. The work trees of a bare repository are its only copies, so they stay.
func (o *outside) isSecondCopy(enclosing *repository) bool {
	if o == nil || o.scope.repo == nil || !o.scope.repo.isLinked() {
		return false
	}
	repo := o.scope.repo
	if enclosing.isLinked() && enclosing.commonDir == repo.commonDir {
		return true
	}
	return !repo.config.bare && (enclosing.commonDir == repo.commonDir || strings.HasPrefix(repo.commonDir, enclosing.top))
}

func (r *repository) isLinked() bool { return r.commonDir != r.gitDir }

// enterRepository sets the scope to what holds at top before any .gitignore.
// Without a gitDir that is the user's global excludes alone.
func (o *outside) enterRepository(top, gitDir string) {
	common := gitDir // a linked work tree shares most files with the main one
	if gitDir != "" {
		if shared := strings.TrimSpace(o.sources.read(gitDir+"/commondir", loadBytes)); shared != "" {
			common = relativeTo(gitDir, shared)
		}
	}
	repo := &repository{top: top, gitDir: gitDir, commonDir: common, config: readConfig(&o.sources, gitDir, common)}
	o.scope = Scope{repo: repo}
	add := func(file string) {
		o.scope.git = o.scope.git.extend(top, o.sources.read(file, loadBytes), repo.config.ignoreCase)
	}
	if repo.config.excludesFile != "" {
		add(relativeTo(top, repo.config.excludesFile))
	}
	if gitDir != "" {
		add(common + "/info/exclude")
	}
}

// findGitDir returns the folder that dir's .git is or names, or "".
func (o *outside) findGitDir(dir string) string {
	return o.sources.read(dir+".git", func(path string) (string, error) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return path, nil
		}
		text, err := loadBytes(path)
		if target, ok := strings.CutPrefix(text, "gitdir:"); ok {
			return relativeTo(dir, strings.TrimSpace(target)), nil
		}
		return "", err
	})
}

// parent returns "" for the top of the file system.
func parent(dir string) string {
	return dir[:strings.LastIndexByte(dir[:len(dir)-1], '/')+1]
}

func relativeTo(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return filepath.ToSlash(path)
}

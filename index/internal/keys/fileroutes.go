package keys

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/route"
)

// FileRoutes describe files whose place in a folder is the path that they answer.
type FileRoutes struct {
	// Folders lie below the one that declares the pack. Files are globs for a file's name without its extension.
	Folders, Files []string
	Path           string // stands before the routes
	// Named says that the file's name is the last segment, unless it is "index". It may end in a method, as in "users.post".
	Named bool
	// Exports handle the route. Any export with the name of a method, in capitals, does so too.
	// One that is listed with a method of its own belongs to a page.
	Exports []Action
}

// A FileRoute is the path that a file answers.
type FileRoute struct {
	Path    string
	verbs   facts.Verbs
	exports []Action
}

// RouteOf returns the route of the file at a path, if it has one.
func (r *Rules) RouteOf(file string) (FileRoute, bool) {
	if r == nil {
		return FileRoute{}, false
	}
	for _, pack := range r.Packs {
		for _, routes := range pack.FileRoutes {
			for _, root := range r.Declared[pack.Name] {
				within, isWithin := strings.CutPrefix(file, root)
				if found, ok := routes.routeOf(within); isWithin && ok {
					return found, true
				}
			}
		}
	}
	return FileRoute{}, false
}

func (routes *FileRoutes) routeOf(file string) (found FileRoute, ok bool) {
	i := slices.IndexFunc(routes.Folders, func(folder string) bool { return strings.HasPrefix(file, folder+"/") })
	if i < 0 {
		return found, false
	}
	folders, name := path.Split(strings.TrimSuffix(file[len(routes.Folders[i]):], path.Ext(file)))
	if !matchesAny(routes.Files, name) {
		return found, false
	}
	segments := strings.Split(folders, "/")
	if routes.Named {
		if found.verbs = facts.ParseVerb(strings.TrimPrefix(path.Ext(name), ".")); found.verbs != 0 {
			name = strings.TrimSuffix(name, path.Ext(name))
		}
		segments = slices.DeleteFunc(append(segments, name), func(segment string) bool { return segment == "index" })
	}
	// Folders in round brackets only group files, and "@name" is a slot of its parent's page.
	segments = slices.DeleteFunc(segments, func(segment string) bool {
		return segment == "" || segment[0] == '(' && strings.HasSuffix(segment, ")") || segment[0] == '@' && !strings.Contains(segment, "[")
	})
	found.Path, found.exports = route.Rooted(route.Join(routes.Path, strings.Join(segments, "/"))), routes.Exports
	return found, true
}

// AddTo returns the facts of the route's file with a registration for each export that handles it.
func (r FileRoute) AddTo(f *facts.File) *facts.File {
	var b facts.Builder
	b.Resume(f)
	exports := slices.Clone(f.Exports)
	slices.SortStableFunc(exports, func(a, b facts.Export) int { return int(a.Line) - int(b.Line) })
	for _, export := range exports {
		name := f.Str(export.Name)
		verbs, flags := facts.ParseVerb(name), facts.KeyFlags(0)
		if i := slices.IndexFunc(r.exports, func(a Action) bool { return a.Member == name }); i >= 0 {
			verbs = r.exports[i].Verbs | r.verbs
			if r.exports[i].Verbs != 0 {
				flags = facts.Page
			}
		} else if verbs == 0 || name != strings.ToUpper(name) {
			continue
		}
		line := max(export.Line, 1)
		if e := f.Exprs[export.Expr]; e.Op == facts.OpNamed {
			name = f.Name(facts.DeclID(e.A))
		}
		d := b.Declare(facts.Decl{Name: b.Intern(r.Path), Kind: facts.KindKey, Line: line, Start: line, End: line,
			Signature: b.Store(strings.TrimSpace(verbs.String() + " -> " + name))})
		b.Key(facts.KeySite{Name: b.Intern(r.Path), Decl: d, Line: line, Verbs: verbs, Kind: facts.KeyRoute, Side: facts.Registers, Flags: flags})
		b.Use(export.Expr, d, line, facts.RoleHandler)
	}
	return b.Finish()
}

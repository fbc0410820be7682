package fallback

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"skel/index/internal/address"
	"skel/index/internal/deps"
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// orNotInstalled replaces "no symbol" by the true cause, where the project imports the name from a package that no
// provider has. Near names would only mislead then.
func (f Finder) orNotInstalled(ctx context.Context, name string, err error) error {
	miss, isNotFound := errors.AsType[address.NotFound](err)
	if !isNotFound {
		return err
	}
	first, _, _ := strings.Cut(name, ".")
	from := f.packageOf(first)
	if from == "" {
		return err
	}
	for _, provider := range f.Providers {
		if listing, _ := provider.Find(ctx, deps.Query{Scope: from, Limit: 1}); listing.Known {
			return err
		}
	}
	return address.NotFound{Missing: address.NoSymbol, Advice: "search_text finds its uses", Notes: miss.Notes,
		Problem: fmt.Sprintf("%q is imported from %s, which is not installed, or is no kind of package that skel reads", first, from)}
}

// packageOf returns the dependency that most files take a name from, or "".
func (f Finder) packageOf(name string) (commonest string) {
	counts := map[string]int{}
	count := func(specifier string) {
		if counts[specifier]++; counts[specifier] > counts[commonest] {
			commonest = specifier
		}
	}
	for i := range f.Graph.Files {
		file := &f.Graph.Files[i]
		external := map[string]bool{}
		for n, written := range file.Facts.Imports {
			if file.Links.States[n] != graph.External {
				continue
			}
			specifier := moduleImport(file.Facts, written).Specifier
			external[specifier] = true
			if written.Flags&facts.WholePackage != 0 && (path.Base(specifier) == name || path.Base(path.Dir(specifier)) == name && isVersion(path.Base(specifier))) {
				count(specifier)
			}
		}
		for _, alias := range file.Facts.Aliases {
			if file.Facts.Str(alias.Name) != name {
				continue
			}
			if imported, ok := importBehind(file.Facts, alias.Expr, maxDepth); ok && external[imported.Specifier] {
				count(imported.Specifier)
			}
		}
	}
	return commonest
}

func isVersion(element string) bool {
	return len(element) > 1 && element[0] == 'v' && strings.Trim(element[1:], "0123456789") == ""
}

// Package golang answers look-ups in the standard library and in the modules that a project requires, from
// their source. It runs no go command, downloads nothing and reads nothing until it is asked.
package golang

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"skel/index/internal/deps"
	"skel/index/internal/deps/internal/cachefile"
)

// Config is everything that a Provider is told.
type Config struct {
	// Root is absolute and free of links.
	Root string
	// CacheDir holds a catalog for each module, unless it is empty. Projects may share it.
	CacheDir string
	// Paths gives the repository's present files, relative to Root and sorted.
	Paths func() []string
}

// A Provider implements deps.Provider.
type Provider struct {
	config Config
	disk   cachefile.Folder[catalog]

	// mutex guards everything below for the whole of a call.
	mutex    sync.Mutex
	parsed   map[string]*sources // by folder and system; valid while its stamp is
	catalogs map[string]*catalog // by the module's folder and system; each package is checked likewise
	listings map[string][]place  // by the folder of a module that never changes
}

// New does no I/O.
func New(config Config) *Provider {
	p := &Provider{config: config, disk: cachefile.Folder[catalog]{Dir: config.CacheDir, Format: catalogFormat}}
	p.Forget()
	return p
}

// Forget drops all that is held in memory.
func (p *Provider) Forget() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.parsed, p.catalogs, p.listings = map[string]*sources{}, map[string]*catalog{}, map[string][]place{}
}

// A view is one call's look at the modules, as some file of the project or all of it sees them.
type view struct {
	*Provider
	ctx context.Context
	env environment
	// modules has the standard library first. One path may be there at several versions, the preferred first.
	modules []*module
	own     []string // the paths of the project's modules
	notes   []string
}

// within runs one call, unless the project has no Go, and returns the notes that it gathered.
func (p *Provider) within(ctx context.Context, from string, call func(*view) error) ([]string, error) {
	manifests, hasGo := p.manifests(from)
	if !hasGo {
		return nil, nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	v := &view{Provider: p, ctx: ctx, env: readEnvironment()}
	v.readModules(manifests)
	err := call(v)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return v.notes, err
}

func (v *view) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(v.notes, text) {
		v.notes = append(v.notes, text)
	}
}

// Get describes "import/path#Name", "package.Name", or a name that the importing file explains.
func (p *Provider) Get(ctx context.Context, req deps.Request) (answer deps.Answer, err error) {
	answer.Notes, err = p.within(ctx, req.From, func(v *view) error {
		found, err := v.lookUp(req)
		if answer.Near, answer.Choices = found.near, v.choices(found.targets); len(found.targets) == 1 {
			answer.Details = v.details(found.targets[0], req.Private)
		}
		return err
	})
	return answer, err
}

// Source gives the text of what Get describes.
func (p *Provider) Source(ctx context.Context, req deps.Request) (sources deps.Sources, err error) {
	sources.Notes, err = p.within(ctx, req.From, func(v *view) error {
		found, err := v.lookUp(req)
		if sources.Near, sources.Choices = found.near, v.choices(found.targets); len(found.targets) == 1 {
			sources.Excerpts, err = v.excerpts(found.targets[0])
		}
		return err
	})
	return sources, err
}

// Find searches or lists a module, a package, a type, or the standard library with all direct requirements.
func (p *Provider) Find(ctx context.Context, query deps.Query) (listing deps.Listing, err error) {
	notes, err := p.within(ctx, "", func(v *view) (err error) {
		listing, err = v.find(query)
		return err
	})
	listing.Notes = notes
	return listing, err
}

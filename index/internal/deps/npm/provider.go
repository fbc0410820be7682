// Package npm answers look-ups in a project's installed npm packages, from their typings and, for source,
// from whatever they ship. It needs no Node.js, runs no package's code and reads nothing until it is asked.
package npm

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"skel/index/internal/deps"
	"skel/index/internal/deps/npm/installed"
	"skel/index/internal/lang"
)

// Config is everything that a Provider is told.
type Config struct {
	// Root is absolute and free of links.
	Root string
	// CacheDir holds a catalog for each package, unless it is empty. Projects may share it.
	CacheDir string
	// Paths gives the repository's present files, relative to Root and sorted.
	Paths func() []string
}

// A Provider implements deps.Provider.
type Provider struct {
	config Config

	// mutex guards everything below for the whole of a call.
	mutex       sync.Mutex
	plugAndPlay *installed.PlugAndPlay
	parsed      map[fileKey]*parsed
	parsedBytes int
	catalogs    map[string]*catalog // see catalogOf
}

// New does no I/O.
func New(config Config) *Provider {
	p := &Provider{config: config}
	p.Forget()
	return p
}

// Forget drops all that is held in memory.
func (p *Provider) Forget() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.plugAndPlay, p.parsed, p.parsedBytes, p.catalogs = nil, map[fileKey]*parsed{}, 0, map[string]*catalog{}
}

// A view is one call's look at the packages. What it takes from the Provider it checks against the disk once.
type view struct {
	*Provider
	ctx       context.Context
	tree      *installed.Tree
	extractor lang.Extractor // made when first needed
	paths     []string       // see Config.Paths
	manifests []placedManifest
	notes     []string
	absent    [][2]string // see catalog.Absent

	files      map[fileKey]*file
	modules    map[moduleKey]*module
	scripts    map[*installed.Package][]*file
	exported   map[exportKey]entity
	evaluating map[exprKey]bool
	depth      int // of evaluation
}

// within runs one call, and returns the notes that it gathered.
func (p *Provider) within(ctx context.Context, call func(*view) error) ([]string, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	v := p.newView(ctx)
	v.open()
	defer v.close()
	defer v.tree.Close()
	err := call(v)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return v.notes, err
}

func (v *view) open() {
	p := v.Provider
	if v.manifests = v.readManifests(); len(v.manifests) > 0 {
		var err error
		if p.plugAndPlay, err = installed.ReadPlugAndPlay(p.config.Root, p.plugAndPlay); err != nil {
			v.note("%v", err)
		}
	}
	v.tree = installed.Open(p.plugAndPlay, v.readable)
}

func (p *Provider) newView(ctx context.Context) *view {
	return &view{
		Provider: p, ctx: ctx, paths: p.config.Paths(), files: map[fileKey]*file{}, modules: map[moduleKey]*module{},
		scripts: map[*installed.Package][]*file{}, exported: map[exportKey]entity{}, evaluating: map[exprKey]bool{},
	}
}

func (v *view) close() {
	if v.extractor != nil {
		v.extractor.Close()
	}
}

// maxNotes keeps a damaged installation from burying the answer.
const maxNotes = 5

func (v *view) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(v.notes) < maxNotes && !slices.Contains(v.notes, text) {
		v.notes = append(v.notes, text)
	}
}

// Get describes "package#Name", or a bare name that the importing file explains.
func (p *Provider) Get(ctx context.Context, req deps.Request) (answer deps.Answer, err error) {
	answer.Notes, err = p.within(ctx, func(v *view) error {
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
	sources.Notes, err = p.within(ctx, func(v *view) error {
		found, err := v.lookUp(req)
		if sources.Near, sources.Choices = found.near, v.choices(found.targets); len(found.targets) == 1 {
			sources.Excerpts, err = v.excerpts(found.targets[0])
		}
		return err
	})
	return sources, err
}

// Find searches or lists a package, one of its modules, a type, or all that the project depends on.
func (p *Provider) Find(ctx context.Context, query deps.Query) (listing deps.Listing, err error) {
	notes, err := p.within(ctx, func(v *view) (err error) {
		listing, err = v.find(query)
		return err
	})
	listing.Notes = notes
	return listing, err
}

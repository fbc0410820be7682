package index

import (
	"context"
	"io"
	"path/filepath"

	"skel/index/internal/deps"
	"skel/index/internal/deps/golang"
	"skel/index/internal/deps/jvm"
	"skel/index/internal/deps/jvm/classpath"
	"skel/index/internal/deps/npm"
	"skel/index/internal/deps/python"
	"skel/index/internal/deps/rust"
	"skel/index/internal/indexer"
	"skel/index/internal/store"
)

// addProviders is the one place where an ecosystem is registered. None does any I/O until a call needs it.
func (ix *Index) addProviders(options Options) {
	session := &ix.session
	var listed []string
	if options.Classpath != "" {
		listed = []string{options.Classpath}
	}
	ix.jvm = jvm.New(jvm.Config{
		Root: ix.Root(), Classpath: listed, Command: options.ClasspathCommand, CacheDir: cacheFolder("jvm"), Languages: indexer.Languages(),
		Project: func() classpath.Project {
			return classpath.Project{Setting: session.ObservedConfig().Classpath, Files: session.ObservedPaths()}
		},
	})
	session.Providers = []deps.Provider{
		npm.New(npm.Config{Root: ix.Root(), CacheDir: cacheFolder("npm"), Paths: session.ObservedPaths}),
		golang.New(golang.Config{Root: ix.Root(), CacheDir: cacheFolder("go"), Paths: session.ObservedPaths}),
		ix.jvm,
		python.New(python.Config{Root: ix.Root(), Paths: session.ObservedPaths}),
		rust.New(rust.Config{Root: ix.Root(), Paths: session.ObservedPaths}),
	}
}

// cacheFolder is empty if the user has no cache folder, which get_system_config reports.
func cacheFolder(ecosystem string) string {
	dir, err := store.Dir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, ecosystem)
}

// FetchSources downloads the sources jars that the classpath lacks into the cache folder, and writes a line
// for each to progress. It is the only use of the network. An empty repository URL means the one in
// SKEL_MAVEN_REPOSITORY, else the mirror in the user's Maven settings; there is no default.
func (ix *Index) FetchSources(ctx context.Context, repository string, progress io.Writer) error {
	snapshot, err := ix.indexer.Latest(ctx)
	if err != nil {
		return err
	}
	ix.session.Observe(snapshot)
	return ix.jvm.FetchSources(ctx, repository, progress)
}

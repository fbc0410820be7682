package jvm

import (
	"context"
	"errors"
	"fmt"
	"io"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/repository"
)

// FetchSources downloads the sources jars that the classpath lacks into the cache folder, and writes a line
// for each to progress. An empty address means the configured repository. It goes on after a failed
// download, and then returns an error; a library that publishes no sources is no failure.
func (p *Provider) FetchSources(ctx context.Context, address string, progress io.Writer) error {
	fetcher, err := repository.NewFetcher(address)
	if err != nil {
		return err
	}
	dir := p.cacheFolder("sources")
	if dir == "" {
		return errors.New("there is no cache folder to download into; set SKEL_CACHE_DIR")
	}
	wanted, err := within(ctx, p, deps.Request{}, func(v *view) ([]repository.Coordinate, error) { return v.lackingSources(progress) })
	if err != nil {
		return err
	}
	fetched, failed := 0, 0
	for _, c := range wanted {
		switch err := fetcher.Fetch(ctx, c, dir); {
		case err == nil:
			fetched++
			fmt.Fprintf(progress, "%s: fetched\n", c)
		case errors.Is(err, repository.ErrUnreachable):
			return err
		default:
			fmt.Fprintf(progress, "%s: %v\n", c, err)
			if !errors.Is(err, repository.ErrNotPublished) {
				failed++
			}
		}
	}
	fmt.Fprintf(progress, "fetched %d of %d missing sources jars\n", fetched, len(wanted))
	if failed > 0 {
		return fmt.Errorf("%d of %d downloads failed; see the lines above", failed, len(wanted))
	}
	return nil
}

func (v *view) lackingSources(progress io.Writer) (wanted []repository.Coordinate, err error) {
	for _, line := range v.notes {
		fmt.Fprintln(progress, line)
	}
	jars := 0
	seen := map[repository.Coordinate]bool{}
	for _, lib := range v.libraries {
		if lib.JDK != "" || lib.stamp.IsDir() {
			continue
		}
		jars++
		switch c := lib.coordinate(); {
		case seen[c] || lib.sourcesPath() != "":
		case c.Complete():
			seen[c], wanted = true, append(wanted, c)
		default:
			fmt.Fprintf(progress, "%s: skipped, since its coordinate is unknown\n", v.label(lib))
		}
	}
	if jars == 0 {
		return nil, fmt.Errorf("%s has no jars on its classpath; run this in a Maven, Gradle or Bloop project, or pass --classpath", v.provider.config.Root)
	}
	return wanted, nil
}

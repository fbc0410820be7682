package repository

import (
	"cmp"
	"context"
	"crypto/sha1" //nolint:gosec // the only checksum that most published artifacts have
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"skel/index/internal/deps/jvm/archive"
)

const (
	// urlVariable names the repository when no flag does.
	urlVariable = "SKEL_MAVEN_REPOSITORY"

	maxDownload     = 256 << 20
	maxChecksumFile = 1 << 10
	downloadTimeout = 5 * time.Minute
)

// ErrNotPublished says that the repository answered, and lacks the file.
var ErrNotPublished = errors.New("the repository has no sources jar for it")

// ErrUnreachable wraps a failure that further downloads would only repeat.
var ErrUnreachable = errors.New("cannot use the repository")

// checksums are tried in order; the first that the repository has decides.
var checksums = []struct {
	suffix string
	hash   func() hash.Hash
}{{".sha512", sha512.New}, {".sha256", sha256.New}, {".sha1", sha1.New}}

// A Fetcher downloads sources jars from one Maven repository.
type Fetcher struct {
	base   *url.URL
	client http.Client
}

// NewFetcher uses the given URL, else SKEL_MAVEN_REPOSITORY, else the mirror in the user's
// Maven settings. There is no default, and a project's files have no say.
func NewFetcher(address string) (*Fetcher, error) {
	if address = cmp.Or(address, os.Getenv(urlVariable)); address == "" {
		userSettings, err := ReadSettings(SettingsFile())
		if err != nil {
			return nil, err
		}
		address = centralMirror(userSettings)
	}
	if address == "" {
		return nil, fmt.Errorf("no Maven repository is configured; pass --repository URL, set %s or add a mirror to %s", urlVariable, SettingsFile())
	}
	base, err := url.Parse(address)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" {
		shown := address[strings.LastIndexByte(address, '@')+1:] // without any password
		return nil, fmt.Errorf("the repository %q is not an http or https URL; write it as https://HOST/PATH", shown)
	}
	return &Fetcher{base: base, client: http.Client{Timeout: downloadTimeout, CheckRedirect: keepEncrypted}}, nil
}

func keepEncrypted(next *http.Request, before []*http.Request) error {
	const maxRedirects = 10
	switch {
	case len(before) >= maxRedirects:
		return errors.New("too many redirects")
	case before[0].URL.Scheme == "https" && next.URL.Scheme != "https":
		return errors.New("it redirects from https to plain http")
	}
	return nil
}

// Fetch stores the sources jar of a Complete coordinate under dir, in Maven's layout.
// A download that does not match its published checksum leaves nothing behind.
func (f *Fetcher) Fetch(ctx context.Context, c Coordinate, dir string) error {
	name := c.Path(SourcesJar)
	jar, err := f.get(ctx, name, maxDownload)
	if err != nil {
		return err
	}
	for _, checksum := range checksums {
		published, err := f.get(ctx, name+checksum.suffix, maxChecksumFile)
		if errors.Is(err, ErrNotPublished) {
			continue
		} else if err != nil {
			return err
		}
		sum := checksum.hash()
		sum.Write(jar)
		// Some checksum files also hold the file's name, before or after the sum.
		if !strings.Contains(strings.ToLower(string(published)), hex.EncodeToString(sum.Sum(nil))) {
			return fmt.Errorf("the download does not match its %s checksum and was dropped; try again or use another repository", checksum.suffix[1:])
		}
		return archive.Replace(filepath.Join(dir, filepath.FromSlash(name)), jar)
	}
	return errors.New("the repository has no checksum for it, so the download was dropped; use another repository")
}

func (f *Fetcher) get(ctx context.Context, name string, limit int64) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.base.JoinPath(name).String(), http.NoBody)
	if err != nil {
		return nil, err
	}
	response, err := f.client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w %s: %w; check the URL and the network", ErrUnreachable, f.base.Redacted(), cmp.Or(errors.Unwrap(err), err))
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusNotFound, http.StatusGone:
		return nil, ErrNotPublished
	case http.StatusUnauthorized:
		return nil, fmt.Errorf("%w %s: it wants a login; put USER:PASSWORD@ in the URL of %s", ErrUnreachable, f.base.Redacted(), urlVariable)
	default:
		return nil, fmt.Errorf("the repository answered %q for %s; try again later", response.Status, name)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the download of %s broke off: %w; try again", name, err)
	case int64(len(body)) > limit:
		return nil, fmt.Errorf("%s is over the limit of %d bytes; get it with your build tool", name, limit)
	}
	return body, nil
}

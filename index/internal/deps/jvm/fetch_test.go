package jvm

import (
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"skel/index/internal/deps/jvm/classpath"
	ct "skel/index/internal/deps/jvm/classtest"
	"skel/index/internal/deps/jvm/repository"
)

// fetchScene is a classpath with the named artifacts of group g, and a loopback repository under /repo.
func fetchScene(t *testing.T, served map[string]string, artifacts ...string) (p *Provider, home, address string) {
	t.Helper()
	home = ct.Isolate(t)
	files := map[string]string{"lib/modules": ct.Image(t, "java.base", false, ct.JDK()...)}
	var jars []string
	for _, name := range artifacts {
		jar := fmt.Sprintf(".m2/repository/g/%s/1/%[1]s-1.jar", name)
		files[jar], jars = ct.Jar(t), append(jars, filepath.Join(home, jar))
	}
	ct.Write(t, home, files)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, ok := served[filepath.Base(r.URL.Path)]; ok && strings.HasPrefix(r.URL.Path, "/repo/g/") {
			_, _ = io.WriteString(w, body)
		} else if strings.HasPrefix(r.URL.Path, "/private/") {
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	config := Config{Root: t.TempDir(), Classpath: jars, CacheDir: filepath.Join(home, "cache"), Project: func() classpath.Project { return classpath.Project{} }}
	return New(config), home, server.URL + "/repo"
}

func TestFetchKeepsOnlyWhatMatchesItsChecksum(t *testing.T) {
	p, home, address := fetchScene(t, map[string]string{
		"new-1-sources.jar": "new", "new-1-sources.jar.sha256": fmt.Sprintf("%X", sha256.Sum256([]byte("new"))),
		"old-1-sources.jar": "old", "old-1-sources.jar.sha1": fmt.Sprintf("%x  old-1-sources.jar\n", sha1.Sum([]byte("old"))),
		"bad-1-sources.jar": "bad", "bad-1-sources.jar.sha1": fmt.Sprintf("%x", sha1.Sum([]byte("other"))),
		"bare-1-sources.jar": "bare",
	}, "new", "bad", "old", "bare", "closed")
	var out strings.Builder
	err := p.FetchSources(t.Context(), address, &out)
	const want = `g:new:1: fetched
g:bad:1: the download does not match its sha1 checksum and was dropped; try again or use another repository
g:old:1: fetched
g:bare:1: the repository has no checksum for it, so the download was dropped; use another repository
g:closed:1: the repository has no sources jar for it
fetched 2 of 5 missing sources jars
`
	if out.String() != want || err == nil || !strings.HasPrefix(err.Error(), "2 of 5 downloads failed") {
		t.Errorf("got %v after:\n%s", err, &out)
	}
	if kept := repository.Glob(home, "cache/sources/g/*/1/*"); len(kept) != 2 {
		t.Errorf("the cache holds %v", kept)
	}
	out.Reset()
	if _ = p.FetchSources(t.Context(), address, &out); !strings.Contains(out.String(), "fetched 0 of 3") {
		t.Errorf("a second run gave:\n%s", &out)
	}
}

func TestFetchUsesOnlyTheUsersRepository(t *testing.T) {
	p, home, address := fetchScene(t, nil, "a")
	check := func(flag, want string) {
		t.Helper()
		var out strings.Builder
		err := p.FetchSources(t.Context(), flag, &out)
		if got := fmt.Sprint(&out, err); !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
	check("", "no Maven repository is configured")
	check("user:secret@repo", "is not an http or https URL")
	private := strings.Replace(strings.Replace(address, "/repo", "/private", 1), "//", "//user:secret@", 1)
	ct.Write(t, home, map[string]string{".m2/settings.xml": "<settings><mirrors><mirror><mirrorOf>*,!central</mirrorOf><url>unused</url></mirror>" +
		"<mirror><mirrorOf>*</mirrorOf><url>" + address + "</url></mirror></mirrors></settings>"})
	check("", "fetched 0 of 1")
	t.Setenv("SKEL_MAVEN_REPOSITORY", private)
	check("", "it wants a login")
	check(address, "fetched 0 of 1")
}

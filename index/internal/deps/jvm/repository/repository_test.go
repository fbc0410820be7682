package repository

import (
	"path/filepath"
	"testing"

	"skel/index/internal/deps/jvm/archive"
	ct "skel/index/internal/deps/jvm/classtest"
)

func TestVersionOrder(t *testing.T) {
	ascending := []string{"0.9", "1.0-alpha1", "1.0-beta-2", "1.0-RC1", "1.0-SNAPSHOT", "1.0", "1.0-jre", "1.0.1", "1.2", "1.10", "20240101"}
	for i, lower := range ascending {
		for _, higher := range ascending[i+1:] {
			if CompareVersions(lower, higher) >= 0 || CompareVersions(higher, lower) <= 0 {
				t.Errorf("%s is not below %s", lower, higher)
			}
		}
	}
	for versions, want := range map[string]bool{"[1.5]": true, "[1,2)": true, "(1.5,)": false, "(,1.5.0]": true, "(,1],[2,)": false, "[1.6, 2]": false} {
		if InRange("1.5", versions) != want {
			t.Errorf("1.5 in %s is not %v", versions, want)
		}
	}
}

func TestCoordinatesStayInsideARepository(t *testing.T) {
	for _, text := range []string{"a", "a:b:c:d", "..:b:1", "a:../b:1", "a:b:1/2", `a:b\c:1`, "a:*:1", "a::1"} {
		if c, err := ParseCoordinate(text); err == nil {
			t.Errorf("%q was read as %+v", text, c)
		}
	}
}

func TestIdentifyAndFindSources(t *testing.T) {
	packed := ct.Zip(t, map[string]string{
		"META-INF/maven/org.acme/lib/pom.properties":  "#made by Maven\r\nversion=1.0\r\n",
		"META-INF/maven/org.other/dep/pom.properties": "version=9\n",
	})
	const gradle, coursier = ".gradle/caches/modules-2/files-2.1/org.acme/lib/1.0/", "coursier/https/repo.example/maven2/org/acme/lib/1.0/"
	for name, c := range map[string]struct{ jar, sources, pom string }{
		"Maven":             {jar: ".m2/repository/org/acme/lib/1.0/lib-1.0.jar", sources: ".m2/repository/org/acme/lib/1.0/lib-1.0-sources.jar"},
		"Gradle":            {jar: gradle + "ab12/lib-1.0.jar", sources: gradle + "cd34/lib-1.0-sources.jar"},
		"Coursier":          {jar: coursier + "lib-1.0.jar", sources: coursier + "lib-1.0-sources.jar"},
		"a copied jar":      {jar: "libs/lib.jar", sources: coursier + "lib-1.0-sources.jar"},
		"a jar and sibling": {jar: "libs/lib.jar", sources: "libs/lib-sources.jar"},
		"Debian's alias": {jar: "share/org/acme/lib/debian/lib-debian.jar", sources: "fetched/org/acme/lib/1.0/lib-1.0-sources.jar",
			pom: "<project><parent><groupId>org.acme</groupId></parent><properties><debian.originalVersion>1.0</debian.originalVersion></properties></project>"},
	} {
		t.Run(name, func(t *testing.T) {
			home := ct.Isolate(t)
			t.Setenv("COURSIER_CACHE", filepath.Join(home, "coursier"))
			ct.Write(t, home, map[string]string{c.jar: packed, c.sources: "", c.jar[:len(c.jar)-len(Jar)] + POM: c.pom})
			stores, err := FindStores(home, filepath.Join(home, "fetched"))
			if err != nil {
				t.Fatal(err)
			}
			jar := filepath.Join(home, c.jar)
			contents, err := archive.OpenJar(jar)
			if err != nil {
				t.Fatal(err)
			}
			defer contents.Release()
			coordinate := stores.Identify(jar, Coordinate{}, contents)
			if got := stores.SourcesOf(jar, coordinate); coordinate.String() != "org.acme:lib:1.0" || got != filepath.Join(home, c.sources) {
				t.Errorf("it is %s, with the sources %q", coordinate, got)
			}
		})
	}
}

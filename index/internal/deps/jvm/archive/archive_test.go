package archive

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	ct "skel/index/internal/deps/jvm/classtest"
)

func TestEveryFormatGivesTheSameClass(t *testing.T) {
	class := ct.JavaLibrary()[0]
	name := class.Name + ClassSuffix
	dir := t.TempDir()
	ct.Write(t, dir, map[string]string{
		"a.jar":          ct.Jar(t, class),
		"a.jmod":         "JM\x01\x00" + ct.Zip(t, map[string]string{"classes/" + name: string(class.Bytes()), "bin/java": ""}),
		"plain":          ct.Image(t, "m", false, class),
		"packed":         ct.Image(t, "m", true, class),
		"folder/" + name: string(class.Bytes()),
		"folder/a.txt":   "",
	})
	for file, open := range map[string]func(string) (*Archive, error){"a.jar": OpenJar, "a.jmod": OpenJar, "plain": OpenImage, "packed": OpenImage, "folder": OpenFolder} {
		a, err := open(filepath.Join(dir, file))
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for range 2 {
			data, err := a.Read(name, nil)
			if err != nil || !bytes.Equal(data, class.Bytes()) || !slices.Equal(a.Names, []string{name}) {
				t.Errorf("%s lists %v and gives %d bytes, %v", file, a.Names, len(data), err)
			}
			a.Preload()
		}
		a.Release()
	}
}

// Damage may go unnoticed in an image, which has no checksums, but must never crash or give a jar's file wrongly.
func TestDamageAtEveryByte(t *testing.T) {
	class := ct.JavaLibrary()[1]
	file := filepath.Join(t.TempDir(), "damaged")
	for kind, whole := range map[string]string{"jar": ct.Jar(t, class), "image": ct.Image(t, "m", true, class)} {
		open := map[string]func(string) (*Archive, error){"jar": OpenJar, "image": OpenImage}[kind]
		for at := range len(whole) {
			damaged := []byte(whole)
			damaged[at] ^= 0xFF
			if err := os.WriteFile(file, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			a, err := open(file)
			if err != nil {
				continue
			}
			for _, name := range a.Names {
				if data, err := a.Read(name, nil); kind == "jar" && err == nil && !bytes.Equal(data, class.Bytes()) {
					t.Errorf("damage at byte %d of a jar went unnoticed", at)
				}
			}
			a.Release()
		}
	}
}

func TestOversizedFileIsRefused(t *testing.T) {
	dir := t.TempDir()
	ct.Write(t, dir, map[string]string{"a.jar": ct.Zip(t, map[string]string{"A.class": strings.Repeat("0", maxFileSize+1)})})
	a, err := OpenJar(filepath.Join(dir, "a.jar"))
	if err != nil {
		t.Fatal(err)
	}
	defer a.Release()
	if _, err := a.Read("A.class", nil); err == nil || !strings.Contains(err.Error(), "over the limit") {
		t.Errorf("got %v", err)
	}
}

func TestStampSeesARewriteThatKeepsSizeAndTime(t *testing.T) {
	file, now := filepath.Join(t.TempDir(), "pom.xml"), time.Now().Add(time.Second)
	write := func(text string) {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(file, now, now); err != nil {
			t.Fatal(err)
		}
	}
	absent := NewStamp(file)
	write("1.0")
	stamp := NewStamp(file)
	if !absent.Changed() || stamp.Changed() {
		t.Fatal("a new file must change the stamp of its absence, and not its own")
	}
	if write("2.0"); !stamp.Changed() {
		t.Error("the rewrite went unnoticed")
	}
}

func multiRelease(t testing.TB, manifest string) string {
	t.Helper()
	return ct.Zip(t, map[string]string{
		manifestName: manifest, "A.class": "base", versionsFolder + "9/A.class": "9", versionsFolder + "11/A.class": "11",
		versionsFolder + "21/A.class": "21", versionsFolder + "21/B.class": "+B", versionsFolder + "x/A.class": "x",
	})
}

func TestMultiRelease(t *testing.T) {
	const marked = "Manifest-Version: 1.0\r\nmulti-release: TRUE\r\n\r\n"
	for _, c := range []struct {
		manifest string
		release  int
		want     string
	}{
		{marked, 0, "base"}, {marked, 8, "base"}, {marked, 10, "9"}, {marked, 17, "11"}, {marked, 21, "21+B"},
		{"Multi-Release: false\n", 21, "base"}, {"Manifest-Version: 1.0\n\nName: A.class\nMulti-Release: true\n", 21, "base"},
	} {
		a, err := OpenJarFor(save(t, filepath.Join(t.TempDir(), "a.jar"), multiRelease(t, c.manifest)), c.release)
		if err != nil {
			t.Fatal(err)
		}
		files := readAll(t, a)
		if got := string(files["A.class"]) + string(files["B.class"]); got != c.want {
			t.Errorf("release %d with %q gave %s, want %s", c.release, c.manifest, got, c.want)
		}
	}
}

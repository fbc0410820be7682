package archive

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	ct "skel/index/internal/deps/jvm/classtest"
)

func save(t testing.TB, file, content string) string {
	t.Helper()
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

// manyFiles is a zip64 of empty files that each claim a size.
func manyFiles(t *testing.T, count int, size uint64) string {
	t.Helper()
	var out strings.Builder
	w := zip.NewWriter(&out)
	for i := range count {
		if _, err := w.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i), UncompressedSize64: size}); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestBadArchivesSayWhy(t *testing.T) {
	jar, image := ct.Jar(t, ct.JavaLibrary()...), ct.Image(t, "m", false, ct.JavaLibrary()...)
	for name, c := range map[string]struct{ content, want string }{
		"empty.jar":    {"", "not a valid zip file"},
		"page.jar":     {"<html>404</html>", "not a valid zip file"},
		"half.jar":     {jar[:len(jar)/2], "it is cut short"},
		"headless.jar": {jar[100:], "not a valid zip file"},
		"crowded.jar":  {manyFiles(t, maxFiles+1, 0), "it has over 500000 files"},
		"bomb.jar":     {manyFiles(t, 600, maxFileSize), "it unpacks to over 8 GB"},
		"huge.jar":     {jar, "its 2048 MB are over the limit of 1024 MB"},
		"half":         {image[:len(image)-10], "it is cut short"},
		"page":         {strings.Repeat("<html>", 10), "not a valid JDK image"},
	} {
		file := save(t, filepath.Join(t.TempDir(), name), c.content)
		if name == "huge.jar" {
			if err := os.Truncate(file, 2*maxArchiveSize); err != nil {
				t.Fatal(err)
			}
		}
		open := OpenImage
		if filepath.Ext(name) == ".jar" {
			open = OpenJar
		}
		if _, err := open(file); err == nil || err.Error() != c.want {
			t.Errorf("%s gave %v, want %s", name, err, c.want)
		}
	}
}

func TestUnusualZips(t *testing.T) {
	plain := ct.Zip(t, map[string]string{"69999": ""})
	for name, content := range map[string]string{
		"zip64":           manyFiles(t, 70_000, 0),
		"a launch script": "#!/bin/sh\nexec java -jar $0\n" + plain,
		"a long comment":  plain[:len(plain)-2] + "\x00\x10" + strings.Repeat("c", 0x1000),
	} {
		a, err := OpenJar(save(t, filepath.Join(t.TempDir(), "a.jar"), content))
		if err == nil {
			_, err = a.Read("69999", nil)
			a.Release()
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// What both this reader and archive/zip can read must be the same.
func FuzzJar(f *testing.F) {
	f.Add(ct.Jar(f, ct.JavaLibrary()[1]))
	f.Add(multiRelease(f, "Multi-Release: true\n"))
	file := filepath.Join(f.TempDir(), "a.jar")
	f.Fuzz(func(t *testing.T, content string) {
		save(t, file, content)
		if a, err := OpenJarFor(file, 17); err == nil {
			readAll(t, a)
		}
		a, err := OpenJar(file)
		other, _ := zip.NewReader(strings.NewReader(content), int64(len(content)))
		if err != nil || other == nil || len(other.File) != len(a.Names) {
			return
		}
		files := readAll(t, a)
		for _, entry := range other.File {
			r, err := entry.Open()
			if err != nil || entry.CRC32 == 0 || entry.UncompressedSize64 > maxFileSize {
				continue
			}
			want, err := io.ReadAll(r)
			if got, read := files[entry.Name]; err == nil && read && !bytes.Equal(got, want) {
				t.Errorf("%q is %q, want %q", entry.Name, got, want)
			}
		}
	})
}

func FuzzImage(f *testing.F) {
	f.Add(ct.Image(f, "m", false, ct.JavaLibrary()[1]))
	f.Add(ct.Image(f, "m", true, ct.JavaLibrary()[1], ct.Module("p")))
	file := filepath.Join(f.TempDir(), "modules")
	f.Fuzz(func(t *testing.T, content string) {
		if a, err := OpenImage(save(t, file, content)); err == nil {
			readAll(t, a)
			a.ModuleDescriptors()
		}
	})
}

func readAll(t *testing.T, a *Archive) map[string][]byte {
	t.Helper()
	defer a.Release()
	files := map[string][]byte{}
	for _, name := range a.Names {
		data, err := a.Read(name, nil)
		if !a.Has(name) || len(data) > maxFileSize {
			t.Errorf("%q is not found again, or has %d bytes", name, len(data))
		}
		if err == nil {
			files[name] = data
		}
	}
	return files
}

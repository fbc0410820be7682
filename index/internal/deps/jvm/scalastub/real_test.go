//go:build integration

package scalastub

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/classfile"
)

func TestEveryRealSignatureParses(t *testing.T) {
	jars, _ := filepath.Glob(filepath.Join(os.Getenv("SKEL_TEST_SCALA"), "classes", "*.jar"))
	if len(jars) == 0 {
		t.Fatal("SKEL_TEST_SCALA names no jars; .ci/install.d/scala.sh sets it")
	}
	for _, jar := range jars {
		t.Run(filepath.Base(jar), func(t *testing.T) { checkJar(t, jar) })
	}
}

func checkJar(t *testing.T, jar string) {
	files, err := archive.OpenJar(jar)
	check(t, err)
	defer files.Release()
	read := func(name string) ([]byte, error) { return files.Read(name, nil) }
	count := 0
	for _, name := range files.Names {
		if !strings.HasSuffix(name, archive.ClassSuffix) {
			continue
		}
		data, err := read(name)
		check(t, err)
		class, err := classfile.Parse(data)
		check(t, err)
		if !class.Tasty && class.Pickle == "" {
			continue
		}
		count++
		for _, qualified := range []bool{false, true} {
			text, err := Of(class, read, qualified)
			if err != nil {
				t.Error(err)
				break
			}
			checkParses(t, name, text)
		}
	}
	if t.Logf("%d signatures", count); count == 0 {
		t.Error("the jar has no signatures")
	}
}

//go:build integration

package scalastub

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/lang/scala"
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
	if err != nil {
		t.Fatal(err)
	}
	defer files.Release()
	read := func(name string) ([]byte, error) { return files.Read(name, nil) }
	extractor, count := scala.Language.NewExtractor(nil), 0
	defer extractor.Close()
	for _, name := range files.Names {
		if !strings.HasSuffix(name, archive.ClassSuffix) {
			continue
		}
		data, err := read(name)
		if err != nil {
			t.Fatal(err)
		}
		class, err := classfile.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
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
			if f := extractor.Extract("stub.scala", []byte(text)); f.Info.Problem != 0 {
				t.Errorf("%s: %s: %.400s", name, f.Str(f.Info.Problem), strings.Split(text, "\n")[f.Info.ProblemLine-1])
				break
			}
		}
	}
	if t.Logf("%d signatures", count); count == 0 {
		t.Error("the jar has no signatures")
	}
}

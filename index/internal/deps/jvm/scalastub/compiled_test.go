//go:build integration

package scalastub

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skel/index/internal/deps/jvm/classfile"
)

var update = flag.Bool("update", false, "rewrite the stubs in testdata")

func TestWhatTheCompilersWrite(t *testing.T) {
	jars := filepath.Join(os.Getenv("SKEL_TEST_SCALA"), "compilers", "*")
	for name, compiler := range map[string]string{"scala2": "scala.tools.nsc.Main", "scala3": "dotty.tools.dotc.Main -Xkind-projector"} {
		t.Run(name, func(t *testing.T) {
			file, out := filepath.Join("testdata", name+".txtar"), t.TempDir()
			archive, err := txtar.ParseFile(file)
			check(t, err)
			want, source := string(txtar.Format(archive)), filepath.Join(out, "Source.scala")
			check(t, os.WriteFile(source, archive.Files[0].Data, 0o600))
			args := slices.Concat([]string{"-XX:TieredStopAtLevel=1", "-cp", jars}, strings.Fields(compiler), []string{"-usejavacp", "-nowarn", "-d", out, source})
			command := exec.CommandContext(t.Context(), "java", args...)
			if output, err := command.CombinedOutput(); err != nil {
				t.Fatalf("%v; .ci/install.d/scala.sh installs the compilers\n%s", err, output)
			}
			archive.Files = append(archive.Files[:1], stubsIn(t, os.DirFS(out))...)
			if got := txtar.Format(archive); *update {
				check(t, os.WriteFile(file, got, 0o600))
			} else if string(got) != want {
				t.Errorf("the stubs differ from %s:\n%s", file, got)
			}
		})
	}
}

func stubsIn(t *testing.T, folder fs.FS) (stubs []txtar.File) {
	read := func(name string) ([]byte, error) { return fs.ReadFile(folder, name) }
	check(t, fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".class") {
			return err
		}
		data, err := read(name)
		check(t, err)
		class, err := classfile.Parse(data)
		if err != nil || !class.Tasty && class.Pickle == "" {
			return err
		}
		text, err := Of(class, read, false)
		checkParses(t, name, text)
		stubs = append(stubs, txtar.File{Name: class.Name, Data: []byte(text)})
		return err
	}))
	return stubs
}

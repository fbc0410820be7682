package golang

import (
	"go/token"
	"path"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/words"
)

var usage = lang.Usage{
	Doubt:       doubt,
	Published:   published,
	Initializer: "init",
	PureCalls: []string{"errors.New", "errors.Errorf", "fmt.Errorf", "fmt.Sprintf", "regexp.MustCompile", "strings.NewReplacer",
		"sync.OnceFunc", "sync.OnceValue", "sync.OnceValues", "make", "new", "len", "byte", "string", "int", "int32", "int64", "time.Duration"},
}

func doubt(d lang.Declared) lang.Doubt {
	switch {
	case d.Kind == facts.KindField:
		return lang.Data
	case token.IsExported(d.Name) && isMagefile(d.Path):
		return lang.Implicit
	case d.Kind == facts.KindVariable && strings.HasPrefix(d.Signature, "const "):
		// Without it, the constants after it would get other numbers.
		if !strings.Contains(d.Signature, "=") || strings.Contains(d.Signature, "iota") {
			return lang.Data
		}
	case d.Kind != facts.KindMethod:
	case d.Flags&facts.Abstract != 0 && strings.HasSuffix(d.Signature, d.Name+"()"):
		return lang.Implicit // it may be a mark that says which types belong
	case token.IsExported(d.Name) && (!d.NamesOwnType || !words.IsDistinctive(d.Name)):
		// Only a generic interface of a dependency can spell a type of the project, and those have short names.
		return lang.External
	}
	return lang.NoDoubt
}

// isMagefile reports whether Mage runs the file's exported functions as the targets of a build.
func isMagefile(file string) bool {
	return strings.HasPrefix(path.Base(file), "magefile") || lang.HasFolder(file, "magefiles")
}

// published holds for the packages of a library that others can import. A module is a program if it has a main package
// and no other in its top folder; it then offers only what lies below "pkg".
func published(p lang.Project) func(string) bool {
	hasMain, hasTopPackage := map[string]bool{}, map[string]bool{}
	for _, file := range p.Paths() {
		if path.Ext(file) != ".go" || conventions.RoleOf(file, "") != lang.Ordinary || lang.HasFolder(file, "example") || lang.HasFolder(file, "_examples") {
			continue
		}
		module := lang.NearestFile(p, file, "go.mod")
		if p.Package(file) != "main" {
			hasTopPackage[module] = hasTopPackage[module] || path.Dir(file) == path.Dir(module)
		} else if path.Dir(file) == path.Dir(module) || lang.HasFolder(file, "cmd") && !lang.HasFolder(file, "internal") {
			hasMain[module] = true
		}
	}
	return func(file string) bool {
		if p.Package(file) == "main" || lang.HasFolder(file, "internal") {
			return false
		}
		module := lang.NearestFile(p, file, "go.mod")
		return !hasMain[module] || hasTopPackage[module] || lang.HasFolder(file, "pkg")
	}
}

package index_test

// A dialect is how one language spells the pieces of a generated program.
//
// In its forms, $A, $B and $C are names of types, $f and $g names of functions or methods, $P is a
// package and $M a module of it. $NAME is the declared name, $RESULT its result type and $OWNER a
// method's type. $BODY stands for statements and $MEMBERS for members, indented as the placeholder is.
type dialect struct {
	name, extension string
	manifests       map[string]string
	modules         []string
	header          string // the package clause
	comment, doc    string // with %d for a number that makes the text new
	imports         []string
	types           []string
	functions       []string
	members         []string
	statements      []string
	// others holds the remaining top-level forms, such as variables, aliases and string keys.
	others []string
}

var dialects = []dialect{
	{
		name: "typescript", extension: ".ts", modules: []string{"index", "one", "two"},
		comment: "// note %d", doc: "/** Says %d. */",
		imports: []string{
			`import { $A, $f } from "../$P/$M"`, `import { $A, $B, $C, $f } from "../$P"`, `import { $A as $B } from "./$M"`,
			`import { KEY } from "../$P/$M"`, `import * as other from "../$P/$M"`, `import $A from "./$M"`,
			`export * from "../$P/$M"`, `export * from "./$M"`, `export { $A as $B, KEY } from "../$P/$M"`,
		},
		types: []string{
			"export class $NAME {\n  $MEMBERS\n}", "export class $NAME extends $A {\n  $MEMBERS\n}",
			"export class $NAME<T> implements $A {\n  item: T\n  $MEMBERS\n}", "class $NAME {\n  $MEMBERS\n}",
			"export interface $NAME extends $A {\n  $f(): $RESULT\n}",
		},
		functions: []string{
			"export function $NAME(x: $A): $RESULT {\n  $BODY\n}", "function $NAME(x: $A): $RESULT {\n  $BODY\n}",
			"export const $NAME = (x: $A) => {\n  $BODY\n  return new $RESULT()\n}",
			"export function $NAME(x: $A): $RESULT\nexport function $NAME(x: string): $B\nexport function $NAME(x) {\n  $BODY\n}",
		},
		members: []string{
			"$NAME(x: $A): $RESULT {\n  $BODY\n}", "$NAME(x: $A) {\n  $BODY\n  return new $RESULT()\n}", "$NAME = new $RESULT()",
		},
		statements: []string{
			"x.$f().$g()", "$f(x).$g()", `$f("a").$g()`, "new $A().$f(x)", "this.$f(x).$g()", "other.$f(x).$g()", "unknown().$f()",
			"shared.$f()", "bus.emit(KEY)", `bus.emit("key$A")`, "bus.on(KEY, $f)", "const $f = new $A()",
		},
		others: []string{
			`export const KEY = "key$RESULT"`, `export const KEY = "key$RESULT"`, "bus.on(KEY, () => $f())", `bus.on("key$A", $f)`,
			"export const shared = new $RESULT()", "export type $A = $RESULT", "export default $RESULT",
			"declare global {\n  class $A { $f(): $RESULT }\n}",
		},
	},
	{
		name: "go", extension: ".go", modules: []string{"one", "two", "one_test"},
		manifests: map[string]string{"go.mod": "module example.com/app\n"},
		header:    "package $P", comment: "// note %d\n", doc: "// Says %d.",
		imports: []string{`import other "example.com/app/$P"`, `import other "example.com/app/$P"`, `import . "example.com/app/$P"`},
		types: []string{
			"type $NAME struct{ next *$RESULT }\n$MEMBERS", "type $NAME struct{ $A }\n$MEMBERS", "type $NAME struct{ other.$A }\n$MEMBERS",
			"type $NAME interface {\n  $f(x $A) $RESULT\n}", "type $NAME interface {\n  $f(x $NAME) $NAME\n}",
		},
		functions: []string{
			"func $NAME(x $A) $RESULT {\n  $BODY\n}", "func $NAME(x *other.$A) *other.$RESULT {\n  $BODY\n}",
			"func (x $A) $NAME(y $B) $RESULT {\n  $BODY\n}",
		},
		members: []string{"func (r *$OWNER) $NAME(x $A) $RESULT {\n  $BODY\n}"},
		statements: []string{
			"x.$f(x).$g(x)", "$f(x).$g(x)", "other.$f(x).$g(x)", "x.next.$f(x)", "_ = $A{next: nil}", "shared.$f(x)",
			"unknown().$f(x)", "$f := other.$A{}", "_ = Key",
		},
		others: []string{"var shared = &$RESULT{}", "var shared = $f(nil)", "type $A = other.$RESULT", `const Key = "key$RESULT"`},
	},
	{
		name: "python", extension: ".py", modules: []string{"__init__", "one", "two"},
		comment: "# note %d", doc: "# Says %d.",
		imports: []string{
			"from $P.$M import $A, $f", "from $P import $A, $B, $f", "from .$M import $A as $B", "from $P.$M import *",
			"from .$M import *", "from $P import *", "import $P.$M as other", "from $P import $M as other",
		},
		types: []string{
			"class $NAME:\n  \"\"\"Holds a $RESULT.\"\"\"\n  $MEMBERS", "class $NAME($A):\n  pass\n  $MEMBERS",
			"class $NAME($A, $B):\n  pass\n  $MEMBERS", "from typing import Protocol\nclass $NAME(Protocol):\n  def $f(self, x) -> $RESULT: ...",
		},
		functions: []string{
			"def $NAME(x: $A) -> $RESULT:\n  $BODY\n  pass", "def $NAME(x: $A):\n  $BODY\n  return $RESULT()",
		},
		members: []string{
			"def $NAME(self, x: $A) -> $RESULT:\n  $BODY\n  pass", "def $NAME(self, x):\n  self.item = $RESULT()\n  $BODY", "$NAME: $RESULT",
		},
		statements: []string{
			"x.$f(x).$g(x)", "$f(x).$g(x)", "$A().$f(x)", "self.$f(x).$g(x)", "self.item.$f(x)", "super().$f(x)", "other.$f(x).$g(x)",
			"shared.$f(x)", "unknown().$f(x)", "$f = $A()",
		},
		others: []string{"shared = $RESULT()", "shared = $f(None)", "$A = $RESULT", `__all__ = ["$RESULT", "$f"]`},
	},
	{
		name: "java", extension: ".java", modules: typeNames,
		header: "package $P;", comment: "// note %d", doc: "/** Says %d. */",
		imports: []string{"import $P.$A;", "import $P.*;", "import $P.*;", "import static $P.$A.*;", "import static $P.$A.$f;"},
		types: []string{
			"public class $NAME {\n  $MEMBERS\n}", "public class $NAME extends $A {\n  $MEMBERS\n}",
			"class $NAME<T> implements $A {\n  T item;\n  $MEMBERS\n}", "public interface $NAME {\n  $RESULT $f($A x);\n}",
		},
		members: []string{
			"public $RESULT $NAME($A x) {\n  $BODY\n}", "public $RESULT $NAME(String x) {\n  $BODY\n}",
			"public static $RESULT $NAME($A x) {\n  $BODY\n}", "$RESULT item;", "static class $A {\n  $RESULT $NAME() {}\n}",
		},
		statements: []string{
			"x.$f(x).$g(x);", "$f(x).$g(x);", `$f("a").$g(x);`, "new $A().$f(x);", "$A.$f(x).$g(x);", "$P.$A.$f(x);", "item.$f(x);",
			"super.$f(x);", "unknown().$f(x);",
		},
		others: []string{"enum $RESULT { ONE }", "record $A($RESULT item) {}"},
	},
	{
		name: "scala", extension: ".scala", modules: []string{"package", "one", "two"},
		header: "package $P", comment: "// note %d", doc: "/** Says %d. */",
		imports: []string{"import $P.$A", "import $P._", "import $P._", "import $P.$A._", "import $P.{$A => $B, $f}"},
		types: []string{
			"class $NAME {\n  $MEMBERS\n}", "class $NAME extends $A with $B {\n  $MEMBERS\n}", "trait $NAME {\n  $MEMBERS\n}",
			"object $NAME {\n  $MEMBERS\n}", "case class $NAME(item: $RESULT) {\n  $MEMBERS\n}", "package object $P {\n  $MEMBERS\n}",
		},
		functions: []string{"def $NAME(x: $A): $RESULT = {\n  $BODY\n}"},
		members: []string{
			"def $NAME(x: $A): $RESULT = {\n  $BODY\n}", "def $NAME(x: String): $RESULT = {\n  $BODY\n}",
			"def $NAME(x: $A) = {\n  $BODY\n  new $RESULT()\n}", "val item = new $RESULT()",
		},
		statements: []string{
			"x.$f(x).$g(x)", "$f(x).$g(x)", `$f("a").$g(x)`, "new $A().$f(x)", "$A.$f(x).$g(x)", "$A(x).item.$f(x)", "item.$f(x)",
			"shared.$f(x)", "unknown().$f(x)",
		},
		others: []string{"val shared = new $RESULT()", "type $A = $RESULT", "implicit class Rich(x: $A) {\n  def $f(y: $B): $RESULT = ???\n}"},
	},
	{
		name: "kotlin", extension: ".kt", modules: []string{"common", "one", "two"},
		header: "package $P", comment: "// note %d", doc: "/** Says %d. */",
		imports: []string{"import $P.$A", "import $P.*", "import $P.*", "import $P.$f", "import $P.$A.Companion.$f", "import $P.$A as $B"},
		types: []string{
			"open class $NAME {\n  $MEMBERS\n}", "class $NAME : $A(), $B {\n  $MEMBERS\n}", "interface $NAME {\n  $MEMBERS\n}",
			"object $NAME {\n  $MEMBERS\n}", "data class $NAME(val item: $RESULT) {\n  $MEMBERS\n}", "expect class $NAME {\n  $MEMBERS\n}",
			"actual class $NAME {\n  $MEMBERS\n}",
		},
		functions: []string{"fun $NAME(x: $A): $RESULT {\n  $BODY\n}", "fun $B.$NAME(x: $A): $RESULT {\n  $BODY\n}", "private fun $NAME(x: String) = $RESULT()"},
		members: []string{
			"fun $NAME(x: $A): $RESULT {\n  $BODY\n}", "fun $NAME(x: String, y: Int = 0): $RESULT {\n  $BODY\n}", "val item = $RESULT()",
			"fun $A.$NAME(x: $B) = $RESULT()", "companion object {\n  fun $NAME(x: $A) = $RESULT()\n}",
		},
		statements: []string{
			"x.$f(x).$g(x)", "$f(x = x).$g(x)", `$f("a").$g(x)`, "$A().apply { $f(x) }", "$A.$f(x)?.let { it.$g(x) }", "$A(x).item.$f(x)",
			"item.$f(x)", "shared.$f(x)", "unknown().$f(x)", "if (x is $A) x.$f(x)",
		},
		others: []string{"val shared = $RESULT()", "typealias $A = $RESULT", "val $A.item get() = $RESULT()"},
	},
}

// Under Nuxt, names need no imports, and a file's name is that of its default export or its component.
func init() {
	nuxt := dialects[0]
	nuxt.name, nuxt.modules = "nuxt", []string{"index", typeNames[0], functionNames[0]}
	nuxt.manifests = map[string]string{"nuxt.config.ts": `export default { imports: { dirs: ["north", "south"] }, components: ["~/north", "~/west"] }`}
	vue := nuxt
	vue.name, vue.extension = "vue", ".vue"
	vue.header = "<template><North /><" + typeNames[0] + ` :a="shared" /></template>` + "\n" + `<script setup lang="ts">`
	dialects = append(dialects, nuxt, vue)
}

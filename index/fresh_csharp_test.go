package index_test

// The folders north and south are projects, and the other files lie in none.
func init() {
	dialects = append(dialects, dialect{
		name: "csharp", extension: ".cs", modules: append([]string{"More"}, typeNames...),
		manifests: map[string]string{
			"north/north.csproj": `<Project><ItemGroup><ProjectReference Include="..\south\south.csproj"/><Using Include="south"/></ItemGroup></Project>`,
			"south/south.csproj": `<Project/>`,
		},
		header: "namespace $P;", comment: "// note %d", doc: "/// Says %d.",
		imports: []string{
			"using $P;", "using $P;", "global using $P;", "using static $P.$A;", "global using static $P.$A;", "using $B = $P.$A;",
			"global using $B = $P.$A;",
		},
		types: []string{
			"public class $NAME {\n  $MEMBERS\n}", "public partial class $NAME {\n  $MEMBERS\n}", "public partial class $NAME : $A {\n  $MEMBERS\n}",
			"class $NAME<T> : $A {\n  T item;\n  $MEMBERS\n}", "public interface $NAME {\n  $RESULT $f($A x);\n}",
			"static class $NAME {\n  public static $RESULT $f(this $A a, $B x) => null;\n  $MEMBERS\n}",
		},
		members: []string{
			"public $RESULT $NAME($A x) {\n  $BODY\n}", "public $RESULT $NAME(string x) {\n  $BODY\n}",
			"public static $RESULT $NAME(this $A self, $B x) {\n  $BODY\n}", "public $RESULT item { get; }",
			"partial class $A {\n  $RESULT $NAME() {}\n}", "public static implicit operator $OWNER(string s) => null;",
		},
		statements: []string{
			"x.$f(x).$g(x);", "$f(x).$g(x);", `$f("a").$g(x);`, "new $A().$f(x);", "$A.$f(x).$g(x);", "$P.$A.$f(x);", "item.$f(x);",
			"base.$f(x);", "unknown().$f(x);", "new $A<$B>().item.$f(x);", "x.$f(new());",
		},
		others: []string{"enum $RESULT { One }", "record $A($RESULT item);", "delegate $RESULT $A($B x);"},
	})
}

package index_test

// Each package of the generated program is a crate. Any of its modules may add members to the types of any other.
func init() {
	manifests := map[string]string{"Cargo.toml": "[workspace]\n"}
	for _, own := range packageNames {
		manifest := "[package]\nname = \"" + own + "\"\n[lib]\npath = \"lib.rs\"\n[dependencies]\n"
		for _, other := range packageNames {
			manifest += other + " = { path = \"../" + other + "\" }\n"
		}
		manifests[own+"/Cargo.toml"] = manifest
	}
	dialects = append(dialects, dialect{
		name: "rust", extension: ".rs", modules: []string{"lib", "one", "two"}, manifests: manifests,
		comment: "// note %d", doc: "/// Says %d.",
		imports: []string{
			"pub mod $M;", "pub mod one;\npub mod two;", "use $P::{$A, $f};", "pub use $P::$M::$A as $B;", "use crate::$M::$A;",
			"use super::*;", "pub use crate::$M::*;", "pub use $P::*;", "use $P as other;",
		},
		types: []string{
			"pub struct $NAME { item: $RESULT }\nimpl $NAME {\n  $MEMBERS\n}", "pub struct $NAME<T>(T);\nimpl<T: $A> $NAME<T> {\n  $MEMBERS\n}",
			"pub trait $NAME: $A {\n  $MEMBERS\n}", "impl $NAME {\n  $MEMBERS\n}", "impl $A for $NAME {\n  $MEMBERS\n}",
			"impl<T: $A> $NAME for T {\n  $MEMBERS\n}", "impl $NAME for str {\n  $MEMBERS\n}",
		},
		functions: []string{"pub fn $NAME(x: $A) -> $RESULT {\n  $BODY\n}", "fn $NAME<T: $A>(x: Box<T>) -> Option<$RESULT> {\n  $BODY\n}"},
		members:   []string{"fn $NAME(&self, x: $A) -> $RESULT {\n  $BODY\n}", "fn $NAME(x: &$A) -> Self {\n  $BODY\n}"},
		statements: []string{
			"x.$f(x).$g(x);", "$f(x)?.$g(x);", "$A::$f(x).$g(x);", "self.item.$f(x);", "other::$f(x).$g(x);", `"a".$f(x);`,
			"unknown().$f(x);", "$f!(x.$g(x));", "SHARED.$f(x);",
		},
		others: []string{
			"pub static SHARED: $RESULT = 0;", "pub type $A = $RESULT;", "impl Deref for $A { type Target = $RESULT; }",
			"#[macro_export]\nmacro_rules! $f { () => {} }", "#[cfg(test)]\nmod tests {\n  use super::*;\n  #[test]\n  fn works() { $f(0); }\n}",
		},
	})
}

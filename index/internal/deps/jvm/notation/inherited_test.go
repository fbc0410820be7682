package notation

import (
	"fmt"
	"testing"
)

func TestScalaHeader(t *testing.T) {
	for signature, want := range map[string]string{
		`@deprecated("a[b]", "1") private[fp] class Box[@specialized(Int) +A, F[_]] private[fp] (x: List[A]) extends a.Ops[A, F[A @uv]](x) with Plain`: "[A F] [{Ops [A F[A ]]}]",
		"trait Map[K, +V] extends Iterable[(K, V)], Ops[K, V => Int]":                                                                                  "[K V] [{Iterable [(K, V)]} {Ops [K V => Int]}]",
		"given list[T](using Ord[T]): Ord[List[T]]":                                                                                                    "[T] [{Ord [List[T]]}]",
		"object Cut extends Ops[Int, Lis…":                                                                                                             "[] [{Ops []}]",
	} {
		if got := fmt.Sprint(ScalaHeader(signature)); got != want {
			t.Errorf("%s has %s, want %s", signature, got, want)
		}
	}
}

func TestInheritedMembersGetTypeArguments(t *testing.T) {
	arguments := TypeArguments{"A": "(K, V)", "CC": "List", "F": "Either[E, *]", "R": "Int => B"}
	for signature, want := range map[string]string{
		"def zip[B](that: Iterable[B]): CC[(A, B)]":           "def zip[B](that: Iterable[B]): List[((K, V), B)]",
		"def filter(p: A => Boolean, op: (A, A) => A): A":     "def filter(p: ((K, V)) => Boolean, op: ((K, V), (K, V)) => (K, V)): (K, V)",
		"def groupBy[K](f: A => K): Map[K, CC[A]]":            "def groupBy[K1](f: ((K, V)) => K1): Map[K1, List[(K, V)]]",
		"def pure[A: Show](a: A)(implicit F: Monad[F]): F[A]": "def pure[A: Show](a: A)(implicit F: Monad[Either[E, *]]): Either[E, A]",
		"def twice(f: R => R, all: R*): other.A":              "def twice(f: (Int => B) => Int => B, all: (Int => B)*): other.A",
		"extension [A](a: A) def both: CC[A]":                 "extension [A](a: A) def both: List[A]",
		"implicit val F: Monad[F]":                            "implicit val F: Monad[Either[E, *]]",
		`def named(s: String = "A"): F[F[Int]]`:               `def named(s: String = "A"): Either[E, Either[E, Int]]`,
	} {
		if got := arguments.Member(signature); got != want {
			t.Errorf("%s gives\n%s, want\n%s", signature, got, want)
		}
	}
}

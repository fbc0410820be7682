package classtest

import "math"

const abstractMethod = Public | Abstract

// JDK is a few classes of java.base, and one that it does not export.
func JDK() []Class {
	return []Class{
		Module("java/lang", "java/util"),
		{Name: "java/lang/Object", Flags: Public, Members: []Member{M(Public, "hashCode", "()I")}},
		{Name: "java/lang/String", Flags: Public | Final, Members: []Member{M(Public, "length", "()I")}},
		{Name: "java/util/Date", Flags: Public, Attributes: []Attribute{SourceFile("Date.java")}, Members: []Member{M(Public, "getTime", "()J")}},
		{Name: "sun/misc/Hidden", Flags: Public},
	}
}

// JavaLibrary is what javac makes of a library that uses most of the language.
func JavaLibrary() []Class {
	const store = "acme/store/Store"
	return []Class{
		{Name: "acme/store/Source", Flags: Public | Interface,
			Attributes: []Attribute{Signature("<T:Ljava/lang/Object;>Ljava/lang/Object;"), SourceFile("Source.java")},
			Members: []Member{
				M(abstractMethod, "get", "(I)Ljava/lang/Object;", Signature("(I)TT;")),
				M(abstractMethod, "put", "(Ljava/lang/Object;)V", Signature("(TT;)V")),
				M(Public, "first", "()Ljava/lang/Object;", Signature("()TT;")),
				M(Public, "map", "(Ljava/lang/Object;)Ljava/lang/Object;", Signature("<K:Ljava/lang/Object;>(TT;)TK;")),
				M(Public|Static, "empty", "()Lacme/store/Source;"),
			}},
		{Name: "acme/store/Base", Flags: Abstract, Members: []Member{M(Public, "size", "()I"), M(0, "secret", "()V")}},
		{Name: store, Super: "acme/store/Base", Interfaces: []string{"acme/store/Source"}, Flags: Public,
			Attributes: []Attribute{
				Signature("<K::Ljava/lang/Comparable<-TK;>;>Lacme/store/Base;Lacme/store/Source<Ljava/lang/String;>;"),
				Inner(store, "Cursor", Public), SourceFile("Store.java"),
				Annotated("acme/store/Tag", Seq(Text("value"), U1('s'), Text("main")),
					Seq(Text("modes"), U1('['), Table(Seq(U1('e'), Text("Lacme/store/Mode;"), Text("READ")), Seq(U1('c'), Text("[I"))))),
			},
			Members: []Member{
				M(Public|Static|Final, "LIMIT", "J", Attr("ConstantValue", Number(5, 1<<40))),
				M(Public|Static|Final, "RATE", "D", Attr("ConstantValue", Number(6, math.Float64bits(2)))),
				M(Public|Static|Final, "NAME", "Ljava/lang/String;", Attr("ConstantValue", Named(8, "a\xC0\x80\xED\xA0\xBD\xED\xB8\x80"))),
				M(Private, "count", "I"),
				M(Public, "<init>", "(JLjava/lang/String;)V", Locals("this", "capacity", "", "name", "local")),
				M(Static, "<clinit>", "()V"),
				M(Public, "get", "(I)Ljava/lang/String;", Params("index")),
				M(Public|Bridge|Synthetic, "get", "(I)Ljava/lang/Object;"),
				M(Public, "put", "(Ljava/lang/String;)V"),
				M(Public, "put", "(Ljava/lang/Comparable;[Ljava/util/Date;)V", Signature("(TK;[Ljava/util/Date;)V"), Attr("Exceptions", Classes("java/io/IOException"))),
				M(Public|Bridge|Synthetic, "size", "()I"),
				M(Protected, "doPut", "()V", Attr("Deprecated")),
				M(Public|Static|Varargs, "of", "([Ljava/lang/Object;)Lacme/store/Store;", Signature("<E:Ljava/lang/Object;>([TE;)Lacme/store/Store<+TE;>;"), Locals("items")),
				M(Public|Static|Synthetic, "access$000", "()V"),
			}},
		{Name: store + "$Cursor", Flags: Public, Attributes: []Attribute{Inner(store, "Cursor", Public), SourceFile("Store.java")},
			Members: []Member{M(Public, "<init>", "(Lacme/store/Store;I)V", Locals("this", "this$0", "start"))}},
		{Name: store + "$1", Super: store, Flags: Public},
		{Name: "acme/store/Tag", Flags: Public | Interface | Annotation, Interfaces: []string{"java/lang/annotation/Annotation"},
			Members: []Member{M(abstractMethod, "value", "()Ljava/lang/String;", Attr("AnnotationDefault", U1('s'), Text("")))}},
		{Name: "acme/store/Mode", Super: "java/lang/Enum", Flags: Public | Final | Enum,
			Members: []Member{M(Public|Static|Final|Enum, "READ", "Lacme/store/Mode;")}},
		{Name: "acme/store/Shape", Flags: Public | Interface, Attributes: []Attribute{Attr("PermittedSubclasses", Classes("acme/store/Point"))}},
		{Name: "acme/store/Point", Super: "java/lang/Record", Interfaces: []string{"acme/store/Shape"}, Flags: Public | Final,
			Attributes: []Attribute{Attr("Record", Table(Seq(Text("x"), Text("I"), Table()), Seq(Text("y"), Text("I"), Table())))}},
		{Name: "acme/store/sql/Date", Super: "java/util/Date", Flags: Public, Members: []Member{M(Public, "from", "(Ljava/util/Date;)Lacme/store/sql/Date;")}},
	}
}

// ScalaLibrary is what scalac makes of a class with its companion, a lone object and a package object.
func ScalaLibrary() []Class {
	scala := func(file string, more ...Attribute) []Attribute { return append(more, Attr("Scala"), SourceFile(file)) }
	return []Class{
		{Name: "acme/fp/Box", Flags: Public, Attributes: scala("Box.scala", Signature("<A:Ljava/lang/Object;>Ljava/lang/Object;")),
			Members: []Member{
				M(Private|Final, "item", "Ljava/lang/Object;"),
				M(Public, "<init>", "(Ljava/lang/Object;)V", Signature("(TA;)V"), Params("item")),
				M(Public, "item", "()Ljava/lang/Object;", Signature("()TA;")),
				M(Public, "$plus$plus", "(Lacme/fp/Box;)Lscala/Tuple2;", Signature("(Lacme/fp/Box<TA;>;)Lscala/Tuple2<TA;TA;>;"), Params("that")),
				M(Public, "map", "(Lscala/Function1;I)Lacme/fp/Box;", Signature("<B:Ljava/lang/Object;>(Lscala/Function1<TA;TB;>;I)Lacme/fp/Box<TB;>;"), Params("f", "times")),
				M(Public, "map$default$2", "()I"),
				M(Public, "unary_$bang", "()Z"),
				M(Public, "inner", "()V"),
				M(Public|Static, "empty", "()Lacme/fp/Box;"),
			}},
		{Name: "acme/fp/Box$", Flags: Public | Final, Attributes: scala("Box.scala"),
			Members: []Member{
				M(Public|Static|Final, "MODULE$", "Lacme/fp/Box$;"),
				M(Public, "empty", "()Lacme/fp/Box;", Signature("()Lacme/fp/Box<Lscala/runtime/Nothing$;>;")),
			}},
		{Name: "acme/fp/Box$$anonfun$1", Flags: Public | Final, Attributes: scala("Box.scala")},
		{Name: "acme/fp/$colon$colon", Flags: Public | Final, Attributes: scala("Cons.scala"), Members: []Member{M(Public|Static, "run", "()V")}},
		{Name: "acme/fp/$colon$colon$", Flags: Public | Final, Attributes: scala("Cons.scala"), Members: []Member{M(Public, "run", "()V")}},
		{Name: "acme/fp/package$", Flags: Public | Final, Attributes: scala("package.scala"), Members: []Member{M(Public, "twice", "(I)I", Params("n"))}},
	}
}

package jvm

import (
	"errors"
	"path"
	"slices"

	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/deps/jvm/scalastub"
	"skel/index/internal/facts"
)

// maxParsedStubs bounds the Scala signatures that one library keeps parsed.
const maxParsedStubs = 256

// A parsedStub is the signature of a top-level Scala class as source, or why there is none.
type parsedStub struct {
	file *sourceFile
	err  error
}

// scalaSource finds a Scala class's declaration: in its source, else in the signature that the compiler
// left. It returns nil for a class that is not Scala's or has neither, which is then shown as the JVM has it.
func (v *view) scalaSource(c *class) *sourceClass {
	if !c.Scala {
		return nil
	}
	if source := v.sourceOf(c); source != nil && source.facts != nil {
		return source
	}
	stub, err := v.stubOf(c)
	switch {
	case errors.Is(err, scalastub.ErrTooNew): // as is every class of the library, so none is named
		v.note("skipped the Scala signatures of %s: %v; update skel, or run skel deps fetch", v.label(c.library), errors.Unwrap(err))
	case err != nil && !errors.Is(err, scalastub.ErrNoSignature):
		v.note("skipped a Scala signature in %s (%v); download or build it again", v.label(c.library), err)
	}
	return stub
}

// stubOf finds a class in its Scala signature. A local class is in none.
func (v *view) stubOf(c *class) (*sourceClass, error) {
	lib := c.library
	top, err := scalastub.TopLevel(c.Class, func(name string) (*classfile.Class, error) {
		outer, err := lib.load(name)
		if err != nil {
			return nil, err
		}
		return outer.Class, nil
	})
	if err != nil {
		return nil, err
	}
	stub, known := lib.stubs[top.Name]
	if !known {
		var text string
		text, stub.err = scalastub.Of(top, func(name string) ([]byte, error) { return lib.files.Read(name, nil) }, false)
		if stub.err == nil {
			stub.file = v.parseSource(path.Base(top.Name)+".scala", "", []byte(text))
			stub.file.stub, stub.file.text = true, ""
		}
		if lib.stubs == nil || len(lib.stubs) >= maxParsedStubs {
			lib.stubs = map[string]parsedStub{}
		}
		lib.stubs[top.Name] = stub
	}
	if stub.err != nil || stub.file.facts == nil {
		return nil, stub.err
	}
	return locate(stub.file, c), nil
}

// passTypeArguments works out what each Scala supertype's type parameters stand for in the first of the
// ancestors, which are in the order of overriding. So the nearest subtype decides, whose word is the most exact.
func (v *view) passTypeArguments(ancestors []ancestor) {
	params, parents := make([][]string, len(ancestors)), make([][]notation.Parent, len(ancestors))
	for i, a := range ancestors {
		if source := v.scalaSource(a.class); source != nil && source.decl != facts.Top {
			params[i], parents[i] = notation.ScalaHeader(source.signature(source.decl))
		}
	}
	for i, a := range ancestors {
		if i > 0 && len(params[i]) > 0 && a.arguments == nil {
			continue // its own are not known
		}
		for _, parent := range parents[i] {
			at := parentAmong(ancestors, i, parent.Name)
			if at < 0 || ancestors[at].arguments != nil || len(params[at]) != len(parent.Args) {
				continue
			}
			ancestors[at].arguments = notation.TypeArguments{}
			for n, param := range params[at] {
				ancestors[at].arguments[param] = a.arguments.Type(parent.Args[n])
			}
		}
	}
}

// parentAmong finds a supertype of one ancestor by its simple name, or returns -1. A class file
// leaves out a direct supertype that another one extends, so any later ancestor may be meant.
func parentAmong(ancestors []ancestor, child int, name string) int {
	found := -1
	for i := child + 1; i < len(ancestors); i++ {
		if notation.Simple(ancestors[i].Name) != name {
			continue
		}
		if slices.ContainsFunc(ancestors[child].Supertypes, func(t classfile.Type) bool { return t.Name == ancestors[i].Name }) {
			return i
		} else if found < 0 {
			found = i
		}
	}
	return found
}

// Package scalastub writes the signatures that a Scala compiler leaves with its classes as Scala source
// without bodies. It reads one top-level class with its companion, and never looks up a name that they use.
// Any input gives a text or an error, in bounded time and memory.
package scalastub

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/scalastub/internal/pickle"
	"skel/index/internal/deps/jvm/scalastub/internal/stub"
	"skel/index/internal/deps/jvm/scalastub/internal/tasty"
)

// ErrNoSignature says that no source declares the class, or that its signature was stripped.
var ErrNoSignature = errors.New("the class has no Scala signature")

// ErrTooNew is wrapped by the error for a format that a later compiler wrote.
var ErrTooNew = stub.ErrTooNew

// maxNesting ends a circle of classes that each claim to be inside the next.
const maxNesting = 64

// Of returns the source of the top-level class that is, holds or accompanies class. sibling reads a file
// of the same jar by its whole path, such as "cats/Functor.tasty". If qualified, every type has its full
// name, so that the text needs no imports; otherwise names are as short as a person would write them.
func Of(class *classfile.Class, sibling func(name string) ([]byte, error), qualified bool) (text string, err error) {
	top, err := TopLevel(class, func(name string) (*classfile.Class, error) {
		data, err := sibling(name + ".class")
		if err != nil {
			return nil, err
		}
		return classfile.Parse(data)
	})
	if err != nil {
		return "", err
	}
	var file *stub.File
	where := "the pickle in " + top.Name + ".class"
	if top.Tasty {
		where = top.Name + ".tasty"
		var data []byte
		if data, err = sibling(where); err == nil {
			file, err = tasty.Read(data)
		}
	} else {
		file, err = pickle.Read(pickle.Unpack(top.Pickle))
	}
	if err == nil {
		file.Package = strings.ReplaceAll(strings.TrimPrefix(path.Dir(top.Name), "."), "/", ".")
		text, err = stub.Write(file, qualified)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", where, err)
	}
	return text, nil
}

// TopLevel returns the class that carries the signature of class. All classes with the same
// top-level class have the same text. load takes a name in internal form.
func TopLevel(class *classfile.Class, load func(name string) (*classfile.Class, error)) (*classfile.Class, error) {
	for range maxNesting {
		if class.Tasty || class.Pickle != "" {
			return class, nil
		}
		next, isObject := strings.CutSuffix(class.Name, "$")
		if class.Outer != "" {
			next = class.Outer
		} else if !isObject || class.Local {
			break
		}
		var err error
		if class, err = load(next); errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%s.class: %w", next, err)
		}
	}
	return nil, ErrNoSignature
}

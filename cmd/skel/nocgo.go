//go:build !cgo

package main

import _ "embed"

// Go turns cgo off when it finds no C compiler, and then only says that the parser's packages are empty.
// A pattern that matches nothing is the one way to add words of our own to that.
//
//go:embed "skel needs a C compiler - install gcc or clang, and leave CGO_ENABLED unset"
var _ string

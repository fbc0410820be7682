package environment

import "slices"

// builtIn has the modules that a build may compile into the interpreter, where no file shows them.
// Of the private ones it has only those that the standard library takes public names from.
var builtIn = []string{
	"_abc", "_ast", "_codecs", "_collections", "_csv", "_datetime", "_functools", "_imp", "_io", "_locale",
	"_operator", "_random", "_signal", "_socket", "_sre", "_stat", "_string", "_struct", "_thread", "_warnings", "_weakref",
	"array", "atexit", "binascii", "builtins", "cmath", "errno", "faulthandler", "fcntl", "gc", "grp", "itertools",
	"marshal", "math", "mmap", "msvcrt", "nt", "posix", "pwd", "pyexpat", "select", "sys", "syslog", "time",
	"unicodedata", "winreg", "zlib",
}

// isBuiltIn includes the modules of other systems, which portable code imports under a condition.
func (e *Environment) isBuiltIn(name string) bool {
	return len(e.standard) > 0 && slices.Contains(builtIn, name)
}

func (e *Environment) isStandard(top string) bool {
	if e.isBuiltIn(top) || e.lookIn(e.standard, top).base != "" {
		return true
	}
	// Typeshed also knows modules that this installation lacks, but a package of that name comes first.
	return e.typeshed().has([]string{top}, e.Version) && !e.findCode([]string{top}).found
}

// aliasOf returns the module that the standard library registers under a name that has no file.
func (e *Environment) aliasOf(name string) string {
	switch {
	case name == "os.path" && e.windows:
		return "ntpath"
	case name == "os.path":
		return "posixpath"
	case name == "collections.abc":
		return "_collections_abc"
	}
	return ""
}

package index

// Options adjust an Index. The zero value suits a single call.
type Options struct {
	// Watch keeps the index fresh with a file watcher instead of a sweep before each call.
	// It suits a process that lives for many calls.
	Watch bool
	// Classpath lists jars and class folders as the --classpath flag does.
	Classpath string
	// ClasspathCommand is a shell command that prints the classpath.
	ClasspathCommand string
}

// Progress tells how far indexing has come.
type Progress struct {
	Done, Total int  // source files; Total is 0 while they are being listed
	Parsed      int  // of Done, those that no cache had
	Ready       bool // the first index is complete
}

// A File is one text file of the root, with what reading it would cost.
type File struct {
	Path           string
	Tokens         int // estimated
	SkeletonTokens int // 0 if it is not source
	Test           bool
}

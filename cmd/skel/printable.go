package main

import (
	"io"
	"os"
	"strings"
	"unicode"
)

// printable returns what a command writes to in place of file. Names and text from a repository may hold escape
// codes, which a terminal would obey. A pipe gets the exact bytes.
func printable(file *os.File) io.Writer {
	if isTerminal(file) {
		return controlsShown{file}
	}
	return file
}

// controlsShown writes a visible sign for each control character but tabs and line ends.
type controlsShown struct{ to io.Writer }

func (w controlsShown) Write(text []byte) (int, error) {
	const controlPictures = '\u2400'
	shown := strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || !unicode.IsControl(r):
			return r
		case r < ' ':
			return controlPictures + r
		}
		return unicode.ReplacementChar
	}, strings.ReplaceAll(string(text), "\r\n", "\n"))
	if _, err := io.WriteString(w.to, shown); err != nil {
		return 0, err
	}
	return len(text), nil
}

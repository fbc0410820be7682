package workspace

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

const (
	// longLine is a little under the 500 columns at which some minifiers wrap.
	longLine = 400
	// Packed code has a mark every 30 to 100 bytes; data and markup have none.
	bytesPerMark = 250
	// So much packed code makes a bundle, whatever data comes with it.
	bundleSize = 64 << 10
	// Code that a person has indented has far more blanks than one in so many bytes.
	bytesPerBlank = 16
)

var (
	minifiable = []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".css"}
	// Marks are places where a person would have put a space or a new line.
	scriptMarks = []string{"){", ")=>", "}return", ";return", ";var ", ";let ", ";const ", ";if(", "=function"}
	styleMarks  = []string{"}.", "}#", "}@", "}}"}
)

// Minified reports whether a script or style sheet is a minifier's or bundler's
// output: its name says so, or most of it is packed code.
func Minified(file string, text []byte) bool {
	file = strings.ToLower(file)
	ext := path.Ext(file)
	if !slices.Contains(minifiable, ext) {
		return false
	}
	// "array-min.ts" is source, so the dashed spelling is left to the content.
	if strings.HasSuffix(file, ".min"+ext) && !strings.Contains(ext, "ts") {
		return true
	}
	marks, packed := scriptMarks, 0
	if ext == ".css" {
		marks = styleMarks
	}
	for line := range bytes.Lines(text) {
		if len(line) >= longLine && isPackedCode(bytes.TrimSpace(line), marks) {
			packed += len(line)
		}
	}
	return packed*2 > len(text) || packed >= bundleSize || isWrappedBundle(text, marks)
}

// isWrappedBundle knows a large bundle whose minifier has kept its lines short.
func isWrappedBundle(text []byte, marks []string) bool {
	if len(text) < bundleSize || bytes.Count(text, []byte("\n"))*longLine < len(text) {
		return false
	}
	blanks := bytes.Count(text, []byte(" ")) + bytes.Count(text, []byte("\t"))
	return blanks*bytesPerBlank < len(text) && isPackedCode(text, marks)
}

func isPackedCode(line []byte, marks []string) bool {
	if bytes.HasPrefix(line, []byte(`eval("`)) { // a module of a development bundle
		return true
	}
	count := 0
	for _, mark := range marks {
		count += bytes.Count(line, []byte(mark))
	}
	return count*bytesPerMark >= len(line) && !isOneString(line)
}

// isOneString reports whether nearly all of a line is one string literal, as
// when source embeds a script.
func isOneString(line []byte) bool {
	start := bytes.IndexAny(line, "\"'`")
	if start < 0 {
		return false
	}
	for i := start + 1; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case line[start]:
			return (i-start)*4 > len(line)*3
		}
	}
	return false
}

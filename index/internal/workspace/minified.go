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
	// Packed code has a statement and a call or block in far fewer bytes than
	// these; a line of data or markup has next to none outside its strings.
	bytesPerStatement = 400
	bytesPerBracket   = 100
)

var minifiable = []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".css"}

// Minified reports whether a script or style sheet is a minifier's or bundler's
// output: its name says so, or most of it is long lines of packed code.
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
	packed := 0
	for line := range bytes.Lines(text) {
		if len(line) >= longLine && isPackedCode(bytes.TrimSpace(line)) {
			packed += len(line)
		}
	}
	return packed*2 > len(text)
}

func isPackedCode(line []byte) bool {
	if bytes.HasPrefix(line, []byte(`eval("`)) { // a module of a development bundle
		return true
	}
	var statements, brackets int
	var quote byte
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case b == '\\':
			i++
		case quote != 0:
			if b == quote {
				quote = 0
			}
		case b == '"' || b == '\'' || b == '`':
			quote = b
		case b == '(' || b == '{':
			brackets++
		case b == ';' || b == 'r' && bytes.HasPrefix(line[i:], []byte("return")):
			statements++
		}
	}
	return statements > 2 && statements*bytesPerStatement >= len(line) && brackets*bytesPerBracket >= len(line)
}

package python

import (
	"strings"
	"testing"
)

func TestThinCommentsBlanksOnlyTheMiddleOfALongRun(t *testing.T) {
	ends := strings.Repeat("# kept\n", keptComments)
	source := ends + "  # gone\n# ends a string\"\"\"\n" + ends + "x = 1\n"
	want := strings.Replace(source, "# gone", "      ", 1)
	if got := string(thinComments([]byte(source))); got != want {
		t.Errorf("got %q", got)
	}
}

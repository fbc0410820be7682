package tui

import (
	"bytes"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// guessDark tells the background from the environment. Unless it is certain, the terminal is asked.
func guessDark() (dark, certain bool) {
	if theme := os.Getenv("SKEL_THEME"); theme == "dark" || theme == "light" {
		return theme == "dark", true
	}
	colours := os.Getenv("COLORFGBG")
	background, err := strconv.Atoi(colours[strings.LastIndexByte(colours, ';')+1:])
	return err != nil || background < 7 || background == 8, false
}

// A keyboard is the terminal's input without its answer about the background colour, which Bubble Tea
// would take for keys. So nothing waits for that answer, and it may come at any time or never.
type keyboard struct {
	*os.File
	answered func(dark bool)
	answer   []byte // so far, while one is being read
}

const (
	answerStart     = "\x1b]11;"
	maxAnswerLength = 64
)

func (k *keyboard) Read(p []byte) (int, error) {
	n, err := k.File.Read(p)
	keys := p[:0]
	for i, b := range p[:n] {
		if k.answer == nil && !bytes.HasPrefix(p[i:n], []byte(answerStart)) {
			keys = append(keys, b)
			continue
		}
		if k.answer = append(k.answer, b); b == '\a' || b == '\\' || len(k.answer) > maxAnswerLength {
			if colour := ansi.XParseColor(strings.TrimRight(string(k.answer[len(answerStart):]), "\a\x1b\\")); colour != nil {
				red, green, blue, _ := colour.RGBA()
				k.answered(299*red+587*green+114*blue < 1000*0x8000)
			}
			k.answer = nil
		}
	}
	return len(keys), err
}

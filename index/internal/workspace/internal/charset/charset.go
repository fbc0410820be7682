// Package charset turns the bytes of a file into UTF-8 text, or finds that they
// are not text. It never looks at a file's name and never alters its input.
package charset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// ErrBinary says that the bytes are not text in any supported encoding.
var ErrBinary = errors.New("binary file")

const (
	// Random bytes hold a control character in every ten; text that has any
	// stays far below one in controlRatio.
	controlRatio = 40
	// strayControls are allowed in a text of any length.
	strayControls = 2
	// sniffLength bytes decide whether a file without a mark is UTF-16.
	sniffLength = 1024
	// judgedLength bytes of noise make a file binary, whatever follows.
	judgedLength = 16 << 10
)

// Decode returns raw as UTF-8 with no byte order mark and no lone CR. Text
// that is so already is returned without a copy.
func Decode(raw []byte) ([]byte, error) {
	text, ok := toUTF8(raw)
	if !ok {
		return nil, ErrBinary
	}
	return replaceLoneCR(text), nil
}

func toUTF8(raw []byte) (text []byte, ok bool) {
	switch {
	case hasPrefix(raw, "%PDF-"): // often starts with pages of plain ASCII
		return nil, false
	case hasPrefix(raw, "\xff\xfe\x00\x00"):
		return fromUTF32(raw[4:], binary.LittleEndian)
	case hasPrefix(raw, "\x00\x00\xfe\xff"):
		return fromUTF32(raw[4:], binary.BigEndian)
	case hasPrefix(raw, "\xff\xfe"):
		return fromUTF16(raw[2:], binary.LittleEndian)
	case hasPrefix(raw, "\xfe\xff"):
		return fromUTF16(raw[2:], binary.BigEndian)
	}
	raw = bytes.TrimPrefix(raw, []byte("\xef\xbb\xbf"))
	valid := utf8.Valid(raw)
	if bytes.IndexByte(raw, 0) >= 0 {
		if order := unmarkedUTF16(raw); order != nil {
			return fromUTF16(raw, order)
		}
	} else if valid {
		return raw, true
	}
	switch {
	case looksBinary(raw, valid):
		return nil, false
	case valid:
		return raw, true
	}
	return fromWindows1252(raw), true
}

func hasPrefix(raw []byte, prefix string) bool { return bytes.HasPrefix(raw, []byte(prefix)) }

// isControl leaves out white space and what terminal logs hold: bell,
// backspace and escape.
func isControl(r rune) bool { return r < '\a' || r > '\r' && r < ' ' && r != 0x1b }

func looksBinary(raw []byte, validUTF8 bool) bool {
	if len(raw) > judgedLength && !validUTF8 && looksBinary(raw[:judgedLength], false) {
		return true
	}
	var controls, high, spaces int
	for _, b := range raw {
		switch {
		case b >= utf8.RuneSelf:
			high++
		case isControl(rune(b)):
			controls++
		case b <= ' ':
			spaces++
		}
	}
	if raw[0] == 0 || controls > strayControls && controls*controlRatio > len(raw) {
		return true
	}
	if validUTF8 {
		return false
	}
	// Broken UTF-8 is a second sign, so fewer control characters will do.
	dense := high*4 > len(raw)
	return controls*controlRatio > len(raw) && (dense || controls > 1) || high*2 > len(raw) && spaces == 0
}

// unmarkedUTF16 gives the byte order in which most of the first characters are
// printable ASCII, or nil.
func unmarkedUTF16(raw []byte) binary.ByteOrder {
	if len(raw) < 4 || len(raw)%2 != 0 {
		return nil
	}
	head := raw[:min(len(raw), sniffLength)]
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		ascii := 0
		for i := 0; i < len(head); i += 2 {
			if r := rune(order.Uint16(head[i:])); r < utf8.RuneSelf && !isControl(r) {
				ascii++
			}
		}
		if ascii*2 > len(head)/2 {
			return order
		}
	}
	return nil
}

func fromUTF16(raw []byte, order binary.ByteOrder) ([]byte, bool) {
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = order.Uint16(raw[2*i:])
	}
	return fromRunes(utf16.Decode(units))
}

func fromUTF32(raw []byte, order binary.ByteOrder) ([]byte, bool) {
	runes := make([]rune, len(raw)/4)
	for i := range runes {
		runes[i] = rune(order.Uint32(raw[4*i:]))
	}
	return fromRunes(runes)
}

func fromRunes(runes []rune) ([]byte, bool) {
	odd := 0
	for _, r := range runes {
		privateUse := r >= 0xe000 && r <= 0xf8ff // a tenth of random UTF-16
		if privateUse || isControl(r) || r == utf8.RuneError || !utf8.ValidRune(r) {
			odd++
		}
	}
	return []byte(string(runes)), odd <= strayControls || odd*controlRatio <= len(runes)
}

// fromWindows1252 keeps what is valid UTF-8, since one pasted byte should not
// garble the rest of a file.
func fromWindows1252(raw []byte) []byte {
	text := make([]byte, 0, len(raw)+len(raw)/8)
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(raw[0])
		}
		text = utf8.AppendRune(text, r)
		raw = raw[size:]
	}
	return text
}

func replaceLoneCR(text []byte) []byte {
	copied := false
	for at := 0; ; at++ {
		next := bytes.IndexByte(text[at:], '\r')
		if next < 0 {
			return text
		}
		at += next
		if at+1 < len(text) && text[at+1] == '\n' {
			continue
		}
		if !copied {
			text, copied = bytes.Clone(text), true
		}
		text[at] = '\n'
	}
}

package outline

import (
	"strings"

	"skel/index/internal/lazy"
)

var (
	sqlNotation = notation{lineComment: "--", blockComments: true, stringEnd: sqlStringEnd}
	// A script that sets its own delimiter often takes "$$", which then quotes nothing.
	delimitedNotation = notation{lineComment: "--", blockComments: true, stringEnd: func(text string) int {
		if text[0] == '$' {
			return 0
		}
		return sqlStringEnd(text)
	}}

	dollarQuote = lazy.Regexp(`^\$(?:[A-Za-z_]\w*)?\$`)
	bracketName = lazy.Regexp(`^\[[\pL_][^\]\n]{0,127}\]`)
)

func notationOfSQL(text string) *notation {
	if strings.Contains(text, "DELIMITER $") || strings.Contains(text, "delimiter $") {
		return &delimitedNotation
	}
	return &sqlNotation
}

// sqlStringEnd knows the quotes of all common dialects, since a file does not say which it is in.
func sqlStringEnd(text string) int {
	switch text[0] {
	case '\'', '"', '`':
		return sqlQuoteEnd(text)
	case '[':
		return len(bracketName().FindString(text))
	case '$':
		quote := dollarQuote().FindString(text)
		if quote == "" {
			return 0
		}
		if end := strings.Index(text[len(quote):], quote); end >= 0 {
			return end + 2*len(quote)
		}
		return -1
	case '#': // MySQL's comment, whose apostrophes must open no string
		if strings.HasPrefix(text, "# ") {
			line, _, _ := strings.Cut(text, "\n")
			return len(line)
		}
	}
	return 0
}

func sqlQuoteEnd(text string) int {
	quote := text[0]
	for i := 1; i < len(text); i++ {
		next := text[i+1 : min(i+2, len(text))]
		switch {
		case text[i] == quote && next == text[:1]:
			i++
		case text[i] == quote:
			return i + 1
		case text[i] == '\\' && !endsAfterBackslash(text[:i], text[i+1:]):
			i++
		}
	}
	return -1
}

// endsAfterBackslash guesses whether a backslash is plain, as in '\' and 'C:\', or an escape, as it is only in MySQL.
func endsAfterBackslash(before, after string) bool {
	if !strings.HasPrefix(after, before[:1]) {
		return false
	}
	return len(after) == 1 || strings.ContainsAny(after[1:2], ",);\r\n") || len(before) == 1 && after[1] == ' '
}

// unquotedName returns a name without its quotes, or "" if the token is no name.
func unquotedName(t token) string {
	switch {
	case t.isWord():
		return t.text
	case len(t.text) > 2 && strings.Contains("\"`['", t.text[:1]):
		return t.text[1 : len(t.text)-1]
	default:
		return ""
	}
}

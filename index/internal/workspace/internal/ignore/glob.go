package ignore

import "strings"

// A glob is a compiled gitignore(5) pattern, one segment for each name of a
// path. Like git it matches bytes, not characters. Matching takes at most the
// product of the two lengths, whatever the pattern.
type glob []segment

type segment struct {
	anyDepth bool // "**": no name or many
	tokens   []token
}

type token struct {
	star    bool
	set     *byteSet // "?" or a bracket expression
	literal byte     // when it is neither
}

type byteSet [4]uint64

var anyByte = new(byteSet).inverted()

func (s *byteSet) inverted() *byteSet {
	for i := range s {
		s[i] = ^s[i]
	}
	return s
}

func (s *byteSet) addRange(from, to byte) {
	for b := int(from); b <= int(to); b++ {
		s[b/64] |= 1 << (b % 64)
	}
}

// namedClasses holds the [:name:] classes as pairs of first and last byte.
var namedClasses = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "  \t\t", "cntrl": "\x00\x1f\x7f\x7f",
	"digit": "09", "graph": "!~", "lower": "az", "print": " ~",
	"punct": "!/:@[`{~", "space": "\t\n\r\r  ", "upper": "AZ", "xdigit": "09AFaf",
}

// compile returns nil for a malformed pattern, which in git matches nothing.
func compile(pattern string) glob {
	var g glob
	var tokens []token
	endSegment := func() {
		stars := 0
		for stars < len(tokens) && tokens[stars].star {
			stars++
		}
		g = append(g, segment{anyDepth: stars > 1 && stars == len(tokens), tokens: tokens})
		tokens = nil
	}
	for pattern != "" {
		next, rest, ok := cutToken(pattern)
		switch {
		case !ok:
			return nil
		case next.literal == '/':
			endSegment()
		default:
			tokens = append(tokens, next)
		}
		pattern = rest
	}
	endSegment()
	if last := g[len(g)-1]; last.anyDepth {
		// A final "**" matches what is inside a folder, not the folder.
		g = append(g[:len(g)-1], segment{tokens: last.tokens}, last)
	}
	return g
}

func cutToken(pattern string) (next token, rest string, ok bool) {
	switch pattern[0] {
	case '*':
		return token{star: true}, pattern[1:], true
	case '?':
		return token{set: anyByte}, pattern[1:], true
	case '[':
		next.set, rest, ok = cutBracket(pattern[1:])
	default:
		next.literal, rest, ok = cutByte(pattern)
	}
	return next, rest, ok
}

// cutByte takes one byte, which a backslash may precede.
func cutByte(pattern string) (b byte, rest string, ok bool) {
	pattern = strings.TrimPrefix(pattern, `\`)
	if pattern == "" {
		return 0, "", false
	}
	return pattern[0], pattern[1:], true
}

// cutBracket reads from after a "[" to after its "]".
func cutBracket(pattern string) (set *byteSet, rest string, ok bool) {
	set = new(byteSet)
	negated := strings.HasPrefix(pattern, "!") || strings.HasPrefix(pattern, "^")
	if negated {
		pattern = pattern[1:]
	}
	for first := true; first || !strings.HasPrefix(pattern, "]"); first = false {
		if pattern, ok = set.addItem(pattern); !ok {
			return nil, "", false
		}
	}
	if negated {
		set = set.inverted()
	}
	return set, pattern[1:], true
}

// addItem adds the class, range or byte with which pattern starts.
func (s *byteSet) addItem(pattern string) (rest string, ok bool) {
	if inner, opens := strings.CutPrefix(pattern, "[:"); opens {
		inner, rest, _ = strings.Cut(inner, "]")
		if name, closes := strings.CutSuffix(inner, ":"); closes {
			ranges, known := namedClasses[name]
			for i := 0; i < len(ranges); i += 2 {
				s.addRange(ranges[i], ranges[i+1])
			}
			return rest, known
		}
	}
	from, rest, ok := cutByte(pattern)
	s.addRange(from, from)
	if len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
		var to byte
		to, rest, ok = cutByte(rest[1:])
		s.addRange(from, to)
	}
	return rest, ok
}

// matches reports whether g covers the whole of a slash-separated path.
func (g glob) matches(path string) bool {
	// After a mismatch the latest "**" takes one more name. Earlier ones never
	// need to: whatever they could take, the latest can.
	i, retry, retryPath := 0, -1, ""
	for path != "" {
		if i < len(g) && g[i].anyDepth {
			i++
			retry, retryPath = i, path
			continue
		}
		name, rest, _ := strings.Cut(path, "/")
		switch {
		case i < len(g) && g[i].matches(name):
			i, path = i+1, rest
		case retry < 0:
			return false
		default:
			_, retryPath, _ = strings.Cut(retryPath, "/")
			i, path = retry, retryPath
		}
	}
	for i < len(g) && g[i].anyDepth {
		i++
	}
	return i == len(g)
}

// matches does for the stars in a name what glob.matches does for "**".
func (s segment) matches(name string) bool {
	i, retry, retryAt := 0, -1, 0
	for at := 0; at < len(name); {
		switch {
		case i < len(s.tokens) && s.tokens[i].star:
			i++
			retry, retryAt = i, at
		case i < len(s.tokens) && s.tokens[i].accepts(name[at]):
			i++
			at++
		case retry < 0:
			return false
		default:
			retryAt++
			i, at = retry, retryAt
		}
	}
	for i < len(s.tokens) && s.tokens[i].star {
		i++
	}
	return i == len(s.tokens)
}

func (t token) accepts(b byte) bool {
	if t.set != nil {
		return t.set[b/64]&(1<<(b%64)) != 0
	}
	return t.literal == b
}

// hints returns a string that every match contains, and the byte with which
// every match ends, or 0.
func (g glob) hints() (contains string, lastByte byte) {
	var literals []byte // 0 stands for a wildcard or the start of a name
	for _, seg := range g {
		literals = append(literals, 0)
		for _, t := range seg.tokens {
			literals = append(literals, t.literal)
		}
	}
	for run := range strings.SplitSeq(string(literals), "\x00") {
		if len(run) > len(contains) {
			contains = run
		}
	}
	return contains, literals[len(literals)-1]
}

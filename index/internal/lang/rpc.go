package lang

import (
	"bytes"
	"strings"
	"unicode"
)

// Stubs say how one generator names the code that it writes for a schema's service. That code is often not in the
// repository, so its names are all there is to go by.
//
// The patterns have spaces between them. In each, "$" is the service's name and "%" the rpc's. "Owner.name" is a
// member, and "(name)" is any call that is given name as an argument.
type Stubs struct {
	// Marks tell its files where the start of a file does not, as when a licence comes first.
	Marks []string
	// Method spells the name of an rpc as a method. If it is nil, the name stays as it is.
	Method func(rpc string) string
	// Clients are the types whose methods call the service, and what makes a value of one.
	Clients string
	// Configures starts the names of a client's methods that return a client.
	Configures string
	// Servers are the types that a handler's type inherits from.
	Servers string
	// Registrars take an object that handles the service, and that need inherit from nothing.
	Registrars string
	// Structural says that a handler is known by its parameters. It takes the request, or one of Streams.
	Structural bool
	Streams    string
}

// IsStub reports whether source has one of the Marks of the language's Stubs.
func (l *Language) IsStub(source []byte) bool {
	const longestPreamble = 4 << 10
	head := source[:min(len(source), longestPreamble)]
	for i := range l.Stubs {
		for _, mark := range l.Stubs[i].Marks {
			if bytes.Contains(head, []byte(mark)) {
				return true
			}
		}
	}
	return false
}

// UpperCamel spells "get_user" as "GetUser".
func UpperCamel(name string) string {
	var spelled strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		first := min(1, len(word))
		spelled.WriteString(strings.ToUpper(word[:first]) + word[first:])
	}
	return spelled.String()
}

// LowerCamel spells "GetUser" and "get_user" as "getUser".
func LowerCamel(name string) string {
	name = UpperCamel(name)
	first := min(1, len(name))
	return strings.ToLower(name[:first]) + name[first:]
}

// SnakeCase spells "GetHTTPUser" as "get_http_user".
func SnakeCase(name string) string {
	var spelled []rune
	letters := []rune(name)
	for i, letter := range letters {
		if i > 0 && unicode.IsUpper(letter) && letters[i-1] != '_' {
			startsWord := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if startsWord || !unicode.IsUpper(letters[i-1]) {
				spelled = append(spelled, '_')
			}
		}
		spelled = append(spelled, unicode.ToLower(letter))
	}
	return string(spelled)
}

package component

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words splits a name at signs and where a capital starts a word: "my-URLBox" is my, URL and Box.
func Words(name string) []string {
	var words []string
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters, start := []rune(part), 0
		for i := 1; i < len(letters); i++ {
			endsCapitals := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if unicode.IsUpper(letters[i]) && (!unicode.IsUpper(letters[i-1]) || endsCapitals) {
				words, start = append(words, string(letters[start:i])), i
			}
		}
		words = append(words, string(letters[start:]))
	}
	return words
}

// Camel turns "price-tag" into "priceTag".
func Camel(name string) string {
	parts := strings.Split(name, "-")
	for i := 1; i < len(parts); i++ {
		parts[i] = capitalized(parts[i])
	}
	return strings.Join(parts, "")
}

// Pascal turns "price-tag" into "PriceTag".
func Pascal(name string) string { return capitalized(Camel(name)) }

func capitalized(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + word[size:]
}

// Stem returns the name of a file without its extension, and without the ending that says where Nuxt renders it.
func Stem(file string) string {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	for _, mode := range [...]string{".global", ".island", ".client", ".server"} {
		stem = strings.TrimSuffix(stem, mode)
	}
	return stem
}

// OwnName is Stem, but for an index file, which is named after its folder.
func OwnName(file string) string {
	if Stem(file) == "index" && path.Dir(file) != "." {
		return path.Base(path.Dir(file))
	}
	return Stem(file)
}

// Name returns what the component in a file is called. SvelteKit's routes all share a few file names, so theirs
// start with the folder's: "cart/+page.svelte" is CartPage.
func Name(file string) string {
	stem, folder := OwnName(file), path.Base(path.Dir(file))
	switch {
	case folder == "pages" || folder == "routes": // the root of a site says nothing about its page
		stem = Stem(file)
	case strings.HasPrefix(stem, "+"):
		stem = folder + stem
	}
	name := Pascal(strings.Join(Words(stem), "-"))
	if name == "" {
		return "Component"
	}
	return name
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Package secret knows the usual names of files that hold passwords and keys, and masks their values.
// It judges a file by its path alone, so it finds no secret that is written in source code.
package secret

import (
	"path"
	"slices"
	"strings"

	"skel/index/internal/lazy"
)

const mask = "***"

type format int

const (
	notSecret format = iota
	settings         // lines of a name and a value
	opaque           // any part of a line may be secret
)

// IsFile reports whether a slash-separated path is that of a well-known secret file.
func IsFile(file string) bool { return formatOf(file) != notSecret }

func formatOf(file string) format {
	name := strings.ToLower(path.Base(file))
	switch name {
	case ".npmrc", ".pypirc", ".s3cfg", ".dockercfg", "credentials", ".credentials", "credentials.json", "credentials.toml",
		"secrets.json", "secrets.yaml", "secrets.yml", "secrets.toml", ".dev.vars":
		return settings
	case ".netrc", "_netrc", ".pgpass", ".htpasswd", ".git-credentials", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519":
		return opaque
	}
	switch extension := path.Ext(name); {
	case extension == ".key" || extension == ".ppk" || extension == ".p8":
		return opaque
	case extension == ".pem" && (strings.Contains(name, "priv") || !hasWord(name, "cert", "certs", "cacert", "crt", "ca", "chain", "fullchain", "pub", "public")):
		return opaque
	case extension == ".pem" && hasWord(name, "key") && !hasWord(name, "pub", "public"):
		return opaque
	case extension == ".env" || strings.HasPrefix(name, ".env"),
		extension == ".json" && (strings.HasPrefix(name, "client_secret") || strings.HasPrefix(name, "service-account")):
		if !hasWord(name, "example", "examples", "sample", "template", "tpl", "dist", "schema", "md", "js", "cjs", "mjs", "ts", "py") {
			return settings
		}
	}
	return notSecret
}

func hasWord(name string, words ...string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '-' || r == '_' })
	return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(words, part) })
}

var (
	// structure is a line without a value: brackets, a section's title, the frame of a key, or an unset variable.
	structure = lazy.Regexp(`^\s*(?:[\[\]{},]*|\[[\w .-]+\]|-----[A-Z ]+-----|[A-Z]+_[A-Z_]+=)\s*$`)
	// setting captures up to a value. It wants one, since the last line of a key in base64 looks like "name=".
	setting = lazy.Regexp(`^([\s#;{]*(?:export\s+)?(?://[^\s=@]+=|["']?[\w.@-]+["']?\s*[=:])\s*)["']*[^\s="']`)
)

// Mask returns a line of a file as a search may show it. Of a secret file, that is only the name of a setting.
func Mask(file, line string) string {
	format := formatOf(file)
	if format == notSecret || structure().MatchString(line) {
		return line
	}
	if match := setting().FindStringSubmatch(line); match != nil && format == settings {
		return match[1] + mask
	}
	return mask
}

// Package route spells the paths of HTTP routes and matches requests to them. It knows the notations for parameters
// that frameworks share, and no framework.
package route

import "strings"

const (
	// Gap stands in a name for a piece that is known only at run time.
	Gap = "\x00"
	// Parameter is how a request's path shows a Gap.
	Parameter = ":param"
	// Unknown is how a route's own path does.
	Unknown = "{?}"
)

// Join puts a path under a prefix.
func Join(prefix, path string) string {
	if prefix = strings.Trim(prefix, "/"); prefix == "" {
		return path
	}
	return strings.TrimSuffix("/"+prefix+"/"+strings.TrimPrefix(path, "/"), "/")
}

// Rooted returns path with one slash at its start and none at its end.
func Rooted(path string) string { return "/" + strings.Trim(path, "/") }

// WithoutBase takes from a route's path the "/api" that clients commonly keep in their base URL.
func WithoutBase(path string) string {
	if rest, ok := strings.CutPrefix(Rooted(path), "/api/"); ok {
		return "/" + rest
	}
	return path
}

// Declared returns the name of a route or prefix that may have gaps. "{$}" only says that a path ends there.
func Declared(text string) string {
	return strings.ReplaceAll(strings.TrimSuffix(text, "{$}"), Gap, Unknown)
}

// Requested returns the path that a client's URL asks for, or "" if none of it is known. A gap at the start is taken
// for a base URL, and any other for a parameter.
func Requested(url string) string {
	path := withoutHost(url)
	if rest := strings.TrimLeft(path, Gap); rest != path {
		path = "/" + strings.TrimPrefix(rest, "/")
	}
	if at := strings.IndexAny(path, "?#"); at >= 0 && (path[at] == '#' || strings.ContainsAny(path[at:], "="+Gap)) {
		path = path[:at]
	}
	// A gap that ends a fixed segment is a query far more often than part of that segment.
	if trimmed := strings.TrimRight(path, Gap); !strings.HasSuffix(trimmed, "/") {
		path = trimmed
	}
	for strings.Contains(path, Gap+Gap) {
		path = strings.ReplaceAll(path, Gap+Gap, Gap)
	}
	if strings.Contains(url, Gap) && strings.Trim(path, "/"+Gap) == "" {
		return ""
	}
	return strings.ReplaceAll(path, Gap, Parameter)
}

// IsLocal reports whether url is a path on this server: it starts with "/", after a base or a development host if any.
// A host without a dot is another service of the same system.
func IsLocal(url string) bool {
	scheme, rest, hasScheme := strings.Cut(url, "://")
	if !hasScheme || strings.ContainsAny(scheme, "/?") {
		return strings.HasPrefix(strings.TrimLeft(url, Gap), "/")
	}
	if host, _, hasPath := strings.Cut(rest, "/"); hasPath && host != "" && !strings.Contains(host, ".") {
		return true
	}
	for _, host := range [...]string{"localhost", "127.0.0.1", "0.0.0.0", "testserver", Gap} {
		if strings.HasPrefix(rest, host) {
			return true
		}
	}
	return false
}

func withoutHost(url string) string {
	scheme, rest, hasScheme := strings.Cut(url, "://")
	if !hasScheme || strings.ContainsAny(scheme, "/?") {
		return url
	}
	if at := strings.IndexByte(rest, '/'); at >= 0 {
		return rest[at:]
	}
	return "/"
}

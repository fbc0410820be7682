package packagejson

import (
	"slices"
	"strings"
)

// IsRelative reports whether spec starts from the importing file's folder.
func IsRelative(spec string) bool {
	return spec == "." || spec == ".." || strings.HasPrefix(spec, "./") || strings.HasPrefix(spec, "../")
}

// Split cuts "@scope/name/deep" into "@scope/name" and "./deep"; the subpath of a name alone is ".".
// It fails for what no package can be called, like the aliases "@/x" and "~/x".
func Split(spec string) (name, subpath string, ok bool) {
	start := 0
	if strings.HasPrefix(spec, "@") {
		if start = strings.IndexByte(spec, '/') + 1; start < len("@x/") {
			return "", "", false
		}
	}
	name, subpath = spec, "."
	if slash := strings.IndexByte(spec[start:], '/'); slash >= 0 {
		name, subpath = spec[:start+slash], "."+spec[start+slash:]
	}
	if len(name) == start || strings.ContainsAny(name[start:start+1], ".~#$") || strings.ContainsAny(name, `\: `) {
		return "", "", false
	}
	return name, subpath, true
}

// IsBuiltin reports whether spec names one of Node's own modules.
func IsBuiltin(spec string) bool {
	name, _, _ := strings.Cut(spec, "/")
	_, found := slices.BinarySearch(builtins, name)
	return found || strings.HasPrefix(spec, "node:")
}

// builtins are the modules that need no "node:" prefix, sorted.
var builtins = strings.Fields(`assert async_hooks buffer child_process cluster console constants crypto dgram
	diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks process
	punycode querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi
	worker_threads zlib`)

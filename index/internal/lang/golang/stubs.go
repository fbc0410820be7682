package golang

import "skel/index/internal/lang"

// stubs are those of gRPC and Connect.
var stubs = []lang.Stubs{{
	Method:     lang.UpperCamel,
	Clients:    "$Client New$Client",
	Servers:    "$Server Unimplemented$Server Unsafe$Server $Handler Unimplemented$Handler",
	Structural: true,
	Streams:    "$_%Server",
}}

package typescript

import "skel/index/internal/lang"

// stubs are those of Connect and nice-grpc, which make a client from a descriptor, and of grpc-js, grpc-web, ts-proto
// and protobuf-ts.
var stubs = []lang.Stubs{{
	Method:  lang.LowerCamel,
	Clients: "($) ($Definition) $.method $.methods $Client $PromiseClient $ClientImpl I$Client",
}, {
	Clients: "$ $Client $ClientImpl",
}}

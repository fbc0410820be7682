package python

import "skel/index/internal/lang"

// stubs are those of gRPC and grpclib, and then of Connect and betterproto. "with" and "await" call methods
// that start with "__".
var stubs = []lang.Stubs{
	{Clients: "$Stub $AsyncStub", Configures: "__", Servers: "$Servicer $Base", Registrars: "add_$Servicer_to_server"},
	{Method: lang.SnakeCase, Clients: "$Client $ClientSync $Stub", Configures: "__",
		Servers: "$ $Sync $Base", Registrars: "$ASGIApplication $WSGIApplication"},
}

package java

import (
	"bytes"

	"skel/index/internal/lang"
)

// stubs are those of gRPC.
var stubs = []lang.Stubs{{
	Method: lang.LowerCamel,
	Clients: `$Stub $BlockingStub $BlockingV2Stub $FutureStub
		$Grpc.newStub $Grpc.newBlockingStub $Grpc.newBlockingV2Stub $Grpc.newFutureStub`,
	Configures: "with",
	Servers:    "$ImplBase $Grpc.AsyncService",
}}

// isGeneratedStub knows gRPC's classes by their annotations, since they have no header that says so.
func isGeneratedStub(source []byte) bool {
	head := source[:min(len(source), 4<<10)] // the service's own comment comes first
	return bytes.Contains(head, []byte("@io.grpc.stub.annotations.GrpcGenerated")) || bytes.Contains(head, []byte(`"by gRPC proto compiler`))
}

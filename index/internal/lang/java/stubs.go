package java

import "skel/index/internal/lang"

// stubs are those of gRPC.
var stubs = []lang.Stubs{{
	Marks:  []string{"\n@io.grpc.stub.annotations.GrpcGenerated", `value = "by gRPC proto compiler`},
	Method: lang.LowerCamel,
	Clients: `$Stub $BlockingStub $BlockingV2Stub $FutureStub
		$Grpc.newStub $Grpc.newBlockingStub $Grpc.newBlockingV2Stub $Grpc.newFutureStub`,
	Configures: "with",
	Servers:    "$ImplBase $Grpc.AsyncService",
}}

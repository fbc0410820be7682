package op

import "context"

var statusOperation = declare(Operation{
	Name: "get_system_config", Command: "status", ReadOnly: true, Example: "status",
	Description: "Index health: counts, skipped and half-parsed files, unresolved imports, session cost.",
}, runStatus)

func runStatus(_ context.Context, env *Env, _ struct{}) (Result, error) {
	return env.write.Status(env.Indexer, env.Snapshot, int(env.calls.Load()), int(env.tokens.Load())), nil
}

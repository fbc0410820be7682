package op

import (
	"context"

	"skel/index/internal/audit"
	"skel/index/internal/render"
)

type auditArgs struct {
	Kind  string `arg:"kind" enum:"unused cycles" help:"what to look for; the default is unused"`
	Scope string `arg:"scope,list" help:"a folder, file or glob to report on"`
	render.Paging
}

var auditOperation = declare(Operation{
	Name: "audit_structure", Command: "audit", ReadOnly: true, Example: "audit unused --scope src",
	Description: "Dead code, by how sure that is; or import cycles, shortest first.",
}, runAudit)

func runAudit(ctx context.Context, env *Env, args auditArgs) (Result, error) {
	files, err := env.files("", args.Scope)
	if err != nil {
		return env.write.OrChoices(err)
	}
	in := audit.Input{Graph: env.Graph, Project: env.Indexer.Project(env.Snapshot), Read: env.Indexer.Workspace().Glance, Within: files.Within}
	if args.Kind == "cycles" {
		cycles, err := audit.Cycles(ctx, in)
		return env.write.Cycles(cycles), err
	}
	findings, err := audit.Unused(ctx, in)
	return env.write.Unused(findings), err
}

package classpath

import (
	"context"
	"os/exec"
	"syscall"
)

func shell(ctx context.Context, command string) *exec.Cmd {
	run := exec.CommandContext(ctx, "cmd")
	// cmd does not undo the quoting that Go gives to arguments.
	run.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + command + `"`}
	return run
}

//go:build unix

package record

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func isForeground(terminal *os.File) bool {
	group, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0)
	return err == nil && group == own
}

func isSameFile(a, b *os.File) bool {
	statA, errA := a.Stat()
	statB, errB := b.Stat()
	return errA == nil && errB == nil && os.SameFile(statA, statB)
}

// A tap stands between the child and one of our outputs, and is of the same kind: a terminal or not.
type tap struct {
	ours, childs, output *os.File
	isTerminal           bool
}

func newTap(output *os.File, interactive bool) (t tap, err error) {
	t = tap{output: output, isTerminal: isTerminal(output)}
	if !t.isTerminal {
		t.ours, t.childs, err = os.Pipe()
		return t, err
	}
	if t.ours, t.childs, err = pty.Open(); err != nil {
		return t, err
	}
	if t.ours, err = interruptible(t.ours); err != nil {
		return t, err
	}
	_ = pty.InheritSize(output, t.childs) // a terminal may have no size
	if !interactive {
		_, err = term.MakeRaw(int(t.childs.Fd())) // the real terminal translates line ends
		return t, err
	}
	modes, err := term.GetState(int(output.Fd()))
	if err != nil {
		return t, err
	}
	return t, term.Restore(int(t.childs.Fd()), modes)
}

// interruptible replaces file with one whose Close does not wait for a Read.
func interruptible(file *os.File) (*os.File, error) {
	defer file.Close()
	fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		err = unix.SetNonblock(fd, true)
	}
	return os.NewFile(uintptr(fd), file.Name()), err
}

// runChild gives an interactive child a terminal of its own. Any other keeps our input, process
// group and controlling terminal, and only its outputs are tapped.
func runChild(options Options, env []string, transcript io.Writer) (Exit, error) {
	interactive := isTerminal(os.Stdin) && isTerminal(os.Stdout) && isForeground(os.Stdin)
	out, err := newTap(os.Stdout, interactive)
	taps := []tap{out}
	if err == nil && !isSameFile(os.Stdout, os.Stderr) { // else one tap keeps the order of the two
		var second tap
		second, err = newTap(os.Stderr, false)
		taps = append(taps, second)
	}
	if err != nil {
		return Exit{Code: 1}, fmt.Errorf("cannot open a terminal or pipe for %s: %w", options.Command[0], err)
	}
	words, keyboard := options.Command, new(keyboard)
	if interactive {
		words = slices.Concat(options.Leader, words)
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), os.Stdin, out.childs, taps[len(taps)-1].childs
	if interactive {
		cmd.Stdin, cmd.SysProcAttr = out.childs, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	}
	signals := catchSignals(syscall.SIGWINCH, syscall.SIGPIPE)
	if err := cmd.Start(); err != nil {
		return unstarted(err), err
	}
	if interactive {
		keyboard.take()
		defer keyboard.release()
		go func() {
			// Only a hang-up fails a read of our terminal, and closing passes that on to the child's.
			for keys := make([]byte, 4096); ; {
				n, err := os.Stdin.Read(keys)
				if err != nil {
					out.ours.Close()
					return
				}
				_, _ = out.ours.Write(keys[:n]) // the child may have ended
			}
		}()
	}

	var copying sync.WaitGroup
	exited := make(chan struct{})
	for _, t := range taps {
		t.childs.Close()
		copying.Go(func() { copyOutput(t.ours, t.output, transcript, exited) })
	}
	go relaySignals(signals, cmd.Process, taps, interactive)
	exit := await(cmd.Process.Pid, func() {
		if interactive {
			keyboard.release()
			suspend(0, syscall.SIGTSTP)
			keyboard.take()
			resize(taps)
			_ = cmd.Process.Signal(syscall.SIGCONT)
		}
	})
	close(exited)
	copying.Wait()
	return exit, nil
}

// A keyboard is our terminal, which passes on every key unread while it is taken.
type keyboard struct{ modes *term.State }

func (k *keyboard) take() { k.modes, _ = term.MakeRaw(int(os.Stdin.Fd())) }

func (k *keyboard) release() {
	if k.modes != nil {
		_ = term.Restore(int(os.Stdin.Fd()), k.modes) // fails only if the terminal is gone
	}
}

// catchSignals leaves alone what was ignored at our start, as under nohup, so that the child ignores it too.
func catchSignals(more ...os.Signal) <-chan os.Signal {
	signals := make(chan os.Signal, 16)
	for _, s := range append(more, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2) {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	return signals
}

func relaySignals(signals <-chan os.Signal, child *os.Process, taps []tap, interactive bool) {
	for s := range signals {
		switch s {
		case syscall.SIGPIPE: // copyOutput passes it on
			continue
		case syscall.SIGWINCH:
			if resize(taps); interactive { // the child's own terminal tells it
				continue
			}
		case syscall.SIGINT, syscall.SIGQUIT:
			if !interactive && cameFromKeyboard() {
				continue
			}
		}
		_ = child.Signal(s) // it may have ended
	}
}

// cameFromKeyboard guesses that an interrupt was typed, and so has reached the child as well:
// a second one would make many a client quit without cleaning up.
func cameFromKeyboard() bool {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer terminal.Close()
	return isForeground(terminal)
}

func resize(taps []tap) {
	for _, t := range taps {
		if t.isTerminal {
			_ = pty.InheritSize(t.output, t.ours) // a terminal may have no size
		}
	}
}

// suspend sends a stop signal that reaches this process, and returns once it is continued.
// Without a shell to do that, the system drops SIGTSTP, and suspend returns after a moment.
func suspend(pid int, stop syscall.Signal) {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	_ = syscall.Kill(pid, stop)
	select {
	case <-continued:
	case <-time.After(quietTime):
	}
}

// await waits for a process to end, and calls stopped each time that it stops.
func await(pid int, stopped func()) Exit {
	for {
		var status syscall.WaitStatus
		_, err := syscall.Wait4(pid, &status, syscall.WUNTRACED, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return Exit{Code: 1}
		case status.Stopped():
			stopped()
		case status.Signaled():
			return Exit{Code: 128 + int(status.Signal()), signal: status.Signal()}
		default:
			return Exit{Code: status.ExitStatus()}
		}
	}
}

// Lead runs command as the foreground job of the terminal whose session this process leads, as a
// shell would. If the command led that session itself, the system would drop its ctrl-z.
func Lead(command []string) (Exit, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Foreground: true}
	signals := catchSignals()
	if err := cmd.Start(); err != nil {
		return unstarted(err), err
	}
	go func() {
		for s := range signals {
			target := cmd.Process.Pid
			if s == syscall.SIGHUP { // a hang-up is for the whole job
				target = -target
			}
			_ = syscall.Kill(target, s.(syscall.Signal)) // it may have ended
		}
	}()
	return await(cmd.Process.Pid, func() {
		suspend(os.Getpid(), syscall.SIGSTOP)
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGCONT)
	}), nil
}

// Raise ends this process by the signal that ended the child, since a shell tells that from an exit
// code. It returns if there was none, or if Go would answer the signal with a stack trace.
func (e Exit) Raise() {
	if s, ok := e.signal.(syscall.Signal); ok && slices.Contains([]syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL}, s) {
		signal.Reset(s)
		_ = syscall.Kill(os.Getpid(), s)
		time.Sleep(quietTime) // it may be delivered to another thread
	}
}

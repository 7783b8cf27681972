//go:build unix

package model

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

const appendFlag = os.O_APPEND

// lock takes a lock that lasts until the file is closed or the process dies. It is on the answer
// file itself, open for writing, as NFS requires, and leaves nothing behind that could go stale.
func lock(file *os.File) error {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) || errors.Is(err, syscall.EACCES) {
		return ErrLocked
	}
	return err
}

func shellCommand(command string) *exec.Cmd { return exec.Command("/bin/sh", "-c", command) }

// notStarted reports whether the shell's exit code says that it could not start the command.
func notStarted(code int) bool { return code == 126 || code == 127 }

// startGroup starts cmd in a new process group, and returns a function that kills all of that group.
//
// The group's leader is a shell that waits on a pipe from this process and then kills the group. So
// the model frees its GPU even where this process ends by SIGKILL.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	guard := shellCommand("trap '' HUP INT TERM; read line; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := guard.StdinPipe(); err != nil { // open until Wait
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	kill = func() {
		_ = syscall.Kill(-guard.Process.Pid, syscall.SIGKILL)
		_ = guard.Wait()
		if cmd.Process != nil {
			_ = cmd.Process.Kill() // in case it left the group
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	return kill, nil
}

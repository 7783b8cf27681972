package model

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Windows cannot truncate a file that is open for appending.
const appendFlag = 0

// lock takes a lock that lasts until the file is closed or the process dies. It covers one byte far
// past the end, since a locked byte cannot be read by others.
func lock(file *os.File) error {
	err := windows.LockFileEx(windows.Handle(file.Fd()), windows.LOCKFILE_EXCLUSIVE_LOCK|windows.LOCKFILE_FAIL_IMMEDIATELY,
		0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30})
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrLocked
	}
	return err
}

func shellCommand(command string) *exec.Cmd {
	cmd := exec.Command(cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + command + `"`}
	return cmd
}

// notStarted reports whether an exit code says that there is no such program. cmd.exe itself often
// gives 1, which then counts as a crash.
func notStarted(code int) bool { return code == 9009 }

// startGroup starts cmd in a job of its own, and returns a function that kills all of that job.
//
// The job ends with its last handle, so the model frees its GPU even where this process is ended by force.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	// Ctrl-C must reach only this process, or the model's death would be taken for a crash.
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_NEW_PROCESS_GROUP
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// An open handle keeps the id from passing to another process.
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(cmd.Process.Pid))
	if err != nil {
		return func() { _ = cmd.Process.Kill() }, nil
	}
	endJob := putInJob(process)
	return func() {
		// The shell may have started the model before it joined the job.
		_ = exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(cmd.Process.Pid)).Run()
		endJob()
		_ = cmd.Process.Kill()
		_ = windows.CloseHandle(process)
	}, nil
}

// putInJob ties a process and its later descendants to this one, if Windows allows it.
func putInJob(process windows.Handle) (end func()) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return func() {}
	}
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	var pin runtime.Pinner // the call takes the address as a number
	pin.Pin(limits)
	defer pin.Unpin()
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	if err == nil {
		_ = windows.AssignProcessToJobObject(job, process) // without it there is still taskkill
	}
	return func() { _ = windows.CloseHandle(job) }
}

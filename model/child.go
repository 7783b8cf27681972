package model

import (
	"io"
	"os"
	"sync"
	"time"
)

// A child is one life of a model's command.
type child struct {
	*wire
	input   io.Closer
	kill    func()        // ends its whole process group
	exited  chan struct{} // closed once state is set
	state   *os.ProcessState
	started time.Time
	replied bool
}

func startChild(command string, stderr io.Writer) (*child, error) {
	cmd := shellCommand(command)
	// A Python model then need not flush. The user's own setting comes later, and wins.
	cmd.Env = append([]string{"PYTHONUNBUFFERED=1", "PYTHONIOENCODING=utf-8"}, os.Environ()...)
	// Not StdoutPipe, which Wait closes while the last replies may be unread.
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childOutput.Close()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = childOutput, stderr, time.Second
	input, err := cmd.StdinPipe()
	var kill func()
	if err == nil {
		kill, err = startGroup(cmd)
	}
	if err != nil {
		output.Close()
		return nil, err
	}
	c := &child{wire: newWire(output, input, stderr), input: input, kill: sync.OnceFunc(kill), exited: make(chan struct{}), started: time.Now()}
	go func() {
		_ = cmd.Wait() // the state tells
		c.state = cmd.ProcessState
		c.kill()
		select {
		case <-c.ended:
		case <-time.After(time.Second): // a descendant outside the group holds the pipe open
		}
		output.Close()
		close(c.exited)
	}()
	return c, nil
}

// stop closes the child's input, and kills it unless it exits within the grace period.
func (c *child) stop(grace time.Duration, hurry <-chan struct{}) {
	c.input.Close()
	select {
	case <-c.exited:
	case <-hurry:
	case <-time.After(grace):
	}
	c.kill()
	<-c.exited
}

// lockedWriter lets a child's two outputs and our notices share a writer.
type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(p)
}

package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/sceneprobe/sceneprobe/record"
)

const (
	// A command is given up once this many probes in a row have each brought it down: the first
	// where it has never replied, the second where it has.
	lossesAtStart = 3
	lossesLater   = 10

	exitGrace = 10 * time.Second // for a model to exit once its input is closed
	hintAfter = 30 * time.Second // of waiting for the first reply

	replyHint = `a reply is one line, {"id": ..., "answer": ...}, and standard output must be flushed after it`
)

// ProcessOptions adjust a [Process]. A time-out of 0 is none.
type ProcessOptions struct {
	Name        string        // "exec:" and the command, if empty
	Timeout     time.Duration // the longest wait for the next reply
	LoadTimeout time.Duration // the longest wait for the first, while the model loads
	Stderr      io.Writer     // takes the command's standard error, its stray prints, and notices of restarts
}

// Process is a model behind a long-lived command. Each [Request] is a JSON line on the command's
// standard input, with "remaining", the number of its batch still to follow, unless that is 0. Each
// reply is a [record.Answer] on a line of its standard output, in any order.
//
// A command that dies or falls silent is restarted, and asked the rest of the batch one request at a
// time. The request that brings it down again gets an error.
type Process struct {
	command string
	options ProcessOptions
	life    context.Context
	end     context.CancelFunc

	mu       sync.Mutex // one batch at a time
	child    *child
	loadTime time.Duration // the longest from a start to its first reply; 0 before any
	losses   int           // probes in a row that brought the command down
}

// NewProcess returns the model behind a command line for /bin/sh, or on Windows for cmd.exe. The
// command starts with the first request. It is killed when ctx is done; otherwise call Close.
func NewProcess(ctx context.Context, command string, o ProcessOptions) *Process {
	o.Name = cmp.Or(o.Name, "exec:"+command)
	if o.Stderr == nil {
		o.Stderr = io.Discard
	}
	if _, isFile := o.Stderr.(*os.File); !isFile {
		o.Stderr = &lockedWriter{w: o.Stderr}
	}
	p := &Process{command: command, options: o}
	p.life, p.end = context.WithCancel(ctx)
	return p
}

// Name implements [Model].
func (p *Process) Name() string { return p.options.Name }

// Ask implements [Model]. Concurrent calls take turns.
func (p *Process) Ask(ctx context.Context, requests []Request) ([]record.Answer, error) {
	return collect(ctx, p, requests)
}

// Close closes the command's input, gives it ten seconds to exit, and kills what is left of its
// process group. The error is always nil: how a model exits has no bearing on its answers.
func (p *Process) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stop(exitGrace)
	p.end()
	return nil
}

func (p *Process) stop(grace time.Duration) (state *os.ProcessState) {
	if p.child != nil {
		p.child.stop(grace, p.life.Done())
		state, p.child = p.child.state, nil
	}
	return state
}

// A fall is the death or the silence of the command.
type fall struct {
	why    string
	silent bool
	left   []Request // unanswered
}

func (p *Process) stream(ctx context.Context, requests []Request, emit func(record.Answer) error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	f, err := p.attempt(ctx, requests, emit)
	if f == nil {
		return err
	}
	if f.silent && (len(requests) == 1 || p.loadTime == 0) {
		return p.blame(f, emit)
	}
	if len(requests) == 1 {
		p.notice("the model %s at %s; restarting it", f.why, requests[0].ID)
	} else {
		p.notice("the model %s in a batch of %d; restarting it, to ask the %d left one at a time", f.why, len(requests), len(f.left))
	}
	for alone := range slices.Chunk(f.left, 1) {
		again, err := p.attempt(ctx, alone, emit)
		if again != nil {
			err = p.blame(again, emit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// blame records a fall as the failure of its requests, and returns an error if there is no use in going on.
func (p *Process) blame(f *fall, emit func(record.Answer) error) error {
	for _, r := range f.left {
		if err := emit(record.Answer{ID: r.ID, Error: "the model " + f.why}); err != nil {
			return err
		}
	}
	p.losses++
	switch {
	case p.loadTime == 0 && f.silent:
		return fmt.Errorf("`%s` %s; %s. If the model needs longer to load, raise ProcessOptions.LoadTimeout", p.command, f.why, replyHint)
	case p.loadTime == 0 && p.losses >= lossesAtStart:
		return fmt.Errorf("`%s` keeps dying and has never replied: it %s; see its messages above, or run it by hand", p.command, f.why)
	case p.losses >= lossesLater:
		return fmt.Errorf("`%s` keeps dying: it %s, on %d probes in a row; see its messages above", p.command, f.why, p.losses)
	}
	p.notice("the model %s at %s, which is recorded as an error", f.why, f.left[0].ID)
	return nil
}

// attempt sends one batch, starting the command if need be. It returns a fall or an error, or neither.
func (p *Process) attempt(ctx context.Context, requests []Request, emit func(record.Answer) error) (*fall, error) {
	if err := cmp.Or(ctx.Err(), p.life.Err()); err != nil || len(requests) == 0 {
		return nil, err
	}
	if err := p.start(); err != nil {
		return nil, err
	}
	hush := p.hintLater()
	defer hush()
	answered := make(map[string]bool, len(requests))
	err := p.child.exchange(ctx, requests, p.patience, func(a record.Answer) error {
		if !p.child.replied {
			p.child.replied, p.loadTime = true, max(p.loadTime, time.Since(p.child.started), 1)
			hush()
		}
		answered[a.ID], p.losses = true, 0
		return emit(a)
	})
	if err == nil {
		return nil, nil
	}
	f := &fall{left: slices.DeleteFunc(slices.Clone(requests), func(r Request) bool { return answered[r.ID] })}
	switch {
	case errors.Is(err, errSilent):
		f.why, f.silent = fmt.Sprintf("timed out with no reply in %v", p.patience().Round(time.Millisecond)), true
		p.stop(0)
	case errors.Is(err, errEnded) && p.life.Err() == nil:
		state := p.stop(2 * time.Second)
		if p.loadTime == 0 && notStarted(state.ExitCode()) {
			return nil, fmt.Errorf("cannot start `%s`: not found, or not executable (%v)", p.command, state)
		}
		f.why = fmt.Sprintf("exited (%v)", state)
	default:
		p.stop(0)
		return nil, cmp.Or(p.life.Err(), err)
	}
	return f, nil
}

func (p *Process) start() error {
	if p.child != nil {
		return nil
	}
	c, err := startChild(p.command, p.options.Stderr)
	if err != nil {
		return fmt.Errorf("cannot start `%s`: %w", p.command, err)
	}
	p.child = c
	go func() {
		select {
		case <-p.life.Done():
			c.kill()
		case <-c.exited:
		}
	}()
	return nil
}

// patience returns how long to wait for the next reply. After a restart the time to load is known,
// so a request that hangs need not use up the whole LoadTimeout.
func (p *Process) patience() time.Duration {
	o := &p.options
	switch {
	case p.child.replied || o.Timeout == 0 && p.loadTime > 0:
		return o.Timeout
	case p.loadTime == 0:
		return o.LoadTimeout
	}
	return o.Timeout + 3*p.loadTime + time.Second
}

// hintLater explains a long wait for the very first reply, unless hush is called before.
func (p *Process) hintLater() (hush func()) {
	if p.loadTime > 0 {
		return func() {}
	}
	timer := time.AfterFunc(hintAfter, func() {
		p.notice("no reply yet after %v. If the model is not still loading: %s", hintAfter, replyHint)
	})
	return func() { timer.Stop() }
}

func (p *Process) notice(format string, args ...any) {
	fmt.Fprintf(p.options.Stderr, "warning: "+format+"\n", args...)
}

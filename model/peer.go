package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/sceneprobe/sceneprobe/record"
)

type peer struct {
	name string
	mu   sync.Mutex // one batch at a time
	wire *wire
}

// PeerOptions adjust a [Peer].
type PeerOptions struct {
	Stray io.Writer // if set, takes whatever comes in and is no reply
}

// Peer returns a model that speaks the protocol of [Process] over streams that are already open,
// such as those to the program that started this one. It has no time-out and cannot be restarted.
func Peer(name string, replies io.Reader, requests io.Writer, o PeerOptions) Model {
	// Reading starts with the first request, so that no reply can come before it is expected.
	started := make(chan struct{})
	in, out := gatedReader{replies, started}, gateWriter{requests, sync.OnceFunc(func() { close(started) })}
	return &peer{name: name, wire: newWire(in, out, cmp.Or(o.Stray, io.Discard))}
}

type gatedReader struct {
	io.Reader
	open <-chan struct{}
}

func (g gatedReader) Read(p []byte) (int, error) {
	<-g.open
	return g.Reader.Read(p)
}

type gateWriter struct {
	io.Writer
	open func()
}

func (g gateWriter) Write(p []byte) (int, error) {
	g.open()
	return g.Writer.Write(p)
}

func (p *peer) Name() string { return p.name }

func (p *peer) Ask(ctx context.Context, requests []Request) ([]record.Answer, error) {
	return collect(ctx, p, requests)
}

func (p *peer) stream(ctx context.Context, requests []Request, emit func(record.Answer) error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	err := p.wire.exchange(ctx, requests, func() time.Duration { return 0 }, emit)
	if errors.Is(err, errEnded) {
		return fmt.Errorf("the replies of %s ended before every request had one", p.name)
	}
	return err
}

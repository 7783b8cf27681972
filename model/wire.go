package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

const (
	maxReply = 64 << 20 // bytes; a longer reply is an error
	// pipeRoom is the number of bytes that any empty pipe takes without blocking.
	pipeRoom = 2048
)

var (
	errEnded  = errors.New("the model closed its output")
	errSilent = errors.New("no reply in time")
)

// A wire carries the line protocol: requests out, and replies in, matched by id.
type wire struct {
	out      io.Writer
	stray    io.Writer     // takes whatever is no reply
	ended    chan struct{} // closed once all input has been read
	confused chan error    // gets a misspelt reply that no true one has followed

	mu       sync.Mutex
	pending  map[string]bool
	replies  chan record.Answer // has room for all that are pending
	sent     []byte             // the lines of the batch
	fluent   bool               // the model has replied
	misspelt error              // see [wire.suspect]
}

func newWire(in io.Reader, out, stray io.Writer) *wire {
	w := &wire{out: out, stray: stray, ended: make(chan struct{}), confused: make(chan error, 1)}
	go w.listen(in)
	return w
}

// exchange sends one batch and emits the replies as they come. It waits for each as long as patience
// says, where 0 is for ever.
func (w *wire) exchange(ctx context.Context, requests []Request, patience func() time.Duration, emit func(record.Answer) error) error {
	replies, err := w.send(requests)
	if err != nil {
		return err
	}
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	for left := len(requests); left > 0; left-- {
		timer.Stop()
		if d := patience(); d > 0 {
			timer.Reset(d)
		}
		var a record.Answer
		select {
		case a = <-replies:
		case <-w.ended:
			err = cmp.Or(w.mistake(), errEnded)
		case err = <-w.confused:
		case <-timer.C:
			err = cmp.Or(w.mistake(), errSilent)
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			for range len(replies) {
				if err := emit(<-replies); err != nil {
					return err
				}
				left--
			}
			if left == 0 {
				return nil
			}
			return err
		}
		if err := emit(a); err != nil {
			return err
		}
	}
	return nil
}

// send writes the requests without waiting for the model to read them. A failed write shows as the
// end of the model's output or as its silence.
func (w *wire) send(requests []Request) (chan record.Answer, error) {
	type line struct {
		*Request
		Remaining int `json:"remaining,omitempty"`
	}
	var buf bytes.Buffer
	enc, pending := json.NewEncoder(&buf), make(map[string]bool, len(requests))
	enc.SetEscapeHTML(false)
	for i := range requests {
		if err := enc.Encode(line{&requests[i], len(requests) - 1 - i}); err != nil {
			return nil, err
		}
		pending[requests[i].ID] = true
	}
	if len(pending) < len(requests) {
		return nil, errors.New("two requests of one batch have the same id")
	}
	replies := make(chan record.Answer, len(requests))
	w.mu.Lock()
	w.pending, w.replies, w.sent = pending, replies, buf.Bytes()
	w.mu.Unlock()
	write := func() { _, _ = w.out.Write(buf.Bytes()) }
	if buf.Len() <= pipeRoom {
		write()
	} else {
		go write()
	}
	return replies, nil
}

// listen reads until the input ends. Text before a line's first brace cannot be part of a reply, so
// it is passed on at once: a progress bar has no newline to wait for.
func (w *wire) listen(in io.Reader) {
	defer close(w.ended)
	var held []byte // the current line, from its first brace
	midLine, skipping := false, false
	chunk := make([]byte, 64<<10)
	for {
		n, err := in.Read(chunk)
		for piece := range bytes.Lines(chunk[:n]) {
			if skipping { // the rest of a reply that is too long
				skipping = !bytes.HasSuffix(piece, []byte("\n"))
				continue
			}
			if len(held) == 0 {
				text, _, _ := bytes.Cut(piece, []byte("{"))
				if piece = piece[len(text):]; len(text) > 0 {
					_, _ = w.stray.Write(text)
					midLine = text[len(text)-1] != '\n'
				}
			}
			held = append(held, piece...)
			if len(held) > maxReply && w.hand(record.Answer{ID: gjson.GetBytes(held, "id").String(), Error: "bad reply: longer than 64 MiB"}) {
				held, skipping = nil, !bytes.HasSuffix(held, []byte("\n"))
			} else if bytes.HasSuffix(held, []byte("\n")) || len(held) > maxReply {
				if rest := w.sift(held); midLine || len(bytes.TrimSpace(rest)) > 0 {
					_, _ = w.stray.Write(rest)
				}
				held, midLine = held[:0], false
			}
		}
		if err != nil {
			if rest := w.sift(held); len(rest) > 0 {
				_, _ = w.stray.Write(append(rest, '\n'))
			}
			return
		}
	}
}

// sift delivers the replies within a line, and returns the rest of it.
func (w *wire) sift(line []byte) (rest []byte) {
	valid := notFinite.Replace(string(line))
	for {
		text, _, found := bytes.Cut(line, []byte("{"))
		rest, line = append(rest, text...), line[len(text):]
		if !found {
			return rest
		}
		n := objectLength(valid[len(valid)-len(line):])
		if n == 0 || !w.deliver(line[:n]) {
			n = max(n, 1)
			rest = append(rest, line[:n]...)
		}
		line = line[n:]
	}
}

// notFinite puts numbers of the same length for those that Python's json module writes and JSON lacks.
var notFinite = strings.NewReplacer("NaN", "111", "Infinity", "11111111")

// objectLength returns the length of the JSON object that text starts with, or 0.
func objectLength(text string) int {
	var object json.RawMessage
	if !strings.HasPrefix(strings.TrimLeft(text[1:], " \t"), `"`) || json.NewDecoder(strings.NewReader(text)).Decode(&object) != nil {
		return 0
	}
	return len(object)
}

// deliver reports whether a JSON object is the reply to a pending request, and if so hands it over.
func (w *wire) deliver(object []byte) bool {
	if bytes.Contains(object, []byte("NaN")) || bytes.Contains(object, []byte("Infinity")) {
		if records, err := fileio.ParseRecords("", bytes.Clone(object)); err == nil && len(records) == 1 {
			object = records[0].JSON() // with null in their place
		}
	}
	var a record.Answer
	if err := a.UnmarshalJSON(object); err != nil {
		r := fileio.NewRecord(0, gjson.ParseBytes(object))
		if !r.Has("answer") || r.ID("id") == "" {
			w.suspect(object)
			return false
		}
		a = record.Answer{ID: r.ID("id"), Error: "bad reply: " + err.Error()}
	}
	if a.Error == "" {
		a.Finish = cmp.Or(a.Finish, "stop")
	}
	return w.hand(a)
}

// hand passes an answer on, and reports whether its request was pending.
func (w *wire) hand(a record.Answer) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.pending[a.ID] {
		return false
	}
	delete(w.pending, a.ID)
	w.fluent = true
	w.replies <- a
	return true
}

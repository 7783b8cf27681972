package model

import (
	"bytes"
	"io"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// FuzzWire checks that whatever a model prints, each request gets at most one reply.
func FuzzWire(f *testing.F) {
	f.Add([]byte("loading {1}\r50% {\"id\":\"a\",\"answer\":\"yes\"}{\"id\":7,\"answer\":[1],\"p\":NaN}\n{\"id\":\"a\",\"error\":\"x\"}"))
	f.Fuzz(func(t *testing.T, output []byte) {
		w := &wire{stray: io.Discard, ended: make(chan struct{}), pending: map[string]bool{"a": true, "7": true}, replies: make(chan record.Answer, 8)}
		w.listen(bytes.NewReader(output))
		close(w.replies)
		open := map[string]bool{"a": true, "7": true}
		for a := range w.replies {
			if !open[a.ID] {
				t.Errorf("a reply to %q, which is not pending", a.ID)
			}
			delete(open, a.ID)
		}
	})
}

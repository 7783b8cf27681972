package model

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestRepliesAreSiftedFromStrayText(t *testing.T) {
	for _, c := range []struct{ output, answer, failure, stray string }{
		{output: "{\"id\":\"7\",\"answer\":\"a {b}\"}\r\n", answer: "a {b}"},
		{output: `{"id":7,"answer":2}`, answer: "2"},
		{output: "{\"id\":\"7\",\"answer\":NaN}\n"},
		{output: "{\"id\":\"7\",\"answer\":\"NaN\",\"p\":-Infinity}\n", answer: "NaN"},
		{output: "\r5%{x{\"id\":\"7\",\"answer\":\"a\"}done\n", answer: "a", stray: "\r5%{xdone\n"},
		{output: "{\"id\":\"7\",\"answer\":[\"a\",\"b\"]}\n", failure: "bad reply"},
		{output: "{\"id\":\"7\",\"error\":\"no\"}\n", failure: "no"},
		{output: "{\"id\":\"8\",\"answer\":\"b\"}\n{\"id\":\"7\",\"answer\":\"a\"}\n", answer: "a", stray: "{\"id\":\"8\",\"answer\":\"b\"}\n"},
		{output: "{\"x\":{\"id\":\"7\",\"answer\":\"b\"}}\n{\"id\":\"7\",\"answer\":\"a\"}\n", answer: "a", stray: "{\"x\":{\"id\":\"7\",\"answer\":\"b\"}}\n"},
	} {
		for _, in := range []io.Reader{strings.NewReader(c.output), iotest.OneByteReader(strings.NewReader(c.output))} {
			var stray bytes.Buffer
			m := Peer("peer", in, io.Discard, PeerOptions{Stray: &stray})
			got, err := m.Ask(t.Context(), []Request{{ID: "7"}})
			<-m.(*peer).wire.ended
			if err != nil || got[0].Answer != c.answer || !strings.HasPrefix(got[0].Error, c.failure) || (got[0].Error == "") != (c.failure == "") || stray.String() != c.stray {
				t.Errorf("%q: got %+v, %v, and the stray text %q", c.output, got, err, &stray)
			}
		}
	}
}

func TestRepliesBeforeTheEndAreKept(t *testing.T) {
	m := Peer("peer", strings.NewReader(`{"id":"a","answer":"yes"}`+"\n"), io.Discard, PeerOptions{})
	if got, err := m.Ask(t.Context(), []Request{{ID: "a"}, {ID: "b"}}); err == nil || len(got) != 1 || got[0].Answer != "yes" {
		t.Errorf("%+v, %v", got, err)
	}
}

package model

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAMisspeltReplyIsAnErrorAndALogLineIsNot(t *testing.T) {
	for line, want := range map[string]string{
		`{"id":"7","response":"a"}`:                  `has "response" but no "answer"`,
		`{"id":7,"status":"ok","count":3}`:           `has "count" but no "answer"`,
		`{"id":"7","question":"What?","pred":["a"]}`: `has "pred" but no "answer"`,
		`{"question_id":"7","answer":"a"}`:           `has "question_id" but no "id"`,
		`{"answer":"a"}`:                             `has no "id"`,
		`{"id":"7","question":"What?"}`:              "",
		`{"id":"7","status":"loading"}`:              "",
		`{"id":"7","level":"info","message":"hi"}`:   "",
		`{"id":"8","response":"a"}`:                  "",
		`{"question":"A sample?","answer":"a"}`:      "",
		`{"id":"7","tokens":3}{"id":"7","answer":1}`: "",
	} {
		synctest.Test(t, func(t *testing.T) {
			in, out := io.Pipe()
			done := make(chan struct{})
			go func() {
				defer close(done)
				_, _ = io.WriteString(out, line+"\n")
				time.Sleep(time.Minute)
				_, _ = io.WriteString(out, `{"id":"7","answer":"a"}`+"\n")
				out.Close()
			}()
			_, err := Peer("peer", in, io.Discard, PeerOptions{}).Ask(t.Context(), []Request{{ID: "7", Question: "What?"}})
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", line, err, want)
			}
			<-done
		})
	}
}

func TestAReplyTooLongToHoldIsAnError(t *testing.T) {
	output := `{"id":"a","answer":"` + strings.Repeat("x", maxReply+1<<17) + `"}` + "\n" + `{"id":"b","answer":"yes"}` + "\n"
	got, err := Peer("peer", strings.NewReader(output), io.Discard, PeerOptions{}).Ask(t.Context(), []Request{{ID: "a"}, {ID: "b"}})
	if err != nil || !strings.Contains(got[0].Error, "64 MiB") || got[1].Answer != "yes" {
		t.Errorf("%+v, %v", got, err)
	}
}

package model

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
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

// FuzzSettings covers the small parsers: shards, a launcher's variables, turn orders, base URLs and related questions.
func FuzzSettings(f *testing.F) {
	for _, seed := range []string{"3/4", "3,4 125", "8,5,14,3,4,1,2,5,8,4", "http://localhost:8000/v1/chat/completions?x=1", "1. Is it red?\nQ2) Where?"} {
		f.Add(seed)
	}
	variables := strings.Fields(strings.ReplaceAll("@ID @MIN @MAX @STEP @COUNT SLURM_PROCID SLURM_STEP_NUM_TASKS RANK WORLD_SIZE LOCAL_WORLD_SIZE", "@", "SLURM_ARRAY_TASK_"))
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := ParseShard(text); err == nil && s.Count != 1 {
			if again, err := ParseShard(s.String()); err != nil || again != s {
				t.Errorf("the shard %v reads back as %v, %v", s, again, err)
			}
		}
		values := append(strings.Split(text, ","), make([]string, len(variables))...)
		if s, err := ClusterShard(func(name string) string { return values[slices.Index(variables, name)] }); err == nil && (s.Index < 0 || s.Index >= s.Count) {
			t.Errorf("the launcher's shard is %v", s)
		}
		if order, err := ParseTurnOrder(text); err == nil && order.String() != strings.NewReplacer(",", "", " ", "").Replace(text) {
			t.Errorf("the order is %v", order)
		}
		if u, err := parseBaseURL(text); err == nil && (u.User != nil || !strings.HasPrefix(u.String(), "http") || !strings.HasSuffix(u.Path, "/")) {
			t.Errorf("the base URL is %v", u)
		}
		related := relatedIn(text)
		if len(related) > relatedCount || slices.ContainsFunc(related, func(q string) bool { return q == "" || !strings.Contains(text, q) }) {
			t.Errorf("the related questions are %q", related)
		}
	})
}

// FuzzEndpointReply checks that whatever a server sends is an answer or a short printable problem, and never shows the key.
func FuzzEndpointReply(f *testing.F) {
	f.Add(uint16(200), "", goodReply)
	f.Add(uint16(200), "", `{"choices":[{"message":{"content":[{"type":"text","text":"`+fakeKey+`"}],"refusal":"no"},"finish_reason":null}]}`)
	f.Add(uint16(200), "", `{"data":[{"index":1,"embedding":[0.5]},{"index":0,"embedding":[1,2]}]}`)
	f.Add(uint16(429), "Wed, 01 Jan 2020 00:00:07 GMT", `{"error":{"message":"slow down, `+fakeKey+`"}}`)
	f.Add(uint16(307), "2.5", "<html>\x1b")
	m := &openAI{OpenAIOptions: OpenAIOptions{Key: fakeKey}, secret: keyRemover(fakeKey)}
	f.Fuzz(func(t *testing.T, status uint16, header, body string) {
		a, notAnswer := m.readCompletion([]byte(body))
		if (notAnswer == nil) == (a.Finish == "") || strings.Contains(a.Answer+" "+a.Finish, fakeKey) {
			t.Errorf("got %+v and %+v", a, notAnswer)
		}
		refusal := m.statusFailure(&rawReply{int(status), http.Header{"Retry-After": {header}, "Location": {header}}, []byte(body)})
		for _, failure := range []*attemptFailure{notAnswer, refusal} {
			if failure != nil && (failure.wait < 0 || len(failure.problem) > 500 || strings.Contains(failure.problem, fakeKey) || strings.ContainsFunc(failure.problem, unicode.IsControl)) {
				t.Errorf("the failure is %+v", failure)
			}
		}
		if vectors := readEmbeddings([]byte(body), 2); vectors != nil && (len(vectors[0]) == 0 || len(vectors[1]) == 0) {
			t.Errorf("the embeddings are %v", vectors)
		}
	})
}

// FuzzResume checks that an answer file is either refused and left as it was, or takes another answer and loses none.
// The same goes for a file of replies, which is never refused.
func FuzzResume(f *testing.F) {
	const whole = `{"v":1,"id":"a","answer":"yes","model":"m"}` + "\n"
	seeds := []string{"\ufeff" + whole + `{"v":1,"id":"b","error":"no","model":"m"}`, whole + "\r\n" + whole[:20] + "\x00", whole[:15], "notes"}
	stamp, added := record.Answer{Model: "m"}, []record.Answer{{ID: "new", Answer: "x"}}
	testenv.FuzzFile(f, seeds, func(t *testing.T, path string) {
		before, _ := os.ReadFile(path)
		if j, err := openJournal(path, stamp, nil); testenv.Accepted(t, path, err) {
			err := j.append(added)
			j.file.Close()
			again, errAgain := openJournal(path, stamp, nil)
			if err != nil || errAgain != nil {
				t.Fatal(err, errAgain)
			}
			again.file.Close()
			if j.answers["new"] = "x"; !maps.Equal(j.answers, again.answers) {
				t.Errorf("the answers %q became %q", j.answers, again.answers)
			}
		} else if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("the refused file became %q", after)
		}

		c := Completer{Replies: path}
		known, err := c.load()
		if err != nil || c.keep(added) != nil {
			t.Fatal(err)
		}
		known["new"] = "x"
		if again, err := c.load(); !maps.Equal(known, again) {
			t.Errorf("the replies %q became %q, %v", known, again, err)
		}
	})
}

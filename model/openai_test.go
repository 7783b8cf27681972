package model

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
)

const (
	fakeKey   = "made-up/key+0123456789"
	goodReply = `{"choices":[{"message":{"role":"assistant","content":"a chair"},"finish_reason":"stop"}]}`
)

func replyWith(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if len(header) == 2 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func neverReply(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

// fakeEndpoint answers with each handler in turn, and with the last from then on.
type fakeEndpoint struct {
	*httptest.Server
	model Model
	calls atomic.Int64
}

func newFakeEndpoint(t *testing.T, o OpenAIOptions, handlers ...http.HandlerFunc) *fakeEndpoint {
	t.Helper()
	f := &fakeEndpoint{}
	f.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handlers[min(int(f.calls.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(f.Close)
	o.BaseURL, o.Backoff, o.Retries = f.URL+"/v1"+o.BaseURL, time.Millisecond, cmp.Or(o.Retries, 2)
	var err error
	if f.model, err = OpenAI("tiny", o); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *fakeEndpoint) ask(r Request) (record.Answer, error) {
	answers, err := f.model.Ask(context.Background(), []Request{r})
	if err != nil {
		return record.Answer{}, err
	}
	return answers[0], nil
}

func TestOpenAIReplies(t *testing.T) {
	completion := func(content, finish string) string {
		return fmt.Sprintf(`{"choices":[{"message":{"content":%s},"finish_reason":%s}]}`, content, finish)
	}
	for _, c := range []struct {
		status     int
		body, want string
		calls      int64
	}{
		{200, goodReply, "answer a chair/stop", 1},
		{200, completion(`"a ch"`, `"length"`), "answer a ch/length", 1},
		{200, completion(`null`, `"length"`), "answer /length", 1},
		{200, completion(`""`, `null`), "answer /empty", 1},
		{200, completion(`[{"type":"text","text":"two"}]`, `"stop"`), "answer two/stop", 1},
		{200, completion(`"it is `+fakeKey+`"`, `"stop"`), "answer it is [key]/stop", 1},
		{200, completion(`7`, `"stop"`), "error not a chat completion", 3},
		{200, goodReply[:len(goodReply)-2], "error not a chat completion", 3},
		{200, `{"choices":[]}`, "error not a chat completion", 3},
		{200, "<html>\x1b\n" + fakeKey, "error not a chat completion: <html> [key]", 3},
		{500, strings.Repeat("x", 290) + fakeKey, "xx[key] (attempt 3)", 3},
		{429, `{"other":"made-up\/key+0123456789"}`, `error HTTP 429: {"other":"[key]"}`, 3},
		{400, `{"error":{"message":"too long"}}`, "error HTTP 400: too long", 1},
		{401, `{"error":{"message":"bad key ` + fakeKey + `"}}`, "stop HTTP 401: bad key [key]; check OPENAI_API_KEY", 1},
		{404, ``, "most end in /v1", 1},
		{429, `{"error":{"code":"insufficient_quota"}}`, "out of credit", 1},
	} {
		f := newFakeEndpoint(t, OpenAIOptions{Key: fakeKey}, replyWith(c.status, c.body))
		a, err := f.ask(Request{Prompt: "What?"})
		got := "answer " + a.Answer + "/" + a.Finish
		if err != nil {
			got = "stop " + strings.TrimPrefix(err.Error(), f.URL+"/v1: ")
		} else if a.Error != "" {
			got = "error " + a.Error
		}
		if !strings.Contains(got, c.want) || strings.Contains(got, "made-up") || f.calls.Load() != c.calls {
			t.Errorf("%d %s: %q after %d calls, want %q after %d", c.status, c.body, got, f.calls.Load(), c.want, c.calls)
		}
	}
}

func TestOpenAIOutlastsTrouble(t *testing.T) {
	cut := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	f := newFakeEndpoint(t, OpenAIOptions{Retries: 9, Timeout: 300 * time.Millisecond},
		replyWith(429, ""), replyWith(500, ""), neverReply, cut, replyWith(200, "garbage"), replyWith(200, goodReply))
	if a, err := f.ask(Request{ID: "q"}); err != nil || a.Answer != "a chair" || a.ID != "q" {
		t.Errorf("got %+v, %v", a, err)
	}
}

func TestOpenAIWaitsAsAsked(t *testing.T) {
	f := newFakeEndpoint(t, OpenAIOptions{}, replyWith(429, "", "Retry-After", "0.2"), replyWith(200, goodReply))
	start := time.Now()
	if a, err := f.ask(Request{}); err != nil || a.Error != "" || time.Since(start) < 200*time.Millisecond {
		t.Errorf("got %+v, %v after %s", a, err, time.Since(start))
	}
	f = newFakeEndpoint(t, OpenAIOptions{}, replyWith(429, "", "Retry-After", "86400"))
	if _, err := f.ask(Request{}); !strings.Contains(fmt.Sprint(err), "a wait of 24h") {
		t.Errorf("a day's wait gave %v", err)
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	date := func(seconds time.Duration) string { return now.Add(seconds * time.Second).Format(http.TimeFormat) }
	for header, want := range map[[2]string]time.Duration{
		{"3"}: 3, {"-3"}: 0, {"soon"}: 0, {"NaN"}: 0, {date(7)}: 7, {date(-7)}: 0, {date(100), date(95)}: 5,
	} {
		if got := retryAfter(http.Header{"Retry-After": {header[0]}, "Date": {header[1]}}, now); got != want*time.Second {
			t.Errorf("%q: %s, want %d s", header, got, want)
		}
	}
}

func TestOpenAIStopsWhenTheServerIsDown(t *testing.T) {
	f := newFakeEndpoint(t, OpenAIOptions{Retries: 1}, replyWith(503, ""))
	if first, err := f.model.Ask(t.Context(), make([]Request, 1000)); err == nil || f.calls.Load() != 2*maxExhausted || len(first) != maxExhausted-1 {
		t.Errorf("%v after %d calls and %d answers", err, f.calls.Load(), len(first))
	}
	f.Close()
	if _, err := f.ask(Request{}); !strings.Contains(fmt.Sprint(err), "start the server") {
		t.Errorf("a closed server gave %v", err)
	}
}

func TestOpenAIRedirects(t *testing.T) {
	other := newFakeEndpoint(t, OpenAIOptions{}, replyWith(200, goodReply))
	f := newFakeEndpoint(t, OpenAIOptions{}, replyWith(307, "", "Location", other.URL))
	if _, err := f.ask(Request{}); !strings.Contains(fmt.Sprint(err), "not followed") || other.calls.Load() != 0 {
		t.Errorf("%v, and %d calls elsewhere", err, other.calls.Load())
	}
	f = newFakeEndpoint(t, OpenAIOptions{}, replyWith(307, "", "Location", "/moved"), replyWith(200, goodReply))
	if a, err := f.ask(Request{}); a.Answer != "a chair" {
		t.Errorf("a redirect within the server gave %+v, %v", a, err)
	}
}

func TestOpenAIRequest(t *testing.T) {
	seen := make(chan string, 2)
	keep := func(then http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			seen <- fmt.Sprint(r.URL, r.Header["Authorization"], gjson.GetBytes(body,
				`[model,temperature,max_tokens,max_completion_tokens,messages.#.role,messages.2.content.0.image_url.url,messages.0.content,messages.1.content,messages.2.content.1.text]`))
			then(w, r)
		}
	}
	f := newFakeEndpoint(t, OpenAIOptions{BaseURL: "/chat/completions?x=1", Key: " k\n", MaxTokens: 9},
		keep(replyWith(400, "max_tokens is unsupported, use max_completion_tokens")), keep(replyWith(200, goodReply)))
	r := Request{Prompt: "Its colour?", History: []Exchange{{Question: "What?", Answer: "a cat"}}, Images: []string{testenv.File(t, "a", "GIF89a")}}
	if a, err := f.ask(r); a.Answer != "a chair" {
		t.Fatalf("got %+v, %v", a, err)
	}
	const want = `/v1/chat/completions?x=1 [Bearer k] ["tiny",0,9,["user","assistant","user"],"data:image/gif;base64,R0lGODlh","What?","a cat","Its colour?"]`
	for range 2 {
		if got := <-seen; got != want {
			t.Errorf("sent %s\nwant %s", got, want)
		}
	}
	if a, _ := f.ask(Request{Images: []string{testenv.File(t, "a.png", "notes")}}); !strings.Contains(a.Error, "not a picture") {
		t.Errorf("a text file gave %+v", a)
	}
	messages, err := chatMessages(&Request{Video: testenv.File(t, "v", "\x00\x00\x00\x10ftypmp42\x00\x00\x00\x00")})
	if !strings.Contains(fmt.Sprint(messages), "type:video_url video_url:map[url:data:video/mp4;base64,AAAA") {
		t.Errorf("a video gave %v, %v", messages, err)
	}
}

func TestOpenAIRefusesBadAddresses(t *testing.T) {
	for _, address := range []string{"", "localhost:8000", "ftp://localhost", "http://", "http://me:hunter2@localhost"} {
		if _, err := OpenAI("tiny", OpenAIOptions{BaseURL: address}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gave %v", address, err)
		}
	}
}

package model

import (
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/record"
)

func warningsInto(list *[]string) OpenAIOptions {
	return OpenAIOptions{MaxTokens: 9, Warn: func(w string) { *list = append(*list, w) }}
}

// rejecting answers a request unless it holds one of the fields, for which it gives that field's error.
func rejecting(status int, errorOf map[string]string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		for field, reply := range errorOf {
			if gjson.GetBytes(body, field).Exists() {
				replyWith(status, reply)(w, r)
				return
			}
		}
		replyWith(200, goodReply)(w, r)
	}
}

func TestRejectedSettingsAreLeftOutAndRecorded(t *testing.T) {
	const (
		onlyOne = `{"error":{"message":"Unsupported value: 'temperature' does not support 0 with this model.","param":"temperature"}}`
		oldName = `{"error":{"message":"Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."}}`
	)
	for _, c := range []struct {
		status          int
		errors          map[string]string
		adjusted        string
		extra, warnings int
	}{
		{400, nil, "", 0, 0},
		{400, map[string]string{"temperature": onlyOne}, "temperature left out", 1, 1},
		{400, map[string]string{"temperature": `{"error":{"message":"Not for this model.","param":"temperature"}}`}, "temperature left out", 1, 1},
		{422, map[string]string{"temperature": `{"detail":[{"loc":["body","temperature"],"msg":"must be positive"}]}`}, "temperature left out", 1, 1},
		{400, map[string]string{"temperature": onlyOne, "max_tokens": oldName}, "temperature left out; max_tokens sent as max_completion_tokens", 2, 1},
		{400, map[string]string{"max_tokens": "unknown field max_tokens", "max_completion_tokens": "unknown field max_completion_tokens"}, "max_tokens left out", 2, 1},
	} {
		var warnings []string
		f := newFakeEndpoint(t, warningsInto(&warnings), rejecting(c.status, c.errors))
		path := filepath.Join(t.TempDir(), "a.jsonl")
		if s, err := Run(t.Context(), f.model, numberedProbes(3), path, RunOptions{}); err != nil || s.Answered != 3 {
			t.Fatalf("%v: %+v, %v", c.errors, s, err)
		}
		answers, err := record.ReadAnswers(path)
		if err != nil || answers[0].Adjusted != c.adjusted || answers[2].Adjusted != c.adjusted || int(f.calls.Load()) != 3+c.extra || len(warnings) != c.warnings {
			t.Errorf("%v: %+v, %v after %d calls, with %q", c.errors, answers, err, f.calls.Load(), warnings)
		}
	}
}

func TestAnErrorThatQuotesThePromptChangesNoSetting(t *testing.T) {
	quoting := replyWith(400, `{"message":"too long: Which has the higher temperature?"}`)
	f := newFakeEndpoint(t, OpenAIOptions{}, quoting, quoting, replyWith(200, goodReply))
	if a, err := f.model.Ask(t.Context(), make([]Request, 2)); err != nil || a[0].Error == "" || a[1].Answer == "" || a[1].Adjusted != "" {
		t.Errorf("got %+v, %v", a, err)
	}
}

func TestRejectingEveryRequestStopsTheRun(t *testing.T) {
	for words, cure := range map[string]string{
		"At most 1 image(s) may be provided in one request":  "--limit-mm-per-prompt",
		"tiny is not a multimodal model":                     "a model that takes pictures",
		"This model's maximum context length is 4096 tokens": "a longer context",
		"max_tokens is too large: 9":                         "lower OpenAIOptions.MaxTokens",
		"something new":                                      "the server's log",
	} {
		f := newFakeEndpoint(t, OpenAIOptions{MaxTokens: 9}, replyWith(400, `{"message":"`+words+`"}`))
		_, err := Run(t.Context(), f.model, numberedProbes(200), filepath.Join(t.TempDir(), "a.jsonl"), RunOptions{Concurrency: 4})
		if got := fmt.Sprint(err); !strings.Contains(got, words) || !strings.Contains(got, cure) || f.calls.Load() > maxRejectedAtFirst+4 {
			t.Errorf("%v after %d calls, want %q", err, f.calls.Load(), cure)
		}
	}
}

func TestRejectingSomeRequestsDoesNot(t *testing.T) {
	// The one early answer is slow, so many rejections overtake it.
	handlers := []http.HandlerFunc{func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(200 * time.Millisecond)
		replyWith(200, goodReply)(w, r)
	}}
	for range 60 {
		handlers = append(handlers, replyWith(400, "too long"))
	}
	f := newFakeEndpoint(t, OpenAIOptions{}, append(handlers, replyWith(200, goodReply))...)
	s, err := Run(t.Context(), f.model, numberedProbes(100), filepath.Join(t.TempDir(), "a.jsonl"), RunOptions{Concurrency: 4})
	if err != nil || s.Answered != 40 || s.Failed != 60 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestRefusalsAndUnfinishedReplies(t *testing.T) {
	choice := func(message, finish string) http.HandlerFunc {
		return replyWith(200, fmt.Sprintf(`{"choices":[{"message":%s,"finish_reason":%q}]}`, message, finish))
	}
	for i, c := range []struct {
		server                           http.HandlerFunc
		answer, refusal, finish, warning string
	}{
		{choice(`{"content":"No.","refusal":null}`, "stop"), "No.", "", "stop", ""},
		{choice(`{"content":null,"refusal":"No, sorry."}`, "stop"), "No, sorry.", "No, sorry.", "stop", ""},
		{choice(`{"content":[{"type":"refusal","refusal":"No."}]}`, "stop"), "No.", "No.", "stop", ""},
		{choice(`{"content":"There is"}`, "content_filter"), "There is", "content_filter", "content_filter", ""},
		{choice(`null`, "content_filter"), "", "content_filter", "content_filter", ""},
		{replyWith(400, `{"error":{"code":"content_filter","message":"Filtered."}}`), "", "Filtered.", "content_filter", ""},
		{choice(`{"content":"yes","reasoning_content":"No, wait"}`, "stop"), "yes", "", "stop", ""},
		{choice(`{"content":null,"reasoning_content":"No, wait"}`, "stop"), "", "", "empty", "reasoning and no answer"},
		{choice(`{"content":"","reasoning":"No, wait"}`, "length"), "", "", "length", "before any answer"},
		{choice(`{"content":"No, wait","reasoning_content":"No, wait"}`, "length"), "", "", "length", "before any answer"},
		{choice(`{"content":"It is a"}`, "length"), "It is a", "", "length", "cut off"},
	} {
		var warnings []string
		a, err := newFakeEndpoint(t, warningsInto(&warnings), c.server).ask(Request{})
		if err != nil || a.Error != "" || a.Answer != c.answer || a.Refusal != c.refusal || a.Finish != c.finish ||
			!strings.Contains(fmt.Sprint(warnings), c.warning) || (c.warning == "") != (warnings == nil) {
			t.Errorf("case %d: %+v, %v, with %q", i, a, err, warnings)
		}
	}
}

func TestUsageShowsACutPrompt(t *testing.T) {
	graph := strings.Repeat("chair #1: at (9.2, 0.2, 0.5), size 0.4x0.4x1.0\n", 150) // 7,050 bytes in 4,500 pieces
	for _, c := range []struct {
		prompt, usage string
		cut           bool
	}{
		{graph, `{"prompt_tokens":2048}`, true},
		{graph, `{"prompt_tokens":2050}`, true},
		{graph, `{"prompt_tokens":700}`, true},
		{graph, `{"prompt_tokens":5120}`, false},
		{graph, `{"prompt_tokens":1762}`, false}, // a quarter of the length
		{graph, `{"prompt_tokens":12,"prompt_tokens_details":{"cached_tokens":5000}}`, false},
		{graph, `{"prompt_tokens":0}`, false},
		{graph, `null`, false},
		{"Is there a chair?", `{"prompt_tokens":1}`, false},
	} {
		var warnings []string
		f := newFakeEndpoint(t, warningsInto(&warnings), replyWith(200, `{"usage":`+c.usage+","+goodReply[1:]))
		a, err := f.model.Ask(t.Context(), []Request{{Prompt: c.prompt}, {Prompt: c.prompt}})
		if err != nil || strings.Contains(a[1].Adjusted, "cut") != c.cut || (len(warnings) == 1) != c.cut {
			t.Errorf("%s: %+v, %v, with %q", c.usage, a, err, warnings)
		}
	}
}

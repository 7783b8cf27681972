package model

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/record"
)

const contentFilter = "content_filter"

// readCompletion takes the answer from a reply with a good status. Reasoning that the server has set
// apart is never taken for it.
func (m *openAI) readCompletion(body []byte) (record.Answer, *attemptFailure) {
	choice := gjson.GetBytes(body, "choices.0")
	message := choice.Get("message")
	text, ok := contentText(message.Get("content"), "text")
	refusal, _ := contentText(message.Get(`content.#(type=="refusal")#`), "refusal")
	refusal = strings.TrimSpace(cmp.Or(message.Get("refusal").Str, refusal))
	finish := cmp.Or(choice.Get("finish_reason").Str, "stop")
	filtered := finish == contentFilter || finish == "refusal"
	if !json.Valid(body) || !message.IsObject() && !filtered || !ok || finish == "error" || finish == "abort" {
		return record.Answer{}, &attemptFailure{remedy: retry, problem: "not a chat completion: " + m.serverWords(body)}
	}
	reasoning := strings.TrimSpace(cmp.Or(message.Get("reasoning_content").Str, message.Get("reasoning").Str))
	if finish == "length" && strings.TrimSpace(text) == reasoning { // unfinished reasoning, given in both places
		text = ""
	}
	a := record.Answer{Answer: cmp.Or(text, refusal), Refusal: refusal, Finish: finish}
	if filtered {
		a.Refusal = cmp.Or(refusal, finish)
	}
	if finish == "stop" && strings.TrimSpace(a.Answer) == "" {
		a.Finish = "empty"
	}
	m.warnUnfinished(&a, reasoning != "")
	// A short key is a stand-in such as "none" or "EMPTY", which is also an honest answer.
	if len(m.Key) >= 8 {
		a.Answer, a.Refusal, a.Finish = m.secret.Replace(a.Answer), m.secret.Replace(a.Refusal), m.secret.Replace(a.Finish)
	}
	return a, nil
}

// warnUnfinished speaks up at the first reply that ends before its answer, while little has been spent.
func (m *openAI) warnUnfinished(a *record.Answer, reasoned bool) {
	const cure = "if many are, raise OpenAIOptions.MaxTokens and write to a new file"
	switch {
	case a.Finish == "length" && strings.TrimSpace(a.Answer) == "":
		m.warnOnce("spent", `a reply reached the token limit before any answer, as a reasoning model's may, and is kept empty with "finish":"length"; `+cure)
	case a.Finish == "length":
		m.warnOnce("length", `a reply was cut off at the token limit, and is marked "finish":"length"; `+cure)
	case a.Finish == "empty" && reasoned:
		m.warnOnce("reasoning", "a reply holds reasoning and no answer, and is kept empty; if many do, check that the server's reasoning parser fits the model")
	}
}

// contentText reads a message's content: a string, null, or a list of parts, of which it takes one kind.
func contentText(content gjson.Result, kind string) (text string, ok bool) {
	if !content.IsArray() {
		return content.Str, content.Type == gjson.String || content.Type == gjson.Null
	}
	for _, part := range content.Array() {
		if !part.IsObject() {
			return "", false
		}
		if part.Get("type").Str == kind {
			text += part.Get(kind).Str
		}
	}
	return text, true
}

// isFiltered reports whether a content filter turned the prompt away, as Azure's does with a 400.
func isFiltered(e *rawReply) bool {
	code := gjson.GetBytes(e.body, "error.code").Str
	return e.status == http.StatusBadRequest && (code == contentFilter || code == "content_policy_violation")
}

// statusFailure judges a reply with a bad status.
func (m *openAI) statusFailure(e *rawReply) *attemptFailure {
	problem := fmt.Sprintf("HTTP %d: %s", e.status, m.serverWords(e.body))
	stop := func(cure string) *attemptFailure {
		return &attemptFailure{remedy: stopRun, problem: problem + "; " + cure}
	}
	switch s := e.status; {
	case s/100 == 3:
		problem = fmt.Sprintf("HTTP %d: a redirect to %s, which is not followed", s, m.quote(e.header.Get("Location")))
		return stop("if you trust that address, give it as OpenAIOptions.BaseURL")
	case s == http.StatusUnauthorized && m.Key == "":
		return stop("the server wants a key, so set OPENAI_API_KEY")
	case s == http.StatusUnauthorized, s == http.StatusForbidden:
		return stop("check OPENAI_API_KEY, and that it may use this model")
	case s == http.StatusNotFound, s == http.StatusMethodNotAllowed:
		return stop(fmt.Sprintf("check that the server has a model named %q, and that OpenAIOptions.BaseURL is whole: most end in /v1", m.name))
	case s == http.StatusPaymentRequired, s == http.StatusTooManyRequests && bytes.Contains(e.body, []byte("insufficient_quota")):
		return stop("the account is out of credit")
	case s == http.StatusTooManyRequests, s == http.StatusRequestTimeout, s == http.StatusConflict, s >= 500:
		return &attemptFailure{remedy: retry, problem: problem, wait: retryAfter(e.header, time.Now())}
	}
	return rejection(problem, e.body)
}

// connectionFailure judges an attempt that got no whole reply.
func (m *openAI) connectionFailure(err error) *attemptFailure {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // without the address, whose query may be secret
	}
	problem := m.quote(fmt.Sprint(err))
	operation, _ := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, plain := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case untrusted, plain, errors.Is(err, http.ErrSchemeMismatch):
		return &attemptFailure{remedy: stopRun, problem: problem + "; check whether OpenAIOptions.BaseURL should be http or https, and the server's certificate"}
	case operation != nil && (operation.Op == "dial" || operation.Op == "proxyconnect"):
		f := &attemptFailure{remedy: stopRun, problem: problem + "; start the server, or correct OpenAIOptions.BaseURL"}
		if m.reached.Load() { // it may be restarting
			f.remedy = retryThenStop
		}
		return f
	case errors.Is(err, context.DeadlineExceeded):
		problem = fmt.Sprintf("no reply within %s; raise OpenAIOptions.Timeout or lower RunOptions.Concurrency", m.Timeout)
	}
	return &attemptFailure{remedy: retry, problem: problem}
}

// errorText returns what a reply has to say for itself.
func errorText(body []byte) string {
	if json.Valid(body) {
		for _, words := range gjson.GetManyBytes(body, "error.message", "error", "message", "detail") {
			if words.Str != "" {
				return words.Str
			}
		}
	}
	return string(body)
}

// serverWords is [errorText], fit to show.
func (m *openAI) serverWords(body []byte) string {
	return cmp.Or(m.quote(errorText(body)), "an empty body")
}

// quote makes a server's text fit to show: one short printable line, without the key.
func (m *openAI) quote(text string) string {
	const longest = 300
	text = strings.Join(strings.FieldsFunc(m.secret.Replace(text), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	return strings.ToValidUTF8(text, "?")
}

// keyRemover replaces the key as it is, and as JSON or a URL would spell it.
func keyRemover(key string) *strings.Replacer {
	if key == "" {
		return strings.NewReplacer()
	}
	quoted, _ := json.Marshal(key) // a string always encodes
	var pairs []string
	for _, form := range []string{key, string(quoted[1 : len(quoted)-1]), strings.ReplaceAll(key, "/", `\/`), url.QueryEscape(key)} {
		pairs = append(pairs, form, "[key]")
	}
	return strings.NewReplacer(pairs...)
}

package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/sceneprobe/sceneprobe/record"
)

// OpenAIOptions describe an OpenAI-compatible chat endpoint and how to ask it.
type OpenAIOptions struct {
	// BaseURL is what comes before /chat/completions. It has no default, so that licensed scans go
	// nowhere by accident.
	BaseURL     string
	Key         string        // optional; it is taken out of every error and answer
	Temperature float64       // left out if the server rejects it, as each answer then records
	MaxTokens   int           // the longest reply; 0 leaves it to the server
	Timeout     time.Duration // for one attempt; 0 means no limit
	Retries     int           // further attempts after a failure that may pass
	Backoff     time.Duration // the first pause between attempts, which then doubles; 0 means half a second
	Warn        func(string)  // if set, is told of long waits, rejected settings, and prompts or replies that were cut
}

type openAI struct {
	OpenAIOptions
	name   string
	base   *url.URL
	secret *strings.Replacer

	pause      pause
	reached    atomic.Bool // the server has replied at least once
	rejections rejections
	warned     sync.Map      // the topics of the warnings given
	conceded   atomic.Uint32 // the concessions that the server has forced
	exhausted  atomic.Int64  // requests in a row that used up their retries
}

// OpenAI returns the model that an OpenAI-compatible server knows by the given name. It makes no
// connection until it is asked, and reads neither its address nor its key from the environment.
// It is safe for concurrent use; one call of Ask has one request in flight at a time.
func OpenAI(name string, o OpenAIOptions) (Model, error) {
	m, err := newOpenAI(name, o)
	if err != nil {
		return nil, err
	}
	return m, nil
}

func newOpenAI(name string, o OpenAIOptions) (*openAI, error) {
	o.Key = strings.TrimSpace(o.Key)
	o.Backoff = cmp.Or(max(o.Backoff, 0), time.Second/2)
	base, err := parseBaseURL(o.BaseURL)
	switch {
	case name == "":
		return nil, errors.New("the model has no name; give the one that the server knows it by, as in openai:NAME")
	case err != nil:
		return nil, err
	case strings.ContainsFunc(o.Key, unicode.IsControl):
		return nil, errors.New("the key holds a line break or another control character; set OPENAI_API_KEY to the key alone")
	}
	return &openAI{OpenAIOptions: o, name: name, base: base, secret: keyRemover(o.Key)}, nil
}

// parseBaseURL never quotes the address in an error, since it may hold a password.
func parseBaseURL(address string) (*url.URL, error) {
	const example = "such as http://localhost:8000/v1"
	if address = strings.TrimSpace(address); address == "" {
		return nil, errors.New("no endpoint, and there is no default one; give OpenAIOptions.BaseURL or set OPENAI_BASE_URL to an address " + example)
	}
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https":
		return nil, errors.New("the base URL is not an http or https address; give one " + example)
	case u.User != nil:
		return nil, errors.New("the base URL holds a user name or a password; put the key in OPENAI_API_KEY instead")
	}
	u.Path, u.RawPath = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/chat/completions")+"/", ""
	return u, nil
}

// Name leaves out the address: a server may move between the jobs of one run.
func (m *openAI) Name() string { return "openai:" + m.name }

func (m *openAI) Ask(ctx context.Context, requests []Request) ([]record.Answer, error) {
	answers := make([]record.Answer, len(requests))
	for i := range requests {
		messages, err := chatMessages(&requests[i])
		try := func() (record.Answer, *attemptFailure) {
			return m.attempt(ctx, &requests[i], messages, concessions(m.conceded.Load()))
		}
		if err != nil {
			answers[i] = record.Answer{Error: err.Error()}
		} else if answers[i], err = m.persist(ctx, try); err != nil {
			return answers[:i], err
		}
		answers[i].ID = requests[i].ID
	}
	return answers, nil
}

func (m *openAI) tokenLimit(task Task) int {
	if task == WriteQuestions && m.MaxTokens > 0 {
		return max(m.MaxTokens, questionTokens)
	}
	return m.MaxTokens
}

func (m *openAI) warnOnce(topic, format string, args ...any) {
	if _, given := m.warned.LoadOrStore(topic, true); !given && m.Warn != nil {
		m.Warn(fmt.Sprintf(format, args...))
	}
}

// stop returns the error that ends a run. It names the endpoint without its query.
func (m *openAI) stop(problem string) error {
	return fmt.Errorf("%s://%s%s: %s", m.base.Scheme, m.base.Host, m.secret.Replace(strings.TrimSuffix(m.base.Path, "/")), problem)
}

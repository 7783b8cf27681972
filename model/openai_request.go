package model

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

const maxReplyBytes = 16 << 20

// newChat builds the service alone: the library's whole client would bring a default address and
// headers from the environment.
func (m *openAI) newChat() openai.ChatCompletionService {
	address := *m.base
	address.RawQuery = ""
	options := []option.RequestOption{option.WithBaseURL(address.String()), option.WithMaxRetries(0)}
	for name, values := range m.base.Query() {
		options = append(options, option.WithQuery(name, values[0]))
	}
	if m.Key != "" {
		options = append(options, option.WithAPIKey(m.Key))
	}
	return openai.NewChatCompletionService(options...)
}

// endpointClient follows a redirect only where it keeps the scheme, the host, the port and the body.
var endpointClient = &http.Client{
	Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: 1024},
	CheckRedirect: func(next *http.Request, via []*http.Request) error {
		first := via[0].URL
		if next.URL.Scheme != first.Scheme || next.URL.Host != first.Host || next.Method != http.MethodPost || len(via) > 5 {
			return http.ErrUseLastResponse
		}
		return nil
	},
}

// rawReply is an HTTP client for one request. It keeps the reply as it came, since the library's
// decoder passes garbage as an empty reply and its errors quote the server.
type rawReply struct {
	status int // 0 until the whole reply has come
	header http.Header
	body   []byte
}

// Do implements the library's HTTPClient.
func (e *rawReply) Do(request *http.Request) (*http.Response, error) {
	response, err := endpointClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if e.body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes)); err != nil {
		return nil, err
	}
	e.status, e.header = response.StatusCode, response.Header
	kept := *response
	kept.Body = io.NopCloser(bytes.NewReader(e.body))
	return &kept, nil
}

// attempt makes one request.
func (m *openAI) attempt(ctx context.Context, messages []openai.ChatCompletionMessageParamUnion) (record.Answer, *attemptFailure) {
	if m.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, m.Timeout)
		defer cancel()
	}
	params := openai.ChatCompletionNewParams{Model: m.name, Messages: messages, Temperature: openai.Float(m.Temperature)}
	if m.MaxTokens > 0 && m.newLimitName.Load() {
		params.MaxCompletionTokens = openai.Int(int64(m.MaxTokens))
	} else if m.MaxTokens > 0 {
		params.MaxTokens = openai.Int(int64(m.MaxTokens))
	}
	var e rawReply
	_, err := m.chat.New(ctx, params, option.WithHTTPClient(&e))
	if e.status == 0 {
		return record.Answer{}, m.connectionFailure(err)
	}
	m.reached.Store(true)
	switch {
	case e.status == http.StatusBadRequest && params.MaxTokens.Valid() && wantsNewLimitName(e.body):
		m.newLimitName.Store(true)
		return m.attempt(ctx, messages)
	case e.status/100 != 2:
		return record.Answer{}, m.statusFailure(&e)
	}
	return m.readCompletion(e.body)
}

func wantsNewLimitName(body []byte) bool {
	return bytes.Contains(body, []byte("max_completion_tokens")) && bytes.Contains(bytes.ToLower(body), []byte("support"))
}

// chatMessages turns a request into a conversation. The pictures go with its first message.
func chatMessages(r *Request) ([]openai.ChatCompletionMessageParamUnion, error) {
	var pictures []openai.ChatCompletionContentPartUnionParam
	for _, path := range r.Images {
		address, err := dataURL(path)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: address}))
	}
	var messages []openai.ChatCompletionMessageParamUnion
	say := func(text string) {
		if len(messages) == 0 && len(pictures) > 0 {
			messages = append(messages, openai.UserMessage(append(pictures, openai.TextContentPart(text))))
		} else {
			messages = append(messages, openai.UserMessage(text))
		}
	}
	for _, turn := range r.History {
		say(turn.Question)
		messages = append(messages, openai.AssistantMessage(turn.Answer))
	}
	say(r.Prompt)
	return messages, nil
}

// dataURL refuses what is not a picture, so that a probe file cannot have other files sent away.
func dataURL(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fileio.OpenError(path, err)
	}
	kind := http.DetectContentType(data)
	if !strings.HasPrefix(kind, "image/") {
		return "", fmt.Errorf("%s: not a picture; give a PNG, JPEG, GIF or WebP file", path)
	}
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data), nil
}

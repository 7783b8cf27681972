package model

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

const maxReplyBytes = 16 << 20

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

type chatRequest struct {
	Model               string        `json:"model"`
	Messages            []chatMessage `json:"messages"`
	Temperature         *float64      `json:"temperature,omitempty"`
	MaxTokens           int           `json:"max_tokens,omitempty"`
	MaxCompletionTokens int           `json:"max_completion_tokens,omitempty"`
}

type chatMessage struct {
	Role    string `json:"role"`
	Content any    `json:"content"` // a string, or a list of parts
}

// rawReply is a server's reply as it came.
type rawReply struct {
	status int
	header http.Header
	body   []byte
}

func (m *openAI) post(ctx context.Context, route string, params any) (*rawReply, error) {
	if m.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, m.Timeout)
		defer cancel()
	}
	body, err := json.Marshal(params)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.base.JoinPath(route).String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if m.Key != "" {
		request.Header.Set("Authorization", "Bearer "+m.Key)
	}
	response, err := endpointClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	return &rawReply{response.StatusCode, response.Header, body}, err
}

// attempt makes one request, and makes it again without each setting that the server rejects.
func (m *openAI) attempt(ctx context.Context, r *Request, messages []chatMessage, c concessions) (record.Answer, *attemptFailure) {
	sent := c.request(m, messages, m.tokenLimit(r.Task))
	e, err := m.post(ctx, "chat/completions", sent)
	if err != nil {
		return record.Answer{}, m.connectionFailure(err)
	}
	m.reached.Store(true)
	if e.status/100 != 2 {
		if isFiltered(e) {
			return record.Answer{Refusal: m.serverWords(e.body), Finish: contentFilter}, nil
		}
		if more := concessionFor(sent, e); more != 0 {
			return m.attempt(ctx, r, messages, c|more)
		}
		return record.Answer{}, m.statusFailure(e)
	}
	answer, f := m.readCompletion(e.body)
	if f == nil {
		m.keep(c)
		answer.Adjusted = strings.Join(append(c.notes(), m.noteCutPrompt(r, e.body)...), "; ")
	}
	return answer, f
}

// chatMessages turns a request into a conversation. The pictures go with its last message:
// they show the scene as it is now, which the earlier turns may not have been about.
func chatMessages(r *Request) ([]chatMessage, error) {
	var pictures []map[string]any
	if r.Video != "" { // OpenAI defines no such part; this is the one that vLLM and SGLang take
		address, err := dataURL(r.Video, "video/", "not a video; give an MP4 file")
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, map[string]any{"type": "video_url", "video_url": map[string]string{"url": address}})
	}
	for _, path := range r.Images {
		address, err := dataURL(path, "image/", "not a picture; give a PNG, JPEG, GIF or WebP file")
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, map[string]any{"type": "image_url", "image_url": map[string]string{"url": address}})
	}
	var messages []chatMessage
	for _, turn := range r.History {
		messages = append(messages, chatMessage{"user", turn.Question}, chatMessage{"assistant", turn.Answer})
	}
	if len(pictures) == 0 {
		return append(messages, chatMessage{"user", r.Prompt}), nil
	}
	return append(messages, chatMessage{"user", append(pictures, map[string]any{"type": "text", "text": r.Prompt})}), nil
}

// dataURL refuses a file whose media type does not begin with family, so that a probe file cannot have other files sent away.
func dataURL(path, family, refusal string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fileio.OpenError(path, err)
	}
	kind := http.DetectContentType(data)
	if !strings.HasPrefix(kind, family) {
		return "", fmt.Errorf("%s: %s", path, refusal)
	}
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data), nil
}

package model

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sceneprobe/sceneprobe/record"
)

// A run stops after so many rejected requests in a row. Once the server has answered, it takes more,
// since all the questions on one large scene may be too long.
const (
	maxRejectedAtFirst = 16
	maxRejected        = 256
)

// rejectionCures holds what to do about the rejections that servers commonly give. The first match counts.
var rejectionCures = []struct {
	words *regexp.Regexp
	cure  string
}{
	{regexp.MustCompile(`(?i)at most \d+ image|limit.mm.per.prompt|too many images|(single|one|1) image|number of images`),
		`let the server take more pictures in a request (for the five views, start vLLM with --limit-mm-per-prompt '{"image":5}', ` +
			"or image=5 in older versions), or set Choices.Form to graph"},
	{regexp.MustCompile(`(?i)multi-?modal|image_url|support\w* (image|vision)|image input|vision model`),
		"ask a model that takes pictures, or set Choices.Form to graph"},
	{regexp.MustCompile(`(?i)context.(length|size|window)|too long|maximum model length|max_model_len|too many tokens|max_new_tokens`),
		"lower Choices.GraphSize or OpenAIOptions.MaxTokens, or start the server with a longer context"},
	{namesLimit, "lower OpenAIOptions.MaxTokens, or set it to 0"},
	{regexp.MustCompile(`(?i)chat.template`), "start the server with a chat template, or serve an instruction-tuned model"},
	{regexp.MustCompile(`(?i)api.key`), "check OPENAI_API_KEY"},
	{regexp.MustCompile(`(?i)(invalid|unknown|valid) model|model.*(not found|not exist)`), "check the name by which the server knows the model"},
}

// rejection describes a request that the server will not take as it is.
func rejection(problem string, body []byte) *attemptFailure {
	for _, r := range rejectionCures {
		if r.words.MatchString(errorText(body)) {
			return &attemptFailure{remedy: skipProbe, problem: strings.TrimSuffix(problem, ".") + "; " + r.cure}
		}
	}
	return &attemptFailure{remedy: skipProbe, problem: problem}
}

// rejections tells a server that rejects every request from one that rejects a few.
type rejections struct {
	underWay sync.RWMutex // each attempt holds it for reading
	inARow   atomic.Int64
	answered atomic.Bool
}

// watch makes an attempt, and turns its rejection into the end of the run if it is one too many.
func (r *rejections) watch(try func() (record.Answer, *attemptFailure)) (record.Answer, *attemptFailure) {
	r.underWay.RLock()
	answer, f := try()
	if f == nil {
		r.answered.Store(true)
		r.inARow.Store(0)
	}
	r.underWay.RUnlock()
	if f == nil || f.remedy != skipProbe || r.inARow.Add(1) < r.limit() {
		return answer, f
	}
	// A rejection comes back faster than an answer, so the attempts under way have their say first.
	r.underWay.Lock()
	defer r.underWay.Unlock()
	if r.inARow.Load() < r.limit() {
		return answer, f
	}
	return answer, &attemptFailure{remedy: stopRun, problem: fmt.Sprintf(
		"the server rejected %d requests in a row, the last with %s; the server's log may say more, and the same command resumes the run", r.limit(), f.problem)}
}

func (r *rejections) limit() int64 {
	if r.answered.Load() {
		return maxRejected
	}
	return maxRejectedAtFirst
}

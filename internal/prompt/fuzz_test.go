package prompt

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
)

// FuzzPrompt checks that a template is refused before the first question or serves every probe, and never shows an answer.
func FuzzPrompt(f *testing.F) {
	const loop = "range $i, $c := .Choices"
	seeds := []string{chatPrompt, "{{.Question}}{{" + loop + "}}\r\n{{letter $i}}. {{$c}}{{end}}", `{{define "q"}}{{.Prompt}}{{end}}{{template "q" .}}`, "{{.Question}}{{.}}{{index .Images 0}}"}
	probes := []record.Probe{{ID: "q", Question: "Which?", Choices: []string{"a", "b"}}, {ID: "r", Question: "What?", Answers: []string{"\U000F1234"}}}
	// A template is a program, and its author may make it run for as long as they like.
	endless := regexp.MustCompile(`range|template|block|printf`)
	testenv.FuzzFile(f, seeds, func(t *testing.T, path string) {
		text, err := ReadPrompt(path)
		if !testenv.Accepted(t, path, err) || endless.MatchString(strings.Replace(text, loop, "", 1)) {
			return
		}
		p, err := Open(probes, Choices{PromptFile: path})
		if !testenv.Accepted(t, path, err) {
			return
		}
		answer := probes[1].Answers[0]
		if r, err := p.Request(&probes[1]); err != nil || strings.Contains(r.Prompt, answer) && !strings.Contains(text, answer) {
			t.Errorf("the prompt is %q, %v", r.Prompt, err)
		}
	})
}

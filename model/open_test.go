package model

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

func TestOpenGivesEachKindItsOptions(t *testing.T) {
	asked := []record.Probe{{ID: "q", Group: "q", SceneID: "a", Question: "What color is the sofa?", Answers: []string{"teal"}}}
	train := []record.Probe{{ID: "t", Group: "t", SceneID: "b", Question: "What color is the sofa?", Answers: []string{"pink"}}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices":[{"message":{"content":"served"}}]}`)
	}))
	defer server.Close()
	t.Setenv("OPENAI_BASE_URL", server.URL)
	t.Setenv("OPENAI_API_KEY", "")
	for spec, want := range map[string]string{"oracle": "teal", "blind": "pink", "noisy:0": "teal", "noisy:1": "pink", "openai:m": "served"} {
		m, closeModel, err := Open(t.Context(), spec, OpenOptions{Probes: asked, Train: train})
		if err != nil {
			t.Fatal(err)
		}
		answers, err := m.Ask(t.Context(), []Request{RequestFor(&asked[0])})
		if err = errors.Join(err, closeModel()); err != nil || answers[0].Answer != want {
			t.Errorf("%s: got %v, %v; want %q", spec, answers, err, want)
		}
	}
}

func TestOpenRefusesBadSpecs(t *testing.T) {
	for spec, want := range map[string]string{
		"oracel": `did you mean "oracle"`, "oracle:x": "unknown model", "exec:": "names no command", "model.py": "exec:python",
		"noisy:NaN": "probability", "openai:": "names no model", "openai:m": "OpenAIOptions.Retries",
	} {
		if _, _, err := Open(t.Context(), spec, OpenOptions{OpenAI: OpenAIOptions{Retries: -1}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
}

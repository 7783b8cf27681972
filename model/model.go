// Package model asks a model the probes and keeps its answers.
//
// [Run] asks a [Model] and can resume. [Process] is a model behind a command, [OpenAI] one behind an
// HTTP endpoint, and a [Shard] is one machine's part of the probes.
//
// [Oracle], [Blind] and [Noisy] are reference models: they show what a score means, and are no
// stand-in for a real one.
package model

import (
	"context"
	"encoding/json"

	"github.com/sceneprobe/sceneprobe/record"
)

// Request is what a model is given for one probe. It never holds the answer.
type Request struct {
	ID       string   `json:"id"`
	SceneID  string   `json:"scene_id"`
	Question string   `json:"question"`
	Prompt   string   `json:"prompt"` // the whole text to show a model
	Choices  []string `json:"choices,omitempty"`
	// History holds a dialogue's earlier turns, with the model's own replies. Prompt does not repeat them.
	History   []Exchange `json:"history,omitempty"`
	ScenePath string     `json:"scene_path,omitempty"` // the scan's file
	Images    []string   `json:"images,omitempty"`     // the paths of pictures
	Video     string     `json:"video,omitempty"`      // the path of an MP4 file
	// Viewpoint is where a situated question is asked from, for a model that takes a pose.
	Viewpoint *record.Viewpoint `json:"viewpoint,omitempty"`
	// Edit is set only in a request to an image editor, and says what to change.
	Edit json.RawMessage `json:"edit,omitempty"`
	// Task and Related are set only under [QProbing]. Prompt says the same in words.
	Task    Task     `json:"task,omitempty"`
	Related []string `json:"related_questions,omitempty"`
}

// Exchange is one earlier turn of a dialogue.
type Exchange struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// RequestFor returns the plain request for a probe.
func RequestFor(p *record.Probe) Request {
	r := Request{ID: p.ID, SceneID: p.SceneID, Question: p.Question, Prompt: p.Prompt(), Choices: p.Choices, Viewpoint: p.Viewpoint}
	if p.Turn > 0 {
		r.Prompt += "\n" + DialogueInstruction
	}
	if p.Image != "" {
		r.Images = []string{p.Image}
	}
	return r
}

// Model is anything that answers requests.
type Model interface {
	// Name identifies the model in its answers. A run resumes only under the same name.
	Name() string
	// Ask returns one answer for each request, in order. A request that failed gets an answer with
	// Error set; an error means that the model cannot go on, and may come with the first answers.
	// An answer's ID may be left empty.
	Ask(ctx context.Context, requests []Request) ([]record.Answer, error)
}

// answerEach is Ask for a reference model, which is a function of one request and writes no questions.
func answerEach(requests []Request, answer func(*Request) string) ([]record.Answer, error) {
	answers := make([]record.Answer, len(requests))
	for i := range requests {
		answers[i] = record.Answer{ID: requests[i].ID, Finish: "stop"}
		if requests[i].Task == GiveAnswer {
			answers[i].Answer = answer(&requests[i])
		}
	}
	return answers, nil
}

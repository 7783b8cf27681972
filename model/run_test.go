package model

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// scripted is a model that is a function of one request.
type scripted func(*Request) record.Answer

func (scripted) Name() string { return "scripted" }

func (s scripted) Ask(_ context.Context, requests []Request) (answers []record.Answer, _ error) {
	for _, r := range requests {
		a := s(&r)
		a.ID = r.ID
		answers = append(answers, a)
	}
	return answers, nil
}

func numberedProbes(n int) (probes []record.Probe) {
	for i := range n {
		probes = append(probes, record.Probe{ID: fmt.Sprint("q", i), Group: fmt.Sprint("g", i/3), Question: "What?", Answers: []string{`a "café"`}})
	}
	return probes
}

func TestDialogueResumesWithItsHistory(t *testing.T) {
	var probes []record.Probe
	for _, turn := range []int{3, 1, 2} {
		probes = append(probes, record.Probe{ID: fmt.Sprint("t", turn), Group: "d", Turn: turn, Question: fmt.Sprint("ask ", turn)})
	}
	path, failing := filepath.Join(t.TempDir(), "a.jsonl"), "t2"
	var last *Request
	m := scripted(func(r *Request) record.Answer {
		if last = r; r.ID == failing {
			return record.Answer{Error: "no"}
		}
		return record.Answer{Answer: "reply " + r.ID}
	})
	if s, err := Run(t.Context(), m, probes, path, RunOptions{Batch: 8}); err != nil || s.Answered != 1 || s.Failed != 2 || last.ID != "t2" {
		t.Fatal(s, err, last)
	}
	failing = ""
	s, err := Run(t.Context(), m, probes, path, RunOptions{Batch: 8})
	if want := []Exchange{{"ask 1", "reply t1"}, {"ask 2", "reply t2"}}; err != nil || s.Resumed != 1 || !slices.Equal(last.History, want) {
		t.Fatal(s, err, last)
	}
}

func TestFailuresAreRetriedLast(t *testing.T) {
	probes, path := numberedProbes(6), filepath.Join(t.TempDir(), "a.jsonl")
	var asked []string
	m := scripted(func(r *Request) record.Answer {
		asked = append(asked, r.ID)
		return record.Answer{}
	})
	present := func(p *record.Probe) (Request, error) {
		if p.ID == "q0" {
			return Request{}, errors.New("no such scan")
		}
		return RequestFor(p), nil
	}
	if s, err := Run(t.Context(), m, probes, path, RunOptions{Limit: 3, Present: present}); err != nil || s.FirstError != "q0: no such scan" {
		t.Fatal(s, err)
	}
	if _, err := Run(t.Context(), m, probes, path, RunOptions{}); err != nil || fmt.Sprint(asked) != "[q1 q2 q3 q4 q5 q0]" {
		t.Fatal(asked, err)
	}
}

func TestConcurrentRunAnswersEachOnce(t *testing.T) {
	probes, path := numberedProbes(500), filepath.Join(t.TempDir(), "a.jsonl")
	for _, resumed := range []int{0, 500} {
		s, err := Run(t.Context(), Oracle(probes), probes, path, RunOptions{Batch: 3, Concurrency: 8})
		if err != nil || s != (Summary{Probes: 500, Resumed: resumed, Answered: 500 - resumed}) {
			t.Fatal(s, err)
		}
	}
}

// wrapped embeds a process that cannot start, and answers by itself, without ids.
type wrapped struct{ *Process }

func (wrapped) Ask(_ context.Context, requests []Request) ([]record.Answer, error) {
	return slices.Repeat([]record.Answer{{Answer: "mine"}}, len(requests)), nil
}

func TestRunGoesThroughAWrappersAsk(t *testing.T) {
	m := wrapped{NewProcess(t.Context(), "exit 1", ProcessOptions{})}
	if s, err := Run(t.Context(), m, numberedProbes(4), filepath.Join(t.TempDir(), "a.jsonl"), RunOptions{Batch: 3}); err != nil || s.Answered != 4 {
		t.Errorf("%+v, %v", s, err)
	}
}
